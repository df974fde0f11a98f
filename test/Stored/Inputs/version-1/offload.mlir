module {
  func.func @parts_of_several_ranks(%arg0: memref<?x?xf64>, %arg1: memref<f64>, %arg2: memref<?xf64, strided<[2], offset: ?>>, %arg3: index, %arg4: index, %arg5: index) {
    offload.launch (%arg6) in (%arg4) reads(%arg1[][] : memref<f64>, %arg0[%arg3, %arg5][%arg4, %arg3] : memref<?x?xf64>) writes(%arg2[%arg3][%arg4] : memref<?xf64, strided<[2], offset: ?>>) {
      %0 = memref.load %arg0[%arg6, %arg5] : memref<?x?xf64>
      %1 = memref.load %arg1[] : memref<f64>
      %2 = arith.mulf %0, %1 : f64
      memref.store %2, %arg2[%arg6] : memref<?xf64, strided<[2], offset: ?>>
    } {note}
    return
  }
  func.func @no_parts(%arg0: memref<?xf32>, %arg1: index) {
    offload.launch (%arg2, %arg3, %arg4) in (%arg1, %arg1, %arg1) {
      %c0 = arith.constant 0 : index
      %dim = memref.dim %arg0, %c0 : memref<?xf32>
      %alloca = memref.alloca() : memref<index>
      memref.store %dim, %alloca[] : memref<index>
    }
    return
  }
  func.func @around_launches(%arg0: memref<?xf32>, %arg1: index, %arg2: index) -> i1 {
    %0 = offload.available
    offload.tally little_work
    offload.prefetch %arg0[%arg1][%arg2] : memref<?xf32>
    offload.prefetch discard %arg0[%arg2][%arg1] : memref<?xf32>
    return %0 : i1
  }
}

