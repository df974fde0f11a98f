// Indexing kernels. `kernels NAME BOUND` runs one on arrays of 4096 elements. A
// larger bound traps part of the way through.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { Side = 64, Size = Side * Side };

static int input[Size], output[Size];

static void stencil(int count) {
  for (int i = 1; i < count - 1; ++i)
    output[i] = input[i - 1] ^ input[i] ^ input[i + 1];
}

static void strided(int count) {
  for (int i = 0; i < count / 2; ++i)
    output[i] = input[2 * i] ^ input[2 * i + 1];
}

static void reverse(int count) {
  for (int low = 0, high = count - 1; low < high; ++low, --high) {
    output[low] = input[high];
    output[high] = input[low];
  }
}

static void transpose(int count) {
  int rows = count / Side;
  for (int i = 0; i < rows; ++i)
    for (int j = 0; j < Side; ++j)
      output[i * Side + j] = input[j * rows + i];
}

static void search(int count) {
  for (int key = 0; key < count; ++key) {
    int low = 0, high = Size;
    while (low < high) {
      int middle = low + (high - low) / 2;
      if (input[middle] < 3 * key)
        low = middle + 1;
      else
        high = middle;
    }
    output[key] = low;
  }
}

static void compact(int count) {
  int kept = 0;
  for (int i = 0; i < count; ++i)
    if (input[i] % 3 != 0)
      output[kept++] = input[i];
}

// Only the data ends its loop.
static void prefix(int count) {
  for (int i = 0; input[i] / 5 + 1 < count; ++i)
    output[i + 1] = input[i] ^ input[Size - 1 - i];
}

// Fails by overflow, never by its subscript.
static void scale(int count) {
  for (int i = 0; i < count; ++i)
    output[i % Size] = i * (0x7fffffff / Size);
}

// Prints as it goes, so a trap that comes early or late shows.
static void report(int count) {
  for (int i = 0; i < count; ++i)
    printf("%d\n", input[i]);
}

// Under -ftrap-function, this runs instead of a trap.
void reportTrap(unsigned char kind) {
  fprintf(stderr, "trap of kind %d\n", kind);
  abort();
}

static const struct {
  const char *name;
  void (*run)(int count);
} kernels[] = {
    {"stencil", stencil},     {"strided", strided}, {"reverse", reverse},
    {"transpose", transpose}, {"search", search},   {"compact", compact},
    {"prefix", prefix},       {"scale", scale},     {"report", report}};

int main(int argc, char **argv) {
  if (argc != 3)
    return 2;
  setvbuf(stdout, NULL, _IONBF, 0);
  for (unsigned i = 0; i < Size; ++i)
    input[i] = (int)(5 * i + i % 4);
  for (size_t i = 0; i < sizeof kernels / sizeof *kernels; ++i)
    if (strcmp(argv[1], kernels[i].name) == 0)
      kernels[i].run((int)strtol(argv[2], NULL, 10));
  unsigned long hash = 0;
  for (const int *element = output; element != output + Size; ++element)
    hash = hash * 31 + (unsigned)*element;
  printf("stored: %lu\n", hash);
  return 0;
}
