// Counting does nothing to null, to undefined pointers and to inert globals.

// RUN: pare-opt --rc-pair %s | FileCheck %s --implicit-check-not='{{ rc\.}}'

!ptr = !llvm.ptr
func.func private @unknown()
func.func private @use(!ptr) attributes {rc.role = "borrows"}

// CHECK: @literal() {{.*}}rc.inert
llvm.mlir.global @literal() {rc.inert} : i64
llvm.mlir.global @ordinary() : i64

// CHECK-LABEL: func @null(
// CHECK-NEXT: %[[NULL:.*]] = llvm.mlir.zero
// CHECK-NEXT: return %[[NULL]]
func.func @null() -> !ptr {
  %null = llvm.mlir.zero : !ptr
  rc.release precise %null : !ptr
  %a = rc.retain returned %null : !ptr -> !ptr
  %b = rc.retain_block %a : !ptr -> !ptr
  %c = rc.claim %b : !ptr -> !ptr
  %d = rc.autorelease returned %c : !ptr -> !ptr
  return %d : !ptr
}

// CHECK-LABEL: func @undefined(
func.func @undefined() {
  %undef = llvm.mlir.undef : !ptr
  %poison = llvm.mlir.poison : !ptr
  %generic = ub.poison : !ptr
  rc.retain %undef : !ptr
  rc.release %poison : !ptr
  rc.autorelease %generic : !ptr
  return
}

// CHECK-LABEL: func @globals(
// CHECK: %[[ORDINARY:.*]] = llvm.mlir.addressof @ordinary
// CHECK: %[[LOADED:.*]] = llvm.load
// CHECK-NEXT: rc.release %[[ORDINARY]]
// CHECK-NEXT: rc.release %[[LOADED]]
func.func @globals() {
  %literal = llvm.mlir.addressof @literal : !ptr
  %ordinary = llvm.mlir.addressof @ordinary : !ptr
  %loaded = llvm.load %literal : !ptr -> !ptr
  rc.release %literal : !ptr
  rc.release %ordinary : !ptr
  rc.release %loaded : !ptr
  return
}

// CHECK-LABEL: func @choices(
// CHECK-COUNT-2: arith.select
// CHECK-NEXT: %[[MIXED:.*]] = arith.select
// CHECK-NEXT: rc.retain %[[MIXED]]
func.func @choices(%a: !ptr, %c: i1, %d: i1) {
  %null = llvm.mlir.zero : !ptr
  %literal = llvm.mlir.addressof @literal : !ptr
  %inert = arith.select %c, %null, %literal : !ptr
  %also = arith.select %d, %inert, %null : !ptr
  %mixed = arith.select %d, %inert, %a : !ptr
  rc.retain %also : !ptr
  rc.retain %mixed : !ptr
  return
}

// CHECK-LABEL: func @partly_null(
// CHECK-SAME: %[[A:.*]]: !llvm.ptr,
// CHECK:      call @unknown
// CHECK-NEXT: rc.release precise %[[A]]
// CHECK-NEXT: cf.br
func.func @partly_null(%a: !ptr, %c: i1) {
  %null = llvm.mlir.zero : !ptr
  cf.cond_br %c, ^some, ^join(%null : !ptr)
^some:
  call @unknown() : () -> ()
  cf.br ^join(%a : !ptr)
^join(%maybe: !ptr):
  rc.release precise %maybe : !ptr
  return
}

// CHECK-LABEL: func @partly_null_but_used(
// CHECK:      call @use(%[[MAYBE:.*]]) :
// CHECK-NEXT: rc.release %[[MAYBE]]
func.func @partly_null_but_used(%a: !ptr, %c: i1) {
  %null = llvm.mlir.zero : !ptr
  cf.cond_br %c, ^join(%a : !ptr), ^join(%null : !ptr)
^join(%maybe: !ptr):
  call @use(%maybe) : (!ptr) -> ()
  rc.release %maybe : !ptr
  return
}

// CHECK-LABEL: func @partly_null_but_conditional(
// CHECK:      scf.if
// CHECK-NEXT: rc.release
func.func @partly_null_but_conditional(%a: !ptr, %c: i1, %d: i1) {
  %null = llvm.mlir.zero : !ptr
  cf.cond_br %c, ^join(%a : !ptr), ^join(%null : !ptr)
^join(%maybe: !ptr):
  scf.if %d {
    rc.release %maybe : !ptr
  }
  return
}

// CHECK-LABEL: func @null_only_at_first(
// CHECK: rc.retain
func.func @null_only_at_first(%a: !ptr, %n: index) {
  %null = llvm.mlir.zero : !ptr
  %last = affine.for %i = 0 to %n iter_args(%previous = %null) -> !ptr {
    rc.retain %previous : !ptr
    affine.yield %a : !ptr
  }
  return
}

func.func private @only_casts(!ptr) -> !ptr attributes {rc.role = "casts"}

// CHECK-LABEL: @callee_casts
// CHECK-NEXT: rc.retain %arg0
// CHECK-NEXT: return %arg0
func.func @callee_casts(%a: !ptr) -> !ptr {
  rc.retain %a : !ptr
  %b = call @only_casts(%a) : (!ptr) -> !ptr
  return %b : !ptr
}
