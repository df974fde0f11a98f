// A pair stays if an op inside it may destroy the object or read its count.

// RUN: pare-opt --rc-pair %s | FileCheck %s --implicit-check-not='{{ rc\.}}'

!ptr = !llvm.ptr
func.func private @unknown()
func.func private @use(!ptr) attributes {rc.role = "borrows"}
func.func private @is_unique(!ptr) attributes {rc.role = "tests"}
func.func private @new() -> !ptr attributes {rc.role = "creates"}
llvm.func @sin(f64) -> f64
llvm.func @free(!ptr)
llvm.func @reads(!ptr) attributes {no_unwind, memory_effects = #llvm.memory_effects<
    other = read, argMem = read, inaccessibleMem = read,
    errnoMem = read, targetMem0 = read, targetMem1 = read>}

// CHECK-LABEL: func @harmless_ops(
func.func @harmless_ops(%a: !ptr, %b: !ptr) {
  rc.retain %a : !ptr
  %x = llvm.load %a : !ptr -> f64
  %y = llvm.call @sin(%x) : (f64) -> f64
  llvm.store %y, %b : f64, !ptr
  llvm.call @reads(%a) : (!ptr) -> ()
  call @use(%a) : (!ptr) -> ()
  rc.release precise %a : !ptr
  return
}

// CHECK-LABEL: func @unknown_call(
// CHECK-NEXT: rc.retain
// CHECK: call @use
// CHECK-NEXT: rc.release
func.func @unknown_call(%a: !ptr) {
  rc.retain %a : !ptr
  call @unknown() : () -> ()
  call @use(%a) : (!ptr) -> ()
  rc.release %a : !ptr
  return
}

// CHECK-LABEL: func @role_on_call(
func.func @role_on_call(%a: !ptr) {
  rc.retain %a : !ptr
  call @unknown() {rc.role = "borrows"} : () -> ()
  call @use(%a) : (!ptr) -> ()
  rc.release %a : !ptr
  return
}

// CHECK-LABEL: func @library_call_that_frees(
// CHECK-NEXT: rc.retain
// CHECK: call @use
// CHECK-NEXT: rc.release
func.func @library_call_that_frees(%a: !ptr, %b: !ptr) {
  rc.retain %a : !ptr
  llvm.call @free(%b) : (!ptr) -> ()
  call @use(%a) : (!ptr) -> ()
  rc.release %a : !ptr
  return
}

// %b may be %a, or its only owner.
// CHECK-LABEL: func @release_of_another(
// CHECK-NEXT: rc.retain
// CHECK-NEXT: rc.release precise
// CHECK-NEXT: llvm.load
// CHECK-NEXT: rc.release
func.func @release_of_another(%a: !ptr, %b: !ptr) -> i64 {
  rc.retain %a : !ptr
  rc.release precise %b : !ptr
  %x = llvm.load %a : !ptr -> i64
  rc.release %a : !ptr
  return %x : i64
}

// CHECK-LABEL: func @pool_pop(
// CHECK-NEXT: rc.retain
// CHECK-NEXT: rc.pool.pop
// CHECK-NEXT: call @use
// CHECK-NEXT: rc.release
func.func @pool_pop(%a: !ptr, %pool: !ptr) {
  rc.retain %a : !ptr
  rc.pool.pop %pool : !ptr
  call @use(%a) : (!ptr) -> ()
  rc.release %a : !ptr
  return
}

// The store may tell another thread to drop its reference.
// CHECK-LABEL: func @atomic_store(
// CHECK-NEXT: rc.retain
// CHECK: call @use
// CHECK-NEXT: rc.release
func.func @atomic_store(%a: !ptr, %flag: !ptr, %x: i32) {
  rc.retain %a : !ptr
  llvm.store %x, %flag atomic release {alignment = 4} : i32, !ptr
  call @use(%a) : (!ptr) -> ()
  rc.release %a : !ptr
  return
}

// CHECK-LABEL: func @count_is_read(
// CHECK-NEXT: rc.retain
// CHECK-NEXT: call @is_unique
// CHECK-NEXT: rc.release
func.func @count_is_read(%a: !ptr, %alias: !ptr) {
  rc.retain %a : !ptr
  call @is_unique(%alias) : (!ptr) -> ()
  rc.release %a : !ptr
  return
}

// CHECK-LABEL: func @fresh_and_private(
// CHECK: call @unknown
// CHECK-NEXT: llvm.load
// CHECK-NEXT: return
func.func @fresh_and_private() -> !ptr {
  %a = call @new() : () -> !ptr
  rc.retain %a : !ptr
  call @unknown() : () -> ()
  %x = llvm.load %a : !ptr -> i64
  rc.release precise %a : !ptr
  return %a : !ptr
}

// The store gives the first reference away.
// CHECK-LABEL: func @fresh_but_stored(
// CHECK: rc.retain
// CHECK-NEXT: call @unknown
// CHECK-NEXT: llvm.load
// CHECK-NEXT: rc.release
func.func @fresh_but_stored(%slot: !ptr) {
  %a = call @new() : () -> !ptr
  llvm.store %a, %slot : !ptr, !ptr
  rc.retain %a : !ptr
  call @unknown() : () -> ()
  %x = llvm.load %a : !ptr -> i64
  rc.release precise %a : !ptr
  return
}

#borrowing = #rc.runtime<{}, borrowed_parameters = true>

// CHECK-LABEL: func @borrowed_parameter(
func.func @borrowed_parameter(%a: !ptr) {
  rc.retain %a {runtime = #borrowing} : !ptr
  call @unknown() : () -> ()
  call @use(%a) : (!ptr) -> ()
  rc.release %a {runtime = #borrowing} : !ptr
  return
}

// CHECK-LABEL: func @field_of_borrowed_parameter(
// CHECK: rc.retain
// CHECK: call @use
// CHECK-NEXT: rc.release
func.func @field_of_borrowed_parameter(%a: !ptr) {
  %field = llvm.load %a : !ptr -> !ptr
  rc.retain %field {runtime = #borrowing} : !ptr
  call @unknown() : () -> ()
  call @use(%field) : (!ptr) -> ()
  rc.release %field {runtime = #borrowing} : !ptr
  return
}

llvm.func @setjmp(!ptr) -> i32 attributes {passthrough = ["returns_twice"]}

// CHECK-LABEL: func @returns_twice(
// CHECK: rc.retain
// CHECK-NEXT: call @use
// CHECK-NEXT: rc.release
func.func @returns_twice(%a: !ptr, %buffer: !ptr) {
  %again = llvm.call @setjmp(%buffer) : (!ptr) -> i32
  rc.retain %a : !ptr
  call @use(%a) : (!ptr) -> ()
  rc.release %a : !ptr
  return
}
