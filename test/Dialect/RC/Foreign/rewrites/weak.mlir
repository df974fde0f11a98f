// Loads of weak slots are forwarded, and slots that nothing loads go.

// RUN: pare-opt --rc-pair %s | FileCheck %s --implicit-check-not='{{ rc\.}}'

!ptr = !llvm.ptr
func.func private @unknown()
func.func private @use(!ptr) attributes {rc.role = "borrows"}

// CHECK-LABEL: func @unused_loads(
// CHECK-NEXT: rc.weak.load retained
// CHECK-NEXT: return
func.func @unused_loads(%slot: !ptr, %other: !ptr) {
  %a = rc.weak.load %slot : !ptr -> !ptr
  %b = rc.weak.load retained %other : !ptr -> !ptr
  return
}

// CHECK-LABEL: func @loaded_twice(
// CHECK-NEXT: %[[A:.*]] = rc.weak.load %
// CHECK-NEXT: call @use(%[[A]])
// CHECK-NEXT: return %[[A]]
func.func @loaded_twice(%slot: !ptr) -> !ptr {
  %a = rc.weak.load %slot : !ptr -> !ptr
  call @use(%a) : (!ptr) -> ()
  %b = rc.weak.load %slot : !ptr -> !ptr
  return %b : !ptr
}

// CHECK-LABEL: func @retained_twice(
// CHECK-NEXT: %[[A:.*]] = rc.weak.load retained
// CHECK-NEXT: rc.retain %[[A]]
// CHECK-NEXT: return %[[A]], %[[A]]
func.func @retained_twice(%slot: !ptr) -> (!ptr, !ptr) {
  %a = rc.weak.load retained %slot : !ptr -> !ptr
  %b = rc.weak.load retained %slot : !ptr -> !ptr
  return %a, %b : !ptr, !ptr
}

// The pool must still get its reference.
// CHECK-LABEL: func @loaded_after_store(
// CHECK-NEXT: %[[STORED:.*]] = rc.weak.store
// CHECK-NEXT: rc.retain %[[STORED]]
// CHECK-NEXT: rc.autorelease %[[STORED]]
// CHECK-NEXT: return %[[STORED]]
func.func @loaded_after_store(%slot: !ptr, %a: !ptr) -> !ptr {
  %stored = rc.weak.store %slot, %a : (!ptr, !ptr) -> !ptr
  %b = rc.weak.load %slot : !ptr -> !ptr
  return %b : !ptr
}

// CHECK-LABEL: func @may_be_destroyed_between(
// CHECK-NEXT: rc.weak.store
// CHECK-NEXT: call @unknown
// CHECK-NEXT: rc.weak.load
func.func @may_be_destroyed_between(%slot: !ptr, %a: !ptr) -> !ptr {
  %stored = rc.weak.store %slot, %a : (!ptr, !ptr) -> !ptr
  call @unknown() : () -> ()
  %b = rc.weak.load %slot : !ptr -> !ptr
  return %b : !ptr
}

// CHECK-LABEL: func @may_be_overwritten_between(
// CHECK-COUNT-2: rc.weak.store
// CHECK-NEXT: rc.weak.load
func.func @may_be_overwritten_between(%slot: !ptr, %alias: !ptr, %a: !ptr, %b: !ptr) -> !ptr {
  %first = rc.weak.store %slot, %a : (!ptr, !ptr) -> !ptr
  %second = rc.weak.store %alias, %b : (!ptr, !ptr) -> !ptr
  %c = rc.weak.load %slot : !ptr -> !ptr
  return %c : !ptr
}

// CHECK-LABEL: func @dead_slot(
// CHECK-SAME: %{{.*}}: !llvm.ptr, %[[B:.*]]: !llvm.ptr,
// CHECK: return %[[B]]
func.func @dead_slot(%a: !ptr, %b: !ptr, %one: i64) -> !ptr {
  %slot = llvm.alloca %one x !ptr : (i64) -> !ptr
  rc.weak.store first %slot, %a : (!ptr, !ptr) -> ()
  %stored = rc.weak.store %slot, %b : (!ptr, !ptr) -> !ptr
  rc.weak.destroy %slot : !ptr
  return %stored : !ptr
}

// CHECK-LABEL: func @escaping_slot(
// CHECK: rc.weak.store first
// CHECK: rc.weak.destroy
func.func @escaping_slot(%a: !ptr, %one: i64) {
  %slot = llvm.alloca %one x !ptr : (i64) -> !ptr
  rc.weak.store first %slot, %a : (!ptr, !ptr) -> ()
  call @use(%slot) : (!ptr) -> ()
  rc.weak.destroy %slot : !ptr
  return
}

// CHECK-LABEL: func @slot_of_the_caller(
// CHECK-NEXT: rc.weak.store first
func.func @slot_of_the_caller(%slot: !ptr, %a: !ptr) {
  rc.weak.store first %slot, %a : (!ptr, !ptr) -> ()
  return
}
