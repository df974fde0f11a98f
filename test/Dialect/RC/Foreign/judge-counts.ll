; RUN: rm -rf %t && split-file %s %t
; RUN: %limited %python %root/utils/judge_counts.py %t | FileCheck %s
; CHECK: fewer: input.ll @helper_call: 2 calls, LLVM leaves 2, Pare 0
; CHECK: more: input.ll @second_trip: 2 calls, LLVM leaves 0, Pare 2
; CHECK: 3 functions, {{[1-9][0-9]+}} valid runs: 0 wrong, 0 unjudged

; LLVM removes the pair around the loop, and running its output shows the mistake.
; RUN: not %limited %python %root/utils/judge_counts.py %t --llvm | FileCheck %s --check-prefix=LLVM
; LLVM: wrong: input.ll @second_trip: use after free of argument0
; LLVM: 1 wrong, 0 unjudged

;--- input.ll
declare ptr @llvm.objc.retain(ptr)
declare void @llvm.objc.release(ptr)
declare i1 @advance(ptr)

define void @clear(ptr %flag) {
  store i8 0, ptr %flag
  ret void
}

define i64 @helper_call(ptr %object, ptr %flag) {
  call ptr @llvm.objc.retain(ptr %object)
  call void @clear(ptr %flag)
  %address = getelementptr { i8, i64 }, ptr %object, i64 0, i32 1
  %size = load i64, ptr %address
  call void @llvm.objc.release(ptr %object)
  ret i64 %size
}

; The first call may drop the last other reference, and the second needs the object.
define void @second_trip(ptr %cursor) {
entry:
  call ptr @llvm.objc.retain(ptr %cursor)
  br label %loop
loop:
  %more = call i1 @advance(ptr %cursor)
  br i1 %more, label %loop, label %done
done:
  call void @llvm.objc.release(ptr %cursor), !clang.imprecise_release !{}
  ret void
}
