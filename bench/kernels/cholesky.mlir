// Replaces the lower triangle of a positive definite A by L, where A = L L'.
func.func @kernel(%n: index, %A: memref<?x?xf64>)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    scf.for %j = %c0 to %i step %c1 {
      scf.for %k = %c0 to %j step %c1 {
        %0 = memref.load %A[%i, %j] : memref<?x?xf64>
        %1 = memref.load %A[%i, %k] : memref<?x?xf64>
        %2 = memref.load %A[%j, %k] : memref<?x?xf64>
        %3 = arith.mulf %1, %2 fastmath<contract> : f64
        %4 = arith.subf %0, %3 fastmath<contract> : f64
        memref.store %4, %A[%i, %j] : memref<?x?xf64>
      }
      %5 = memref.load %A[%i, %j] : memref<?x?xf64>
      %6 = memref.load %A[%j, %j] : memref<?x?xf64>
      %7 = arith.divf %5, %6 fastmath<contract> : f64
      memref.store %7, %A[%i, %j] : memref<?x?xf64>
    }
    scf.for %k = %c0 to %i step %c1 {
      %8 = memref.load %A[%i, %i] : memref<?x?xf64>
      %9 = memref.load %A[%i, %k] : memref<?x?xf64>
      %10 = memref.load %A[%i, %k] : memref<?x?xf64>
      %11 = arith.mulf %9, %10 fastmath<contract> : f64
      %12 = arith.subf %8, %11 fastmath<contract> : f64
      memref.store %12, %A[%i, %i] : memref<?x?xf64>
    }
    %13 = memref.load %A[%i, %i] : memref<?x?xf64>
    %14 = math.sqrt %13 : f64
    memref.store %14, %A[%i, %i] : memref<?x?xf64>
  }
  return
}
