// RUN: %limited pare run -O0 %s | FileCheck %s
// RUN: %limited pare run %s | FileCheck %s

// Both sizes of the group are dynamic, and the source has a stride and an offset.
func.func @element(%a: memref<?xi64, strided<[?], offset: ?>>, %rows: index, %columns: index,
                   %i: index, %j: index) -> i64 {
  %matrix = memref.expand_shape %a [[0, 1]] output_shape [%rows, %columns]
      : memref<?xi64, strided<[?], offset: ?>> into memref<?x?xi64, strided<[?, ?], offset: ?>>
  %x = memref.load %matrix[%i, %j] : memref<?x?xi64, strided<[?, ?], offset: ?>>
  return %x : i64
}

memref.global @numbers : memref<13xi64> = dense<[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]>

func.func @main() {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c6 = arith.constant 6 : index
  %all = memref.get_global @numbers : memref<13xi64>
  %odd = memref.subview %all[%c1] [%c6] [%c2] : memref<13xi64> to memref<?xi64, strided<[?], offset: ?>>
  // CHECK: 9
  %wide = func.call @element(%odd, %c2, %c3, %c1, %c1)
      : (memref<?xi64, strided<[?], offset: ?>>, index, index, index, index) -> i64
  vector.print %wide : i64
  // CHECK-NEXT: 7
  %tall = func.call @element(%odd, %c3, %c2, %c1, %c1)
      : (memref<?xi64, strided<[?], offset: ?>>, index, index, index, index) -> i64
  vector.print %tall : i64
  return
}
