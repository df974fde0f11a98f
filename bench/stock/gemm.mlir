// kernels/gemm.mlir with the sum innermost and in a register.
func.func @kernel(%ni: index, %nj: index, %nk: index, %alpha: f64, %beta: f64,
    %C: memref<?x?xf64>, %A: memref<?x?xf64>, %B: memref<?x?xf64>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %ni step %c1 {
    scf.for %j = %c0 to %nj step %c1 {
      %0 = memref.load %C[%i, %j] : memref<?x?xf64>
      %1 = arith.mulf %0, %beta fastmath<contract> : f64
      %total = scf.for %k = %c0 to %nk step %c1 iter_args(%sum = %1) -> (f64) {
        %2 = memref.load %A[%i, %k] : memref<?x?xf64>
        %3 = arith.mulf %alpha, %2 fastmath<contract> : f64
        %4 = memref.load %B[%k, %j] : memref<?x?xf64>
        %5 = arith.mulf %3, %4 fastmath<contract> : f64
        %6 = arith.addf %sum, %5 fastmath<contract> : f64
        scf.yield %6 : f64
      }
      memref.store %total, %C[%i, %j] : memref<?x?xf64>
    }
  }
  return
}
