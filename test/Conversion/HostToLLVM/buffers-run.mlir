// RUN: %limited pare run -O0 %s | FileCheck %s
// RUN: %limited pare run %s | FileCheck %s

memref.global "private" @data : memref<6xi32> = dense<[1, 2, 3, 4, 5, 6]>
func.func private @printMemrefI32(memref<*xi32>)

func.func private @forget_rank(%buffer: memref<2x2xi32>) -> memref<*xi32> {
  %unranked = memref.cast %buffer : memref<2x2xi32> to memref<*xi32>
  return %unranked : memref<*xi32>
}

func.func @main() {
  %zero = arith.constant 0 : i32
  %c3 = arith.constant 3 : index
  %data = memref.get_global @data : memref<6xi32>
  %matrix = memref.expand_shape %data [[0, 1]] output_shape [2, 3]
      : memref<6xi32> into memref<2x3xi32>
  %view = memref.transpose %matrix (i, j) -> (j, i)
      : memref<2x3xi32> to memref<3x2xi32, strided<[1, 3]>>
  %transposed = memref.alloc() {alignment = 64} : memref<3x2xi32>
  memref.copy %view, %transposed : memref<3x2xi32, strided<[1, 3]>> to memref<3x2xi32>

  // CHECK: [14, 32]
  // CHECK-NEXT: [32, 77]
  %product = memref.alloc() : memref<2x2xi32>
  linalg.fill ins(%zero : i32) outs(%product : memref<2x2xi32>)
  linalg.matmul ins(%matrix, %transposed : memref<2x3xi32>, memref<3x2xi32>)
      outs(%product : memref<2x2xi32>)
  %unranked = call @forget_rank(%product) : (memref<2x2xi32>) -> memref<*xi32>
  call @printMemrefI32(%unranked) : (memref<*xi32>) -> ()

  // Rows of unit stride, with gaps between them.
  // CHECK: [2, 3]
  // CHECK-NEXT: [5, 6]
  %right = memref.subview %matrix[0, 1] [2, 2] [1, 1]
      : memref<2x3xi32> to memref<2x2xi32, strided<[3, 1], offset: 1>>
  memref.copy %right, %product : memref<2x2xi32, strided<[3, 1], offset: 1>> to memref<2x2xi32>
  call @printMemrefI32(%unranked) : (memref<*xi32>) -> ()

  // CHECK-NEXT: {{^}}6
  %flat = memref.collapse_shape %product [[0, 1]] : memref<2x2xi32> into memref<4xi32>
  %grown = memref.realloc %flat : memref<4xi32> to memref<100xi32>
  %last = memref.load %grown[%c3] : memref<100xi32>
  vector.print %last : i32

  // CHECK-NEXT: {{^}}21
  %sum = affine.parallel (%i) = (0) to (6) reduce ("addi") -> i32 {
    %element = affine.load %data[%i] : memref<6xi32>
    affine.yield %element : i32
  }
  vector.print %sum : i32

  // CHECK-NEXT: {{^}}6
  // CHECK-NEXT: {{^}}126
  %old = memref.atomic_rmw muli %sum, %grown[%c3] : (i32, memref<100xi32>) -> i32
  vector.print %old : i32
  %new = memref.atomic_rmw addi %sum, %grown[%c3] : (i32, memref<100xi32>) -> i32
  vector.print %new : i32
  memref.dealloc %grown : memref<100xi32>
  memref.dealloc %transposed : memref<3x2xi32>
  return
}
