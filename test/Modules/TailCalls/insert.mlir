// A function with a marked call moves to an entry that owns its parameters, so
// that no release has to follow the call.

// RUN: pare-opt %s --rc-insert --rc-verify -o %t
// RUN: FileCheck %s --implicit-check-not='{{rc\.(retain|release)|musttail}}' < %t
// RUN: pare-opt %t --rc-insert | diff %t -

!Text = !rc.array<i8>
!Next = !rc.closure<(!Text) -> i64>

// CHECK-LABEL: func.func @apply(
// CHECK-SAME:    %[[F:[^:]+]]: !rc.closure<{{[^{]+}}, %[[KEPT:[^:]+]]: !rc.array<i8> {rc.owned}, %[[DEAD:[^:]+]]: !rc.array<i8>)
// CHECK-DAG:     rc.retain %[[F]]
// CHECK-DAG:     rc.retain %[[DEAD]]
// CHECK:         call @apply.tail(%[[F]], %[[KEPT]], %[[DEAD]]) :
// CHECK-LABEL: func.func @apply.tail(
// CHECK-SAME:    %[[F:[^:]+]]: {{[^{]+}} {rc.owned}, %[[KEPT:[^:]+]]: {{[^{]+}} {rc.owned}, %[[DEAD:[^:]+]]: {{[^{]+}} {rc.owned})
// CHECK-NEXT:    rc.release %[[DEAD]]
// CHECK-NEXT:    %[[R:.+]] = call {{.+}}(%[[F]], %[[KEPT]]) {pare.musttail}
// CHECK-NEXT:    return %[[R]]
func.func @apply(%f: !Next, %kept: !Text {rc.owned}, %dead: !Text) -> i64 attributes {rc.implicit} {
  %r = rc.apply %f(%kept) {pare.musttail} : !Next
  return %r : i64
}

// The second call has no mark, but is in tail position.
// CHECK-LABEL: func.func private @choose(
// CHECK:         call @choose.tail
// CHECK-LABEL: func.func private @choose.tail(
// CHECK:         scf.if
// CHECK-NEXT:      rc.retain %[[TEXT:[^ ]+]]
// CHECK-NEXT:      call @apply.tail(%{{.+}}, %[[TEXT]], %[[TEXT]]) {pare.musttail}
// CHECK:         else
// CHECK-NEXT:      call @choose.tail({{.+}}) {pare.musttail}
func.func private @choose(%first: i1, %f: !Next {rc.owned}, %text: !Text {rc.owned}) -> i64
    attributes {rc.implicit} {
  %true = arith.constant true
  %r = scf.if %first -> i64 {
    %x = func.call @apply(%f, %text, %text) {pare.musttail} : (!Next, !Text, !Text) -> i64
    scf.yield %x : i64
  } else {
    %x = func.call @choose(%true, %f, %text) : (i1, !Next, !Text) -> i64
    scf.yield %x : i64
  }
  return %r : i64
}

// A callee without marks ends the chain, and borrows as usual.
// CHECK-LABEL: func.func @end.tail(
// CHECK-NEXT:    call @borrow(%[[TEXT:[^)]+]]) :
// CHECK-NEXT:    rc.release %[[TEXT]]
func.func @end(%text: !Text {rc.owned}) attributes {rc.implicit} {
  call @borrow(%text) {pare.musttail} : (!Text) -> ()
  return
}

// CHECK-LABEL: func.func @borrow(
// CHECK-NOT: .tail
func.func @borrow(%text: !Text) attributes {rc.implicit} {
  return
}
