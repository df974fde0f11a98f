// Runs one program at the size given, and prints its result, the number of
// objects that it made, and the count updates that it executed.

#include "runtime.h"

#include <stdio.h>
#include <stdlib.h>

long run(long size);

int main(int argc, char **argv) {
  if (argc != 2)
    fail("expected a size");
  void *pool = objc_autoreleasePoolPush();
  long result = run(strtol(argv[1], NULL, 10));
  objc_autoreleasePoolPop(pool);
  if (objectsAlive())
    fail("leak");
  printf("%ld %ld %ld\n", result, objectsMade(), updatesExecuted());
}
