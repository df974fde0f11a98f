// Stands in for mimalloc, so that AddressSanitizer sees every object.

#include <mimalloc.h>
#include <stdlib.h>

void *mi_malloc(size_t size) { return malloc(size); }

void *mi_malloc_small(size_t size) { return malloc(size); }

void mi_free(void *p) { free(p); }
