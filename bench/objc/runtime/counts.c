// Strong references and autorelease pools, as "Runtime support" in clang's ARC
// manual defines them.

#include "runtime.h"

enum { PoolCapacity = 1 << 22 };

static long updates;
static void *pooled[PoolCapacity];
static void **poolTop = pooled;

// The reference that a function is handing to its caller. Taking it costs no
// update. That works whether or not the back end made a tail call, provided
// that no count changes and no message is sent in between.
static void *handOff;

long updatesExecuted(void) { return updates; }

static void addToPool(void *object) {
  struct Header *header = headerOf(object);
  if (!header)
    return;
  if (!header->count)
    fail("an object without references was autoreleased");
  if (poolTop == pooled + PoolCapacity)
    fail("the autorelease pool is full");
  *poolTop++ = object;
}

void abandonHandOff(void) {
  addToPool(handOff);
  handOff = NULL;
}

void *objc_retain(void *object) {
  struct Header *header = headerOf(object);
  if (header) {
    abandonHandOff();
    ++updates;
    ++header->count;
  }
  return object;
}

void objc_release(void *object) {
  struct Header *header = headerOf(object);
  if (!header)
    return;
  abandonHandOff();
  ++updates;
  if (!header->count)
    fail("an object without references was released");
  if (--header->count == 0 && !header->isDying)
    deallocate(object);
}

void objc_storeStrong(void **slot, void *object) {
  void *old = *slot;
  *slot = objc_retain(object);
  objc_release(old);
}

void *objc_autorelease(void *object) {
  abandonHandOff();
  addToPool(object);
  return object;
}

void *objc_autoreleaseReturnValue(void *object) {
  abandonHandOff();
  return handOff = object;
}

void *objc_retainAutoreleasedReturnValue(void *object) {
  if (object != handOff)
    return objc_retain(object);
  handOff = NULL;
  return object;
}

void *objc_unsafeClaimAutoreleasedReturnValue(void *object) {
  if (object == handOff)
    objc_release(objc_retainAutoreleasedReturnValue(object));
  return object;
}

void *objc_retainAutorelease(void *object) {
  return objc_autorelease(objc_retain(object));
}

void *objc_retainAutoreleaseReturnValue(void *object) {
  return objc_autoreleaseReturnValue(objc_retain(object));
}

void *objc_autoreleasePoolPush(void) {
  abandonHandOff();
  return (void *)poolTop;
}

void objc_autoreleasePoolPop(void *pool) {
  // A destructor may add to the pool.
  for (abandonHandOff(); poolTop > (void **)pool; abandonHandOff())
    objc_release(*--poolTop);
}
