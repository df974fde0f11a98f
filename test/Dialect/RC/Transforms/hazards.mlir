// Retains and releases that look like pairs and must stay.

// RUN: pare-opt --rc-pair %s | FileCheck %s --implicit-check-not=rc.retain
// RUN: %compare %s | FileCheck %s --check-prefix=RESULT
// RUN: %compare %s --convert-scf-to-cf | FileCheck %s --check-prefix=RESULT
// RESULT: leaked: 0

// RUN: pare-opt --rc-pair --remarks-filter=rc-pair %s 2>&1 >/dev/null \
// RUN:   | FileCheck %s --check-prefix=WHY

!array = !rc.array<index>
func.func private @liveArrays() -> i64
func.func private @setGlobal(!array {rc.owned})
func.func private @peekGlobal() -> !llvm.ptr
func.func private @clearGlobal()

func.func @make() -> !array {
  %c1 = arith.constant 1 : index
  %a = rc.array.new %c1, %c1 : !array
  return %a : !array
}

func.func @show(%a: !array) {
  %n = rc.array.length %a : !array
  vector.print %n : index
  return
}

func.func @drop(%a: !array {rc.owned}) {
  rc.release %a : !array
  return
}

// %either has no reference of its own but the retained one.
// CHECK-LABEL: func @hidden_alias
// CHECK: rc.retain
// WHY: hidden_alias{{.*}}'rc.release' may destroy the object while it is in use
func.func @hidden_alias(%c: i1) {
  %a = call @make() : () -> !array
  %b = call @make() : () -> !array
  %either = arith.select %c, %a, %b : !array
  rc.retain %either : !array
  rc.release %a : !array
  rc.release %b : !array
  call @show(%either) : (!array) -> ()
  rc.release %either : !array
  return
}

// The references that seem to enclose the pairs are given up under other names.
// CHECK-LABEL: func @false_nesting
// CHECK-COUNT-2: rc.retain
func.func @false_nesting(%c: i1) {
  %a = call @make() : () -> !array
  %b = call @make() : () -> !array
  %either = arith.select %c, %a, %b : !array
  %other = arith.select %c, %b, %a : !array
  rc.retain %a : !array
  rc.retain %b : !array
  rc.release %either : !array
  rc.release %other : !array
  call @show(%a) : (!array) -> ()
  call @show(%b) : (!array) -> ()
  rc.release %a : !array
  rc.release %b : !array
  return
}

// CHECK-LABEL: func @consuming_callee
// CHECK: rc.retain
// WHY: consuming_callee{{.*}}'func.call' may destroy
func.func @consuming_callee(%a: !array {rc.owned}) {
  rc.retain %a : !array
  call @drop(%a) : (!array) -> ()
  call @show(%a) : (!array) -> ()
  rc.release %a : !array
  return
}

func.func @drop_then_show(%a: !array {rc.owned}, %b: !array) {
  rc.release %a : !array
  call @show(%b) : (!array) -> ()
  return
}

// CHECK-LABEL: func @consumed_and_borrowed
// CHECK: rc.retain
func.func @consumed_and_borrowed(%a: !array {rc.owned}) {
  rc.retain %a : !array
  call @drop_then_show(%a, %a) : (!array, !array) -> ()
  rc.release %a : !array
  return
}

// The last use is of a memref that a loop derives from a view.
// CHECK-LABEL: func @derived_view
// CHECK: rc.retain
func.func @derived_view(%a: !array {rc.owned}, %n: index) {
  %c0 = arith.constant 0 : index
  %other = memref.alloca(%n) : memref<?xindex>
  %view = rc.array.view %a : !array
  %last:2 = affine.for %i = 0 to 2 iter_args(%p = %view, %q = %other)
      -> (memref<?xindex>, memref<?xindex>) {
    affine.yield %q, %p : memref<?xindex>, memref<?xindex>
  }
  %fixed = memref.cast %last#0 : memref<?xindex> to memref<1xindex>
  rc.retain %a : !array
  call @drop(%a) : (!array) -> ()
  %x = memref.load %fixed[%c0] : memref<1xindex>
  vector.print %x : index
  rc.release %a : !array
  return
}

// A global owns the array. @show cannot drop it, so the first pair goes, and a
// nested pair is covered by the one around it.
// CHECK-LABEL: func @opaque_call
// CHECK: call @show
// CHECK-NEXT: rc.retain
// CHECK-NEXT: call @clearGlobal
func.func @opaque_call() {
  %pointer = call @peekGlobal() : () -> !llvm.ptr
  %a = builtin.unrealized_conversion_cast %pointer : !llvm.ptr to !array
  rc.retain %a : !array
  call @show(%a) : (!array) -> ()
  rc.release %a : !array
  rc.retain %a : !array
  rc.retain %a : !array
  call @clearGlobal() : () -> ()
  rc.release %a : !array
  call @show(%a) : (!array) -> ()
  rc.release %a : !array
  return
}

// CHECK-LABEL: func @one_sided
// CHECK: rc.retain
// WHY: one_sided{{.*}}releases do not match this retain on every path
func.func @one_sided(%a: !array, %c: i1, %d: i1) {
  scf.if %c {
    rc.retain %a : !array
  }
  scf.if %d {
    rc.release %a : !array
  }
  return
}

// CHECK-LABEL: func @unequal_frequency
// CHECK: affine.for
// CHECK-NEXT: rc.retain
func.func @unequal_frequency(%a: !array, %n: index) {
  affine.for %i = 0 to %n {
    rc.retain %a : !array
  }
  affine.for %i = 0 to %n {
    rc.release %a : !array
  }
  return
}

// The first retain pairs with the last release, past a retain that is consumed.
// CHECK-LABEL: func @into_a_loop
// CHECK-NEXT: affine.for
// CHECK-NEXT: rc.retain
// CHECK-NOT: rc.release
func.func @into_a_loop(%a: !array, %n: index) {
  rc.retain %a : !array
  affine.for %i = 0 to %n {
    rc.retain %a : !array
    func.call @drop(%a) : (!array) -> ()
  }
  rc.release %a : !array
  return
}

// CHECK-LABEL: func @two_retains_one_release
// CHECK-NEXT: rc.retain
// CHECK-NEXT: return
func.func @two_retains_one_release(%a: !array) -> !array {
  rc.retain %a : !array
  rc.retain %a : !array
  rc.release %a : !array
  return %a : !array
}

// One path runs two releases after the retain, and only one of them may go.
// CHECK-LABEL: func @release_reaches_release
// CHECK-NEXT: scf.if
// CHECK-NEXT:   rc.release
// CHECK-NEXT: else
// CHECK-NEXT:   call @drop
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @release_reaches_release(%a: !array {rc.owned}, %c: i1) {
  rc.retain %a : !array
  scf.if %c {
    rc.release %a : !array
  } else {
    func.call @drop(%a) : (!array) -> ()
  }
  rc.release %a : !array
  return
}

// The early exit returns the reference.
// CHECK-LABEL: func @early_exit
// CHECK: rc.retain
func.func @early_exit(%a: !array, %c: i1) -> !array {
  rc.retain %a : !array
  cf.cond_br %c, ^early, ^late
^early:
  return %a : !array
^late:
  rc.release %a : !array
  %b = call @make() : () -> !array
  return %b : !array
}

func.func @update(%a: !array {rc.owned}, %again: i1) {
  %b, %view = rc.array.mutable_view %a : !array
  call @update_later(%b, %again) : (!array, i1) -> ()
  return
}

func.func @update_later(%a: !array {rc.owned}, %again: i1) {
  %false = arith.constant false
  scf.if %again {
    func.call @update(%a, %false) : (!array, i1) -> ()
  } else {
    rc.release %a : !array
  }
  return
}

// The test is two calls down a recursion, and the array is not used after it.
// CHECK-LABEL: func @observed_count
// CHECK: rc.retain
// WHY: observed_count{{.*}}'func.call' may find the object unique
func.func @observed_count(%a: !array {rc.owned}, %c: i1) {
  rc.retain %a : !array
  call @update_later(%a, %c) : (!array, i1) -> ()
  rc.release %a : !array
  return
}

func.func @pass_on(%a: !array {rc.owned}) -> !array {
  return %a : !array
}

// The array is tested under a name that nothing connects with %a.
// CHECK-LABEL: func @observed_through_alias
// CHECK: rc.retain
func.func @observed_through_alias() {
  %a = call @make() : () -> !array
  rc.retain %a : !array
  %alias = call @pass_on(%a) : (!array) -> !array
  %b, %view = rc.array.mutable_view %alias : !array
  rc.release %a : !array
  rc.release %b : !array
  return
}

// The lender keeps the array shared, so the outer pair goes.
// CHECK-LABEL: func @shared_either_way
// CHECK-NEXT: rc.retain
// CHECK-NEXT: rc.array.mutable_view
// CHECK-NEXT: rc.release
// CHECK-NEXT: return
func.func @shared_either_way(%a: !array) {
  rc.retain %a : !array
  rc.retain %a : !array
  %b, %view = rc.array.mutable_view %a : !array
  rc.release %b : !array
  rc.release %a : !array
  return
}

// CHECK-LABEL: func @promised_lifetime
// CHECK: rc.retain
// CHECK: call @liveArrays
// CHECK: rc.release precise
func.func @promised_lifetime(%a: !array {rc.owned}) {
  rc.retain %a : !array
  call @drop(%a) : (!array) -> ()
  %live = call @liveArrays() : () -> i64
  vector.print %live : i64
  rc.release precise %a : !array
  return
}

// A function that consumes is called through a pointer.
// CHECK-LABEL: func @indirect_consumer
// CHECK: rc.retain
func.func @indirect_consumer(%a: !array {rc.owned}, %f: (!array) -> ()) {
  rc.retain %a : !array
  call_indirect %f(%a) : (!array) -> ()
  call @show(%a) : (!array) -> ()
  rc.release %a : !array
  return
}

// CHECK-LABEL: func @main
func.func @main() {
  %drop = func.constant @drop : (!array) -> ()
  call @observed_through_alias() : () -> ()
  affine.for %n = 0 to 4 {
    %odd = arith.index_cast %n : index to i1
    func.call @hidden_alias(%odd) : (i1) -> ()
    func.call @false_nesting(%odd) : (i1) -> ()
    %a = func.call @make() : () -> !array
    func.call @one_sided(%a, %odd, %odd) : (!array, i1, i1) -> ()
    func.call @unequal_frequency(%a, %n) : (!array, index) -> ()
    func.call @into_a_loop(%a, %n) : (!array, index) -> ()
    func.call @shared_either_way(%a) : (!array) -> ()
    %same = func.call @two_retains_one_release(%a) : (!array) -> !array
    func.call @drop(%same) : (!array) -> ()
    %either = func.call @early_exit(%a, %odd) : (!array, i1) -> !array
    func.call @drop(%either) : (!array) -> ()
    func.call @consuming_callee(%a) : (!array) -> ()
    %b = func.call @make() : () -> !array
    func.call @consumed_and_borrowed(%b) : (!array) -> ()
    %c = func.call @make() : () -> !array
    func.call @derived_view(%c, %n) : (!array, index) -> ()
    %d = func.call @make() : () -> !array
    func.call @setGlobal(%d) : (!array) -> ()
    func.call @opaque_call() : () -> ()
    %e = func.call @make() : () -> !array
    func.call @release_reaches_release(%e, %odd) : (!array, i1) -> ()
    %f = func.call @make() : () -> !array
    func.call @observed_count(%f, %odd) : (!array, i1) -> ()
    %g = func.call @make() : () -> !array
    func.call @promised_lifetime(%g) : (!array) -> ()
    %h = func.call @make() : () -> !array
    func.call @indirect_consumer(%h, %drop) : (!array, (!array) -> ()) -> ()
  }
  return
}
