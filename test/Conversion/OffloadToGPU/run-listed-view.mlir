// A copy in a time loop becomes a nest, and the launch beside it keeps the view that it lists.

// RUN: %limited pare run -O0 %s | FileCheck %s --match-full-lines
// RUN: %if opencl %{ %limited pare run --target=opencl --offload-threshold=0 %s \
// RUN:   | FileCheck %s --match-full-lines %}
// CHECK: ( 0, 64, 128, 192, 256, 320, 384, 448, 512, 9, 10, 11, 12, 13, 14, 15 )

func.func @main() {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %a = memref.alloc() : memref<16xi32>
  %b = memref.alloc() : memref<8xi32>
  affine.for %i = 0 to 16 {
    %v = arith.index_cast %i : index to i32
    affine.store %v, %a[%i] : memref<16xi32>
  }
  %s = memref.subview %a[1][8][1] : memref<16xi32> to memref<8xi32, strided<[1], offset: 1>>
  affine.for %t = 0 to 3 {
    offload.launch (%i) in (%c8) reads(%s[%c0][%c8] : memref<8xi32, strided<[1], offset: 1>>) writes(%b[%c0][%c8] : memref<8xi32>) {
      %x = memref.load %s[%i] : memref<8xi32, strided<[1], offset: 1>>
      %y = arith.addi %x, %x : i32
      memref.store %y, %b[%i] : memref<8xi32>
    }
    affine.for %i = 0 to 8 {
      %x = affine.load %b[%i] : memref<8xi32>
      %y = arith.addi %x, %x : i32
      affine.store %y, %b[%i] : memref<8xi32>
    }
    memref.copy %b, %s : memref<8xi32> to memref<8xi32, strided<[1], offset: 1>>
  }
  %r = vector.load %a[%c0] : memref<16xi32>, vector<16xi32>
  vector.print %r : vector<16xi32>
  memref.dealloc %a : memref<16xi32>
  memref.dealloc %b : memref<8xi32>
  return
}
