// RUN: %exits 3 %limited pare run -O0 %s 2>&1 | FileCheck %s
// RUN: %exits 3 %limited pare run %s 2>&1 | FileCheck %s
// RUN: pare build %s -o %t && %exits 3 %limited %t 2>&1 | FileCheck %s
// RUN: %limited pare run --unchecked %s | count 1

// The load is unused, so it must be checked before anything folds it away.
// CHECK: {{^}}4{{$}}
// CHECK-NEXT: checks.mlir:[[@LINE+6]]:13: error: check failed:
func.func @main() {
  %c4 = arith.constant 4 : index
  %whole = memref.alloca() : memref<8xi32>
  %half = memref.subview %whole[0] [4] [1] : memref<8xi32> to memref<4xi32, strided<[1]>>
  vector.print %c4 : index
  %unused = memref.load %half[%c4] : memref<4xi32, strided<[1]>>
  return
}
