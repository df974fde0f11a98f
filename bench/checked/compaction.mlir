// Copies the items below a threshold to the front of `out`, and counts them.
func.func @kernel(%threshold: index, %items: memref<?xi32>, %out: memref<?xi32>) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %limit = arith.index_cast %threshold : index to i32
  %n = memref.dim %items, %c0 : memref<?xi32>
  %length = scf.for %read = %c0 to %n step %c1 iter_args(%write = %c0) -> index {
    %item = memref.load %items[%read] : memref<?xi32>
    %keep = arith.cmpi slt, %item, %limit : i32
    %next = scf.if %keep -> index {
      memref.store %item, %out[%write] : memref<?xi32>
      %after = arith.addi %write, %c1 : index
      scf.yield %after : index
    } else {
      scf.yield %write : index
    }
    scf.yield %next : index
  }
  return %length : index
}
