// Turns the edge lengths in D into the lengths of all shortest paths.
func.func @kernel(%n: index, %D: memref<?x?xi32>)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %k = %c0 to %n step %c1 {
    scf.for %i = %c0 to %n step %c1 {
      scf.for %j = %c0 to %n step %c1 {
        %0 = memref.load %D[%i, %k] : memref<?x?xi32>
        %1 = memref.load %D[%k, %j] : memref<?x?xi32>
        %detour = arith.addi %0, %1 overflow<nsw> : i32
        %2 = memref.load %D[%i, %j] : memref<?x?xi32>
        %3 = arith.minsi %2, %detour : i32
        memref.store %3, %D[%i, %j] : memref<?x?xi32>
      }
    }
  }
  return
}
