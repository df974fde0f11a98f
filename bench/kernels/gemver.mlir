// A += u1 v1' + u2 v2', then x += beta A' y + z, then w += alpha A x.
func.func @kernel(%n: index, %alpha: f64, %beta: f64, %A: memref<?x?xf64>,
    %u1: memref<?xf64>, %v1: memref<?xf64>, %u2: memref<?xf64>,
    %v2: memref<?xf64>, %w: memref<?xf64>, %x: memref<?xf64>, %y: memref<?xf64>,
    %z: memref<?xf64>)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    scf.for %j = %c0 to %n step %c1 {
      %0 = memref.load %A[%i, %j] : memref<?x?xf64>
      %1 = memref.load %u1[%i] : memref<?xf64>
      %2 = memref.load %v1[%j] : memref<?xf64>
      %3 = arith.mulf %1, %2 fastmath<contract> : f64
      %4 = arith.addf %0, %3 fastmath<contract> : f64
      %5 = memref.load %u2[%i] : memref<?xf64>
      %6 = memref.load %v2[%j] : memref<?xf64>
      %7 = arith.mulf %5, %6 fastmath<contract> : f64
      %8 = arith.addf %4, %7 fastmath<contract> : f64
      memref.store %8, %A[%i, %j] : memref<?x?xf64>
    }
  }
  scf.for %i = %c0 to %n step %c1 {
    scf.for %j = %c0 to %n step %c1 {
      %9 = memref.load %x[%i] : memref<?xf64>
      %10 = memref.load %A[%j, %i] : memref<?x?xf64>
      %11 = arith.mulf %beta, %10 fastmath<contract> : f64
      %12 = memref.load %y[%j] : memref<?xf64>
      %13 = arith.mulf %11, %12 fastmath<contract> : f64
      %14 = arith.addf %9, %13 fastmath<contract> : f64
      memref.store %14, %x[%i] : memref<?xf64>
    }
  }
  scf.for %i = %c0 to %n step %c1 {
    %15 = memref.load %x[%i] : memref<?xf64>
    %16 = memref.load %z[%i] : memref<?xf64>
    %17 = arith.addf %15, %16 fastmath<contract> : f64
    memref.store %17, %x[%i] : memref<?xf64>
  }
  scf.for %i = %c0 to %n step %c1 {
    scf.for %j = %c0 to %n step %c1 {
      %18 = memref.load %w[%i] : memref<?xf64>
      %19 = memref.load %A[%i, %j] : memref<?x?xf64>
      %20 = arith.mulf %alpha, %19 fastmath<contract> : f64
      %21 = memref.load %x[%j] : memref<?xf64>
      %22 = arith.mulf %20, %21 fastmath<contract> : f64
      %23 = arith.addf %18, %22 fastmath<contract> : f64
      memref.store %23, %w[%i] : memref<?xf64>
    }
  }
  return
}
