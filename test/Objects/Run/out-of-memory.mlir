// A program that fills its memory with objects says so, after its output.

// The sanitizer cannot run under such a limit.
// UNSUPPORTED: sanitizer
// RUN: cat %S/Inputs/list.mlir %s > %t.mlir
// DEFINE: %{run} = %exits 3 %limited prlimit --data=200000000 %t 2>&1 | FileCheck %s
// RUN: pare build %t.mlir -o %t && %{run}
// RUN: pare build %t.mlir -O0 -o %t && %{run}

// CHECK:      {{^}}6
// CHECK-NEXT: {{^}}error: out of memory: cannot allocate 24 bytes
func.func @main() attributes {rc.implicit} {
  %few = arith.constant 3 : i64
  %short = call @count_to(%few) : (i64) -> !List
  call @print_sum(%short) : (!List) -> ()
  %many = arith.constant 1000000000 : i64
  %long = call @count_to(%many) : (i64) -> !List
  call @print_sum(%long) : (!List) -> ()
  return
}
