func.func @double(%a: memref<?xi32>, %n: index) attributes {no_inline} {
  %c0 = arith.constant 0 : index
  offload.launch (%i) in (%n) reads(%a[%c0][%n] : memref<?xi32>) writes(%a[%c0][%n] : memref<?xi32>) {
    %x = memref.load %a[%i] : memref<?xi32>
    %y = arith.addi %x, %x : i32
    memref.store %y, %a[%i] : memref<?xi32>
  }
  return
}

func.func @main() {
  %none = arith.constant 0 : index
  %n = arith.constant 1000 : index
  %a = memref.alloc(%n) : memref<?xi32>
  affine.for %i = 0 to 1000 {
    %x = arith.index_cast %i : index to i32
    affine.store %x, %a[%i] : memref<?xi32>
  }
  func.call @double(%a, %n) : (memref<?xi32>, index) -> ()
  func.call @double(%a, %none) : (memref<?xi32>, index) -> ()
  func.call @double(%a, %n) : (memref<?xi32>, index) -> ()
  %last = affine.load %a[999] : memref<?xi32>
  vector.print %last : i32
  memref.dealloc %a : memref<?xi32>
  return
}
