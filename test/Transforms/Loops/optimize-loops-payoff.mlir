// RUN: pare-opt %s --optimize-loops=threads=1 --cse | FileCheck %s
// RUN: pare-opt %s --optimize-loops="threads=1 min-work=0" --cse | FileCheck %s --check-prefix=ALWAYS

// The interchange would make a short row the innermost loop.
// CHECK-LABEL: func @by_columns
//  CHECK-SAME:     %[[COLUMNS:[a-z0-9]+]]: index)
//       CHECK:   %[[LONG:.*]] = arith.cmpi sge, %[[COLUMNS]], %c4
//       CHECK:   arith.andi {{.*}}%[[LONG]]
//       CHECK:   scf.if
// ALWAYS-LABEL: func @by_columns
//   ALWAYS-NOT:   arith.cmpi sge, %{{.*}}, %c4
//       ALWAYS:   scf.if
func.func @by_columns(%a: memref<?x?xf32>, %x: f32, %rows: index, %columns: index) {
  affine.for %j = 0 to %columns {
    affine.for %i = 0 to %rows {
      affine.store %x, %a[%i, %j] : memref<?x?xf32>
    }
  }
  return
}

// The rows of a sparse matrix share no iteration, so lanes would take turns.
// CHECK-LABEL: func @sparse_rows
//   CHECK-NOT:   vector
//   CHECK-NOT:   scf.if
// ALWAYS-LABEL: func @sparse_rows
func.func @sparse_rows(%starts: memref<?xindex>, %values: memref<?xf64>, %sums: memref<?xf64>,
                       %rows: index) {
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f64
  affine.for %row = 0 to %rows {
    %begin = affine.load %starts[%row] : memref<?xindex>
    %end = affine.load %starts[%row + 1] : memref<?xindex>
    %sum = scf.for %k = %begin to %end step %c1 iter_args(%before = %zero) -> f64 {
      %x = memref.load %values[%k] : memref<?xf64>
      %after = arith.addf %before, %x : f64
      scf.yield %after : f64
    }
    affine.store %sum, %sums[%row] : memref<?xf64>
  }
  return
}
