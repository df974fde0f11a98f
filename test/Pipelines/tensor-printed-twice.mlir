// The runner's functions only read a tensor, so it can be used after them.

// RUN: %limited pare run %s 2>&1 | FileCheck %s --implicit-check-not=warning
// CHECK: [3,  3]
// CHECK: [3,  3]

func.func private @printMemrefI32(tensor<*xi32>)

func.func @main() {
  %three = arith.constant 3 : i32
  %threes = tensor.splat %three : tensor<2xi32>
  %any = tensor.cast %threes : tensor<2xi32> to tensor<*xi32>
  call @printMemrefI32(%any) : (tensor<*xi32>) -> ()
  call @printMemrefI32(%any) : (tensor<*xi32>) -> ()
  return
}
