// Counted objects that log their destruction and refuse to be used after it.

#ifndef PARE_TEST_COUNTING_H
#define PARE_TEST_COUNTING_H

#include <stdbool.h>
#include <stdint.h>

/// Programs load `payload` and `field` directly, at offsets 0 and 8.
typedef struct Object {
  int64_t payload; ///< Negative once the object is destroyed.
  struct Object *field;
  void (*destructor)(void);
  int id;
  int count;
} Object;

/// The calls of count functions that the program has made, on null too.
extern int updates;

/// Ends the current run. The program's driver defines it.
_Noreturn void endRun(const char *reason);

void resetObjects(void);
/// The new object has one reference, and takes over one to `field`, if any.
Object *newObject(Object *field);
/// Ends the run if `object` is destroyed. Null has the id 0.
int idOfLive(const Object *object);
/// These two serve the runtime and the environment, and are no updates.
Object *addReference(Object *object);
void dropReference(Object *object);
void printLeaks(void);

void resetObjC(void);
Object *addToPool(Object *object);
void drainPools(void);

#endif
