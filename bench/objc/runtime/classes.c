// Classes and messages, in the layout that clang emits for gnustep-2.0.

#include "runtime.h"

#include <string.h>

struct Selector {
  const char *name, *types;
};

// The programs' methods take at most four integers or pointers.
typedef void *Method(void *, const struct Selector *, long, long, long, long);

struct Methods {
  struct Methods *next;
  int count;
  size_t entrySize;
  struct {
    Method *code;
    struct Selector *selector;
    const char *types;
  } entries[];
};

struct Variables {
  int count;
  size_t entrySize;
  struct {
    const char *name, *type;
    int *offset;
    int size, flags;
  } entries[];
};

struct Class {
  struct Class *isa, *parent;
  const char *name;
  long version, info;
  /// Until the class is laid out, minus the size of its own variables.
  long size;
  struct Variables *variables;
  struct Methods *methods;
};

struct Image {
  long version;
  struct Selector *selectors, *selectorsEnd;
  struct Class **classes, **classesEnd;
};

struct Super {
  void *receiver;
  struct Class *class;
};

static void layOut(struct Class *class) {
  if (class->size > 0)
    return;
  long start = 0;
  if (class->parent) {
    layOut(class->parent);
    class->isa->parent = class->parent->isa;
    start = class->parent->size;
  }
  for (int i = 0; class->variables && i < class->variables->count; ++i)
    *class->variables->entries[i].offset += start;
  class->size = start - class->size;
}

void __objc_load(struct Image *image) {
  for (struct Class **class = image->classes; class < image->classesEnd;
       ++class)
    if (*class)
      layOut(*class);
}

static Method *findOwnMethod(struct Class *class, const char *name) {
  for (int i = 0; class->methods && i < class->methods->count; ++i)
    if (strcmp(class->methods->entries[i].selector->name, name) == 0)
      return class->methods->entries[i].code;
  return NULL;
}

static Method *findMethod(struct Class *class, const char *name) {
  abandonHandOff();
  for (; class; class = class->parent) {
    Method *method = findOwnMethod(class, name);
    if (method)
      return method;
  }
  fail("unrecognized selector");
}

void *objc_msgSend(void *receiver, const struct Selector *selector, long a,
                   long b, long c, long d) {
  if (!receiver)
    return NULL;
  Method *method = findMethod(*(struct Class **)receiver, selector->name);
  return method(receiver, selector, a, b, c, d);
}

Method *objc_msg_lookup_super(struct Super *super, struct Selector *selector) {
  return findMethod(super->class, selector->name);
}

static void destroyInstance(void *object) {
  static const struct Selector dealloc = {.name = "dealloc"};
  objc_msgSend(object, &dealloc, 0, 0, 0, 0);
  for (struct Class *class = *(struct Class **)object; class;
       class = class->parent) {
    Method *releaseVariables = findOwnMethod(class, ".cxx_destruct");
    if (releaseVariables)
      releaseVariables(object, NULL, 0, 0, 0, 0);
  }
}

void *class_createInstance(struct Class *class, size_t extraBytes) {
  void *object = allocate(class->size + extraBytes, destroyInstance);
  *(struct Class **)object = class;
  return object;
}

void __gnustep_objc_personality_v0(void) { fail("an exception was thrown"); }
