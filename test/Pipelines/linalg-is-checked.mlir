// RUN: %exits 3 %limited pare run -O0 %s 2>&1 | FileCheck %s
// RUN: %exits 3 %limited pare run %s 2>&1 | FileCheck %s

func.func @dot(%a: tensor<?xi32>, %b: tensor<?xi32>) -> i32 {
  %zero = arith.constant dense<0> : tensor<i32>
  // CHECK: 32
  // CHECK: linalg-is-checked.mlir:[[@LINE+1]]:{{.*}}out of bounds
  %sum = linalg.dot ins(%a, %b : tensor<?xi32>, tensor<?xi32>) outs(%zero : tensor<i32>) -> tensor<i32>
  %result = tensor.extract %sum[] : tensor<i32>
  return %result : i32
}

func.func @main() {
  %0 = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %1 = arith.constant dense<[4, 5, 6]> : tensor<3xi32>
  %2 = arith.constant dense<[4, 5]> : tensor<2xi32>
  %a = tensor.cast %0 : tensor<3xi32> to tensor<?xi32>
  %b = tensor.cast %1 : tensor<3xi32> to tensor<?xi32>
  %short = tensor.cast %2 : tensor<2xi32> to tensor<?xi32>
  %fits = func.call @dot(%a, %b) : (tensor<?xi32>, tensor<?xi32>) -> i32
  vector.print %fits : i32
  %overruns = func.call @dot(%a, %short) : (tensor<?xi32>, tensor<?xi32>) -> i32
  vector.print %overruns : i32
  return
}
