// D[i][j] = the Euclidean distance from row i of X to row j of Y.
func.func @kernel(%n: index, %m: index, %d: index, %D: memref<?x?xf32>,
    %X: memref<?x?xf32>, %Y: memref<?x?xf32>)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %sum = memref.alloca() : memref<f32>
  scf.for %i = %c0 to %n step %c1 {
    scf.for %j = %c0 to %m step %c1 {
      memref.store %zero, %sum[] : memref<f32>
      scf.for %k = %c0 to %d step %c1 {
        %0 = memref.load %X[%i, %k] : memref<?x?xf32>
        %1 = memref.load %Y[%j, %k] : memref<?x?xf32>
        %gap = arith.subf %0, %1 fastmath<contract> : f32
        %2 = memref.load %sum[] : memref<f32>
        %3 = arith.mulf %gap, %gap fastmath<contract> : f32
        %4 = arith.addf %2, %3 fastmath<contract> : f32
        memref.store %4, %sum[] : memref<f32>
      }
      %5 = memref.load %sum[] : memref<f32>
      %6 = math.sqrt %5 : f32
      memref.store %6, %D[%i, %j] : memref<?x?xf32>
    }
  }
  return
}
