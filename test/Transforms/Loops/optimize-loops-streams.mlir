// A stencil on lines gets long rows, and full vectors where unaligned ones are cheap.

// RUN: pare-opt %s --optimize-loops="cpu=x86-64-v4 threads=1" | FileCheck %s -DLANES=4
// RUN: pare-opt %s --optimize-loops="cpu=znver5 threads=1" | FileCheck %s -DLANES=8

// CHECK: arith.constant 1024 : index
// CHECK: vector.store {{.*}} vector<[[LANES]]xf64>
func.func @smooth(%steps: index, %n: index, %a: memref<?xf64>, %b: memref<?xf64>) {
  affine.for %step = 0 to %steps {
    affine.for %i = 1 to %n {
      %left = affine.load %a[%i - 1] : memref<?xf64>
      %right = affine.load %a[%i + 1] : memref<?xf64>
      %sum = arith.addf %left, %right : f64
      affine.store %sum, %b[%i] : memref<?xf64>
    }
    affine.for %i = 1 to %n {
      %left = affine.load %b[%i - 1] : memref<?xf64>
      %right = affine.load %b[%i + 1] : memref<?xf64>
      %sum = arith.addf %left, %right : f64
      affine.store %sum, %a[%i] : memref<?xf64>
    }
  }
  return
}
