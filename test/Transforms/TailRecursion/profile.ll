; A function is entered less often by the calls that became jumps.

; RUN: pare-translate --import-llvm %s | pare-opt --eliminate-tail-recursion \
; RUN:   | pare-translate --mlir-to-llvmir | FileCheck %s

; Nine of ten entries were recursive.
; CHECK: define void @countdown({{.*}} !prof ![[COUNT:[0-9]+]]
define void @countdown(i32 %n) !prof !{!"function_entry_count", i64 1000} {
  %done = icmp eq i32 %n, 0
  br i1 %done, label %base, label %step, !prof !{!"branch_weights", i32 100, i32 900}
step:
  %next = sub i32 %n, 1
  call void @countdown(i32 %next)
  ret void
base:
  ret void
}

; CHECK: define void @stays({{.*}} !prof ![[SAME:[0-9]+]]
define void @stays() !prof !{!"function_entry_count", i64 1000} {
  notail call void @stays()
  ret void
}

; CHECK: ![[COUNT]] = !{!"function_entry_count", i64 100}
; CHECK: ![[SAME]] = !{!"function_entry_count", i64 1000}
