module {
  func.func @all(%arg0: memref<?x?xf32>, %arg1: memref<f32>, %arg2: index, %arg3: index) {
    %0 = offload.map %arg0 : memref<?x?xf32>
    %1 = offload.map implicit %arg1 : memref<f32>
    offload.to_device %0[%arg2, %arg3][%arg3, %arg2], %0[%arg3, %arg3][%arg2, %arg2] : memref<?x?xf32>
    offload.to_device discard %1[][] : memref<f32>
    offload.to_host %0 : memref<?x?xf32>
    offload.to_host %0[%arg2, %arg2][%arg3, %arg3] : memref<?x?xf32>
    offload.update %0[%arg2, %arg2][%arg3, %arg3] : memref<?x?xf32>
    offload.evict %0 : memref<?x?xf32>
    offload.unmap discard %1 : memref<f32>
    offload.unmap %0 : memref<?x?xf32>
    return
  }
  func.func @tests(%arg0: memref<?x?xf32>, %arg1: memref<?x?xf32>, %arg2: memref<3xi8>) -> (i1, i1) {
    %0 = offload.overlap %arg0, %arg2 : memref<?x?xf32>, memref<3xi8>
    %1 = offload.same %arg0, %arg1 : memref<?x?xf32>
    return %0, %1 : i1, i1
  }
  func.func @two_exits(%arg0: memref<?x?xf32>, %arg1: i1) -> i1 {
    %0 = offload.map %arg0 : memref<?x?xf32>
    cf.cond_br %arg1, ^bb1, ^bb2
  ^bb1:  // pred: ^bb0
    offload.unmap %0 : memref<?x?xf32>
    return %arg1 : i1
  ^bb2:  // pred: ^bb0
    offload.unmap discard %0 : memref<?x?xf32>
    return %arg1 : i1
  }
}

