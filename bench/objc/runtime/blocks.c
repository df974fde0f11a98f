// Moves blocks and their `__block` variables to the heap.

#include "runtime.h"

#include <string.h>

enum { HasHelpers = 1 << 25, IsGlobal = 1 << 28 };
enum { FieldIsObject = 3, FieldIsBlock = 7, FieldIsVariable = 8 };

struct Block {
  void *isa;
  int flags, reserved;
  void (*invoke)(void);
  struct {
    size_t reserved, size;
    void (*copy)(struct Block *to, struct Block *from);
    void (*dispose)(struct Block *);
  } *descriptor;
};

struct Variable {
  void *isa;
  struct Variable *current;
  int flags, size;
  void (*move)(struct Variable *to, struct Variable *from);
  void (*dispose)(struct Variable *);
};

void *_NSConcreteStackBlock, *_NSConcreteGlobalBlock;

static void destroyBlock(void *object) {
  struct Block *block = object;
  if (block->flags & HasHelpers)
    block->descriptor->dispose(block);
}

void *objc_retainBlock(void *object) {
  struct Block *block = object;
  if (!block || headerOf(block) || block->flags & IsGlobal)
    return objc_retain(block);
  struct Block *copy = allocate(block->descriptor->size, destroyBlock);
  memcpy(copy, block, block->descriptor->size);
  if (block->flags & HasHelpers)
    block->descriptor->copy(copy, block);
  return copy;
}

static void destroyVariable(void *object) {
  struct Variable *variable = object;
  if (variable->flags & HasHelpers)
    variable->dispose(variable);
}

// No optimizer sees the counts of variables, so they are not reported.
static struct Variable *shareVariable(struct Variable *variable) {
  if (!headerOf(variable->current)) {
    struct Variable *copy = allocate(variable->size, destroyVariable);
    memcpy(copy, variable, variable->size);
    variable->current = copy->current = copy;
    if (variable->flags & HasHelpers)
      variable->move(copy, variable);
  }
  ++headerOf(variable->current)->count;
  return variable->current;
}

void _Block_object_assign(void **to, void *from, int kind) {
  if (kind == FieldIsVariable)
    *to = shareVariable(from);
  else if (kind == FieldIsBlock)
    *to = objc_retainBlock(from);
  else if (kind == FieldIsObject)
    *to = objc_retain(from);
  else
    fail("unknown kind of captured field");
}

void _Block_object_dispose(void *field, int kind) {
  if (kind != FieldIsVariable) {
    objc_release(field);
    return;
  }
  struct Variable *variable = ((struct Variable *)field)->current;
  struct Header *header = headerOf(variable);
  if (header && --header->count == 0)
    deallocate(variable);
}
