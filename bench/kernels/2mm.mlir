// D = (alpha A B) C + beta D, by way of T = alpha A B.
func.func @kernel(%ni: index, %nj: index, %nk: index, %nl: index, %alpha: f64,
    %beta: f64, %T: memref<?x?xf64>, %A: memref<?x?xf64>, %B: memref<?x?xf64>,
    %C: memref<?x?xf64>, %D: memref<?x?xf64>)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f64
  scf.for %i = %c0 to %ni step %c1 {
    scf.for %j = %c0 to %nj step %c1 {
      memref.store %zero, %T[%i, %j] : memref<?x?xf64>
      scf.for %k = %c0 to %nk step %c1 {
        %0 = memref.load %T[%i, %j] : memref<?x?xf64>
        %1 = memref.load %A[%i, %k] : memref<?x?xf64>
        %2 = arith.mulf %alpha, %1 fastmath<contract> : f64
        %3 = memref.load %B[%k, %j] : memref<?x?xf64>
        %4 = arith.mulf %2, %3 fastmath<contract> : f64
        %5 = arith.addf %0, %4 fastmath<contract> : f64
        memref.store %5, %T[%i, %j] : memref<?x?xf64>
      }
    }
  }
  scf.for %i = %c0 to %ni step %c1 {
    scf.for %j = %c0 to %nl step %c1 {
      %6 = memref.load %D[%i, %j] : memref<?x?xf64>
      %7 = arith.mulf %6, %beta fastmath<contract> : f64
      memref.store %7, %D[%i, %j] : memref<?x?xf64>
      scf.for %k = %c0 to %nj step %c1 {
        %8 = memref.load %D[%i, %j] : memref<?x?xf64>
        %9 = memref.load %T[%i, %k] : memref<?x?xf64>
        %10 = memref.load %C[%k, %j] : memref<?x?xf64>
        %11 = arith.mulf %9, %10 fastmath<contract> : f64
        %12 = arith.addf %8, %11 fastmath<contract> : f64
        memref.store %12, %D[%i, %j] : memref<?x?xf64>
      }
    }
  }
  return
}
