; RUN: pare-translate --import-llvm %s -o %t.mlir
; RUN: FileCheck %s < %t.mlir
; RUN: pare-opt %t.mlir | pare-translate --mlir-to-llvmir -o %t.ll
; RUN: %python %S/Inputs/same_ir.py %s %t.ll

; Bitcode and bytecode give the same.
; RUN: llvm-as %s -o - | pare-translate --import-llvm --emit-bytecode -o %t.mlirbc
; RUN: head -c 2 %t.mlirbc | grep -q ML
; RUN: pare-opt --emit-bytecode %t.mlirbc | pare-translate --mlir-to-llvmir -o %t.ll
; RUN: %python %S/Inputs/same_ir.py %s %t.ll

; The comparison sees a single lost flag.
; RUN: sed 's/pare.samesign//' %t.mlir | pare-translate --mlir-to-llvmir -o %t.ll
; RUN: not %python %S/Inputs/same_ir.py %s %t.ll | FileCheck %s --check-prefix=LOST
; LOST: - {{.*}} icmp samesign ult

%pair = type { i32, i32 }

declare void @fail()
declare ptr @make()
declare ptr @send(ptr, ...)
declare swiftcc void @throws(ptr swifterror)
declare void @takes(ptr, <2 x ptr>, float)
declare i32 @personality(...)
declare ptr @llvm.objc.retainAutoreleasedReturnValue(ptr)
declare void @llvm.objc.no_such_intrinsic(ptr)

; CHECK-LABEL: @flags
define i1 @flags(i64 %a, i64 %b, ptr %p, float %x) {
  ; CHECK: llvm.add {{.*}} overflow<nsw, nuw>
  %sum = add nuw nsw i64 %a, %b
  ; CHECK: llvm.or disjoint
  %or = or disjoint i64 %sum, %b
  ; CHECK: llvm.udiv exact
  %quotient = udiv exact i64 %or, %b
  %shifted = ashr exact i64 %quotient, %b
  ; CHECK: llvm.trunc {{.*}} overflow<nuw>
  %narrow = trunc nuw i64 %shifted to i32
  ; CHECK: llvm.zext nneg
  %wide = zext nneg i32 %narrow to i64
  %float = uitofp nneg i32 %narrow to float
  %product = fmul nnan contract float %float, %x
  ; CHECK: llvm.getelementptr inbounds|nuw
  %first = getelementptr inbounds nuw %pair, ptr %p, i64 %wide, i32 1
  ; CHECK: llvm.getelementptr nusw
  %second = getelementptr nusw i8, ptr %first, i64 %a
  store atomic volatile float %product, ptr %second syncscope("singlethread") release, align 4
  %swapped = cmpxchg weak volatile ptr %p, i64 %a, i64 %b acq_rel monotonic, align 16
  %old = atomicrmw usub_sat ptr %p, i64 %a seq_cst, align 8
  fence acquire
  ; CHECK: llvm.icmp "ult" {{.*}} {pare.samesign}
  %less = icmp samesign ult i64 %wide, %a
  ret i1 %less
}

; CHECK-LABEL: @metadata
define i64 @metadata(ptr %p, i1 %c) {
entry:
  ; CHECK: llvm.load {{.*}} pare.md = {noundef = [], range = [0, 100]}
  %n = load i64, ptr %p, !range !0, !noundef !1
  %q = load ptr, ptr %p, !nonnull !1, !align !2, !invariant.load !1, !tbaa !3, !nosanitize !1
  br label %loop
loop:
  call void @llvm.experimental.noalias.scope.decl(metadata !10)
  store i64 %n, ptr %q, !nontemporal !6, !llvm.access.group !7, !alias.scope !10, !not.yet.invented !13
  %chosen = select i1 %c, ptr %p, ptr %q, !unpredictable !1
  call void %chosen(), !callees !14, !noalias !10
  br i1 %c, label %loop, label %exit, !prof !15, !llvm.loop !8
exit:
  ret i64 %n, !annotation !16
}

; CHECK-LABEL: @calls
define void @calls(ptr %f, ptr %p, <2 x ptr> %v, float %x) personality ptr @personality {
  %error = alloca swifterror ptr
  call swiftcc void @throws(ptr swifterror %error)
  ; CHECK: llvm.call {{.*}} ["kcfi"(%{{.*}} : i32)]
  call void %f() [ "kcfi"(i32 1234) ]
  %made = notail call noalias noundef ptr @make() [ "clang.arc.attachedcall"(ptr @llvm.objc.retainAutoreleasedReturnValue) ]
  call void @takes(ptr writable dead_on_unwind dereferenceable(8) initializes((0, 4), (6, 8)) captures(address) "key"="value" %p, <2 x ptr> align 8 %v, float nofpclass(nan) %x) builtin nomerge memory(argmem: write) "no-builtins"
  ; The call's own type and attributes decide how it passes arguments.
  %byte = call signext i8 @send(ptr %p, i16 zeroext 1)
  ; CHECK: rc.release %{{.*}}pare.md = {clang.imprecise_release = []}, pare.tail = "tail"
  tail call void @llvm.objc.release(ptr %made) nounwind, !clang.imprecise_release !1
  call void @llvm.objc.no_such_intrinsic(ptr %made)
  tail call void @llvm.memcpy.p0.p0.i64(ptr noundef align 4 %p, ptr align 2 %made, i64 8, i1 true)
  call void @llvm.assume(i1 true) [ "align"(ptr %p, i64 8) ]
  call void asm sideeffect alignstack inteldialect unwind "nop", "=*m,~{memory}"(ptr elementtype(%pair) %p) nounwind, !srcloc !2
  invoke fastcc void %f(ptr nonnull %p) cold [ "not.yet.invented"(ptr %p, i8 %byte), "empty"() ]
      to label %next unwind label %pad, !prof !17
next:
  ; CHECK: llvm.call @fail() {no_unwind, pare.attrs = {cold, noreturn}}
  call void @fail() cold noreturn nounwind
  unreachable
pad:
  %exception = landingpad { ptr, i32 } cleanup catch ptr null filter [1 x ptr] [ptr @make], !annotation !16
  resume { ptr, i32 } %exception
}

define double @metadata_arguments(ptr %p, double %x) strictfp {
  %matches = call i1 @llvm.type.test(ptr %p, metadata !"_ZTS1S") strictfp
  %local = call i1 @llvm.type.test(ptr %p, metadata !7) strictfp
  %sum = tail call nnan double @llvm.experimental.constrained.fadd.f64(double %x, double %x, metadata !"round.upward", metadata !"fpexcept.strict") strictfp
  ret double %sum
}

define ptr @forwards(ptr %p) {
  %result = musttail call ptr @forwards(ptr %p)
  ret ptr %result
}

!0 = !{i64 0, i64 100}
!1 = !{}
!2 = !{i64 8}
!3 = !{!4, !4, i64 0}
!4 = !{!"pointer", !5, i64 0}
!5 = !{!"root"}
!6 = !{i32 1}
!7 = distinct !{}
!8 = distinct !{!8, !9, !18}
!9 = !{!"llvm.loop.parallel_accesses", !7}
!10 = !{!11}
!11 = distinct !{!11, !12, !"scope"}
!12 = distinct !{!12, !"domain"}
!13 = !{float 1.0, null, !"\00\FF", !7}
!14 = !{ptr @fail, ptr @make}
!15 = !{!"branch_weights", !"expected", i32 2000, i32 1}
!16 = !{!"note"}
!17 = !{!"branch_weights", i32 3, i32 1}
!18 = !{!"llvm.loop.not.yet.invented", i1 true}
