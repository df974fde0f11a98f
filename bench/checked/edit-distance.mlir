// Levenshtein's distance between two strings, in one row of the table.
func.func @kernel(%s: memref<?xi8>, %t: memref<?xi8>, %row: memref<?xi32>) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %n = memref.dim %s, %c0 : memref<?xi8>
  %m = memref.dim %t, %c0 : memref<?xi8>
  %columns = arith.addi %m, %c1 : index
  scf.for %j = %c0 to %columns step %c1 {
    %insertions = arith.index_cast %j : index to i32
    memref.store %insertions, %row[%j] : memref<?xi32>
  }
  scf.for %i = %c0 to %n step %c1 {
    %corner = memref.load %row[%c0] : memref<?xi32>
    %deletions = arith.addi %corner, %one : i32
    memref.store %deletions, %row[%c0] : memref<?xi32>
    scf.for %j = %c1 to %columns step %c1 iter_args(%diagonal = %corner) -> i32 {
      %before = arith.subi %j, %c1 : index
      %x = memref.load %s[%i] : memref<?xi8>
      %y = memref.load %t[%before] : memref<?xi8>
      %differ = arith.cmpi ne, %x, %y : i8
      %cost = arith.extui %differ : i1 to i32
      %replace = arith.addi %diagonal, %cost : i32
      %above = memref.load %row[%j] : memref<?xi32>
      %left = memref.load %row[%before] : memref<?xi32>
      %nearer = arith.minsi %above, %left : i32
      %skip = arith.addi %nearer, %one : i32
      %best = arith.minsi %replace, %skip : i32
      memref.store %best, %row[%j] : memref<?xi32>
      scf.yield %above : i32
    }
  }
  %last = memref.load %row[%m] : memref<?xi32>
  %distance = arith.index_cast %last : i32 to index
  return %distance : index
}
