// A reference is followed through block arguments that change its name.

// RUN: pare-opt --rc-pair %s | FileCheck %s --implicit-check-not='{{ rc\.}}'

!ptr = !llvm.ptr
func.func private @unknown()
func.func private @use(!ptr) attributes {rc.role = "borrows"}

// CHECK-LABEL: func @either_of_two(
func.func @either_of_two(%a: !ptr, %b: !ptr, %c: i1) {
  %chosen = scf.if %c -> !ptr {
    rc.retain %a : !ptr
    scf.yield %a : !ptr
  } else {
    rc.retain %b : !ptr
    scf.yield %b : !ptr
  }
  call @use(%chosen) : (!ptr) -> ()
  rc.release precise %chosen : !ptr
  return
}

// CHECK-LABEL: func @list_walk(
func.func @list_walk(%head: !ptr) {
  %null = llvm.mlir.zero : !ptr
  rc.retain %head : !ptr
  cf.br ^test(%head : !ptr)
^test(%node: !ptr):
  %done = llvm.icmp "eq" %node, %null : !ptr
  cf.cond_br %done, ^exit, ^body
^body:
  %next = llvm.load %node : !ptr -> !ptr
  rc.retain %next : !ptr
  rc.release precise %node : !ptr
  cf.br ^test(%next : !ptr)
^exit:
  return
}

// The call may unlink the node.
// CHECK-LABEL: func @list_walk_with_call(
// CHECK: rc.retain
// CHECK: call @unknown
// CHECK: rc.retain
// CHECK-NEXT: rc.release
func.func @list_walk_with_call(%head: !ptr) {
  %null = llvm.mlir.zero : !ptr
  rc.retain %head : !ptr
  cf.br ^test(%head : !ptr)
^test(%node: !ptr):
  %done = llvm.icmp "eq" %node, %null : !ptr
  cf.cond_br %done, ^exit, ^body
^body:
  call @unknown() : () -> ()
  %next = llvm.load %node : !ptr -> !ptr
  rc.retain %next : !ptr
  rc.release precise %node : !ptr
  cf.br ^test(%next : !ptr)
^exit:
  return
}

// CHECK-LABEL: func @search_retains_only_its_result(
// CHECK:      rc.retain %[[FOUND:.*]] :
// CHECK-NEXT: return %[[FOUND]]
func.func @search_retains_only_its_result(%head: !ptr) -> !ptr {
  rc.retain %head : !ptr
  cf.br ^test(%head : !ptr)
^test(%node: !ptr):
  %more = llvm.load %node : !ptr -> i1
  cf.cond_br %more, ^body, ^exit
^body:
  %next = llvm.load %node : !ptr -> !ptr
  rc.retain %next : !ptr
  rc.release precise %node : !ptr
  cf.br ^test(%next : !ptr)
^exit:
  return %node : !ptr
}

// CHECK-LABEL: func @counted_walk(
func.func @counted_walk(%head: !ptr, %n: index) {
  rc.retain %head : !ptr
  %last = affine.for %i = 0 to %n iter_args(%node = %head) -> !ptr {
    %next = llvm.load %node : !ptr -> !ptr
    rc.retain %next : !ptr
    rc.release precise %node : !ptr
    affine.yield %next : !ptr
  }
  rc.release precise %last : !ptr
  return
}

// The first retain has no op after it but the branch. The path through ^keep
// must end with two new references, and the others with none.
// CHECK-LABEL: func @retain_ends_a_branching_block(
// CHECK-SAME: %[[A:[^:]*]]: !llvm.ptr,
// CHECK: cf.cond_br %{{.*}}, ^{{.*}}(%[[A]] : !llvm.ptr), ^[[KEEP:.*]]
// CHECK-NEXT: ^[[KEEP]]:
// CHECK-COUNT-2: rc.retain %[[A]]
// CHECK-NEXT: return
func.func @retain_ends_a_branching_block(%a: !ptr, %b: !ptr, %c: i1, %d: i1) {
  cf.cond_br %c, ^first, ^second
^first:
  rc.retain %a : !ptr
  cf.cond_br %d, ^drop(%a : !ptr), ^keep
^keep:
  rc.retain %a : !ptr
  return
^second:
  rc.retain %b : !ptr
  cf.br ^drop(%b : !ptr)
^drop(%dropped: !ptr):
  rc.release precise %dropped : !ptr
  return
}

// CHECK-LABEL: @structured_search
// CHECK:      %[[FOUND:.+]] = scf.while
// CHECK:      rc.retain %[[FOUND]]
// CHECK-NEXT: return
func.func @structured_search(%head: !ptr) -> !ptr {
  rc.retain %head : !ptr
  %found = scf.while (%node = %head) : (!ptr) -> !ptr {
    %more = llvm.load %node : !ptr -> i1
    scf.condition(%more) %node : !ptr
  } do {
  ^bb0(%node: !ptr):
    %next = llvm.load %node : !ptr -> !ptr
    rc.retain %next : !ptr
    rc.release precise %node : !ptr
    scf.yield %next : !ptr
  }
  return %found : !ptr
}
