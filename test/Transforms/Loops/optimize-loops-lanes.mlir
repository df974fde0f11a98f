// RUN: pare-opt %s --optimize-loops="cpu=x86-64-v4 threads=1" --cse -o %t.mlir \
// RUN:   --remarks-filter=optimize-loops 2> %t.remarks
// RUN: FileCheck %s < %t.mlir
// RUN: FileCheck %s --check-prefix=REMARK < %t.remarks
// RUN: %python -B %S/Inputs/compare_kernels.py %s

// Each arm loads and stores in its own lanes only.
// REMARK: Function=divergent {{.*}}vectorized"
// CHECK-LABEL: func @divergent(
//       CHECK:   %[[LESS:.*]] = arith.cmpf olt, {{.*}} : vector
//       CHECK:   vector.reduction <or>, %[[LESS]]
//       CHECK:     vector.maskedstore %{{.*}}, %[[LESS]],
//       CHECK:   arith.select %[[LESS]]
func.func @divergent(%a: memref<?x?xf64>, %b: memref<?x?xf64>, %c: memref<?x?xf64>, %n: index) {
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %n {
      %x = affine.load %a[%i, %j] : memref<?x?xf64>
      %y = affine.load %b[%i, %j] : memref<?x?xf64>
      %less = arith.cmpf olt, %x, %y : f64
      %kept = scf.if %less -> f64 {
        affine.store %y, %a[%i, %j] : memref<?x?xf64>
        scf.yield %x : f64
      } else {
        %z = affine.load %c[%i, %j] : memref<?x?xf64>
        scf.yield %z : f64
      }
      affine.store %kept, %c[%i, %j] : memref<?x?xf64>
    }
  }
  return
}

// The lanes past the end divide by zero, and their poison must not reach a mask.
// REMARK: Function=poison {{.*}}vectorized"
// CHECK-LABEL: func @poison(
//       CHECK:   %[[REST:.*]] = vector.create_mask
//       CHECK:   %[[GREATER:.*]] = arith.cmpf ogt
//       CHECK:   %[[ON:.*]] = arith.select %[[REST]], %[[GREATER]],
//       CHECK:   vector.reduction <or>, %[[ON]]
func.func @poison(%a: memref<?x?xf64>, %b: memref<?x?xf64>, %c: memref<?x?xf64>, %n: index) {
  %one = arith.constant 1.0 : f64
  %two = arith.constant 2.0 : f64
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %n {
      %x = affine.load %a[%i, %j] : memref<?x?xf64>
      %inverse = arith.divf %one, %x fastmath<ninf> : f64
      %greater = arith.cmpf ogt, %inverse, %two : f64
      scf.if %greater {
        affine.store %inverse, %c[%i, %j] : memref<?x?xf64>
      }
    }
  }
  return
}

// No lane takes the branch, so the load far outside the buffer must not run.
// REMARK: Function=untaken {{.*}}vectorized"
// CHECK-LABEL: func @untaken(
//       CHECK:   %[[ANY:.*]] = vector.reduction <or>
//  CHECK-NEXT:   scf.if %[[ANY]]
//  CHECK-NEXT:     memref.load
func.func @untaken(%a: memref<?x?xf64>, %b: memref<?x?xf64>, %c: memref<?x?xf64>, %n: index) {
  %far = arith.constant 100000000000 : index
  %zero = arith.constant 0.0 : f64
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %n {
      %x = affine.load %a[%i, %j] : memref<?x?xf64>
      %negative = arith.cmpf olt, %x, %zero : f64
      scf.if %negative {
        %y = memref.load %b[%i, %far] : memref<?x?xf64>
        affine.store %y, %c[%i, %j] : memref<?x?xf64>
      }
    }
  }
  return
}

// A backward walk reverses its vectors, and gathers the rest.
// REMARK: Function=backward {{.*}}vectorized"
// CHECK-LABEL: func @backward(
//       CHECK:   vector.shuffle {{.*}} [3, 2, 1, 0]
//       CHECK:   vector.gather
func.func @backward(%a: memref<?x?xf64>, %b: memref<?x?xf64>, %c: memref<?x?xf64>, %n: index) {
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %n {
      %x = affine.load %a[%i, symbol(%n) - %j - 1] : memref<?x?xf64>
      affine.store %x, %c[%i, %j] : memref<?x?xf64>
    }
  }
  return
}

// Gathers and scatters are used outside the innermost loop.
// REMARK: Function=scattered_sums {{.*}}vectorized"
// CHECK-LABEL: func @scattered_sums(
//       CHECK:   vector.gather
//       CHECK:   scf.for
//   CHECK-NOT:     vector.gather
//       CHECK:     scf.yield
//       CHECK:   vector.scatter
func.func @scattered_sums(%a: memref<?x?xf64>, %b: memref<?x?xf64>, %c: memref<?x?xf64>, %n: index) {
  affine.for %j = 0 to %n {
    affine.for %k = 0 to %n {
      %x = affine.load %a[0, %k] : memref<?x?xf64>
      %y = affine.load %b[%k, %j] : memref<?x?xf64>
      %old = affine.load %c[%j, 0] : memref<?x?xf64>
      %term = arith.mulf %x, %y : f64
      %new = arith.addf %old, %term : f64
      affine.store %new, %c[%j, 0] : memref<?x?xf64>
    }
  }
  return
}

// In the innermost loop they would not pay.
// REMARK: Function=transpose {{.*}}tiled"
// CHECK-LABEL: func @transpose(
//   CHECK-NOT:   vector
func.func @transpose(%a: memref<?x?xf64>, %b: memref<?x?xf64>, %c: memref<?x?xf64>, %n: index) {
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %n {
      %x = affine.load %a[%j, %i] : memref<?x?xf64>
      affine.store %x, %c[%i, %j] : memref<?x?xf64>
    }
  }
  return
}

// Away from the edge, the subscript is contiguous.
// REMARK: Function=clamped {{.*}}vectorized"
// CHECK-LABEL: func @clamped(
//       CHECK:   vector.load
//   CHECK-NOT:   vector.gather
func.func @clamped(%a: memref<?x?xf64>, %b: memref<?x?xf64>, %c: memref<?x?xf64>, %n: index) {
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %n {
      %left = affine.max affine_map<(j) -> (j - 1, 0)>(%j)
      %x = memref.load %a[%i, %left] : memref<?x?xf64>
      affine.store %x, %c[%i, %j] : memref<?x?xf64>
    }
  }
  return
}

// Both stores use one root, and the factor is loaded once per row.
// REMARK: Function=shared_root {{.*}}vectorized"
// CHECK-LABEL: func @shared_root(
//       CHECK:   memref.load
//       CHECK:   scf.for
//   CHECK-NOT:     memref.load
//       CHECK:     %[[ROOT:.*]] = math.sqrt
//       CHECK:     vector.store %[[ROOT]]
//   CHECK-NOT:     math.sqrt
//       CHECK:     arith.mulf %[[ROOT]]
func.func @shared_root(%a: memref<?x?xf64>, %b: memref<?x?xf64>, %c: memref<?x?xf64>, %n: index) {
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %n {
      %x = affine.load %a[%i, %j] : memref<?x?xf64>
      %root = math.sqrt %x : f64
      affine.store %root, %b[%i, %j] : memref<?x?xf64>
      %factor = affine.load %a[%i, 0] : memref<?x?xf64>
      %scaled = arith.mulf %root, %factor : f64
      affine.store %scaled, %c[%i, %j] : memref<?x?xf64>
    }
  }
  return
}

// The rest of an update is scalar, since a masked store would stall the next row.
// REMARK: Function=update {{.*}}vectorized"
// CHECK-LABEL: func @update(
//       CHECK:   vector.store
//   CHECK-NOT:   vector.masked
//       CHECK:   memref.store
func.func @update(%a: memref<?x?xf64>, %b: memref<?x?xf64>, %c: memref<?x?xf64>, %n: index) {
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %n {
      %x = affine.load %a[%i, %j] : memref<?x?xf64>
      %y = affine.load %b[%i, %j] : memref<?x?xf64>
      %old = affine.load %c[%i, %j] : memref<?x?xf64>
      %term = arith.mulf %x, %y : f64
      %new = arith.addf %old, %term : f64
      affine.store %new, %c[%i, %j] : memref<?x?xf64>
    }
  }
  return
}
