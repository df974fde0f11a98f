// Merges two sorted arrays into a third, which is not known to be long enough.

// Appends what is left of `from`, and returns the new length of `to`.
func.func private @drain(%from: memref<?xi32>, %start: index, %to: memref<?xi32>,
    %length: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %from, %c0 : memref<?xi32>
  %end = scf.for %i = %start to %n step %c1 iter_args(%k = %length) -> index {
    %x = memref.load %from[%i] : memref<?xi32>
    memref.store %x, %to[%k] : memref<?xi32>
    %next = arith.addi %k, %c1 : index
    scf.yield %next : index
  }
  return %end : index
}

func.func @kernel(%a: memref<?xi32>, %b: memref<?xi32>, %out: memref<?xi32>) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %a, %c0 : memref<?xi32>
  %m = memref.dim %b, %c0 : memref<?xi32>
  %at:3 = scf.while (%i = %c0, %j = %c0, %k = %c0)
      : (index, index, index) -> (index, index, index) {
    %in_a = arith.cmpi ult, %i, %n : index
    %in_b = arith.cmpi ult, %j, %m : index
    %both = arith.andi %in_a, %in_b : i1
    scf.condition(%both) %i, %j, %k : index, index, index
  } do {
  ^bb0(%i: index, %j: index, %k: index):
    %x = memref.load %a[%i] : memref<?xi32>
    %y = memref.load %b[%j] : memref<?xi32>
    %from_a = arith.cmpi sle, %x, %y : i32
    %next:2 = scf.if %from_a -> (index, index) {
      memref.store %x, %out[%k] : memref<?xi32>
      %i1 = arith.addi %i, %c1 : index
      scf.yield %i1, %j : index, index
    } else {
      memref.store %y, %out[%k] : memref<?xi32>
      %j1 = arith.addi %j, %c1 : index
      scf.yield %i, %j1 : index, index
    }
    %k1 = arith.addi %k, %c1 : index
    scf.yield %next#0, %next#1, %k1 : index, index, index
  }
  %with_a = call @drain(%a, %at#0, %out, %at#2)
      : (memref<?xi32>, index, memref<?xi32>, index) -> index
  %with_b = call @drain(%b, %at#1, %out, %with_a)
      : (memref<?xi32>, index, memref<?xi32>, index) -> index
  return %with_b : index
}
