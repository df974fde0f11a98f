// The objects, and the count functions of a runtime with plain names.

#include "counting.h"

#include <limits.h>
#include <stdio.h>

enum { MaxObjects = 4096 };

int updates;

// No address is used twice in a run, so a stale pointer is always recognized.
static Object objects[MaxObjects];
static int numObjects;

// Fields are never null, so that programs can follow them without a test.
static Object leaf;
static Object tombstone = {.payload = -1, .field = &tombstone};

void resetObjects(void) {
  updates = 0;
  numObjects = 0;
  leaf = (Object){.field = &leaf, .id = -1, .count = INT_MAX / 2};
}

Object *newObject(Object *field) {
  if (numObjects == MaxObjects)
    endRun("too many objects");
  Object *object = &objects[numObjects++];
  *object = (Object){.payload = INT64_C(1) << (numObjects % 60),
                     .field = field ? field : &leaf,
                     .id = numObjects,
                     .count = 1};
  return object;
}

int idOfLive(const Object *object) {
  if (object && object->count == 0)
    endRun("use after free");
  return object ? object->id : 0;
}

Object *addReference(Object *object) {
  if (idOfLive(object))
    ++object->count;
  return object;
}

void dropReference(Object *object) {
  if (!object)
    return;
  if (object->count == 0)
    endRun("over-release");
  if (--object->count > 0)
    return;
  printf("~%d ", object->id);
  Object *field = object->field;
  object->payload = tombstone.payload;
  object->field = &tombstone;
  if (object->destructor)
    object->destructor();
  dropReference(field);
}

void printLeaks(void) {
  for (int i = 0; i < numObjects; ++i)
    if (objects[i].count > 0)
      printf("%d*%d ", objects[i].id, objects[i].count);
}

Object *retain(Object *object) {
  ++updates;
  return addReference(object);
}

void release(Object *object) {
  ++updates;
  dropReference(object);
}

bool is_unique(const Object *object) {
  bool unique = idOfLive(object) && object->count == 1;
  printf(unique ? "unique " : "shared ");
  return unique;
}
