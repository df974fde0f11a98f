// Autoreleases become releases, and pools that stay empty go.

// RUN: pare-opt --rc-pair %s | FileCheck %s --implicit-check-not='{{ rc\.}}'

!ptr = !llvm.ptr
#arc = #rc.runtime<{retain = @retain, release = @release}, arc = true>
func.func private @unknown()
func.func private @use(!ptr) attributes {rc.role = "borrows"}

// CHECK-LABEL: func @unused_afterwards(
// CHECK-NEXT: rc.release %
func.func @unused_afterwards(%a: !ptr) {
  rc.autorelease %a {runtime = #arc} : !ptr
  return
}

// CHECK-LABEL: func @used_afterwards(
// CHECK-NEXT: rc.autorelease
func.func @used_afterwards(%a: !ptr) {
  rc.autorelease %a {runtime = #arc} : !ptr
  call @use(%a) : (!ptr) -> ()
  return
}

// CHECK-LABEL: func @stored_before(
// CHECK: rc.autorelease
func.func @stored_before(%a: !ptr, %out: !ptr) {
  llvm.store %a, %out : !ptr, !ptr
  rc.autorelease %a {runtime = #arc} : !ptr
  return
}

// CHECK-LABEL: func @unused_without_arc(
// CHECK-NEXT: rc.autorelease
func.func @unused_without_arc(%a: !ptr) {
  rc.autorelease %a : !ptr
  return
}

// CHECK-LABEL: func @released_in_the_order_of_the_pool(
// CHECK-SAME: %[[A:.*]]: !llvm.ptr, %[[B:.*]]: !llvm.ptr)
// CHECK-NEXT: rc.pool.push
// CHECK-NEXT: call @use
// CHECK-NEXT: rc.release precise %[[B]]
// CHECK-NEXT: rc.release precise %[[A]]
// CHECK-NEXT: rc.pool.pop
func.func @released_in_the_order_of_the_pool(%a: !ptr, %b: !ptr) {
  %pool = rc.pool.push : !ptr
  rc.autorelease %a : !ptr
  rc.autorelease %b : !ptr
  call @use(%a) : (!ptr) -> ()
  rc.pool.pop %pool : !ptr
  return
}

// What the call autoreleases has to go first.
// CHECK-LABEL: func @call_before_the_pop(
// CHECK-NEXT: rc.pool.push
// CHECK-NEXT: rc.autorelease
// CHECK-NEXT: call @unknown
// CHECK-NEXT: rc.pool.pop
func.func @call_before_the_pop(%a: !ptr) {
  %pool = rc.pool.push : !ptr
  rc.autorelease %a : !ptr
  call @unknown() : () -> ()
  rc.pool.pop %pool : !ptr
  return
}

// CHECK-LABEL: func @empty(
// CHECK-NEXT: rc.autorelease
// CHECK-NEXT: call @use
// CHECK-NEXT: return
func.func @empty(%a: !ptr) {
  rc.autorelease %a : !ptr
  %outer = rc.pool.push : !ptr
  %inner = rc.pool.push : !ptr
  call @use(%a) : (!ptr) -> ()
  rc.pool.pop %inner : !ptr
  rc.pool.pop %outer : !ptr
  return
}

// CHECK-LABEL: func @emptied_by_pairing(
// CHECK-NEXT: call @use
// CHECK-NEXT: return
func.func @emptied_by_pairing(%a: !ptr) {
  %pool = rc.pool.push : !ptr
  rc.autorelease retaining %a : !ptr
  call @use(%a) : (!ptr) -> ()
  rc.pool.pop %pool : !ptr
  return
}

// CHECK-LABEL: func @empty_on_both_paths(
func.func @empty_on_both_paths(%c: i1) {
  %pool = rc.pool.push : !ptr
  scf.if %c {
    rc.pool.pop %pool : !ptr
  } else {
    rc.pool.pop %pool : !ptr
  }
  return
}

// CHECK-LABEL: func @left_open_on_one_path(
// CHECK: rc.pool.push
// CHECK: rc.pool.pop
func.func @left_open_on_one_path(%c: i1) {
  %pool = rc.pool.push : !ptr
  scf.if %c {
    rc.pool.pop %pool : !ptr
  }
  return
}

// CHECK-LABEL: func @destructor_may_autorelease(
// CHECK-NEXT: rc.pool.push
// CHECK-NEXT: rc.release
// CHECK-NEXT: rc.pool.pop
func.func @destructor_may_autorelease(%a: !ptr) {
  %pool = rc.pool.push : !ptr
  rc.release %a : !ptr
  rc.pool.pop %pool : !ptr
  return
}

// CHECK-LABEL: func @pool_keeps_it_alive(
// CHECK-NEXT: rc.autorelease
// CHECK-NEXT: call @unknown
// CHECK-NEXT: return
func.func @pool_keeps_it_alive(%a: !ptr) {
  rc.autorelease %a : !ptr
  rc.retain %a : !ptr
  call @unknown() : () -> ()
  rc.release precise %a : !ptr
  return
}

// CHECK-LABEL: func @pool_is_popped(
// CHECK-NEXT: rc.autorelease
// CHECK-NEXT: rc.retain
// CHECK-NEXT: rc.pool.pop
// CHECK-NEXT: call @use
// CHECK-NEXT: rc.release
func.func @pool_is_popped(%a: !ptr, %pool: !ptr) {
  rc.autorelease %a : !ptr
  rc.retain %a : !ptr
  rc.pool.pop %pool : !ptr
  call @use(%a) : (!ptr) -> ()
  rc.release precise %a : !ptr
  return
}
