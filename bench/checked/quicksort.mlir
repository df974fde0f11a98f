// Quicksort with Lomuto's partition.

func.func private @swap(%a: memref<?xi32>, %i: index, %j: index) {
  %x = memref.load %a[%i] : memref<?xi32>
  %y = memref.load %a[%j] : memref<?xi32>
  memref.store %y, %a[%i] : memref<?xi32>
  memref.store %x, %a[%j] : memref<?xi32>
  return
}

// Splits a[lo, hi) around its last element, and returns where that ends up.
func.func private @partition(%a: memref<?xi32>, %lo: index, %hi: index) -> index {
  %c1 = arith.constant 1 : index
  %last = arith.subi %hi, %c1 : index
  %pivot = memref.load %a[%last] : memref<?xi32>
  %split = scf.for %j = %lo to %last step %c1 iter_args(%i = %lo) -> index {
    %x = memref.load %a[%j] : memref<?xi32>
    %less = arith.cmpi slt, %x, %pivot : i32
    %next = scf.if %less -> index {
      func.call @swap(%a, %i, %j) : (memref<?xi32>, index, index) -> ()
      %after = arith.addi %i, %c1 : index
      scf.yield %after : index
    } else {
      scf.yield %i : index
    }
    scf.yield %next : index
  }
  call @swap(%a, %split, %last) : (memref<?xi32>, index, index) -> ()
  return %split : index
}

func.func private @sort(%a: memref<?xi32>, %lo: index, %hi: index) {
  %c1 = arith.constant 1 : index
  %length = arith.subi %hi, %lo : index
  %several = arith.cmpi sgt, %length, %c1 : index
  scf.if %several {
    %split = func.call @partition(%a, %lo, %hi) : (memref<?xi32>, index, index) -> index
    func.call @sort(%a, %lo, %split) : (memref<?xi32>, index, index) -> ()
    %after = arith.addi %split, %c1 : index
    func.call @sort(%a, %after, %hi) : (memref<?xi32>, index, index) -> ()
  }
  return
}

func.func @kernel(%a: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %n = memref.dim %a, %c0 : memref<?xi32>
  call @sort(%a, %c0, %n) : (memref<?xi32>, index, index) -> ()
  return
}
