// Prints the name of the first CUDA device, and fails if there is none.

#include "driver.h"

#include <stdio.h>

int main(void) {
  char name[256];
  int device = openDevice();
  CALL(cuDeviceGetName, name, sizeof name, device);
  puts(name);
  return 0;
}
