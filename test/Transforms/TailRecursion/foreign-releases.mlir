// A release of a foreign object runs ahead of a call only under Objective-C's conventions.

// DEFINE: %{run} = pare-opt %s --convert-calls-to-rc="retain=incref release=decref $options" \
// DEFINE:   --eliminate-tail-recursion --remarks-filter=eliminate-tail-recursion -o %t 2>&1
// RUN: options='arc precise=false'; %{run} | FileCheck %s --check-prefix=ARC
// RUN: FileCheck %s < %t
// RUN: options='arc precise=true'; %{run} | FileCheck %s --check-prefix=PRECISE
// RUN: options='precise=false'; %{run} | FileCheck %s --check-prefix=PLAIN

// PRECISE-COUNT-5: 'rc.release' follows it and is precise
// PLAIN-COUNT-5: 'rc.release' follows it and may destroy what the call uses

llvm.func @decref(!llvm.ptr)
llvm.func @make() -> !llvm.ptr
llvm.func @owner(!llvm.ptr) -> !llvm.ptr

// ARC: Function=made {{.*}}became the next iteration
// CHECK-LABEL: llvm.func @made(
// CHECK:       ^[[HEADER:[a-z0-9]+]]:
// CHECK-NEXT:    %[[OBJECT:.+]] = llvm.call {{.*}}@make
// CHECK-NEXT:    rc.release %[[OBJECT]]
// CHECK-NEXT:    llvm.br ^[[HEADER]]
llvm.func @made(%p: !llvm.ptr) {
  %object = llvm.call @make() : () -> !llvm.ptr
  llvm.call @made(%p) : (!llvm.ptr) -> ()
  llvm.call @decref(%object) : (!llvm.ptr) -> ()
  llvm.return
}

// ARC: Function=loaded {{.*}}became the next iteration
llvm.func @loaded(%p: !llvm.ptr) {
  %object = llvm.load %p : !llvm.ptr -> !llvm.ptr
  llvm.call @loaded(%p) : (!llvm.ptr) -> ()
  llvm.call @decref(%object) : (!llvm.ptr) -> ()
  llvm.return
}

// ARC: Function=passed {{.*}}may destroy what the call is given
llvm.func @passed(%p: !llvm.ptr) {
  %object = llvm.call @make() : () -> !llvm.ptr
  llvm.call @passed(%object) : (!llvm.ptr) -> ()
  llvm.call @decref(%object) : (!llvm.ptr) -> ()
  llvm.return
}

// ARC: Function=parameter {{.*}}may destroy what the call is given
llvm.func @parameter(%p: !llvm.ptr, %q: !llvm.ptr) {
  llvm.call @parameter(%q, %q) : (!llvm.ptr, !llvm.ptr) -> ()
  llvm.call @decref(%p) : (!llvm.ptr) -> ()
  llvm.return
}

// The callee may return its argument.
// ARC: Function=made_from_pointer {{.*}}may destroy what the call is given
llvm.func @made_from_pointer(%p: !llvm.ptr) {
  %object = llvm.call @owner(%p) : (!llvm.ptr) -> !llvm.ptr
  llvm.call @made_from_pointer(%p) : (!llvm.ptr) -> ()
  llvm.call @decref(%object) : (!llvm.ptr) -> ()
  llvm.return
}
