// RUN: pare-opt %s --optimize-loops="cpu=x86-64-v4 threads=1" --cse -o %t.mlir \
// RUN:   --remarks-filter=optimize-loops 2> %t.remarks
// RUN: FileCheck %s < %t.mlir
// RUN: FileCheck %s --check-prefix=REMARK < %t.remarks
// RUN: %python -B %S/Inputs/compare_kernels.py %s

// What the lanes of a row share is computed once, in the copy. The other operand
// is transposed by its copy.
// REMARK: Function=computed_operand {{.*}}tiled, packed, vectorized, register-blocked"
// CHECK-LABEL: func @computed_operand(
//   CHECK-DAG:   %[[ROWS:.*]] = memref.alloc() {{.*}} : memref<{{[0-9]+}}x128xf64>
//   CHECK-DAG:   %[[PANEL:.*]] = memref.alloc() {{.*}} : memref<128x32xf64>
//       CHECK:   %[[ROOT:.*]] = math.sqrt
//       CHECK:   vector.store %[[ROOT]], %[[ROWS]]
//       CHECK:   memref.store %{{.*}}, %[[PANEL]]
//       CHECK:   :6 = scf.for
//   CHECK-NOT:     math.sqrt
//       CHECK:     scf.yield
func.func @computed_operand(%a: memref<?x?xf64>, %b: memref<?x?xf64>, %c: memref<?x?xf64>, %n: index) {
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %n {
      affine.for %k = 0 to %n {
        %x = affine.load %a[%i, %k] : memref<?x?xf64>
        %root = math.sqrt %x : f64
        %y = affine.load %b[%j, %k] : memref<?x?xf64>
        %old = affine.load %c[%i, %j] : memref<?x?xf64>
        %term = arith.mulf %root, %y : f64
        %new = arith.addf %old, %term : f64
        affine.store %new, %c[%i, %j] : memref<?x?xf64>
      }
    }
  }
  return
}

// The sum has no element to live in, so all its terms are packed, if they fit.
// REMARK: Function=deep_sum {{.*}}packed, vectorized, register-blocked"
// CHECK-LABEL: func @deep_sum(
//       CHECK:   arith.cmpi sle, %{{.*}}, %c2050
//       CHECK:     %[[PANEL:.*]] = memref.alloc() {{.*}} : memref<2048x32xf64>
//       CHECK:     :6 = scf.for
//       CHECK:       vector.load %[[PANEL]]
//       CHECK:   arith.cmpi sge, %{{.*}}, %c2051
//       CHECK:     :4 = scf.for {{.*}} -> (f64,
func.func @deep_sum(%a: memref<?x?xf64>, %b: memref<?x?xf64>, %c: memref<?x?xf64>, %n: index) {
  %zero = arith.constant 0.0 : f64
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %n {
      %sum = affine.for %k = 2 to %n iter_args(%before = %zero) -> f64 {
        %x = affine.load %a[%i, %k] : memref<?x?xf64>
        %y = affine.load %b[%j, %k] : memref<?x?xf64>
        %term = arith.mulf %x, %y : f64
        %after = arith.addf %before, %term : f64
        affine.yield %after : f64
      }
      %old = affine.load %c[%i, %j] : memref<?x?xf64>
      %new = arith.addf %old, %sum : f64
      affine.store %new, %c[%i, %j] : memref<?x?xf64>
    }
  }
  return
}

// A panel that three rows read is not worth a copy.
// REMARK: Function=few_rows {{.*}}tiled, vectorized, register-blocked"
// CHECK-LABEL: func @few_rows(
//   CHECK-NOT:   memref.alloc
//       CHECK:   :3 = scf.for {{.*}} vector<16xf64>
func.func @few_rows(%a: memref<?x?xf64>, %b: memref<?x?xf64>, %c: memref<?x?xf64>, %n: index) {
  affine.for %i = 0 to 3 {
    affine.for %j = 0 to 20 {
      affine.for %k = 0 to %n {
        %x = affine.load %a[%i, %k] : memref<?x?xf64>
        %y = affine.load %b[%k, %j] : memref<?x?xf64>
        %old = affine.load %c[%i, %j] : memref<?x?xf64>
        %term = arith.mulf %x, %y : f64
        %new = arith.addf %old, %term : f64
        affine.store %new, %c[%i, %j] : memref<?x?xf64>
      }
    }
  }
  return
}

// The sums stay in registers through two loops, whose order is kept.
// REMARK: Function=convolution {{.*}}vectorized, register-blocked"
// CHECK-LABEL: func @convolution(
//       CHECK:   :6 = scf.for
//       CHECK:     :6 = scf.for
//   CHECK-NOT:       store
//       CHECK:       scf.yield
func.func @convolution(%a: memref<?x?xf64>, %b: memref<?x?xf64>, %c: memref<?x?xf64>, %n: index) {
  affine.for %f = 0 to %n {
    affine.for %x = 4 to %n {
      affine.for %channel = 0 to %n {
        affine.for %tap = 0 to 5 {
          %signal = affine.load %a[%channel, %x - %tap] : memref<?x?xf64>
          %weight = affine.load %b[%f, %tap] : memref<?x?xf64>
          %old = affine.load %c[%f, %x] : memref<?x?xf64>
          %term = arith.mulf %signal, %weight : f64
          %new = arith.addf %old, %term : f64
          affine.store %new, %c[%f, %x] : memref<?x?xf64>
        }
      }
    }
  }
  return
}

// Each row of a triangle runs alone after the range that all eight have.
// REMARK: Function=ragged_rows {{.*}}register-blocked"
// CHECK-LABEL: func @ragged_rows(
//       CHECK:   :8 = scf.for
// CHECK-COUNT-8: scf.for {{.*}} -> (f64)
func.func @ragged_rows(%a: memref<?x?xf64>, %b: memref<?x?xf64>, %c: memref<?x?xf64>, %n: index) {
  affine.for %i = 0 to %n {
    affine.for %k = 0 to affine_map<(d) -> (d)>(%i) {
      %x = affine.load %a[%i, %k] : memref<?x?xf64>
      %y = affine.load %b[0, %k] : memref<?x?xf64>
      %old = affine.load %c[0, %i] : memref<?x?xf64>
      %term = arith.mulf %x, %y : f64
      %new = arith.addf %old, %term : f64
      affine.store %new, %c[0, %i] : memref<?x?xf64>
    }
  }
  return
}

// Each lane has its own first and last term.
// REMARK: Function=ragged_lanes {{.*}}packed, vectorized, register-blocked"
// CHECK-LABEL: func @ragged_lanes(
//       CHECK:   vector.reduction <minsi>
//       CHECK:   vector.reduction <or>
//       CHECK:   vector.maskedload
func.func @ragged_lanes(%a: memref<?x?xf64>, %b: memref<?x?xf64>, %c: memref<?x?xf64>, %n: index) {
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %n {
      affine.for %k = affine_map<(j) -> (j floordiv 2)>(%j) to affine_map<(d) -> (d)>(%j) {
        %x = affine.load %a[%i, %k] : memref<?x?xf64>
        %y = affine.load %b[%k, %j] : memref<?x?xf64>
        %old = affine.load %c[%i, %j] : memref<?x?xf64>
        %term = arith.mulf %x, %y : f64
        %new = arith.addf %old, %term : f64
        affine.store %new, %c[%i, %j] : memref<?x?xf64>
      }
    }
  }
  return
}

// Away from the diagonal, a tile of an elimination is a plain product.
// REMARK: Function=elimination {{.*}}tiled, packed, vectorized, register-blocked"
// CHECK-LABEL: func @elimination(
//       CHECK:   memref.alloc() {{.*}} : memref<96x96xf64>
//       CHECK:   :6 = scf.for {{.*}} vector<32xf64>
//       CHECK:   arith.divf
func.func @elimination(%a: memref<?x?xf64>, %b: memref<?x?xf64>, %c: memref<?x?xf64>, %n: index) {
  affine.for %k = 0 to %n {
    affine.for %i = affine_map<(k) -> (k + 1)>(%k) to %n {
      %below = affine.load %a[%i, %k] : memref<?x?xf64>
      %pivot = affine.load %a[%k, %k] : memref<?x?xf64>
      %factor = arith.divf %below, %pivot : f64
      affine.store %factor, %a[%i, %k] : memref<?x?xf64>
      affine.for %j = affine_map<(k) -> (k + 1)>(%k) to %n {
        %x = affine.load %a[%i, %k] : memref<?x?xf64>
        %y = affine.load %a[%k, %j] : memref<?x?xf64>
        %old = affine.load %a[%i, %j] : memref<?x?xf64>
        %term = arith.mulf %x, %y : f64
        %new = arith.subf %old, %term : f64
        affine.store %new, %a[%i, %j] : memref<?x?xf64>
      }
    }
  }
  return
}

// Each sum reads its neighbour, so no tile is free of dependences.
// REMARK: Function=no_interior {{.*}}was {{[a-z, -]*}}"
// CHECK-LABEL: func @no_interior(
//   CHECK-NOT:   memref.alloc
func.func @no_interior(%a: memref<?x?xf64>, %b: memref<?x?xf64>, %c: memref<?x?xf64>, %n: index) {
  affine.for %k = 0 to %n {
    affine.for %i = 0 to %n {
      affine.for %j = 1 to %n {
        %x = affine.load %b[%k, %j] : memref<?x?xf64>
        %left = affine.load %c[%i, %j - 1] : memref<?x?xf64>
        %old = affine.load %c[%i, %j] : memref<?x?xf64>
        %term = arith.minimumf %left, %x : f64
        %new = arith.subf %term, %old : f64
        affine.store %new, %c[%i, %j] : memref<?x?xf64>
      }
    }
  }
  return
}

// Four rows hide the latency of each other's division.
// REMARK: Function=recurrent_rows {{.*}}register-blocked"
// CHECK-LABEL: func @recurrent_rows(
// CHECK-COUNT-4: arith.divf
//       CHECK:   } else {
func.func @recurrent_rows(%a: memref<?x?xf64>, %b: memref<?x?xf64>, %c: memref<?x?xf64>, %n: index) {
  affine.for %i = 0 to %n {
    affine.for %j = 1 to %n {
      %x = affine.load %a[%i, %j] : memref<?x?xf64>
      %left = affine.load %c[%i, %j - 1] : memref<?x?xf64>
      %new = arith.divf %x, %left : f64
      affine.store %new, %c[%i, %j] : memref<?x?xf64>
    }
  }
  return
}

// No loop is parallel, so the inner one walks a diagonal.
// REMARK: Function=diagonals {{.*}}interchanged, tiled"
// CHECK-LABEL: func @diagonals(
//   CHECK-NOT:   vector
func.func @diagonals(%a: memref<?x?xf64>, %b: memref<?x?xf64>, %c: memref<?x?xf64>, %n: index) {
  affine.for %i = 1 to %n {
    affine.for %j = 1 to %n {
      %up = affine.load %c[%i - 1, %j] : memref<?x?xf64>
      %left = affine.load %c[%i, %j - 1] : memref<?x?xf64>
      %new = arith.divf %up, %left : f64
      affine.store %new, %c[%i, %j] : memref<?x?xf64>
    }
  }
  return
}
