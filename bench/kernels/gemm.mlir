// C = alpha A B + beta C.
func.func @kernel(%ni: index, %nj: index, %nk: index, %alpha: f64, %beta: f64,
    %C: memref<?x?xf64>, %A: memref<?x?xf64>, %B: memref<?x?xf64>)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %ni step %c1 {
    scf.for %j = %c0 to %nj step %c1 {
      %0 = memref.load %C[%i, %j] : memref<?x?xf64>
      %1 = arith.mulf %0, %beta fastmath<contract> : f64
      memref.store %1, %C[%i, %j] : memref<?x?xf64>
    }
    scf.for %k = %c0 to %nk step %c1 {
      scf.for %j = %c0 to %nj step %c1 {
        %2 = memref.load %C[%i, %j] : memref<?x?xf64>
        %3 = memref.load %A[%i, %k] : memref<?x?xf64>
        %4 = arith.mulf %alpha, %3 fastmath<contract> : f64
        %5 = memref.load %B[%k, %j] : memref<?x?xf64>
        %6 = arith.mulf %4, %5 fastmath<contract> : f64
        %7 = arith.addf %2, %6 fastmath<contract> : f64
        memref.store %7, %C[%i, %j] : memref<?x?xf64>
      }
    }
  }
  return
}
