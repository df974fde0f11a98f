// kernels/mvt.mlir with the sums in registers.
func.func @kernel(%n: index, %x: memref<?xf64>, %y: memref<?xf64>,
    %u: memref<?xf64>, %v: memref<?xf64>, %A: memref<?x?xf64>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %0 = memref.load %x[%i] : memref<?xf64>
    %total = scf.for %j = %c0 to %n step %c1 iter_args(%sum = %0) -> (f64) {
      %1 = memref.load %A[%i, %j] : memref<?x?xf64>
      %2 = memref.load %u[%j] : memref<?xf64>
      %3 = arith.mulf %1, %2 fastmath<contract> : f64
      %4 = arith.addf %sum, %3 fastmath<contract> : f64
      scf.yield %4 : f64
    }
    memref.store %total, %x[%i] : memref<?xf64>
  }
  scf.for %i = %c0 to %n step %c1 {
    %0 = memref.load %y[%i] : memref<?xf64>
    %total = scf.for %j = %c0 to %n step %c1 iter_args(%sum = %0) -> (f64) {
      %1 = memref.load %A[%j, %i] : memref<?x?xf64>
      %2 = memref.load %v[%j] : memref<?xf64>
      %3 = arith.mulf %1, %2 fastmath<contract> : f64
      %4 = arith.addf %sum, %3 fastmath<contract> : f64
      scf.yield %4 : f64
    }
    memref.store %total, %y[%i] : memref<?xf64>
  }
  return
}
