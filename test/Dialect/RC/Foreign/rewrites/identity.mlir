// A retain and a release pair only if their pointers are sure to be equal.

// RUN: pare-opt --rc-pair %s | FileCheck %s --implicit-check-not='{{ rc\.}}'

!ptr = !llvm.ptr
func.func private @cast(!ptr) -> !ptr
func.func private @forward(!ptr) -> !ptr attributes {rc.role = "forwards"}
func.func private @derive(!ptr) -> !ptr attributes {rc.role = "borrows"}

// CHECK-LABEL: func @result_of_retain(
// CHECK-SAME: %[[A:.*]]: !llvm.ptr)
// CHECK-NEXT: return %[[A]]
func.func @result_of_retain(%a: !ptr) -> !ptr {
  %b = rc.retain %a : !ptr -> !ptr
  rc.release %b : !ptr
  return %b : !ptr
}

// CHECK-LABEL: func @cast_ops(
func.func @cast_ops(%a: !ptr) {
  rc.retain %a : !ptr
  %b = llvm.bitcast %a : !ptr to !ptr
  %c = llvm.getelementptr %b[0, 0] : (!ptr) -> !ptr, !llvm.struct<(i64, i64)>
  %address = llvm.ptrtoint %c : !ptr to i64
  %d = llvm.inttoptr %address : i64 to !ptr
  %e = llvm.addrspacecast %d : !ptr to !llvm.ptr<1>
  rc.release %e : !llvm.ptr<1>
  return
}

// CHECK-LABEL: func @offset(
// CHECK: rc.retain
// CHECK: rc.release
func.func @offset(%a: !ptr) {
  rc.retain %a : !ptr
  %b = llvm.getelementptr %a[8] : (!ptr) -> !ptr, i8
  rc.release %b : !ptr
  return
}

// CHECK-LABEL: func @truncated_address(
// CHECK: rc.retain
// CHECK: rc.release
func.func @truncated_address(%a: !ptr) {
  rc.retain %a : !ptr
  %address = llvm.ptrtoint %a : !ptr to i32
  %b = llvm.inttoptr %address : i32 to !ptr
  rc.release %b : !ptr
  return
}

// CHECK-LABEL: func @struct_fields(
// CHECK-SAME: %[[A:.*]]: !llvm.ptr, %{{.*}}: !llvm.ptr)
// CHECK: %[[OTHER:.*]] = llvm.extractvalue %{{.*}}[1]
// CHECK: rc.release %[[OTHER]]
func.func @struct_fields(%a: !ptr, %b: !ptr) {
  %empty = llvm.mlir.poison : !llvm.struct<(ptr, ptr)>
  %half = llvm.insertvalue %a, %empty[0] : !llvm.struct<(ptr, ptr)>
  %full = llvm.insertvalue %b, %half[1] : !llvm.struct<(ptr, ptr)>
  %first = llvm.extractvalue %full[0] : !llvm.struct<(ptr, ptr)>
  %second = llvm.extractvalue %full[1] : !llvm.struct<(ptr, ptr)>
  rc.retain %a : !ptr
  rc.release precise %first : !ptr
  rc.release %second : !ptr
  return
}

// CHECK-LABEL: func @casting_call(
// CHECK-NEXT: return
func.func @casting_call(%a: !ptr) {
  rc.retain %a : !ptr
  %b = call @cast(%a) {rc.role = "casts"} : (!ptr) -> !ptr
  rc.release %b : !ptr
  return
}

// CHECK-LABEL: func @forwarding_call(
// CHECK-NEXT: call @forward
// CHECK-NEXT: return
func.func @forwarding_call(%a: !ptr) {
  rc.retain %a : !ptr
  %b = call @forward(%a) : (!ptr) -> !ptr
  rc.release %b : !ptr
  return
}

// CHECK-LABEL: func @other_call(
// CHECK: rc.retain
// CHECK: rc.release
func.func @other_call(%a: !ptr) {
  rc.retain %a : !ptr
  %b = call @derive(%a) : (!ptr) -> !ptr
  rc.release %b : !ptr
  return
}

// CHECK-LABEL: func @copied_block(
// CHECK-NEXT: rc.retain_block
// CHECK-NEXT: rc.release
func.func @copied_block(%a: !ptr) {
  %copy = rc.retain_block %a : !ptr -> !ptr
  rc.release %copy : !ptr
  return
}

// CHECK-LABEL: func @select_of_one(
func.func @select_of_one(%a: !ptr, %c: i1) {
  %b = rc.retain %a : !ptr -> !ptr
  %chosen = arith.select %c, %a, %b : !ptr
  rc.release %chosen : !ptr
  return
}

// CHECK-LABEL: func @select_of_two(
// CHECK: rc.retain
// CHECK: rc.release
func.func @select_of_two(%a: !ptr, %b: !ptr, %c: i1) {
  rc.retain %a : !ptr
  %chosen = llvm.select %c, %a, %b : i1, !ptr
  rc.release %chosen : !ptr
  return
}

// CHECK-LABEL: func @argument_of_one(
func.func @argument_of_one(%a: !ptr, %c: i1) {
  %b = rc.retain %a : !ptr -> !ptr
  cf.cond_br %c, ^join(%a : !ptr), ^join(%b : !ptr)
^join(%joined: !ptr):
  rc.release %joined : !ptr
  return
}

// CHECK-LABEL: func @argument_of_two(
// CHECK: rc.retain
// CHECK: rc.release
func.func @argument_of_two(%a: !ptr, %b: !ptr, %c: i1) {
  rc.retain %a : !ptr
  cf.cond_br %c, ^join(%a : !ptr), ^join(%b : !ptr)
^join(%joined: !ptr):
  rc.release %joined : !ptr
  return
}

// CHECK-LABEL: func @carried_unchanged(
func.func @carried_unchanged(%a: !ptr, %n: index) {
  rc.retain %a : !ptr
  %last = affine.for %i = 0 to %n iter_args(%b = %a) -> !ptr {
    %same = func.call @forward(%b) : (!ptr) -> !ptr
    affine.yield %same : !ptr
  }
  rc.release %last : !ptr
  return
}

// CHECK-LABEL: func @carried_and_changed(
// CHECK: rc.retain
// CHECK: rc.release
func.func @carried_and_changed(%a: !ptr, %n: index) {
  rc.retain %a : !ptr
  %last = affine.for %i = 0 to %n iter_args(%b = %a) -> !ptr {
    %next = func.call @derive(%b) : (!ptr) -> !ptr
    affine.yield %next : !ptr
  }
  rc.release %last : !ptr
  return
}

// CHECK-LABEL: func @variable_in_slot(
func.func @variable_in_slot(%a: !ptr, %one: i64) {
  %slot = llvm.alloca %one x !ptr : (i64) -> !ptr
  rc.retain %a : !ptr
  llvm.store %a, %slot : !ptr, !ptr
  %b = llvm.load %slot : !ptr -> !ptr
  rc.release %b : !ptr
  return
}

// CHECK-LABEL: func @two_runtimes(
// CHECK-NEXT: rc.retain
// CHECK-NEXT: rc.release
func.func @two_runtimes(%a: !ptr) {
  rc.retain %a {runtime = #rc.runtime<{retain = @strong_retain}>} : !ptr
  rc.release %a {runtime = #rc.runtime<{release = @unowned_release}>} : !ptr
  return
}
