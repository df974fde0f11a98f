// The lower triangle of C = alpha A B' + alpha B A' + beta C.
func.func @kernel(%n: index, %m: index, %alpha: f64, %beta: f64,
    %C: memref<?x?xf64>, %A: memref<?x?xf64>, %B: memref<?x?xf64>)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %i_plus_1 = arith.addi %i, %c1 : index
    scf.for %j = %c0 to %i_plus_1 step %c1 {
      %0 = memref.load %C[%i, %j] : memref<?x?xf64>
      %1 = arith.mulf %0, %beta fastmath<contract> : f64
      memref.store %1, %C[%i, %j] : memref<?x?xf64>
    }
    scf.for %k = %c0 to %m step %c1 {
      scf.for %j = %c0 to %i_plus_1 step %c1 {
        %2 = memref.load %C[%i, %j] : memref<?x?xf64>
        %3 = memref.load %A[%j, %k] : memref<?x?xf64>
        %4 = arith.mulf %3, %alpha fastmath<contract> : f64
        %5 = memref.load %B[%i, %k] : memref<?x?xf64>
        %6 = arith.mulf %4, %5 fastmath<contract> : f64
        %7 = memref.load %B[%j, %k] : memref<?x?xf64>
        %8 = arith.mulf %7, %alpha fastmath<contract> : f64
        %9 = memref.load %A[%i, %k] : memref<?x?xf64>
        %10 = arith.mulf %8, %9 fastmath<contract> : f64
        %11 = arith.addf %6, %10 fastmath<contract> : f64
        %12 = arith.addf %2, %11 fastmath<contract> : f64
        memref.store %12, %C[%i, %j] : memref<?x?xf64>
      }
    }
  }
  return
}
