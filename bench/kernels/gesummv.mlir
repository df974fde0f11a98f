// y = alpha A x + beta B x, by way of t = A x.
func.func @kernel(%n: index, %alpha: f64, %beta: f64, %A: memref<?x?xf64>,
    %B: memref<?x?xf64>, %t: memref<?xf64>, %x: memref<?xf64>,
    %y: memref<?xf64>)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f64
  scf.for %i = %c0 to %n step %c1 {
    memref.store %zero, %t[%i] : memref<?xf64>
    memref.store %zero, %y[%i] : memref<?xf64>
    scf.for %j = %c0 to %n step %c1 {
      %0 = memref.load %t[%i] : memref<?xf64>
      %1 = memref.load %A[%i, %j] : memref<?x?xf64>
      %2 = memref.load %x[%j] : memref<?xf64>
      %3 = arith.mulf %1, %2 fastmath<contract> : f64
      %4 = arith.addf %0, %3 fastmath<contract> : f64
      memref.store %4, %t[%i] : memref<?xf64>
      %5 = memref.load %y[%i] : memref<?xf64>
      %6 = memref.load %B[%i, %j] : memref<?x?xf64>
      %7 = memref.load %x[%j] : memref<?xf64>
      %8 = arith.mulf %6, %7 fastmath<contract> : f64
      %9 = arith.addf %5, %8 fastmath<contract> : f64
      memref.store %9, %y[%i] : memref<?xf64>
    }
    %10 = memref.load %t[%i] : memref<?xf64>
    %11 = arith.mulf %alpha, %10 fastmath<contract> : f64
    %12 = memref.load %y[%i] : memref<?xf64>
    %13 = arith.mulf %beta, %12 fastmath<contract> : f64
    %14 = arith.addf %11, %13 fastmath<contract> : f64
    memref.store %14, %y[%i] : memref<?xf64>
  }
  return
}
