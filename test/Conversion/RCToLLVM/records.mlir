// Variants, closures and cells have the layout that docs/objects-abi.md gives.

// RUN: pare-opt --convert-rc-to-llvm %s | FileCheck %s --implicit-check-not='{{ rc\.}}'

rc.type @Color { Red, Green, Blue }
rc.type @List { Nil, Cons(i64, !rc.ref<@List>) }
rc.type @Mixed { None, Some(i8, !rc.ref<@List>, f64, !rc.ref<@Color>, i32) }
rc.type @Either { Left(i64), Right(i64) }
!Color = !rc.ref<@Color>
!List = !rc.ref<@List>
!Mixed = !rc.ref<@Mixed>
!Either = !rc.ref<@Either>
!Function = !rc.closure<(!List) -> i64>

// CHECK-LABEL: func @immediate(
// CHECK-NEXT: %[[BITS:.*]] = llvm.mlir.constant(5 : i64)
// CHECK-NEXT: %[[BLUE:.*]] = llvm.inttoptr %[[BITS]]
// CHECK-NEXT: return %[[BLUE]]
func.func @immediate() -> !Color {
  %blue = rc.new @Color::@Blue
  return %blue : !Color
}

// The header is one store: a record, two references, tag 1 and a count of one.
// CHECK-LABEL: func @field_order(
// CHECK-SAME: %[[SMALL:.*]]: i8, %[[LIST:.*]]: !llvm.ptr, %[[REAL:.*]]: f64, %[[COLOR:.*]]: !llvm.ptr, %[[MEDIUM:.*]]: i32)
// CHECK-NEXT: %[[OBJECT:.*]] = llvm.call @pare_rc_inline_allocate_40()
// CHECK-NEXT: %[[HEADER:.*]] = llvm.mlir.constant([[#0x0202000100000001]] : i64)
// CHECK-NEXT: llvm.store %[[HEADER]], %[[OBJECT]]
// CHECK-NEXT: %[[AT:.*]] = llvm.getelementptr inbounds %[[OBJECT]][36]
// CHECK-NEXT: llvm.store %[[SMALL]], %[[AT]]
// CHECK-NEXT: %[[AT:.*]] = llvm.getelementptr inbounds %[[OBJECT]][8]
// CHECK-NEXT: llvm.store %[[LIST]], %[[AT]]
// CHECK-NEXT: %[[AT:.*]] = llvm.getelementptr inbounds %[[OBJECT]][24]
// CHECK-NEXT: llvm.store %[[REAL]], %[[AT]]
// CHECK-NEXT: %[[AT:.*]] = llvm.getelementptr inbounds %[[OBJECT]][16]
// CHECK-NEXT: llvm.store %[[COLOR]], %[[AT]]
// CHECK-NEXT: %[[AT:.*]] = llvm.getelementptr inbounds %[[OBJECT]][32]
// CHECK-NEXT: llvm.store %[[MEDIUM]], %[[AT]]
// CHECK-NEXT: return %[[OBJECT]]
func.func @field_order(%small: i8, %list: !List {rc.owned}, %real: f64, %color: !Color,
                       %medium: i32) -> !Mixed {
  %mixed = rc.new @Mixed::@Some(%small, %list, %real, %color, %medium
      : i8, !List, f64, !Color, i32)
  return %mixed : !Mixed
}

// One constructor has fields, so the pointer alone gives the tag.
// CHECK-LABEL: func @tag_of_pointer(
// CHECK-NOT: llvm.load
// CHECK: llvm.select
// CHECK-NOT: llvm.load
func.func @tag_of_pointer(%list: !List) -> index {
  %tag = rc.tag %list : !List
  return %tag : index
}

// All constructors have fields, so there is no immediate to test for.
// CHECK-LABEL: func @tag_of_header(
// CHECK-NEXT: %[[AT:.*]] = llvm.getelementptr inbounds %{{.*}}[4]
// CHECK-NEXT: llvm.load %[[AT]] : !llvm.ptr -> i16
func.func @tag_of_header(%either: !Either) -> index {
  %tag = rc.tag %either : !Either
  return %tag : index
}

// Only the list may be an immediate, and the color is never counted.
// CHECK-LABEL: func @counts(
// CHECK-NEXT: llvm.call @pare_rc_inline_retain_any(
// CHECK-NEXT: llvm.call @pare_rc_inline_retain(
// CHECK-NEXT: llvm.call @pare_rc_inline_release_any(
// CHECK-NEXT: llvm.call @pare_rc_inline_release(
// CHECK-NEXT: return
func.func @counts(%list: !List, %either: !Either, %color: !Color) {
  rc.retain %list : !List
  rc.retain %either : !Either
  rc.retain %color : !Color
  rc.release %list : !List
  rc.release %either : !Either
  rc.release %color : !Color
  return
}

// Memory that is reused keeps its header and its tail.
// CHECK-LABEL: func @set_head(
// CHECK-SAME: %[[LIST:.*]]: !llvm.ptr, %[[X:.*]]: i64)
// CHECK:      %[[REST:.*]] = llvm.load
// CHECK-NEXT: %[[TOKEN:.*]] = llvm.call @"pare_rc_inline_unpack{{.*}}"(%[[LIST]])
// CHECK-NEXT: %[[NEW:.*]] = llvm.call @"pare_rc_inline_reuse{{.*}}"(%[[TOKEN]], %[[REST]])
// CHECK-NEXT: %[[AT:.*]] = llvm.getelementptr inbounds %[[NEW]][16]
// CHECK-NEXT: llvm.store %[[X]], %[[AT]]
// CHECK-NEXT: return %[[NEW]]
func.func @set_head(%list: !List {rc.owned}, %x: i64) -> !List {
  %rest = rc.field %list as @Cons[1] : !List -> !List
  %token = rc.unpack %list as @Cons keeping [1](%rest : !List) : !List -> !rc.token<24>
  %new = rc.new @List::@Cons(%x, %rest : i64, !List) in %token : !rc.token<24>
      {unchanged = array<i32: 1>}
  return %new : !List
}

// The slot is outside the loop, and the header has the flag for the stack.
// CHECK-LABEL: func @on_stack(
// CHECK:     %[[SLOT:.*]] = llvm.alloca
// CHECK:     affine.for
// CHECK-NEXT:  %[[HEADER:.*]] = llvm.mlir.constant([[#0x0600000000000001]] : i64)
// CHECK-NEXT:  llvm.store %[[HEADER]], %[[SLOT]]
func.func @on_stack(%x: i64) {
  affine.for %i = 0 to 10 {
    %cell = rc.cell.new %x {on_stack} : !rc.cell<i64>
    rc.release %cell : !rc.cell<i64>
  }
  return
}

// The old content is released last, since that may free anything.
// CHECK-LABEL: func @cell_set(
// CHECK: %[[OLD:.*]] = llvm.load
// CHECK: llvm.store
// CHECK-NEXT: llvm.call @pare_rc_inline_release_any(%[[OLD]])
func.func @cell_set(%cell: !rc.cell<!List>, %list: !List {rc.owned}) {
  rc.cell.set %cell, %list : !rc.cell<!List>
  return
}

// The code retains a capture that the function owns, and releases an argument
// that it borrows.
// CHECK-LABEL: func private @bound.code(
// CHECK-SAME: %[[CLOSURE:.*]]: !llvm.ptr, %[[ARGUMENT:.*]]: !llvm.ptr)
// CHECK-SAME: alignment = 16
// CHECK-NEXT: %[[AT:.*]] = llvm.getelementptr inbounds %[[CLOSURE]][16]
// CHECK-NEXT: %[[CAPTURE:.*]] = llvm.load %[[AT]]
// CHECK-NEXT: llvm.call @pare_rc_inline_retain_any(%[[CAPTURE]])
// CHECK-NEXT: call @bound(%[[CAPTURE]], %[[ARGUMENT]])
// CHECK-NEXT: llvm.call @pare_rc_inline_release_any(%[[ARGUMENT]])
func.func private @bound(!List {rc.owned}, !List) -> i64

// CHECK-LABEL: func @closure(
// CHECK: constant @bound.code
// CHECK: llvm.call @pare_rc_inline_allocate_24()
// CHECK-NEXT: llvm.mlir.constant([[#0x0301000000000001]] : i64)
func.func @closure(%list: !List {rc.owned}) -> !Function {
  %f = rc.closure @bound(%list : !List) : !Function
  return %f : !Function
}

// CHECK-LABEL: func @closure_without_captures(
// CHECK-NOT: llvm.call
// CHECK: %[[ONE:.*]] = llvm.mlir.constant(1 : i64)
// CHECK-NEXT: %[[CLOSURE:.*]] = llvm.getelementptr %{{.*}}[%[[ONE]]]
// CHECK-NEXT: return %[[CLOSURE]]
func.func @closure_without_captures() -> !rc.closure<(!List, !List) -> i64> {
  %f = rc.closure @bound : !rc.closure<(!List, !List) -> i64>
  return %f : !rc.closure<(!List, !List) -> i64>
}

// CHECK-LABEL: func @apply(
// CHECK-SAME: %[[F:.*]]: !llvm.ptr, %[[LIST:.*]]: !llvm.ptr)
// CHECK-NEXT: llvm.call @pare_rc_inline_code(%[[F]])
// CHECK: call_indirect %{{.*}}(%[[F]], %[[LIST]])
func.func @apply(%f: !Function, %list: !List {rc.owned}) -> i64 {
  %y = rc.apply %f(%list) : !Function
  return %y : i64
}
