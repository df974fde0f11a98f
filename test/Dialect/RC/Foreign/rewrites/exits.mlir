// Unwind edges are paths like any other. A path that never returns may leak.

// RUN: pare-opt --rc-pair %s | FileCheck %s --implicit-check-not='{{ rc\.}}'

!ptr = !llvm.ptr
!exception = !llvm.struct<(ptr, i32)>
llvm.func @personality(...) -> i32
llvm.func @unknown()
llvm.func @abort()
llvm.func @use(!ptr) attributes {rc.role = "borrows"}

// CHECK-LABEL: func @released_on_both_edges(
llvm.func @released_on_both_edges(%a: !ptr) attributes {personality = @personality} {
  rc.retain %a : !ptr
  llvm.invoke @use(%a) to ^done unwind ^pad : (!ptr) -> ()
^done:
  rc.release precise %a : !ptr
  llvm.return
^pad:
  %e = llvm.landingpad cleanup : !exception
  rc.release precise %a : !ptr
  llvm.resume %e : !exception
}

// CHECK-LABEL: func @invoke_may_release(
// CHECK-NEXT: rc.retain
// CHECK-NEXT: llvm.invoke
// CHECK-COUNT-2: rc.release
llvm.func @invoke_may_release(%a: !ptr) attributes {personality = @personality} {
  rc.retain %a : !ptr
  llvm.invoke @unknown() to ^done unwind ^pad : () -> ()
^done:
  rc.release precise %a : !ptr
  llvm.return
^pad:
  %e = llvm.landingpad cleanup : !exception
  rc.release precise %a : !ptr
  llvm.resume %e : !exception
}

// CHECK-LABEL: func @kept_when_unwinding(
// CHECK:      llvm.landingpad
// CHECK-NEXT: rc.retain
// CHECK-NEXT: llvm.resume
llvm.func @kept_when_unwinding(%a: !ptr) attributes {personality = @personality} {
  rc.retain %a : !ptr
  llvm.invoke @use(%a) to ^done unwind ^pad : (!ptr) -> ()
^done:
  rc.release precise %a : !ptr
  llvm.return
^pad:
  %e = llvm.landingpad cleanup : !exception
  llvm.resume %e : !exception
}

// The retain would have to go on one of two unwind edges into the pad.
// CHECK-LABEL: func @shared_pad(
// CHECK:      rc.retain
// CHECK-NEXT: llvm.invoke
// CHECK:      rc.release
// CHECK-NEXT: llvm.return
llvm.func @shared_pad(%a: !ptr) attributes {personality = @personality} {
  llvm.invoke @use(%a) to ^next unwind ^pad : (!ptr) -> ()
^next:
  rc.retain %a : !ptr
  llvm.invoke @use(%a) to ^done unwind ^pad : (!ptr) -> ()
^done:
  rc.release precise %a : !ptr
  llvm.return
^pad:
  %e = llvm.landingpad cleanup : !exception
  llvm.resume %e : !exception
}

// CHECK-LABEL: func @aborts(
llvm.func @aborts(%a: !ptr, %c: i1) {
  rc.retain %a : !ptr
  llvm.cond_br %c, ^done, ^fail
^done:
  rc.release precise %a : !ptr
  llvm.return
^fail:
  llvm.call @use(%a) : (!ptr) -> ()
  llvm.call @abort() : () -> ()
  llvm.unreachable
}

// CHECK-LABEL: func @needed_on_the_way_out(
// CHECK:      llvm.return
// CHECK:      rc.retain
// CHECK-NEXT: llvm.call @unknown
llvm.func @needed_on_the_way_out(%a: !ptr, %c: i1) {
  rc.retain %a : !ptr
  llvm.cond_br %c, ^done, ^fail
^done:
  rc.release precise %a : !ptr
  llvm.return
^fail:
  llvm.call @unknown() : () -> ()
  llvm.call @use(%a) : (!ptr) -> ()
  llvm.unreachable
}

// CHECK-LABEL: func @needed_in_endless_loop(
// CHECK:      llvm.return
// CHECK:      rc.retain
// CHECK-NEXT: llvm.br ^[[LOOP:.*]]
// CHECK-NEXT: ^[[LOOP]]:
// CHECK-NEXT: llvm.call @unknown
llvm.func @needed_in_endless_loop(%a: !ptr, %c: i1) {
  rc.retain %a : !ptr
  llvm.cond_br %c, ^done, ^loop
^done:
  rc.release precise %a : !ptr
  llvm.return
^loop:
  llvm.call @unknown() : () -> ()
  llvm.call @use(%a) : (!ptr) -> ()
  llvm.br ^loop
}
