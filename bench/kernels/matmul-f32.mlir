// C = A B, one dot product after another.
func.func @kernel(%ni: index, %nj: index, %nk: index, %C: memref<?x?xf32>,
    %A: memref<?x?xf32>, %B: memref<?x?xf32>)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  scf.for %i = %c0 to %ni step %c1 {
    scf.for %j = %c0 to %nj step %c1 {
      %final_sum = scf.for %k = %c0 to %nk step %c1
          iter_args(%sum = %zero) -> (f32) {
        %0 = memref.load %A[%i, %k] : memref<?x?xf32>
        %1 = memref.load %B[%k, %j] : memref<?x?xf32>
        %2 = arith.mulf %0, %1 fastmath<contract> : f32
        %3 = arith.addf %sum, %2 fastmath<contract> : f32
        scf.yield %3 : f32
      }
      memref.store %final_sum, %C[%i, %j] : memref<?x?xf32>
    }
  }
  return
}
