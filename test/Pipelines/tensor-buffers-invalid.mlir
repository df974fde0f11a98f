// RUN: pare-opt %s --pare-to-loops --split-input-file --verify-diagnostics

func.func @freed(%a: tensor<?xi64>, %own: memref<?xi64>, %isNew: i1) {
  %sum = arith.addi %a, %a : tensor<?xi64>
  %buffer = bufferization.to_buffer %sum : tensor<?xi64> to memref<?xi64>
  %either = arith.select %isNew, %buffer, %own : memref<?xi64>
  // expected-error @below {{the buffer of a tensor is freed automatically}}
  memref.dealloc %either : memref<?xi64>
  return
}

// -----

func.func @either(%a: tensor<?xi64>, %own: memref<?xi64>, %isNew: i1) -> memref<?xi64> {
  %sum = arith.addi %a, %a : tensor<?xi64>
  %buffer = bufferization.to_buffer %sum : tensor<?xi64> to memref<?xi64>
  %result = arith.select %isNew, %buffer, %own : memref<?xi64>
  // expected-error @below {{a result is only sometimes a tensor's buffer}}
  return %result : memref<?xi64>
}

// -----

// Upstream would crash if asked to decompose this.
func.func @integers(%a: tensor<2xi32>) -> tensor<2xi32> {
  %soft = linalg.softmax dimension(0) ins(%a : tensor<2xi32>) outs(%a : tensor<2xi32>) -> tensor<2xi32>
  return %soft : tensor<2xi32>
}
