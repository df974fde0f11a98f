// Which stack slots may serve every level. Each call has one remark.

// RUN: pare-opt %s --eliminate-tail-recursion --remarks-filter=eliminate-tail-recursion -o %t 2>&1 \
// RUN:   | grep 'the recursive call' | FileCheck %s --check-prefix=WHY
// RUN: FileCheck %s < %t

llvm.func @forgets(!llvm.ptr {llvm.nocapture})
llvm.func @may_keep(!llvm.ptr)

// WHY: Function=lent_to_declared {{.*}}became the next iteration
// CHECK-LABEL: llvm.func @lent_to_declared(
// CHECK:         llvm.alloca
// CHECK:       ^[[HEADER:[a-z0-9]+]]:
// CHECK-NEXT:    llvm.call @forgets
// CHECK-NEXT:    llvm.br ^[[HEADER]]
llvm.func @lent_to_declared() {
  %c1 = llvm.mlir.constant(1 : i64) : i64
  %slot = llvm.alloca %c1 x i8 : (i64) -> !llvm.ptr
  llvm.call @forgets(%slot) : (!llvm.ptr) -> ()
  llvm.call @lent_to_declared() : () -> ()
  llvm.return
}

// WHY-NEXT: Function=lent_to_unknown {{.*}}it may reach a stack slot of its caller
llvm.func @lent_to_unknown() {
  %c1 = llvm.mlir.constant(1 : i64) : i64
  %slot = llvm.alloca %c1 x i8 : (i64) -> !llvm.ptr
  llvm.call @may_keep(%slot) : (!llvm.ptr) -> ()
  llvm.call @lent_to_unknown() : () -> ()
  llvm.return
}

// The next level would use the slot as its own and as its caller's.
// WHY-NEXT: Function=lent_to_itself {{.*}}it may reach a stack slot of its caller
llvm.func @lent_to_itself(%outer: !llvm.ptr {llvm.nocapture}) {
  %c1 = llvm.mlir.constant(1 : i64) : i64
  %slot = llvm.alloca %c1 x i8 : (i64) -> !llvm.ptr
  llvm.call @lent_to_itself(%slot) : (!llvm.ptr) -> ()
  llvm.return
}

llvm.func weak @replaceable(%p: !llvm.ptr) {
  llvm.return
}

// WHY-NEXT: Function=lent_to_weak {{.*}}it may reach a stack slot of its caller
llvm.func @lent_to_weak() {
  %c1 = llvm.mlir.constant(1 : i64) : i64
  %slot = llvm.alloca %c1 x i8 : (i64) -> !llvm.ptr
  llvm.call @replaceable(%slot) : (!llvm.ptr) -> ()
  llvm.call @lent_to_weak() : () -> ()
  llvm.return
}

func.func @put(%cell: memref<i8>, %box: memref<memref<i8>>) {
  memref.store %cell, %box[] : memref<memref<i8>>
  return
}

func.func @put_indirectly(%cell: memref<i8>, %box: memref<memref<i8>>) {
  call @put(%cell, %box) : (memref<i8>, memref<memref<i8>>) -> ()
  return
}

// WHY-NEXT: Function=callee_writes_slot {{.*}}became the next iteration
func.func @callee_writes_slot(%cell: memref<i8>) {
  %box = memref.alloca() : memref<memref<i8>>
  call @put_indirectly(%cell, %box) : (memref<i8>, memref<memref<i8>>) -> ()
  call @callee_writes_slot(%cell) : (memref<i8>) -> ()
  return
}

// WHY-NEXT: Function=callee_keeps_slot {{.*}}it may reach a stack slot of its caller
func.func @callee_keeps_slot(%box: memref<memref<i8>>) {
  %cell = memref.alloca() : memref<i8>
  call @put_indirectly(%cell, %box) : (memref<i8>, memref<memref<i8>>) -> ()
  call @callee_keeps_slot(%box) : (memref<memref<i8>>) -> ()
  return
}

func.func private @unknown(memref<?xi8>)

// The slot is gone before the call, so it may escape and have any size.
// WHY-NEXT: Function=scope_before_call {{.*}}became the next iteration
// CHECK-LABEL: func @scope_before_call(
// CHECK:         scf.while
// CHECK:           memref.alloca_scope
// CHECK-NEXT:        memref.alloca
func.func @scope_before_call(%n: index) {
  memref.alloca_scope {
    %slot = memref.alloca(%n) : memref<?xi8>
    func.call @unknown(%slot) : (memref<?xi8>) -> ()
  }
  call @scope_before_call(%n) : (index) -> ()
  return
}

// WHY-NEXT: Function=scope_around_call {{.*}}became the next iteration
// CHECK-LABEL: func @scope_around_call(
// CHECK:         memref.alloca()
// CHECK:         scf.while
// CHECK-NOT:       memref.alloca
// CHECK:         return
func.func @scope_around_call(%x: i8) {
  memref.alloca_scope {
    %slot = memref.alloca() : memref<i8>
    memref.store %x, %slot[] : memref<i8>
    func.call @scope_around_call(%x) : (i8) -> ()
  }
  return
}

// WHY-NEXT: Function=escape_in_scope_around_call {{.*}}it may reach a stack slot of its caller
func.func @escape_in_scope_around_call(%box: memref<memref<i8>>) {
  memref.alloca_scope {
    %slot = memref.alloca() : memref<i8>
    memref.store %slot, %box[] : memref<memref<i8>>
    func.call @escape_in_scope_around_call(%box) : (memref<memref<i8>>) -> ()
  }
  return
}

// Both arguments are copied before either parameter is overwritten.
// WHY-NEXT: Function=swapped_by_value {{.*}}became the next iteration
// CHECK-LABEL: llvm.func @swapped_by_value(
// CHECK-COUNT-4: llvm.alloca %{{.+}} x i64 {alignment = 16 : i64}
// CHECK:       ^[[HEADER:[^(]+]](%[[P:[^:]+]]: !llvm.ptr, %[[Q:[^:]+]]: !llvm.ptr):
// CHECK:         "llvm.intr.memcpy"(%[[OWN_P:[^,]+]], %[[P]],
// CHECK:         "llvm.intr.memcpy"(%[[OWN_Q:[^,]+]], %[[Q]],
// CHECK:         "llvm.intr.memcpy"(%[[NEXT_P:[^,]+]], %[[OWN_Q]],
// CHECK:         "llvm.intr.memcpy"(%[[NEXT_Q:[^,]+]], %[[OWN_P]],
// CHECK-NEXT:    llvm.br ^[[HEADER]](%[[NEXT_P]], %[[NEXT_Q]] :
llvm.func @swapped_by_value(%p: !llvm.ptr {llvm.byval = i64, llvm.align = 16 : i64},
                            %q: !llvm.ptr {llvm.byval = i64, llvm.align = 16 : i64}) {
  llvm.call @swapped_by_value(%q, %p) : (!llvm.ptr, !llvm.ptr) -> ()
  llvm.return
}

// WHY-NEXT: Function=escaped_by_value {{.*}}it may reach a stack slot of its caller
llvm.func @escaped_by_value(%p: !llvm.ptr {llvm.byval = i64}) {
  llvm.call @may_keep(%p) : (!llvm.ptr) -> ()
  llvm.call @escaped_by_value(%p) : (!llvm.ptr) -> ()
  llvm.return
}
