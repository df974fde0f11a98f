// Gives each object a page that is never used again, so that even a plain load
// from a dead object faults.

#include "runtime.h"

#include <signal.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static const size_t arenaPages = 1 << 22;
static char *arena;
static size_t pageSize;
static long made, alive;

void fail(const char *message) {
  write(STDERR_FILENO, message, strlen(message));
  write(STDERR_FILENO, "\n", 1);
  _exit(1);
}

static bool isInArena(const void *address) {
  return (uintptr_t)address - (uintptr_t)arena < made * pageSize;
}

static void reportFault(int signal, siginfo_t *info, void *context) {
  fail(isInArena(info->si_addr) ? "use after free" : "wild access");
}

static void *reserve(void *address, size_t size, int flags) {
  flags |= MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
  void *pages = mmap(address, size, PROT_NONE, flags, -1, 0);
  if (pages == MAP_FAILED)
    fail("out of memory");
  return pages;
}

__attribute__((constructor)) static void createArena(void) {
  pageSize = sysconf(_SC_PAGESIZE);
  arena = reserve(NULL, arenaPages * pageSize, 0);
  struct sigaction action = {.sa_sigaction = reportFault,
                             .sa_flags = SA_SIGINFO};
  sigaction(SIGSEGV, &action, NULL);
}

void *allocate(size_t size, void (*destroy)(void *object)) {
  struct Header *header = (struct Header *)(arena + made * pageSize);
  if (made == arenaPages || size > pageSize - sizeof *header ||
      mprotect(header, pageSize, PROT_READ | PROT_WRITE))
    fail("out of memory");
  ++made;
  ++alive;
  *header = (struct Header){.count = 1, .destroy = destroy};
  return header + 1;
}

void deallocate(void *object) {
  struct Header *header = headerOf(object);
  header->isDying = true;
  clearWeakReferences(object);
  header->destroy(object);
  if (header->count)
    fail("an object was retained by its own destruction");
  reserve(header, pageSize, MAP_FIXED);
  --alive;
}

struct Header *headerOf(void *object) {
  return isInArena(object) ? (struct Header *)object - 1 : NULL;
}

long objectsMade(void) { return made; }

long objectsAlive(void) { return alive; }
