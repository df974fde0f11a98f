// x += A u and y += A' v.
func.func @kernel(%n: index, %x: memref<?xf64>, %y: memref<?xf64>,
    %u: memref<?xf64>, %v: memref<?xf64>, %A: memref<?x?xf64>)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    scf.for %j = %c0 to %n step %c1 {
      %0 = memref.load %x[%i] : memref<?xf64>
      %1 = memref.load %A[%i, %j] : memref<?x?xf64>
      %2 = memref.load %u[%j] : memref<?xf64>
      %3 = arith.mulf %1, %2 fastmath<contract> : f64
      %4 = arith.addf %0, %3 fastmath<contract> : f64
      memref.store %4, %x[%i] : memref<?xf64>
    }
  }
  scf.for %i = %c0 to %n step %c1 {
    scf.for %j = %c0 to %n step %c1 {
      %5 = memref.load %y[%i] : memref<?xf64>
      %6 = memref.load %A[%j, %i] : memref<?x?xf64>
      %7 = memref.load %v[%j] : memref<?xf64>
      %8 = arith.mulf %6, %7 fastmath<contract> : f64
      %9 = arith.addf %5, %8 fastmath<contract> : f64
      memref.store %9, %y[%i] : memref<?xf64>
    }
  }
  return
}
