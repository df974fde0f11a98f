// G = (A B)(C D), by way of E = A B and F = C D.
func.func @kernel(%ni: index, %nj: index, %nk: index, %nl: index, %nm: index,
    %E: memref<?x?xf64>, %A: memref<?x?xf64>, %B: memref<?x?xf64>,
    %F: memref<?x?xf64>, %C: memref<?x?xf64>, %D: memref<?x?xf64>,
    %G: memref<?x?xf64>)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f64
  scf.for %i = %c0 to %ni step %c1 {
    scf.for %j = %c0 to %nj step %c1 {
      memref.store %zero, %E[%i, %j] : memref<?x?xf64>
      scf.for %k = %c0 to %nk step %c1 {
        %0 = memref.load %E[%i, %j] : memref<?x?xf64>
        %1 = memref.load %A[%i, %k] : memref<?x?xf64>
        %2 = memref.load %B[%k, %j] : memref<?x?xf64>
        %3 = arith.mulf %1, %2 fastmath<contract> : f64
        %4 = arith.addf %0, %3 fastmath<contract> : f64
        memref.store %4, %E[%i, %j] : memref<?x?xf64>
      }
    }
  }
  scf.for %i = %c0 to %nj step %c1 {
    scf.for %j = %c0 to %nl step %c1 {
      memref.store %zero, %F[%i, %j] : memref<?x?xf64>
      scf.for %k = %c0 to %nm step %c1 {
        %5 = memref.load %F[%i, %j] : memref<?x?xf64>
        %6 = memref.load %C[%i, %k] : memref<?x?xf64>
        %7 = memref.load %D[%k, %j] : memref<?x?xf64>
        %8 = arith.mulf %6, %7 fastmath<contract> : f64
        %9 = arith.addf %5, %8 fastmath<contract> : f64
        memref.store %9, %F[%i, %j] : memref<?x?xf64>
      }
    }
  }
  scf.for %i = %c0 to %ni step %c1 {
    scf.for %j = %c0 to %nl step %c1 {
      memref.store %zero, %G[%i, %j] : memref<?x?xf64>
      scf.for %k = %c0 to %nj step %c1 {
        %10 = memref.load %G[%i, %j] : memref<?x?xf64>
        %11 = memref.load %E[%i, %k] : memref<?x?xf64>
        %12 = memref.load %F[%k, %j] : memref<?x?xf64>
        %13 = arith.mulf %11, %12 fastmath<contract> : f64
        %14 = arith.addf %10, %13 fastmath<contract> : f64
        memref.store %14, %G[%i, %j] : memref<?x?xf64>
      }
    }
  }
  return
}
