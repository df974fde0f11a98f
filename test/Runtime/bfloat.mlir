// RUN: %limited pare run -O0 %s | FileCheck %s --match-full-lines

// The values are 1 + 2^-8 and its neighbours, halfway between two bf16s.
memref.global @values : memref<8xf64> = dense<[
  1.00390625, 1.00390625001, 1.00390624999, 1.01171875, -1.0e300, 1.0e-300, 0x7FF0000000000001,
  1.0e-39]>

// CHECK: 1
// CHECK-NEXT: 1.00781
// CHECK-NEXT: 1
// CHECK-NEXT: 1.01562
// CHECK-NEXT: -inf
// CHECK-NEXT: 0
// CHECK-NEXT: nan
// CHECK-NEXT: 1.01019e-39
func.func @main() {
  %values = memref.get_global @values : memref<8xf64>
  affine.for %i = 0 to 8 {
    %wide = affine.load %values[%i] : memref<8xf64>
    %narrow = arith.truncf %wide : f64 to bf16
    vector.print %narrow : bf16
  }
  return
}
