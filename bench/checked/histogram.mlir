// Counts how often each value occurs. Only the data says that a bin exists.
func.func @kernel(%values: memref<?xi32>, %bins: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %n = memref.dim %values, %c0 : memref<?xi32>
  scf.for %i = %c0 to %n step %c1 {
    %value = memref.load %values[%i] : memref<?xi32>
    %bin = arith.index_cast %value : i32 to index
    %count = memref.load %bins[%bin] : memref<?xi32>
    %one_more = arith.addi %count, %one : i32
    memref.store %one_more, %bins[%bin] : memref<?xi32>
  }
  return
}
