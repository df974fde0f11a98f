// Factors A = Q R by the modified Gram-Schmidt process, which overwrites A.
func.func @kernel(%m: index, %n: index, %A: memref<?x?xf64>,
    %R: memref<?x?xf64>, %Q: memref<?x?xf64>)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f64
  %norm = memref.alloca() : memref<f64>
  scf.for %k = %c0 to %n step %c1 {
    memref.store %zero, %norm[] : memref<f64>
    scf.for %i = %c0 to %m step %c1 {
      %0 = memref.load %norm[] : memref<f64>
      %1 = memref.load %A[%i, %k] : memref<?x?xf64>
      %2 = memref.load %A[%i, %k] : memref<?x?xf64>
      %3 = arith.mulf %1, %2 fastmath<contract> : f64
      %4 = arith.addf %0, %3 fastmath<contract> : f64
      memref.store %4, %norm[] : memref<f64>
    }
    %5 = memref.load %norm[] : memref<f64>
    %6 = math.sqrt %5 : f64
    memref.store %6, %R[%k, %k] : memref<?x?xf64>
    scf.for %i = %c0 to %m step %c1 {
      %7 = memref.load %A[%i, %k] : memref<?x?xf64>
      %8 = memref.load %R[%k, %k] : memref<?x?xf64>
      %9 = arith.divf %7, %8 fastmath<contract> : f64
      memref.store %9, %Q[%i, %k] : memref<?x?xf64>
    }
    %k_plus_1 = arith.addi %k, %c1 : index
    scf.for %j = %k_plus_1 to %n step %c1 {
      memref.store %zero, %R[%k, %j] : memref<?x?xf64>
      scf.for %i = %c0 to %m step %c1 {
        %10 = memref.load %R[%k, %j] : memref<?x?xf64>
        %11 = memref.load %Q[%i, %k] : memref<?x?xf64>
        %12 = memref.load %A[%i, %j] : memref<?x?xf64>
        %13 = arith.mulf %11, %12 fastmath<contract> : f64
        %14 = arith.addf %10, %13 fastmath<contract> : f64
        memref.store %14, %R[%k, %j] : memref<?x?xf64>
      }
      scf.for %i = %c0 to %m step %c1 {
        %15 = memref.load %A[%i, %j] : memref<?x?xf64>
        %16 = memref.load %Q[%i, %k] : memref<?x?xf64>
        %17 = memref.load %R[%k, %j] : memref<?x?xf64>
        %18 = arith.mulf %16, %17 fastmath<contract> : f64
        %19 = arith.subf %15, %18 fastmath<contract> : f64
        memref.store %19, %A[%i, %j] : memref<?x?xf64>
      }
    }
  }
  return
}
