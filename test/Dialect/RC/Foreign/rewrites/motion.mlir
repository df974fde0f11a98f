// A pair that has to stay moves to where it is needed, or merges with the next.

// RUN: pare-opt --rc-pair %s | FileCheck %s --implicit-check-not='{{ rc\.}}'

!ptr = !llvm.ptr
func.func private @unknown()
func.func private @use(!ptr) attributes {rc.role = "borrows"}

// CHECK-LABEL: func @retain_down_release_up(
// CHECK-NEXT: call @use
// CHECK-NEXT: rc.retain
// CHECK-NEXT: call @unknown
// CHECK-NEXT: rc.release
// CHECK-NEXT: arith.muli
func.func @retain_down_release_up(%a: !ptr, %x: i64) -> i64 {
  rc.retain %a : !ptr
  call @use(%a) : (!ptr) -> ()
  call @unknown() : () -> ()
  %y = arith.muli %x, %x : i64
  rc.release %a : !ptr
  return %y : i64
}

// CHECK-LABEL: func @precise_release_stays_down(
// CHECK-NEXT: rc.retain
// CHECK-NEXT: call @unknown
// CHECK-NEXT: arith.muli
// CHECK-NEXT: rc.release precise
func.func @precise_release_stays_down(%a: !ptr, %x: i64) -> i64 {
  rc.retain %a : !ptr
  call @unknown() : () -> ()
  %y = arith.muli %x, %x : i64
  rc.release precise %a : !ptr
  return %y : i64
}

// CHECK-LABEL: func @into_the_branch_that_releases(
// CHECK-NEXT: scf.if
// CHECK-NEXT:   rc.retain
// CHECK-NEXT:   call @unknown
// CHECK-NEXT:   rc.release precise
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @into_the_branch_that_releases(%a: !ptr, %c: i1) {
  rc.retain %a : !ptr
  scf.if %c {
    func.call @unknown() : () -> ()
  }
  rc.release precise %a : !ptr
  return
}

// CHECK-LABEL: func @both_branches_release(
// CHECK-NEXT: rc.retain
// CHECK-NEXT: scf.if
// CHECK: rc.release
// CHECK-NEXT: return
func.func @both_branches_release(%a: !ptr, %c: i1) {
  rc.retain %a : !ptr
  scf.if %c {
    func.call @unknown() : () -> ()
  } else {
    func.call @unknown() : () -> ()
  }
  rc.release precise %a : !ptr
  return
}

// A release in the branch could destroy the object ahead of its use.
// CHECK-LABEL: func @used_after_the_join(
// CHECK-NEXT: rc.retain
// CHECK-NEXT: scf.if
// CHECK: call @use
// CHECK-NEXT: rc.release
func.func @used_after_the_join(%a: !ptr, %c: i1) {
  rc.retain %a : !ptr
  scf.if %c {
    func.call @unknown() : () -> ()
  }
  call @use(%a) : (!ptr) -> ()
  rc.release precise %a : !ptr
  return
}

// CHECK-LABEL: func @new_else(
// CHECK-NEXT: scf.if
// CHECK-NEXT: } else {
// CHECK-NEXT:   rc.retain
// CHECK-NEXT: }
func.func @new_else(%a: !ptr, %c: i1) {
  rc.retain %a : !ptr
  scf.if %c {
    rc.release precise %a : !ptr
  }
  return
}

// CHECK-LABEL: func @split_edge(
// CHECK-NEXT: cf.cond_br %{{.*}}, ^[[THEN:.*]], ^[[NEW:.*]]
// CHECK-NEXT: ^[[THEN]]:
// CHECK-NEXT:   call @use
// CHECK-NEXT:   cf.br ^[[JOIN:.*]]
// CHECK-NEXT: ^[[NEW]]:
// CHECK-NEXT:   rc.release precise
// CHECK-NEXT:   cf.br ^[[JOIN]]
func.func @split_edge(%a: !ptr, %c: i1) {
  cf.cond_br %c, ^then, ^join
^then:
  rc.retain %a : !ptr
  call @use(%a) : (!ptr) -> ()
  cf.br ^join
^join:
  rc.release precise %a : !ptr
  return
}

// CHECK-LABEL: func @split_llvm_edge(
// CHECK-NEXT: llvm.cond_br %{{.*}}, ^[[THEN:.*]], ^[[NEW:.*]]
// CHECK-NEXT: ^[[THEN]]:
// CHECK-NEXT:   llvm.br ^[[JOIN:.*]]
// CHECK-NEXT: ^[[NEW]]:
// CHECK-NEXT:   rc.retain
// CHECK-NEXT:   llvm.br ^[[JOIN]]
llvm.func @split_llvm_edge(%a: !ptr, %c: i1) {
  rc.retain %a : !ptr
  llvm.cond_br %c, ^then, ^join
^then:
  rc.release precise %a : !ptr
  llvm.br ^join
^join:
  llvm.return
}

// Three copies of the retain would take the place of two ops.
// CHECK-LABEL: func @too_many_copies(
// CHECK-NEXT: rc.retain
// CHECK-NEXT: cf.switch
// CHECK: rc.release
func.func @too_many_copies(%a: !ptr, %k: i32) {
  rc.retain %a : !ptr
  cf.switch %k : i32, [default: ^drop, 0: ^first, 1: ^second, 2: ^third]
^drop:
  rc.release precise %a : !ptr
  return
^first:
  return
^second:
  return
^third:
  return
}

// CHECK-LABEL: func @merged(
// CHECK-NEXT: rc.retain
// CHECK-COUNT-3: call @unknown
// CHECK-NEXT: rc.release precise
func.func @merged(%a: !ptr) {
  rc.retain %a : !ptr
  call @unknown() : () -> ()
  rc.release precise %a : !ptr
  rc.retain %a : !ptr
  call @unknown() : () -> ()
  rc.release precise %a : !ptr
  rc.retain %a : !ptr
  call @unknown() : () -> ()
  rc.release precise %a : !ptr
  return
}

func.func private @is_unique(!ptr) attributes {rc.role = "tests"}

// CHECK-LABEL: func @not_merged_across_test(
// CHECK: rc.retain
// CHECK: rc.release
// CHECK-NEXT: call @is_unique
// CHECK-NEXT: rc.retain
// CHECK: rc.release
func.func @not_merged_across_test(%a: !ptr) {
  rc.retain %a : !ptr
  call @unknown() : () -> ()
  rc.release precise %a : !ptr
  call @is_unique(%a) : (!ptr) -> ()
  rc.retain %a : !ptr
  call @unknown() : () -> ()
  rc.release precise %a : !ptr
  return
}

// The call between the pairs may unwind, and the reference would leak.
// CHECK-LABEL: func @not_merged_across_exit(
// CHECK: rc.retain
// CHECK: rc.release
// CHECK-NEXT: call @unknown
// CHECK-NEXT: rc.retain
// CHECK: rc.release
func.func @not_merged_across_exit(%a: !ptr) {
  rc.retain %a : !ptr
  call @unknown() : () -> ()
  rc.release precise %a : !ptr
  call @unknown() : () -> ()
  rc.retain %a : !ptr
  call @unknown() : () -> ()
  rc.release precise %a : !ptr
  return
}
