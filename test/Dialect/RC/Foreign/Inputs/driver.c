// Runs functions of a shared library. Each line of the input is
//   FUNCTION WORLD NUMBER
// and is answered by
//   EVENTS | ENDING | UPDATES | LEAKS

#include "environment.h"

#include <dlfcn.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef void (*Function)(Object *x, Object *y, uint64_t number);

static jmp_buf runStart;
static const char *ending;

_Noreturn void endRun(const char *reason) {
  ending = reason;
  longjmp(runStart, 1);
}

static void onSignal(int number) { endRun("crash"); }

static bool endedWith(const char *reason) {
  return strcmp(ending, reason) == 0;
}

static bool run(Function function, const char *world, uint64_t number) {
  Object *x, *y;
  resetObjects();
  resetObjC();
  if (!enterWorld(world, number, &x, &y))
    return false;
  ending = "return";
  if (setjmp(runStart) == 0)
    function(x, y, number);
  printf("seen%llx ", (unsigned long long)seen);
  if (seen < 0)
    ending = "use after free";
  if (endedWith("return") || endedWith("unwound")) {
    if (setjmp(runStart) == 0)
      leaveWorld();
  }
  printf("|%s|%d|", ending, updates);
  printLeaks();
  printf("\n");
  return true;
}

int main(int argc, char **argv) {
  void *library = argc == 2 ? dlopen(argv[1], RTLD_NOW) : NULL;
  if (!library) {
    fprintf(stderr, "%s\n", argc == 2 ? dlerror() : "usage: driver LIBRARY");
    return 1;
  }
  struct sigaction action = {.sa_handler = onSignal, .sa_flags = SA_NODEFER};
  sigaction(SIGSEGV, &action, NULL);
  sigaction(SIGILL, &action, NULL);

  char name[128], world[32], number[32];
  while (scanf("%127s %31s %31s", name, world, number) == 3) {
    Function function = (Function)dlsym(library, name);
    if (!function || !run(function, world, strtoull(number, NULL, 10))) {
      fprintf(stderr, "cannot run %s in the world '%s'\n", name, world);
      return 1;
    }
  }
  return 0;
}
