// Which releases are precise, and what counts as a use of a resource.

// RUN: pare-opt %s --split-input-file --rc-insert --rc-verify \
// RUN:   | FileCheck %s --implicit-check-not='{{rc\.(retain|release)}}'

rc.type @File finalizer @close { Open(i32) }
rc.type @Wrapper { Of(!rc.foreign<#rc.runtime<{retain = @incref, release = @decref}>>) }
rc.type @Files { Nil, Cons(!rc.ref<@File>, !rc.ref<@Files>) }
rc.type @Plain { Of(i32, !llvm.ptr) }
!File = !rc.ref<@File>
func.func private @close(!File)

// CHECK-LABEL: func @holders
// CHECK-DAG: rc.release precise %arg0
// CHECK-DAG: rc.release precise %arg1
// CHECK-DAG: rc.release precise %arg2
// CHECK-DAG: rc.release precise %arg3
// CHECK-DAG: rc.release precise %arg4
func.func @holders(%file: !File {rc.owned}, %wrapper: !rc.ref<@Wrapper> {rc.owned},
    %list: !rc.ref<@Files> {rc.owned}, %value: !rc.value<@Files> {rc.owned},
    %nested: !rc.array<!rc.cell<!File>> {rc.owned}) attributes {rc.implicit} {
  return
}

// This module neither boxes nor captures a resource.
// CHECK-LABEL: func @others
// CHECK-DAG: rc.release %arg0
// CHECK-DAG: rc.release %arg1
// CHECK-DAG: rc.release %arg2
func.func @others(%plain: !rc.ref<@Plain> {rc.owned}, %box: !rc.any {rc.owned},
    %closure: !rc.closure<(!File) -> ()> {rc.owned}) attributes {rc.implicit} {
  return
}

// CHECK-LABEL: func @kept_alive
// CHECK: vector.print
// CHECK: rc.release precise %arg0
// CHECK-NEXT: vector.print
func.func @kept_alive(%file: !File {rc.owned}, %x: i32) attributes {rc.implicit} {
  vector.print %x : i32
  rc.keep_alive %file : !File
  vector.print %x : i32
  return
}

// CHECK-LABEL: func @computed_from_field
// CHECK: vector.print
// CHECK-NEXT: rc.release precise %arg0
func.func @computed_from_field(%file: !File {rc.owned}) attributes {rc.implicit} {
  %descriptor = rc.field %file as @Open[0] : !File -> i32
  %wide = arith.extsi %descriptor : i32 to i64
  vector.print %wide : i64
  return
}

// A load is not pure, so its result is no use of the wrapper.
// CHECK-LABEL: func @loaded_through_field
// CHECK: llvm.load
// CHECK-NEXT: rc.release precise %arg0
// CHECK-NEXT: vector.print
func.func @loaded_through_field(%wrapper: !rc.ref<@Wrapper> {rc.owned}) attributes {rc.implicit} {
  %handle = rc.field %wrapper as @Of[0] : !rc.ref<@Wrapper> -> !llvm.ptr
  %member = llvm.getelementptr %handle[1] : (!llvm.ptr) -> !llvm.ptr, i32
  %x = llvm.load %member : !llvm.ptr -> i32
  vector.print %x : i32
  return
}

// CHECK-LABEL: func @passed_by_branch
// CHECK: rc.release precise %arg0
// CHECK-NEXT: cf.br
func.func @passed_by_branch(%file: !File {rc.owned}) attributes {rc.implicit} {
  %descriptor = rc.field %file as @Open[0] : !File -> i32
  cf.br ^next(%descriptor : i32)
^next(%passed: i32):
  vector.print %passed : i32
  return
}

// CHECK-LABEL: func @used_in_loop
// CHECK: vector.print
// CHECK-NEXT: }
// CHECK-NEXT: rc.release precise %arg0
func.func @used_in_loop(%file: !File {rc.owned}) attributes {rc.implicit} {
  %descriptor = rc.field %file as @Open[0] : !File -> i32
  affine.for %i = 0 to 3 { vector.print %descriptor : i32 }
  return
}

// CHECK-LABEL: func @field_of_no_resource
// CHECK: rc.release %arg0
// CHECK-NEXT: vector.print
func.func @field_of_no_resource(%plain: !rc.ref<@Plain> {rc.owned}) attributes {rc.implicit} {
  %x = rc.field %plain as @Of[0] : !rc.ref<@Plain> -> i32
  vector.print %x : i32
  return
}

// -----

rc.type @File finalizer @close { Open(i32) }
rc.type @Generic { Of(!rc.any) }
!File = !rc.ref<@File>
func.func private @close(!File)

func.func @hide(%file: !File {rc.owned}, %other: !File {rc.owned}) -> (!rc.any, !rc.closure<() -> ()>)
    attributes {rc.implicit} {
  %box = rc.box %file : !File
  %closure = rc.closure @close(%other : !File) : !rc.closure<() -> ()>
  return %box, %closure : !rc.any, !rc.closure<() -> ()>
}

// CHECK-LABEL: func @boxed_and_captured
// CHECK-DAG: rc.release precise %arg0
// CHECK-DAG: rc.release precise %arg1
// CHECK-DAG: rc.release precise %arg2
// CHECK-DAG: rc.release %arg3
func.func @boxed_and_captured(%box: !rc.any {rc.owned}, %generic: !rc.ref<@Generic> {rc.owned},
    %closure: !rc.closure<() -> ()> {rc.owned}, %other: !rc.closure<() -> i8> {rc.owned})
    attributes {rc.implicit} {
  return
}

// -----

rc.type @File finalizer @close { Open(i32) }
func.func private @close(!rc.ref<@File>)

// CHECK-LABEL: func @unboxed
// CHECK: rc.retain %[[FILE:.*]] :
// CHECK-NEXT: rc.release precise %arg0
// CHECK-NEXT: call @close
// CHECK-NEXT: rc.release precise %[[FILE]]
func.func @unboxed(%box: !rc.any {rc.owned}) attributes {rc.implicit} {
  %file = rc.unbox %box : !rc.ref<@File>
  call @close(%file) : (!rc.ref<@File>) -> ()
  return
}

// -----

// A choice that a resource's field makes is no view of that resource.
rc.type @File finalizer @close { File(i1) }
func.func private @close(!rc.ref<@File>)
func.func private @open() -> !rc.ref<@File>

// CHECK-LABEL: func @chosen_by_field
// CHECK: %[[R:.*]] = scf.if
// CHECK: arith.select
// CHECK-NEXT: rc.release precise
// CHECK: rc.retain %[[R]]
func.func @chosen_by_field(%c: i1, %a: !rc.any, %b: !rc.any) -> !rc.any attributes {rc.implicit} {
  %r = scf.if %c -> !rc.any {
    %file = func.call @open() : () -> !rc.ref<@File>
    %flag = rc.field %file as @File[0] : !rc.ref<@File> -> i1
    %chosen = arith.select %flag, %a, %b : !rc.any
    scf.yield %chosen : !rc.any
  } else {
    scf.yield %a : !rc.any
  }
  return %r : !rc.any
}
