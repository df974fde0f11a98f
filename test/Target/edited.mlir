// What is carried stays right after passes copy ops, add them or change branches.

// RUN: pare-translate --mlir-to-llvmir --split-input-file %s 2>&1 | FileCheck %s

#domain = #llvm.alias_scope_domain<id = distinct[0]<>>
#scope = #llvm.alias_scope<id = distinct[1]<>, domain = #domain>

// The scope holds within each copy, not between them.
// CHECK-LABEL: @peeled
// CHECK-NOT: !noalias
// CHECK: ret void
llvm.func @peeled(%p: !llvm.ptr, %q: !llvm.ptr) {
  llvm.intr.experimental.noalias.scope.decl #scope
  llvm.store %p, %q {noalias_scopes = [#scope]} : !llvm.ptr, !llvm.ptr
  llvm.br ^rest
^rest:
  llvm.intr.experimental.noalias.scope.decl #scope
  llvm.store %q, %p {alias_scopes = [#scope]} : !llvm.ptr, !llvm.ptr
  llvm.return
}

// CHECK-LABEL: @versioned
// CHECK-COUNT-2: store {{.*}} !noalias
llvm.func @versioned(%p: !llvm.ptr, %guard: i1) {
  llvm.cond_br %guard, ^fast, ^slow
^fast:
  llvm.intr.experimental.noalias.scope.decl #scope
  llvm.store %p, %p {noalias_scopes = [#scope]} : !llvm.ptr, !llvm.ptr
  llvm.return
^slow:
  llvm.intr.experimental.noalias.scope.decl #scope
  llvm.store %p, %p {noalias_scopes = [#scope]} : !llvm.ptr, !llvm.ptr
  llvm.return
}

// CHECK-LABEL: @folded_branch
// CHECK-NEXT: br label %1, !nosanitize !{{[0-9]+$}}
llvm.func @folded_branch() {
  llvm.br ^next {pare.md = {nosanitize = [], prof = ["branch_weights", 1 : i32, 9 : i32]}}
^next:
  llvm.return
}

// CHECK-LABEL: @folded_comparison
// CHECK-NEXT: ret i1 false
llvm.func @folded_comparison() -> i1 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %less = llvm.icmp "ult" %one, %one {pare.samesign, pare.md = {nosanitize = []}} : i32
  llvm.return %less : i1
}

// -----

// CHECK-LABEL: @new_call
// CHECK-NEXT: call void @new_call(), !dbg ![[LINE:[0-9]+]]
// CHECK: ![[LINE]] = !DILocation(line: 0
module attributes {pare.metadata = "!llvm.dbg.cu = !{!0} !llvm.module.flags = !{!1} !pare.table = !{!2} !0 = distinct !DICompileUnit(language: DW_LANG_C, file: !3) !1 = !{i32 2, !\"Debug Info Version\", i32 3} !2 = !{!4} !3 = !DIFile(filename: \"a.c\", directory: \"\") !4 = distinct !DISubprogram(name: \"f\", unit: !0, spFlags: DISPFlagDefinition)"} {
  llvm.func @new_call() attributes {pare.attachments = {dbg = [0]}} {
    llvm.call @new_call() : () -> ()
    llvm.return
  }
}
