; RUN: %python %root/bench/count_checks.py %s -o %t.ll
; RUN: llc -relocation-model=pic -filetype=obj %t.ll -o %t.o
; RUN: %cc %t.o -o %t
; RUN: %limited %t 2>&1 | FileCheck %s

; Ten trips of three checks. The latch, the branch to a bare `unreachable` and
; the branch between two failures are no checks.
; CHECK: checks: 30{{$}}

declare void @abort()
declare i32 @__gcc_personality_v0(...)

define i32 @main() personality ptr @__gcc_personality_v0 {
  br label %loop
loop:
  %i = phi i32 [ 0, %0 ], [ %next, %latch ]
  %large = icmp ugt i32 %i, 100
  br i1 %large, label %fail, label %"second check"
"second check":
  br i1 %large, label %choose, label %third
third:
  switch i32 %i, label %assume [
    i32 200, label %unwind
  ]
assume:
  br i1 %large, label %never, label %latch
latch:
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, 10
  br i1 %done, label %exit, label %loop
exit:
  ret i32 0
choose:
  br i1 %large, label %fail, label %unwind
fail:
  call void @abort()
  unreachable
unwind:
  invoke void @abort()
          to label %never unwind label %pad
pad:
  %exception = landingpad { ptr, i32 }
          cleanup
  resume { ptr, i32 } %exception
never:
  unreachable
}
