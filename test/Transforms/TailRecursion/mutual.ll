; Merged LLVM functions are valid, and keep their symbols, attributes and personality.

; RUN: pare-translate --import-llvm %s | pare-opt --eliminate-tail-recursion=mark-tail-calls=false \
; RUN:   | pare-translate --mlir-to-llvmir | opt -S -passes=verify -o %t 2>&1 | count 0
; RUN: FileCheck %s --implicit-check-not=" call " --implicit-check-not=#dbg_ < %t

declare i32 @personality(...)
declare void @may_throw(ptr captures(none))

; CHECK-LABEL: define internal { i64, i32 } @wide.cycle(ptr %0, i32 %1, i32 %2)
; CHECK-SAME:    personality ptr @personality {
; CHECK:         alloca [4 x i64], i64 1, align 16
; CHECK:         switch i32 %2
; CHECK:         call void @llvm.memcpy
; CHECK:         invoke void @may_throw
; CHECK:         call void @llvm.memcpy
; CHECK:         landingpad
; CHECK:         resume
; CHECK:         call void @llvm.memcpy
; CHECK:         call void @llvm.memcpy

; CHECK-LABEL: define i64 @wide(ptr byval([4 x i64]) align 16 %0, i32 %1)
; CHECK-SAME:    !dbg
; CHECK-NEXT:    %[[BOTH:.+]] = call { i64, i32 } @wide.cycle(ptr %0, i32 %1, i32 0)
; CHECK-NEXT:    extractvalue { i64, i32 } %[[BOTH]], 0
define i64 @wide(ptr byval([4 x i64]) align 16 %p, i32 %n) personality ptr @personality !dbg !1 {
    #dbg_value(i32 %n, !3, !DIExpression(), !4)
  invoke void @may_throw(ptr %p) to label %step unwind label %cleanup, !dbg !4
step:
  %ignored = call fastcc i32 @narrow(i32 %n, ptr byval([4 x i64]) align 16 %p), !dbg !4
  ret i64 7, !dbg !4
cleanup:
  %exception = landingpad { ptr, i32 } cleanup, !dbg !4
  resume { ptr, i32 } %exception, !dbg !4
}

; CHECK-LABEL: define hidden fastcc i32 @narrow(i32 %0, ptr byval([4 x i64]) align 16 %1)
; CHECK-SAME:    !dbg
; CHECK-NEXT:    %[[BOTH:.+]] = call { i64, i32 } @wide.cycle(ptr %1, i32 %0, i32 1)
; CHECK-NEXT:    extractvalue { i64, i32 } %[[BOTH]], 1
define hidden fastcc i32 @narrow(i32 %n, ptr byval([4 x i64]) align 16 %p) personality ptr @personality !dbg !2 {
  %done = icmp eq i32 %n, 0, !dbg !5
  br i1 %done, label %exit, label %step, !dbg !5
step:
  %next = sub i32 %n, 1, !dbg !5
  %ignored = call i64 @wide(ptr byval([4 x i64]) align 16 %p, i32 %next), !dbg !5
  br label %exit, !dbg !5
exit:
  ret i32 %n, !dbg !5
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!8}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !6, emissionKind: FullDebug)
!1 = distinct !DISubprogram(name: "wide", file: !6, line: 1, type: !7, unit: !0, spFlags: DISPFlagDefinition)
!2 = distinct !DISubprogram(name: "narrow", file: !6, line: 5, type: !7, unit: !0, spFlags: DISPFlagDefinition)
!3 = !DILocalVariable(name: "n", arg: 2, scope: !1)
!4 = !DILocation(line: 2, scope: !1)
!5 = !DILocation(line: 6, scope: !2)
!6 = !DIFile(filename: "mutual.c", directory: "")
!7 = !DISubroutineType(types: !{})
!8 = !{i32 2, !"Debug Info Version", i32 3}
