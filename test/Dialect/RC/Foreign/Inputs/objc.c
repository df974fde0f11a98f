// Objective-C's entry points for ARC, on the counted objects. A return value
// always goes through the pool, as the real runtime is free to have it.

#include "counting.h"

#include <stddef.h>

enum { MaxPooled = 4096 };

static Object *pool[MaxPooled];
static Object **poolEnd = pool;

void resetObjC(void) { poolEnd = pool; }

Object *addToPool(Object *object) {
  if (poolEnd == pool + MaxPooled)
    endRun("too many objects");
  if (idOfLive(object))
    *poolEnd++ = object;
  return object;
}

Object **objc_autoreleasePoolPush(void) { return poolEnd; }

void objc_autoreleasePoolPop(Object **start) {
  while (poolEnd > start)
    dropReference(*--poolEnd);
}

void drainPools(void) { objc_autoreleasePoolPop(pool); }

Object *objc_retain(Object *object) {
  ++updates;
  return addReference(object);
}

void objc_release(Object *object) {
  ++updates;
  dropReference(object);
}

Object *objc_autorelease(Object *object) {
  ++updates;
  return addToPool(object);
}

Object *objc_autoreleaseReturnValue(Object *object) {
  return objc_autorelease(object);
}

Object *objc_retainAutoreleasedReturnValue(Object *object) {
  return objc_retain(object);
}

Object *objc_unsafeClaimAutoreleasedReturnValue(Object *object) {
  ++updates;
  idOfLive(object);
  return object;
}

// A destroyed object keeps its address, so a weak slot needs no clearing.
static Object *weakTarget(Object **slot) {
  return *slot && (*slot)->count > 0 ? *slot : NULL;
}

Object *objc_storeWeak(Object **slot, Object *object) {
  idOfLive(object);
  return *slot = object;
}

Object *objc_initWeak(Object **slot, Object *object) {
  return objc_storeWeak(slot, object);
}

Object *objc_loadWeakRetained(Object **slot) {
  return objc_retain(weakTarget(slot));
}

Object *objc_loadWeak(Object **slot) {
  return objc_autorelease(objc_loadWeakRetained(slot));
}

void objc_copyWeak(Object **to, Object **from) { *to = weakTarget(from); }

void objc_destroyWeak(Object **slot) { *slot = NULL; }
