// kernels/distances.mlir with the sum in a register.
func.func @kernel(%n: index, %m: index, %d: index, %D: memref<?x?xf32>,
    %X: memref<?x?xf32>, %Y: memref<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  scf.for %i = %c0 to %n step %c1 {
    scf.for %j = %c0 to %m step %c1 {
      %total = scf.for %k = %c0 to %d step %c1 iter_args(%sum = %zero) -> (f32) {
        %0 = memref.load %X[%i, %k] : memref<?x?xf32>
        %1 = memref.load %Y[%j, %k] : memref<?x?xf32>
        %gap = arith.subf %0, %1 fastmath<contract> : f32
        %2 = arith.mulf %gap, %gap fastmath<contract> : f32
        %3 = arith.addf %sum, %2 fastmath<contract> : f32
        scf.yield %3 : f32
      }
      %4 = math.sqrt %total : f32
      memref.store %4, %D[%i, %j] : memref<?x?xf32>
    }
  }
  return
}
