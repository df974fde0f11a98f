// C = alpha A B + beta C, where A is symmetric and given by its lower triangle.
func.func @kernel(%m: index, %n: index, %alpha: f64, %beta: f64,
    %C: memref<?x?xf64>, %A: memref<?x?xf64>, %B: memref<?x?xf64>)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f64
  scf.for %i = %c0 to %m step %c1 {
    scf.for %j = %c0 to %n step %c1 {
      %final_sum = scf.for %k = %c0 to %i step %c1
          iter_args(%sum = %zero) -> (f64) {
        %0 = memref.load %C[%k, %j] : memref<?x?xf64>
        %1 = memref.load %B[%i, %j] : memref<?x?xf64>
        %2 = arith.mulf %alpha, %1 fastmath<contract> : f64
        %3 = memref.load %A[%i, %k] : memref<?x?xf64>
        %4 = arith.mulf %2, %3 fastmath<contract> : f64
        %5 = arith.addf %0, %4 fastmath<contract> : f64
        memref.store %5, %C[%k, %j] : memref<?x?xf64>
        %6 = memref.load %B[%k, %j] : memref<?x?xf64>
        %7 = memref.load %A[%i, %k] : memref<?x?xf64>
        %8 = arith.mulf %6, %7 fastmath<contract> : f64
        %9 = arith.addf %sum, %8 fastmath<contract> : f64
        scf.yield %9 : f64
      }
      %10 = memref.load %C[%i, %j] : memref<?x?xf64>
      %11 = arith.mulf %beta, %10 fastmath<contract> : f64
      %12 = memref.load %B[%i, %j] : memref<?x?xf64>
      %13 = arith.mulf %alpha, %12 fastmath<contract> : f64
      %14 = memref.load %A[%i, %i] : memref<?x?xf64>
      %15 = arith.mulf %13, %14 fastmath<contract> : f64
      %16 = arith.addf %11, %15 fastmath<contract> : f64
      %17 = arith.mulf %alpha, %final_sum fastmath<contract> : f64
      %18 = arith.addf %16, %17 fastmath<contract> : f64
      memref.store %18, %C[%i, %j] : memref<?x?xf64>
    }
  }
  return
}
