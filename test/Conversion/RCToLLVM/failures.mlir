// RUN: not %limited pare run -O0 --unchecked --entry=negative %s 2>&1 | FileCheck %s --check-prefix=NEGATIVE
// RUN: not %limited pare run -O0 --unchecked --entry=overflow %s 2>&1 | FileCheck %s --check-prefix=OVERFLOW
// RUN: not %limited pare run -O0 --unchecked --entry=exhaust %s 2>&1 | FileCheck %s --check-prefix=MEMORY

// An array that nobody reads still fails after canonicalization.
// RUN: pare-opt --inline %s | not %limited pare run -O0 --unchecked --entry=negative - 2>&1 \
// RUN:   | FileCheck %s --check-prefix=FOLDED
// FOLDED: the length is negative

func.func private @make(%length: index) {
  %zero = arith.constant 0.0 : f64
  // NEGATIVE: failures.mlir:[[@LINE+3]]:8: error: {{.*}}array of -1 elements: the length is negative
  // OVERFLOW: failures.mlir:[[@LINE+2]]:8: error: {{.*}}the size overflows
  // MEMORY: failures.mlir:[[@LINE+1]]:8: error: {{.*}}out of memory
  %a = rc.array.new %length, %zero : !rc.array<f64>
  rc.release %a : !rc.array<f64>
  return
}

func.func @negative() {
  %length = arith.constant -1 : index
  call @make(%length) : (index) -> ()
  return
}

// 2^61 + 1 elements of 8 bytes would wrap to 8 bytes.
func.func @overflow() {
  %length = arith.constant 2305843009213693953 : index
  call @make(%length) : (index) -> ()
  return
}

// 2^60 - 1 elements just fit, and with the header exceed the signed range.
func.func @exhaust() {
  %length = arith.constant 1152921504606846975 : index
  call @make(%length) : (index) -> ()
  return
}
