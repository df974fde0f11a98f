// A foreign runtime that prints each destruction, and stops at any use of a
// dead object.

#include <assert.h>
#include <stdio.h>

typedef struct {
  int count;
  int number;
} Handle;

enum { MaxHandles = 16 };

/// Returns an owned object. They are numbered from 1.
Handle *makeHandle(void) {
  static Handle handles[MaxHandles];
  static int made;
  assert(made < MaxHandles);
  Handle *handle = &handles[made++];
  *handle = (Handle){.count = 1, .number = made};
  return handle;
}

void retainHandle(Handle *handle) {
  if (!handle)
    return;
  assert(handle->count > 0);
  ++handle->count;
}

void releaseHandle(Handle *handle) {
  if (!handle)
    return;
  assert(handle->count > 0);
  if (--handle->count == 0)
    printf("destroy %d\n", handle->number);
}

void printHandle(const Handle *handle) {
  assert(handle->count > 0);
  printf("handle %d, count %d\n", handle->number, handle->count);
}
