// B = alpha A' B, where A is lower triangular with ones on its diagonal.
func.func @kernel(%m: index, %n: index, %alpha: f64, %A: memref<?x?xf64>,
    %B: memref<?x?xf64>)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %m step %c1 {
    %i_plus_1 = arith.addi %i, %c1 : index
    scf.for %j = %c0 to %n step %c1 {
      scf.for %k = %i_plus_1 to %m step %c1 {
        %0 = memref.load %B[%i, %j] : memref<?x?xf64>
        %1 = memref.load %A[%k, %i] : memref<?x?xf64>
        %2 = memref.load %B[%k, %j] : memref<?x?xf64>
        %3 = arith.mulf %1, %2 fastmath<contract> : f64
        %4 = arith.addf %0, %3 fastmath<contract> : f64
        memref.store %4, %B[%i, %j] : memref<?x?xf64>
      }
      %5 = memref.load %B[%i, %j] : memref<?x?xf64>
      %6 = arith.mulf %5, %alpha fastmath<contract> : f64
      memref.store %6, %B[%i, %j] : memref<?x?xf64>
    }
  }
  return
}
