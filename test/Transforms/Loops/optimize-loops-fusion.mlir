// RUN: pare-opt %s --optimize-loops="cpu=x86-64-v4 threads=1" --cse -o %t.mlir \
// RUN:   --remarks-filter=optimize-loops 2> %t.remarks
// RUN: FileCheck %s < %t.mlir
// RUN: FileCheck %s --check-prefix=REMARK < %t.remarks
// RUN: %python -B %S/Inputs/compare_kernels.py %s

// Both statements stream through %a, and take it eight rows at a time.
// REMARK: Function=both_products {{.*}}fused, vectorized, register-blocked"
// CHECK-LABEL: func @both_products(
//       CHECK:   scf.for
//       CHECK:     :8 = scf.for
//       CHECK:     vector.load
func.func @both_products(%a: memref<?x?xf64>, %b: memref<?x?xf64>, %c: memref<?x?xf64>, %n: index) {
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %n {
      %x = affine.load %a[%i, %j] : memref<?x?xf64>
      %y = affine.load %a[0, %j] : memref<?x?xf64>
      %old = affine.load %b[0, %i] : memref<?x?xf64>
      %term = arith.mulf %x, %y : f64
      %new = arith.addf %old, %term : f64
      affine.store %new, %b[0, %i] : memref<?x?xf64>
    }
    affine.for %j = 0 to %n {
      %x = affine.load %a[%i, %j] : memref<?x?xf64>
      %y = affine.load %b[0, %i] : memref<?x?xf64>
      %old = affine.load %c[0, %j] : memref<?x?xf64>
      %term = arith.mulf %x, %y : f64
      %new = arith.addf %old, %term : f64
      affine.store %new, %c[0, %j] : memref<?x?xf64>
    }
  }
  return
}

// The consumer reads two rows behind.
// REMARK: Function=shifted {{.*}}fused, vectorized"
// CHECK-LABEL: func @shifted(
func.func @shifted(%a: memref<?x?xf64>, %b: memref<?x?xf64>, %c: memref<?x?xf64>, %n: index) {
  affine.for %i = 2 to %n {
    affine.for %j = 0 to %n {
      %x = affine.load %a[%i, %j] : memref<?x?xf64>
      %y = math.sqrt %x : f64
      affine.store %y, %b[%i, %j] : memref<?x?xf64>
    }
    affine.for %j = 0 to %n {
      %x = affine.load %b[%i - 2, %j] : memref<?x?xf64>
      %y = math.sqrt %x : f64
      affine.store %y, %c[%i, %j] : memref<?x?xf64>
    }
  }
  return
}

// Nothing is shared.
// REMARK: Function=unrelated {{.*}}was vectorized"
// CHECK-LABEL: func @unrelated(
func.func @unrelated(%a: memref<?x?xf64>, %b: memref<?x?xf64>, %c: memref<?x?xf64>, %n: index) {
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %n {
      %x = affine.load %a[%i, %j] : memref<?x?xf64>
      %y = math.sqrt %x : f64
      affine.store %y, %a[%i, %j] : memref<?x?xf64>
    }
    affine.for %j = 0 to %n {
      %x = affine.load %b[%i, %j] : memref<?x?xf64>
      %y = math.sqrt %x : f64
      affine.store %y, %c[%i, %j] : memref<?x?xf64>
    }
  }
  return
}

// The second statement comes to a row long after the first.
// REMARK: Function=far_apart {{.*}}was vectorized"
// CHECK-LABEL: func @far_apart(
func.func @far_apart(%a: memref<?x?xf64>, %b: memref<?x?xf64>, %c: memref<?x?xf64>, %n: index) {
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %n {
      %x = affine.load %a[%i, %j] : memref<?x?xf64>
      %y = math.sqrt %x : f64
      affine.store %y, %b[%i, %j] : memref<?x?xf64>
    }
    affine.for %j = 0 to %n {
      %x = affine.load %a[symbol(%n) - %i - 1, %j] : memref<?x?xf64>
      %y = math.sqrt %x : f64
      affine.store %y, %c[%i, %j] : memref<?x?xf64>
    }
  }
  return
}
