//===- BFloat.c - Rounding to bf16 ----------------------------------------===//
//
// LLVM calls these functions, which GCC's library lacks before version 13. A
// bf16 is returned in the low bits of a floating-point register.
//
//===----------------------------------------------------------------------===//

#include <math.h>
#include <stdint.h>

typedef union {
  float value;
  uint32_t bits;
} Float;

__attribute__((weak)) float __truncsfbf2(float value) {
  uint32_t bits = ((Float){.value = value}).bits;
  const uint32_t quietBit = 1U << 22;
  // A tie carries only into an odd result, which makes it even.
  bits = isnan(value) ? bits | quietBit : bits + 0x7fff + ((bits >> 16) & 1);
  return ((Float){.bits = bits >> 16}).value;
}

__attribute__((weak)) float __truncdfbf2(double value) {
  // Rounding an inexact value to odd keeps the second rounding from seeing a
  // tie that is not there.
  Float narrow = {.value = (float)value};
  if (fabs((double)narrow.value) > fabs(value))
    --narrow.bits;
  if (narrow.value != value)
    narrow.bits |= 1;
  return __truncsfbf2(narrow.value);
}
