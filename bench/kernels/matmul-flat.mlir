// C += A B, with each matrix stored row after row in a vector.
func.func @kernel(%ni: index, %nj: index, %nk: index, %C: memref<?xf64>,
    %A: memref<?xf64>, %B: memref<?xf64>)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %ni step %c1 {
    scf.for %j = %c0 to %nj step %c1 {
      scf.for %k = %c0 to %nk step %c1 {
        %i_times_nj = arith.muli %i, %nj : index
        %i_times_nj_plus_j = arith.addi %i_times_nj, %j : index
        %0 = memref.load %C[%i_times_nj_plus_j] : memref<?xf64>
        %i_times_nk = arith.muli %i, %nk : index
        %i_times_nk_plus_k = arith.addi %i_times_nk, %k : index
        %1 = memref.load %A[%i_times_nk_plus_k] : memref<?xf64>
        %k_times_nj = arith.muli %k, %nj : index
        %k_times_nj_plus_j = arith.addi %k_times_nj, %j : index
        %2 = memref.load %B[%k_times_nj_plus_j] : memref<?xf64>
        %3 = arith.mulf %1, %2 fastmath<contract> : f64
        %4 = arith.addf %0, %3 fastmath<contract> : f64
        memref.store %4, %C[%i_times_nj_plus_j] : memref<?xf64>
      }
    }
  }
  return
}
