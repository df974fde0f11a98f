// Heapsort, which sifts down by tail recursion.

func.func private @swap(%a: memref<?xi32>, %i: index, %j: index) {
  %x = memref.load %a[%i] : memref<?xi32>
  %y = memref.load %a[%j] : memref<?xi32>
  memref.store %y, %a[%i] : memref<?xi32>
  memref.store %x, %a[%j] : memref<?xi32>
  return
}

// Restores the heap a[0, end) below `root`.
func.func private @sift_down(%a: memref<?xi32>, %root: index, %end: index) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %twice = arith.muli %root, %c2 : index
  %left = arith.addi %twice, %c1 : index
  %has_left = arith.cmpi ult, %left, %end : index
  scf.if %has_left {
    %right = arith.addi %left, %c1 : index
    %has_right = arith.cmpi ult, %right, %end : index
    %child = scf.if %has_right -> index {
      %l = memref.load %a[%left] : memref<?xi32>
      %r = memref.load %a[%right] : memref<?xi32>
      %right_wins = arith.cmpi slt, %l, %r : i32
      %larger = arith.select %right_wins, %right, %left : index
      scf.yield %larger : index
    } else {
      scf.yield %left : index
    }
    %above = memref.load %a[%root] : memref<?xi32>
    %below = memref.load %a[%child] : memref<?xi32>
    %sinks = arith.cmpi slt, %above, %below : i32
    scf.if %sinks {
      func.call @swap(%a, %root, %child) : (memref<?xi32>, index, index) -> ()
      func.call @sift_down(%a, %child, %end) : (memref<?xi32>, index, index) -> ()
    }
  }
  return
}

func.func @kernel(%a: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %n = memref.dim %a, %c0 : memref<?xi32>
  %parents = arith.divui %n, %c2 : index
  scf.for %done = %c0 to %parents step %c1 {
    %remaining = arith.subi %parents, %done : index
    %root = arith.subi %remaining, %c1 : index
    func.call @sift_down(%a, %root, %n) : (memref<?xi32>, index, index) -> ()
  }
  scf.for %done = %c1 to %n step %c1 {
    %end = arith.subi %n, %done : index
    func.call @swap(%a, %c0, %end) : (memref<?xi32>, index, index) -> ()
    func.call @sift_down(%a, %c0, %end) : (memref<?xi32>, index, index) -> ()
  }
  return
}
