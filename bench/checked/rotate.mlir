// Rotates an array by three reversals, each with two pointers that meet.

// Reverses a[begin, end).
func.func private @reverse(%a: memref<?xi32>, %begin: index, %end: index) {
  %c1 = arith.constant 1 : index
  %last = arith.subi %end, %c1 : index
  scf.while (%lo = %begin, %hi = %last) : (index, index) -> (index, index) {
    %apart = arith.cmpi slt, %lo, %hi : index
    scf.condition(%apart) %lo, %hi : index, index
  } do {
  ^bb0(%lo: index, %hi: index):
    %x = memref.load %a[%lo] : memref<?xi32>
    %y = memref.load %a[%hi] : memref<?xi32>
    memref.store %y, %a[%lo] : memref<?xi32>
    memref.store %x, %a[%hi] : memref<?xi32>
    %up = arith.addi %lo, %c1 : index
    %down = arith.subi %hi, %c1 : index
    scf.yield %up, %down : index, index
  }
  return
}

func.func @kernel(%shift: index, %a: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %n = memref.dim %a, %c0 : memref<?xi32>
  call @reverse(%a, %c0, %shift) : (memref<?xi32>, index, index) -> ()
  call @reverse(%a, %shift, %n) : (memref<?xi32>, index, index) -> ()
  call @reverse(%a, %c0, %n) : (memref<?xi32>, index, index) -> ()
  return
}
