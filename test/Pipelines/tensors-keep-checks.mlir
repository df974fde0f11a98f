// No folding ahead of the checks drops an access whose value is unused.

// RUN: %exits 3 %limited pare run -O0 %s 2>&1 | FileCheck %s
// RUN: %exits 3 %limited pare run %s 2>&1 | FileCheck %s

func.func @main() {
  %c3 = arith.constant 3 : index
  %threes = tensor.splat %c3[%c3] : tensor<?xindex>
  %buffer = memref.alloca() : memref<2xindex>
  %c0 = arith.constant 0 : index
  %position = tensor.extract %threes[%c0] : tensor<?xindex>
  // CHECK: :[[@LINE+1]]:{{.*}} check failed: memref.load: index out of bounds
  %unused = memref.load %buffer[%position] : memref<2xindex>
  return
}
