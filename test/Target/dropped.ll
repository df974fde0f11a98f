; What is dropped on purpose, and only that.

; RUN: pare-translate --import-llvm %s | pare-translate --mlir-to-llvmir | FileCheck %s

; CHECK-LABEL: @pure_intrinsic
define i32 @pure_intrinsic(i32 %a, i32 %b) {
  ; A pass may move it to where the range does not hold.
  ; CHECK-NEXT: tail call i32 @llvm.umin.i32(i32 %0, i32 %1){{$}}
  %least = tail call noundef range(i32 0, 8) i32 @llvm.umin.i32(i32 noundef %a, i32 %b)
  ret i32 %least
}

; CHECK-LABEL: @unreachable_block
define float @unreachable_block(float %x) {
entry:
  br label %exit
dead:
  %never = fadd float %never, %x
  br label %exit
exit:
  ; CHECK-NOT: fadd
  ; CHECK: phi float [ %0, %1 ]{{$}}
  %result = phi nnan float [ %x, %entry ], [ %never, %dead ], !note !{}
  ret float %result
}
