// The environment holds references that a program cannot see, and gives them
// up at the worst moments that the contract allows.

#include "environment.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <unwind.h>

enum { MaxKept = 4096, SpinLimit = 3 };

int64_t seen;
/// An owning global that programs may read and write.
Object *shelf;
/// Set by a program to wake the other thread, and cleared when that is done.
atomic_int handshake;

static Object *kept[MaxKept];
static int numKept;
static Object *survivor;
static uint64_t coins;
static int spins;

static bool flip(void) {
  coins = coins * 6364136223846793005U + 1442695040888963407U;
  return coins >> 63;
}

static Object *hold(Object *object) {
  if (numKept == MaxKept)
    endRun("too many objects");
  return kept[numKept++] = object;
}

// Destructors call this too. No program can read `kept`, so it does not matter
// to the output when they do.
static void dropKept(void) {
  while (numKept > 0)
    dropReference(kept[--numKept]);
}

static Object *newOwner(void) { return newObject(newObject(NULL)); }

bool enterWorld(const char *world, uint64_t seed, Object **x, Object **y) {
  seen = numKept = spins = 0;
  shelf = survivor = NULL;
  coins = seed;
  *x = hold(newOwner());
  if (strcmp(world, "apart") == 0) {
    *y = hold(newOwner());
  } else if (strcmp(world, "same") == 0) {
    *y = *x;
  } else if (strcmp(world, "field") == 0) {
    *y = (*x)->field;
  } else if (strcmp(world, "owner") == 0) {
    *y = kept[0] = newObject(*x);
  } else if (strcmp(world, "destructor") == 0) {
    *y = hold(newOwner());
    (*y)->destructor = dropKept;
  } else if (strcmp(world, "survivor") == 0) {
    *y = hold(newOwner());
    survivor = newObject(addReference(*x));
  } else if (strcmp(world, "null") == 0) {
    *y = NULL;
  } else {
    return false;
  }
  return true;
}

void clearSlot(Object **slot) {
  Object *object = *slot;
  *slot = NULL;
  dropReference(object);
}

void leaveWorld(void) {
  drainPools();
  clearSlot(&shelf);
  dropKept();
  clearSlot(&survivor);
}

// Functions that release nothing.

void use(const Object *object) { printf("use%d ", idOfLive(object)); }

void note(int64_t number) { printf("note%d ", (int)number); }

Object *create(void) { return newOwner(); }

/// Makes an object whose destructor drops what the environment holds.
Object *createDropper(void) {
  Object *object = newOwner();
  object->destructor = dropKept;
  return object;
}

Object *cast(Object *object) { return object; }

/// Is `cast`, but the optimizer is not told.
Object *hide(Object *object) { return object; }

Object *fetch(void) { return hold(newOwner()); }

Object *fetchPooled(void) { return addToPool(newOwner()); }

void keep(Object *object) { hold(addReference(object)); }

void give(Object *object) { addReference(object); }

void acquire(Object *object, int64_t references) {
  while (references-- > 0)
    addReference(object);
}

// Functions that release. They print last, so that it shows if an object dies
// inside them.

void drop(void) {
  clearSlot(&shelf);
  dropKept();
  printf("drop ");
}

void maybeDrop(void) {
  if (flip())
    drop();
}

/// Relies on its caller to keep `object` alive.
void dropAndUse(Object *object) {
  maybeDrop();
  use(object);
}

/// Protects its argument first, as a method under ARC does.
void sendMessage(Object *object) {
  addReference(object);
  dropAndUse(object);
  dropReference(object);
  printf("sent ");
}

void consume(Object *object) {
  dropReference(object);
  printf("consume ");
}

void surrender(Object *object, int64_t references) {
  while (references-- > 0)
    consume(object);
}

/// Leaves the caller with a reference to `object`, and the environment with
/// none of its own.
void adopt(Object *object) {
  addReference(object);
  for (int i = 0; i < numKept; ++i)
    if (kept[i] == object)
      clearSlot(&kept[i]);
}

static void *dropWhenSignalled(void *unused) {
  while (!atomic_load(&handshake))
    sched_yield();
  drop();
  atomic_store(&handshake, 0);
  return unused;
}

void startThread(void) {
  pthread_t thread;
  if (pthread_create(&thread, NULL, dropWhenSignalled, NULL) != 0)
    endRun("no thread");
  pthread_detach(thread);
}

// Functions that may not return.

_Noreturn void finish(void) { endRun("exit"); }

/// Stands in an endless loop, and ends the run after a few trips.
void spin(void) {
  if (++spins == SpinLimit)
    endRun("endless");
}

static _Unwind_Reason_Code stopAtTop(int version, _Unwind_Action actions,
                                     _Unwind_Exception_Class kind,
                                     struct _Unwind_Exception *exception,
                                     struct _Unwind_Context *context,
                                     void *unused) {
  if (actions & _UA_END_OF_STACK)
    endRun("unwound");
  return _URC_NO_REASON;
}

/// A forced unwind enters every landing pad, and needs no C++ runtime.
void mayThrow(const Object *object) {
  static struct _Unwind_Exception exception;
  use(object);
  maybeDrop();
  if (flip()) {
    printf("throw ");
    _Unwind_ForcedUnwind(&exception, stopAtTop, NULL);
  }
}
