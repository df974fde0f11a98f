// Weak references, kept in one list of the slots that are not nil.

#include "runtime.h"

enum { SlotCapacity = 1 << 16 };

static void **slots[SlotCapacity];
static long slotCount;

static void forget(long index) {
  *slots[index] = NULL;
  slots[index] = slots[--slotCount];
}

void clearWeakReferences(void *object) {
  for (long i = slotCount - 1; i >= 0; --i)
    if (*slots[i] == object)
      forget(i);
}

void *objc_initWeak(void **slot, void *object) {
  struct Header *header = headerOf(object);
  if (!object || (header && header->isDying))
    return *slot = NULL;
  if (slotCount == SlotCapacity)
    fail("too many weak references");
  slots[slotCount++] = slot;
  return *slot = object;
}

void objc_destroyWeak(void **slot) {
  for (long i = slotCount - 1; *slot; --i) {
    if (i < 0)
      fail("a weak slot was written behind the runtime's back");
    if (slots[i] == slot)
      forget(i);
  }
}

void *objc_storeWeak(void **slot, void *object) {
  objc_destroyWeak(slot);
  return objc_initWeak(slot, object);
}

void objc_copyWeak(void **to, void **from) { objc_initWeak(to, *from); }

void objc_moveWeak(void **to, void **from) {
  objc_copyWeak(to, from);
  objc_destroyWeak(from);
}

void *objc_loadWeakRetained(void **slot) { return objc_retain(*slot); }

void *objc_loadWeak(void **slot) {
  return objc_autorelease(objc_loadWeakRetained(slot));
}
