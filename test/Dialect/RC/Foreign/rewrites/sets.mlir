// Retains and releases go in sets that balance on every path.

// RUN: pare-opt --rc-pair %s | FileCheck %s --implicit-check-not='{{ rc\.}}'

!ptr = !llvm.ptr
func.func private @unknown()
func.func private @use(!ptr) attributes {rc.role = "borrows"}
func.func private @is_unique(!ptr) attributes {rc.role = "tests"}

// CHECK-LABEL: func @many_to_many(
func.func @many_to_many(%a: !ptr, %c: i1, %d: i1) {
  cf.cond_br %c, ^left, ^right
^left:
  rc.retain %a : !ptr
  cf.br ^join
^right:
  rc.retain %a : !ptr
  cf.br ^join
^join:
  call @use(%a) : (!ptr) -> ()
  cf.cond_br %d, ^first, ^second
^first:
  rc.release precise %a : !ptr
  return
^second:
  rc.release precise %a : !ptr
  return
}

// CHECK-LABEL: func @many_to_many_structured(
func.func @many_to_many_structured(%a: !ptr, %c: i1, %k: index) {
  scf.if %c {
    rc.retain %a : !ptr
  } else {
    rc.retain %a : !ptr
  }
  func.call @use(%a) : (!ptr) -> ()
  scf.index_switch %k
  case 0 {
    rc.release precise %a : !ptr
    scf.yield
  }
  default {
    rc.release precise %a : !ptr
  }
  return
}

// CHECK-LABEL: func @unrelated_conditions(
// CHECK: rc.retain
// CHECK: rc.release
func.func @unrelated_conditions(%a: !ptr, %c: i1, %d: i1) {
  scf.if %c {
    rc.retain %a : !ptr
  }
  scf.if %d {
    rc.release %a : !ptr
  }
  return
}

// CHECK-LABEL: func @one_retain_too_many(
// CHECK-NEXT: rc.retain
// CHECK-NEXT: return
func.func @one_retain_too_many(%a: !ptr) {
  rc.retain %a : !ptr
  rc.retain %a : !ptr
  rc.release precise %a : !ptr
  return
}

// CHECK-LABEL: func @nested(
// CHECK-NEXT: rc.retain
// CHECK-NEXT: call @unknown
// CHECK-NEXT: call @use
// CHECK-NEXT: rc.release precise
func.func @nested(%a: !ptr) {
  rc.retain %a : !ptr
  rc.retain %a : !ptr
  rc.retain %a : !ptr
  call @unknown() : () -> ()
  call @use(%a) : (!ptr) -> ()
  rc.release precise %a : !ptr
  rc.release precise %a : !ptr
  rc.release precise %a : !ptr
  return
}

// CHECK-LABEL: func @nested_in_owned_parameter(
// CHECK-NEXT: call @unknown
// CHECK-NEXT: rc.release precise
func.func @nested_in_owned_parameter(%a: !ptr {rc.owned}) {
  rc.retain %a : !ptr
  call @unknown() : () -> ()
  rc.release precise %a : !ptr
  rc.release precise %a : !ptr
  return
}

// The call may consume the first reference, which nothing here releases.
// CHECK-LABEL: func @outer_retain_alone(
// CHECK-COUNT-2: rc.retain
// CHECK-NEXT: call_indirect
// CHECK-NEXT: call @use
// CHECK-NEXT: rc.release
func.func @outer_retain_alone(%a: !ptr, %consume: (!ptr) -> ()) {
  rc.retain %a : !ptr
  rc.retain %a : !ptr
  call_indirect %consume(%a) : (!ptr) -> ()
  call @use(%a) : (!ptr) -> ()
  rc.release precise %a : !ptr
  return
}

// CHECK-LABEL: func @nested_in_pair_of_another(
// CHECK-COUNT-2: rc.retain
// CHECK-NEXT: call @unknown
// CHECK-COUNT-2: rc.release
func.func @nested_in_pair_of_another(%a: !ptr, %b: !ptr) {
  rc.retain %a : !ptr
  rc.retain %b : !ptr
  call @unknown() : () -> ()
  rc.release precise %b : !ptr
  rc.release precise %a : !ptr
  return
}

// Two references are as shared as three.
// CHECK-LABEL: func @nested_around_test(
// CHECK-COUNT-2: rc.retain
// CHECK-NEXT: call @is_unique
// CHECK-COUNT-2: rc.release
func.func @nested_around_test(%a: !ptr) {
  rc.retain %a : !ptr
  rc.retain %a : !ptr
  rc.retain %a : !ptr
  call @is_unique(%a) : (!ptr) -> ()
  rc.release precise %a : !ptr
  rc.release precise %a : !ptr
  rc.release precise %a : !ptr
  return
}

// CHECK-LABEL: func @irreducible(
func.func @irreducible(%a: !ptr, %c: i1, %d: i1) {
  rc.retain %a : !ptr
  cf.cond_br %c, ^ping, ^pong
^ping:
  call @use(%a) : (!ptr) -> ()
  cf.br ^pong
^pong:
  cf.cond_br %d, ^ping, ^exit
^exit:
  rc.release precise %a : !ptr
  return
}

// CHECK-LABEL: func @irreducible_and_unbalanced(
// CHECK: rc.retain
// CHECK: rc.release
func.func @irreducible_and_unbalanced(%a: !ptr, %c: i1, %d: i1) {
  cf.cond_br %c, ^ping, ^pong
^ping:
  rc.retain %a : !ptr
  call @unknown() : () -> ()
  cf.br ^pong
^pong:
  cf.cond_br %d, ^ping, ^exit
^exit:
  rc.release precise %a : !ptr
  return
}
