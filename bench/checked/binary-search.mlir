// Counts the keys that occur in a sorted array.

// The first position whose element is not less than the key.
func.func private @lower_bound(%sorted: memref<?xi32>, %key: i32) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %n = memref.dim %sorted, %c0 : memref<?xi32>
  %range:2 = scf.while (%lo = %c0, %hi = %n) : (index, index) -> (index, index) {
    %more = arith.cmpi ult, %lo, %hi : index
    scf.condition(%more) %lo, %hi : index, index
  } do {
  ^bb0(%lo: index, %hi: index):
    %width = arith.subi %hi, %lo : index
    %half = arith.divui %width, %c2 : index
    %mid = arith.addi %lo, %half : index
    %x = memref.load %sorted[%mid] : memref<?xi32>
    %less = arith.cmpi slt, %x, %key : i32
    %next:2 = scf.if %less -> (index, index) {
      %above = arith.addi %mid, %c1 : index
      scf.yield %above, %hi : index, index
    } else {
      scf.yield %lo, %mid : index, index
    }
    scf.yield %next#0, %next#1 : index, index
  }
  return %range#0 : index
}

func.func @kernel(%sorted: memref<?xi32>, %keys: memref<?xi32>) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %false = arith.constant false
  %n = memref.dim %sorted, %c0 : memref<?xi32>
  %m = memref.dim %keys, %c0 : memref<?xi32>
  %total = scf.for %q = %c0 to %m step %c1 iter_args(%hits = %c0) -> index {
    %key = memref.load %keys[%q] : memref<?xi32>
    %at = func.call @lower_bound(%sorted, %key) : (memref<?xi32>, i32) -> index
    %inside = arith.cmpi ult, %at, %n : index
    %found = scf.if %inside -> i1 {
      %x = memref.load %sorted[%at] : memref<?xi32>
      %same = arith.cmpi eq, %x, %key : i32
      scf.yield %same : i1
    } else {
      scf.yield %false : i1
    }
    %one_more = arith.addi %hits, %c1 : index
    %next = arith.select %found, %one_more, %hits : index
    scf.yield %next : index
  }
  return %total : index
}
