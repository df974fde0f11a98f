// Which releases after a call may run ahead of it. Each call has one remark.

// RUN: pare-opt %s --eliminate-tail-recursion --remarks-filter=eliminate-tail-recursion -o %t 2>&1 \
// RUN:   | grep 'the recursive call' | FileCheck %s --check-prefix=WHY
// RUN: FileCheck %s < %t

!array = !rc.array<i8>
func.func private @more() -> i1
func.func private @make() -> !array

// WHY: Function=owned {{.*}}became the next iteration
// CHECK-LABEL: func @owned(
// CHECK-NOT:     rc.retain
// CHECK:         ^bb0(%[[OLD:[^:]+]]: !rc.array<i8>):
// CHECK-NEXT:      %[[NEW:.+]] = func.call @make
// CHECK-NEXT:      rc.release %[[OLD]]
// CHECK-NEXT:      scf.yield %[[NEW]]
func.func @owned(%a: !array {rc.owned}) {
  %more = call @more() : () -> i1
  scf.if %more {
    %b = func.call @make() : () -> !array
    func.call @owned(%b) : (!array) -> ()
  }
  rc.release %a : !array
  return
}

// The loop holds a reference to the parameter that changes, and none to the other.
// WHY-NEXT: Function=borrowed {{.*}}became the next iteration
// CHECK-LABEL: func @borrowed(
// CHECK-SAME:    %[[FIRST:[^:]+]]: !rc.array<i8>, %{{[^:]+}}: !rc.array<i8>)
// CHECK-NEXT:    rc.retain %[[FIRST]]
// CHECK-NEXT:    %[[LAST:.+]] = scf.while (%{{.+}} = %[[FIRST]])
// CHECK:         ^bb0(%[[OLD:[^:]+]]: !rc.array<i8>):
// CHECK-NEXT:      %[[NEW:.+]] = func.call @make
// CHECK-NEXT:      rc.retain %[[NEW]]
// CHECK-NEXT:      rc.release %[[NEW]]
// CHECK-NEXT:      rc.release %[[OLD]]
// CHECK-NEXT:      scf.yield %[[NEW]]
// CHECK-NEXT:    }
// CHECK-NEXT:    rc.release %[[LAST]]
// CHECK-NEXT:    return
func.func @borrowed(%a: !array, %unchanged: !array) {
  %more = call @more() : () -> i1
  scf.if %more {
    %b = func.call @make() : () -> !array
    func.call @borrowed(%b, %unchanged) : (!array, !array) -> ()
    rc.release %b : !array
  }
  return
}

// What the function itself borrows outlives all levels, views of it too.
// WHY-NEXT: Function=kept_by_caller {{.*}}became the next iteration
// CHECK-LABEL: func @kept_by_caller(
// CHECK-NOT:     rc.retain
// CHECK:         return
func.func @kept_by_caller(%a: !array, %b: !array, %old: memref<?xi8>) {
  %scratch = call @make() : () -> !array
  %view = rc.array.view %a : !array
  call @kept_by_caller(%b, %a, %view) : (!array, !array, memref<?xi8>) -> ()
  rc.release %scratch : !array
  return
}

// WHY-NEXT: Function=view_of_own_array {{.*}}may destroy an array of which the call has a view
func.func @view_of_own_array(%old: memref<?xi8>) {
  %a = call @make() : () -> !array
  %view = rc.array.view %a : !array
  call @view_of_own_array(%view) : (memref<?xi8>) -> ()
  rc.release %a : !array
  return
}

// WHY-NEXT: Function=precise {{.*}}'rc.release' follows it and is precise
func.func @precise() {
  %a = call @make() : () -> !array
  call @precise() : () -> ()
  rc.release precise %a : !array
  return
}

// WHY-NEXT: Function=released_result {{.*}}'rc.release' uses its result
func.func @released_result() -> !array {
  %a = call @make() : () -> !array
  %rest = call @released_result() : () -> !array
  rc.release %rest : !array
  return %a : !array
}

// A loop that holds the array would drop it while its view is in use.
// WHY-NEXT: Function=view_and_array {{.*}}became the next iteration
// WHY-NEXT: Function=view_and_array {{.*}}passes both a view and an array that it releases
func.func @view_and_array(%a: !array, %old: memref<?xi8>) {
  %more = call @more() : () -> i1
  scf.if %more {
    %view = rc.array.view %a : !array
    func.call @view_and_array(%a, %view) : (!array, memref<?xi8>) -> ()
  } else {
    %b = func.call @make() : () -> !array
    func.call @view_and_array(%b, %old) : (!array, memref<?xi8>) -> ()
    rc.release %b : !array
  }
  return
}
