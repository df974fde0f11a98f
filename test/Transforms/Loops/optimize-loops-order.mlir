// RUN: pare-opt %s --optimize-loops="cpu=x86-64-v4 threads=1" -o /dev/null \
// RUN:   --remarks-filter=optimize-loops 2>&1 | FileCheck %s
// RUN: %python -B %S/Inputs/compare_kernels.py %s

// The block follows from %i, but a loop over %i alone would visit the blocks in
// the opposite order.
// CHECK: Function=blocks_backward {{.*}}vectorized"
func.func @blocks_backward(%a: memref<?x?xf64>, %b: memref<?x?xf64>, %c: memref<?x?xf64>, %n: index) {
  %half = arith.constant 0.5 : f64
  affine.for %block = 0 to affine_map<()[n] -> (n floordiv 4)>()[%n] {
    affine.for %i = affine_map<(b)[n] -> (n - 4 * b - 4)>(%block)[%n] to affine_map<(b)[n] -> (n - 4 * b)>(%block)[%n] {
      affine.for %j = 0 to %n {
        %x = affine.load %a[%i, %j] : memref<?x?xf64>
        %old = affine.load %c[0, %j] : memref<?x?xf64>
        %scaled = arith.mulf %old, %half : f64
        %new = arith.addf %scaled, %x : f64
        affine.store %new, %c[0, %j] : memref<?x?xf64>
      }
    }
  }
  return
}

// The rows that have no part in one sum still add to the other.
// CHECK: Function=one_row_twice {{.*}}register-blocked"
func.func @one_row_twice(%a: memref<?x?xf64>, %b: memref<?x?xf64>, %c: memref<?x?xf64>, %n: index) {
  %zero = arith.constant 0.0 : f64
  %extra = memref.alloc() : memref<f64>
  affine.store %zero, %extra[] : memref<f64>
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %n {
      %x = affine.load %a[%j, %i] : memref<?x?xf64>
      %root = math.sqrt %x : f64
      affine.if affine_set<(i) : (i == 5)>(%i) {
        %before = affine.load %extra[] : memref<f64>
        %after = arith.addf %before, %root : f64
        affine.store %after, %extra[] : memref<f64>
      }
      %old = affine.load %c[0, %i] : memref<?x?xf64>
      %new = arith.addf %old, %root : f64
      affine.store %new, %c[0, %i] : memref<?x?xf64>
    }
  }
  %sum = affine.load %extra[] : memref<f64>
  affine.store %sum, %b[0, 0] : memref<?x?xf64>
  memref.dealloc %extra : memref<f64>
  return
}
