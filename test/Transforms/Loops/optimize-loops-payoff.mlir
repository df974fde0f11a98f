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
