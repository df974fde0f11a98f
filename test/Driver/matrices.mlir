// No code generator takes LLVM's matrix intrinsics as they are.

// RUN: %limited pare run -O0 %s | FileCheck %s
// RUN: %limited pare run %s | FileCheck %s

func.func @main() {
  %a = arith.constant dense<[1.0, 2.0, 3.0, 4.0]> : vector<4xf64>
  // CHECK: ( 7, 10, 15, 22 )
  %square = llvm.intr.matrix.multiply %a, %a
      {lhs_rows = 2 : i32, lhs_columns = 2 : i32, rhs_columns = 2 : i32}
      : (vector<4xf64>, vector<4xf64>) -> vector<4xf64>
  vector.print %square : vector<4xf64>
  return
}
