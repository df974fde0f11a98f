// C[i][j] = the least A[i][k] + B[k][j]: a product in the tropical semiring.
func.func @kernel(%ni: index, %nj: index, %nk: index, %C: memref<?x?xi32>,
    %A: memref<?x?xi32>, %B: memref<?x?xi32>)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %largest = arith.constant 2147483647 : i32
  scf.for %i = %c0 to %ni step %c1 {
    scf.for %j = %c0 to %nj step %c1 {
      %final_best = scf.for %k = %c0 to %nk step %c1
          iter_args(%best = %largest) -> (i32) {
        %0 = memref.load %A[%i, %k] : memref<?x?xi32>
        %1 = memref.load %B[%k, %j] : memref<?x?xi32>
        %2 = arith.addi %0, %1 : i32
        %3 = arith.minsi %best, %2 : i32
        scf.yield %3 : i32
      }
      memref.store %final_best, %C[%i, %j] : memref<?x?xi32>
    }
  }
  return
}
