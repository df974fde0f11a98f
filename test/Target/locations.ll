; An op is located in the program's source if debug information says where, and
; else in the assembly.

; RUN: pare-translate --import-llvm --mlir-print-debuginfo --mlir-print-local-scope %s | FileCheck %s

define i32 @f(i32 %x) !dbg !3 {
  ; CHECK: llvm.add {{.*}} loc("a.c":12:7)
  %sum = add i32 %x, %x, !dbg !4
  ; CHECK: llvm.return {{.*}}locations.ll":[[@LINE+1]]:3)
  ret i32 %sum
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !2)
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !DIFile(filename: "a.c", directory: "")
!3 = distinct !DISubprogram(name: "f", file: !2, line: 11, unit: !0, spFlags: DISPFlagDefinition)
!4 = !DILocation(line: 12, column: 7, scope: !3)
