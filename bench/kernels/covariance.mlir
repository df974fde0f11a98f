// C = the sample covariance of the m columns of X, which are centred in place.
func.func @kernel(%n: index, %m: index, %X: memref<?x?xf64>,
    %C: memref<?x?xf64>, %mean: memref<?xf64>)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1.0 : f64
  %zero = arith.constant 0.0 : f64
  %n_i64 = arith.index_cast %n : index to i64
  %count = arith.sitofp %n_i64 : i64 to f64
  scf.for %j = %c0 to %m step %c1 {
    memref.store %zero, %mean[%j] : memref<?xf64>
    scf.for %i = %c0 to %n step %c1 {
      %0 = memref.load %mean[%j] : memref<?xf64>
      %1 = memref.load %X[%i, %j] : memref<?x?xf64>
      %2 = arith.addf %0, %1 fastmath<contract> : f64
      memref.store %2, %mean[%j] : memref<?xf64>
    }
    %3 = memref.load %mean[%j] : memref<?xf64>
    %4 = arith.divf %3, %count fastmath<contract> : f64
    memref.store %4, %mean[%j] : memref<?xf64>
  }
  scf.for %i = %c0 to %n step %c1 {
    scf.for %j = %c0 to %m step %c1 {
      %5 = memref.load %X[%i, %j] : memref<?x?xf64>
      %6 = memref.load %mean[%j] : memref<?xf64>
      %7 = arith.subf %5, %6 fastmath<contract> : f64
      memref.store %7, %X[%i, %j] : memref<?x?xf64>
    }
  }
  scf.for %i = %c0 to %m step %c1 {
    scf.for %j = %i to %m step %c1 {
      memref.store %zero, %C[%i, %j] : memref<?x?xf64>
      scf.for %k = %c0 to %n step %c1 {
        %8 = memref.load %C[%i, %j] : memref<?x?xf64>
        %9 = memref.load %X[%k, %i] : memref<?x?xf64>
        %10 = memref.load %X[%k, %j] : memref<?x?xf64>
        %11 = arith.mulf %9, %10 fastmath<contract> : f64
        %12 = arith.addf %8, %11 fastmath<contract> : f64
        memref.store %12, %C[%i, %j] : memref<?x?xf64>
      }
      %13 = memref.load %C[%i, %j] : memref<?x?xf64>
      %14 = arith.subf %count, %one fastmath<contract> : f64
      %15 = arith.divf %13, %14 fastmath<contract> : f64
      memref.store %15, %C[%i, %j] : memref<?x?xf64>
      %16 = memref.load %C[%i, %j] : memref<?x?xf64>
      memref.store %16, %C[%j, %i] : memref<?x?xf64>
    }
  }
  return
}
