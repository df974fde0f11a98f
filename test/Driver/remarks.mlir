// DEFINE: %{compile} = pare build %s --emit=mlir -o /dev/null 2>&1
// RUN: %{compile} --remarks | FileCheck %s
// RUN: %{compile} '--remarks=.*-recursion' | FileCheck %s
// RUN: %{compile} --remarks=no-such-pass | count 0
// RUN: %{compile} | count 0

// CHECK: remarks.mlir:{{[0-9]+:[0-9]+}}: remark: {{.*}}eliminate-tail-recursion
func.func @spin(%n: i64) -> i64 {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %done = arith.cmpi sle, %n, %zero : i64
  %result = scf.if %done -> i64 {
    scf.yield %n : i64
  } else {
    %less = arith.subi %n, %one : i64
    %rest = func.call @spin(%less) : (i64) -> i64
    scf.yield %rest : i64
  }
  return %result : i64
}
