; What is not to be optimized must not be inlined either.

; RUN: pare-translate --import-llvm %s | pare-opt --eliminate-tail-recursion | FileCheck %s
; CHECK: llvm.func {{.*}}.cycle{{.*}}no_inline{{.*}}optimize_none

define void @ping() noinline optnone {
  call void @pong()
  ret void
}

define void @pong() noinline optnone {
  call void @ping()
  ret void
}
