; RUN: pare-translate --import-llvm %s | pare-opt | pare-translate --mlir-to-llvmir -o %t.ll
; RUN: %python %S/Inputs/same_ir.py %s %t.ll

source_filename = "a \22quoted\22 name.c"
target datalayout = "e-m:e-p270:32:32-i64:64-i128:128-f80:128-v64:64-a:0:64-n8:16:32:64-S128-ni:7"
target triple = "x86_64-unknown-linux-gnu"

module asm ".globl marker"
module asm "marker:"

$group = comdat any
$largest = comdat largest

@0 = private unnamed_addr constant [3 x i8] c"a\00\FF"
@table = linkonce_odr hidden constant { ptr, ptr } { ptr @0, ptr getelementptr inbounds nuw (i8, ptr @largest, i64 4) }, comdat($group), align 16, !type !0, !type !1, !vcall_visibility !2
@largest = weak protected global [2 x i32] zeroinitializer, section "data", partition "part", comdat, !associated !3
@fast = internal thread_local(initialexec) global i32 1, code_model "large"
@imported = external dllimport global i32
@absent = extern_weak global i8
@unchecked = dso_local addrspace(1) externally_initialized global double 1.5, no_sanitize_address, sanitize_address_dyninit "bss-section"="zeros"
@llvm.used = appending global [2 x ptr] [ptr @table, ptr @hardened], section "llvm.metadata"
@llvm.compiler.used = appending global [1 x ptr] [ptr @fast], section "llvm.metadata"
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 100, ptr @initialize, ptr @table }]

@other_name = weak_odr hidden unnamed_addr alias void (), ptr @initialize
@local = internal thread_local(localexec) alias i32, ptr @fast
@chosen = dso_local ifunc void (), ptr @resolve

declare !kcfi_type !4 noalias ptr @allocate(i64 allocalign, i64) allockind("alloc,uninitialized") allocsize(1) "alloc-family"="mine"

define internal ptr @resolve() {
  ret ptr @initialize
}

define linkonce_odr void @initialize() unnamed_addr section ".text.startup" comdat($group) align 32 gc "shadow-stack" !prof !5 {
  call void @chosen()
  call void @other_name()
  ret void
}

define dllexport preserve_mostcc noundef range(i32 0, 9) i32 @hardened(ptr writable dead_on_unwind initializes((0, 8)) %out, ptr byval([4 x i8]) align 4 captures(address, read_provenance) %in, <2 x i8> range(i8 1, 3) %v, double noundef nofpclass(inf) %x, ptr swiftself %self) #0 !kcfi_type !4 !not.yet.invented !3 {
  unreachable
}

attributes #0 = { cold nocf_check noinline nounwind safestack shadowcallstack speculative_load_hardening sspstrong alignstack=16 memory(read, argmem: readwrite, errnomem: write) uwtable(sync) vscale_range(1,4) "frame-pointer"="non-leaf" "probe-stack"="inline-asm" "sign-return-address"="all" "target-features"="+retpoline-indirect-calls,-sse" "zero-call-used-regs"="all" }

!llvm.module.flags = !{!6, !7, !8}
!llvm.ident = !{!9, !10}
!llvm.linker.options = !{!9}
!not.yet.invented = !{!3, !11}

!0 = !{i64 0, !"first"}
!1 = !{i64 8, !11}
!2 = !{i64 1}
!3 = !{ptr @table}
!4 = !{i32 -559038737}
!5 = !{!"function_entry_count", i64 7}
!6 = !{i32 4, !"kcfi", i32 1}
!7 = !{i32 8, !"cf-protection-branch", i32 1}
!8 = !{i32 5, !"list", !9}
!9 = !{!"one"}
!10 = !{!"two"}
!11 = distinct !{}
