//===- Print.c - The scalar functions of mlir-runner's libraries ----------===//
//
// `vector.print` lowers to these, and programs may declare and call them.
//
//===----------------------------------------------------------------------===//

#include "Print.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

float pare_widen_f16(uint16_t bits) {
  int exponent = (bits >> 10) & 0x1f;
  float fraction = (float)(bits & 0x3ff);
  float magnitude = 0;
  if (exponent == 0x1f)
    magnitude = fraction == 0 ? INFINITY : NAN;
  else if (exponent == 0)
    magnitude = ldexpf(fraction, -24);
  else
    magnitude = ldexpf(1024 + fraction, exponent - 25);
  return bits >> 15 ? -magnitude : magnitude;
}

float pare_widen_bf16(uint16_t bits) {
  uint32_t wide = (uint32_t)bits << 16;
  float value = 0;
  memcpy(&value, &wide, sizeof value);
  return value;
}

void printI64(int64_t value) { printf("%" PRId64, value); }
void printU64(uint64_t value) { printf("%" PRIu64, value); }
void printF16(uint16_t bits) { printf("%g", pare_widen_f16(bits)); }
void printBF16(uint16_t bits) { printf("%g", pare_widen_bf16(bits)); }
void printF32(float value) { printf("%g", value); }
void printF64(double value) { printf("%g", value); }
void printString(const char *text) { fputs(text, stdout); }
void printOpen(void) { fputs("( ", stdout); }
void printClose(void) { fputs(" )", stdout); }
void printComma(void) { fputs(", ", stdout); }
void printNewline(void) { fputc('\n', stdout); }
void printFlops(double flops) { fprintf(stderr, "%f GFLOPS\n", flops / 1e9); }

/// Prints what an entry returns, as mlir-runner does.
void pare_print_result(double value) { printf("%e\n", value); }

int64_t _mlir_ciface_nanoTime(void) {
  struct timespec now;
  timespec_get(&now, TIME_UTC);
  return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

double rtclock(void) { return (double)_mlir_ciface_nanoTime() / 1e9; }
