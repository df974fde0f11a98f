// What the parts of the counting Objective-C runtime share. It serves one
// thread, and no exceptions.

#ifndef PARE_BENCH_OBJC_RUNTIME_H
#define PARE_BENCH_OBJC_RUNTIME_H

#include <stdbool.h>
#include <stddef.h>

/// What precedes each object, heap block and heap `__block` variable.
struct Header {
  long count;
  void (*destroy)(void *object);
  bool isDying;
};

_Noreturn void fail(const char *message);

/// Returns `size` zeroed bytes with a count of one.
void *allocate(size_t size, void (*destroy)(void *object));
/// Destroys `object`, after which any access to it ends the program.
void deallocate(void *object);
/// Null for what has no count: nil, classes, and blocks outside the heap.
struct Header *headerOf(void *object);
long objectsMade(void);
long objectsAlive(void);

/// Increments and decrements so far.
long updatesExecuted(void);
/// Autoreleases a returned object that its caller did not take over.
void abandonHandOff(void);
void clearWeakReferences(void *object);

void *objc_retain(void *object);
void objc_release(void *object);
void *objc_autorelease(void *object);
void *objc_autoreleasePoolPush(void);
void objc_autoreleasePoolPop(void *pool);

#endif
