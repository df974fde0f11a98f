// C = the correlation of the m columns of X, which are normalized in place.
func.func @kernel(%n: index, %m: index, %X: memref<?x?xf64>,
    %C: memref<?x?xf64>, %mean: memref<?xf64>, %deviation: memref<?xf64>)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1.0 : f64
  %tenth = arith.constant 0.1 : f64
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
  scf.for %j = %c0 to %m step %c1 {
    memref.store %zero, %deviation[%j] : memref<?xf64>
    scf.for %i = %c0 to %n step %c1 {
      %5 = memref.load %deviation[%j] : memref<?xf64>
      %6 = memref.load %X[%i, %j] : memref<?x?xf64>
      %7 = memref.load %mean[%j] : memref<?xf64>
      %8 = arith.subf %6, %7 fastmath<contract> : f64
      %9 = memref.load %X[%i, %j] : memref<?x?xf64>
      %10 = memref.load %mean[%j] : memref<?xf64>
      %11 = arith.subf %9, %10 fastmath<contract> : f64
      %12 = arith.mulf %8, %11 fastmath<contract> : f64
      %13 = arith.addf %5, %12 fastmath<contract> : f64
      memref.store %13, %deviation[%j] : memref<?xf64>
    }
    %14 = memref.load %deviation[%j] : memref<?xf64>
    %15 = arith.divf %14, %count fastmath<contract> : f64
    %16 = math.sqrt %15 : f64
    memref.store %16, %deviation[%j] : memref<?xf64>
    %17 = memref.load %deviation[%j] : memref<?xf64>
    %18 = arith.cmpf ole, %17, %tenth : f64
    %19 = memref.load %deviation[%j] : memref<?xf64>
    %20 = arith.select %18, %one, %19 : f64
    memref.store %20, %deviation[%j] : memref<?xf64>
  }
  scf.for %i = %c0 to %n step %c1 {
    scf.for %j = %c0 to %m step %c1 {
      %21 = memref.load %X[%i, %j] : memref<?x?xf64>
      %22 = memref.load %mean[%j] : memref<?xf64>
      %23 = arith.subf %21, %22 fastmath<contract> : f64
      memref.store %23, %X[%i, %j] : memref<?x?xf64>
      %24 = memref.load %X[%i, %j] : memref<?x?xf64>
      %25 = math.sqrt %count : f64
      %26 = memref.load %deviation[%j] : memref<?xf64>
      %27 = arith.mulf %25, %26 fastmath<contract> : f64
      %28 = arith.divf %24, %27 fastmath<contract> : f64
      memref.store %28, %X[%i, %j] : memref<?x?xf64>
    }
  }
  %m_minus_1 = arith.subi %m, %c1 : index
  scf.for %i = %c0 to %m_minus_1 step %c1 {
    memref.store %one, %C[%i, %i] : memref<?x?xf64>
    %i_plus_1 = arith.addi %i, %c1 : index
    scf.for %j = %i_plus_1 to %m step %c1 {
      memref.store %zero, %C[%i, %j] : memref<?x?xf64>
      scf.for %k = %c0 to %n step %c1 {
        %29 = memref.load %C[%i, %j] : memref<?x?xf64>
        %30 = memref.load %X[%k, %i] : memref<?x?xf64>
        %31 = memref.load %X[%k, %j] : memref<?x?xf64>
        %32 = arith.mulf %30, %31 fastmath<contract> : f64
        %33 = arith.addf %29, %32 fastmath<contract> : f64
        memref.store %33, %C[%i, %j] : memref<?x?xf64>
      }
      %34 = memref.load %C[%i, %j] : memref<?x?xf64>
      memref.store %34, %C[%j, %i] : memref<?x?xf64>
    }
  }
  memref.store %one, %C[%m_minus_1, %m_minus_1] : memref<?x?xf64>
  return
}
