// C = A B', with the products of bytes summed in 32 bits.
func.func @kernel(%ni: index, %nj: index, %nk: index, %C: memref<?x?xi32>,
    %A: memref<?x?xi8>, %B: memref<?x?xi8>)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c0_i32 = arith.constant 0 : i32
  scf.for %i = %c0 to %ni step %c1 {
    scf.for %j = %c0 to %nj step %c1 {
      %final_sum = scf.for %k = %c0 to %nk step %c1
          iter_args(%sum = %c0_i32) -> (i32) {
        %0 = memref.load %A[%i, %k] : memref<?x?xi8>
        %1 = arith.extsi %0 : i8 to i32
        %2 = memref.load %B[%j, %k] : memref<?x?xi8>
        %3 = arith.extsi %2 : i8 to i32
        %4 = arith.muli %1, %3 : i32
        %5 = arith.addi %sum, %4 : i32
        scf.yield %5 : i32
      }
      memref.store %final_sum, %C[%i, %j] : memref<?x?xi32>
    }
  }
  return
}
