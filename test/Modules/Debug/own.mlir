// A function that comes with debug information keeps it, even if it is the entry.

// RUN: pare build -O0 %s -o %t && %limited %t
// RUN: pare build -g %s -o %t && %limited %t && llvm-dwarfdump --verify --quiet %t
// RUN: llvm-dwarfdump --debug-line %t | FileCheck %s
// CHECK: name: "main.c"

#file = #llvm.di_file<"main.c" in "">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file,
    isOptimized = false, emissionKind = Full>
#main = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #unit, scope = #file,
    name = "start", file = #file, line = 1, subprogramFlags = Definition,
    type = #llvm.di_subroutine_type<>>

llvm.func @main() {
  llvm.return loc(fused<#main>["main.c":2:1])
} loc(fused<#main>["main.c":1:1])
