// RUN: pare-opt %s --canonicalize --split-input-file -o %t
// RUN: FileCheck %s < %t
// RUN: pare-opt %t --split-input-file --rc-insert --rc-verify -o /dev/null

rc.type @Option { None, Some(!rc.array<i8>) }
rc.type @Place { Nowhere, At(index) }
rc.global @count : i64 = 0
!String = !rc.array<i8>
!Option = !rc.value<@Option>
!Place = !rc.value<@Place>

// CHECK-LABEL: func @lengths
// CHECK-DAG: %[[TEXT:.*]] = arith.constant 3 : index
// CHECK-DAG: %[[NUMBERS:.*]] = arith.constant 2 : index
// CHECK-DAG: %[[EMPTY:.*]] = arith.constant 0 : index
// CHECK-NEXT: return %[[TEXT]], %[[NUMBERS]], %[[EMPTY]]
func.func @lengths() -> (index, index, index) {
  %text = rc.constant "a\00b" : !String
  %numbers = rc.constant array<f64: 1.0, 2.5> : !rc.array<f64>
  %empty = rc.constant [] : !rc.array<!rc.any>
  %a = rc.array.length %text : !String
  %b = rc.array.length %numbers : !rc.array<f64>
  %c = rc.array.length %empty : !rc.array<!rc.any>
  return %a, %b, %c : index, index, index
}

// CHECK-LABEL: func @inert
// CHECK-NOT: {{rc.retain|rc.release}}
// CHECK: return
func.func @inert(%x: i32) -> (!String, !rc.cell<i64>, !rc.any, !Option) {
  %text = rc.constant "text" : !String
  %cell = rc.get_global @count : !rc.cell<i64>
  %box = rc.box %x : i32
  %none = rc.new value @Option::@None
  rc.retain %text : !String
  rc.retain %cell : !rc.cell<i64>
  rc.retain %box : !rc.any
  rc.retain %none : !Option
  vector.print %x : i32
  rc.release %box : !rc.any
  rc.release %none : !Option
  return %text, %cell, %box, %none : !String, !rc.cell<i64>, !rc.any, !Option
}

// It may have been allocated.
// CHECK-LABEL: func @wide_box
// CHECK: rc.retain
func.func @wide_box(%x: i64) -> (!rc.any, !rc.any) {
  %box = rc.box %x : i64
  rc.retain %box : !rc.any
  return %box, %box : !rc.any, !rc.any
}

// CHECK-LABEL: func @constant_is_shared
// CHECK: rc.array.mutable_view
// CHECK-NOT: unshared
// CHECK: return
func.func @constant_is_shared(%i: index, %x: i8) -> !String {
  %text = rc.constant "text" : !String
  %copy, %view = rc.array.mutable_view %text : !String
  memref.store %x, %view[%i] : memref<?xi8>
  return %copy : !String
}

// Another function may have set it.
// CHECK-LABEL: func @global_is_read
// CHECK: %[[X:.*]] = rc.cell.get
// CHECK: return %[[X]]
func.func @global_is_read() -> i64 {
  %cell = rc.get_global @count : !rc.cell<i64>
  %x = rc.cell.get %cell : !rc.cell<i64>
  return %x : i64
}

// CHECK-LABEL: func @unboxed
// CHECK-NEXT: return %arg0, %arg1
func.func @unboxed(%x: f64, %text: !String) -> (f64, !String) attributes {rc.implicit} {
  %a = rc.box %x : f64
  %b = rc.box %text : !String
  %y = rc.unbox %a : f64
  %same = rc.unbox %b : !String
  return %y, %same : f64, !String
}

// That is undefined, but may stand on a path that never runs.
// CHECK-LABEL: func @unboxed_as_another
// CHECK: rc.unbox
func.func @unboxed_as_another(%x: i64) -> f64 attributes {rc.implicit} {
  %box = rc.box %x : i64
  %y = rc.unbox %box : f64
  return %y : f64
}

// With counts, the box has taken the reference.
// CHECK-LABEL: func @unboxed_with_counts
// CHECK: rc.unbox
func.func @unboxed_with_counts(%text: !String {rc.owned}) -> index {
  %box = rc.box %text : !String
  %same = rc.unbox %box : !String
  %n = rc.array.length %same : !String
  rc.release %box : !rc.any
  return %n : index
}

// CHECK-LABEL: func @unused_box
// CHECK-NEXT: rc.release %arg0
// CHECK-NEXT: return
func.func @unused_box(%text: !String {rc.owned}) {
  %box = rc.box %text : !String
  rc.release %box : !rc.any
  return
}

// CHECK-LABEL: func @known_value
// CHECK-NEXT: return %arg0
func.func @known_value(%text: !String, %other: !String) -> !String attributes {rc.implicit} {
  %some = rc.new value @Option::@Some(%text : !String)
  %r = rc.match %some : !Option -> !String
  case @None { rc.yield %other : !String }
  case @Some(%inside: !String) { rc.yield %inside : !String }
  return %r : !String
}

// CHECK-LABEL: func @value_known_on_each_path
// CHECK-NOT: rc.new
// CHECK: return
func.func @value_known_on_each_path(%found: i1, %i: index, %other: index) -> index
    attributes {rc.implicit} {
  %place = scf.if %found -> !Place {
    %at = rc.new value @Place::@At(%i : index)
    scf.yield %at : !Place
  } else {
    %nowhere = rc.new value @Place::@Nowhere
    scf.yield %nowhere : !Place
  }
  %r = rc.match %place : !Place -> index
  case @Nowhere { rc.yield %other : index }
  case @At(%inside: index) { rc.yield %inside : index }
  return %r : index
}

// The length is not traced back through an append.
// CHECK-LABEL: func @changed_lengths
// CHECK: %[[LONGER:.*]] = rc.array.append
// CHECK: rc.array.length %[[LONGER]]
func.func @changed_lengths(%n: index, %x: i8) -> index attributes {rc.implicit} {
  %text = rc.array.new %n, %x : !String
  %longer = rc.array.append %text, %x : !String
  %length = rc.array.length %longer : !String
  return %length : index
}

// -----

rc.type @File finalizer @close { Closed, Open(i32) }
rc.type @Holder { Of(!rc.ref<@File>) }
rc.type @Plain { Of(i32) }
!File = !rc.ref<@File>
func.func private @close(!File)

// CHECK-LABEL: func @unused_resource
// CHECK-NEXT: rc.new @File::@Open
// CHECK-NEXT: return
func.func @unused_resource(%x: i32) attributes {rc.implicit} {
  %file = rc.new @File::@Open(%x : i32)
  %closed = rc.new @File::@Closed
  %plain = rc.new @Plain::@Of(%x : i32)
  return
}

// Each is a use of the file.
// CHECK-LABEL: func @unused_holders
// CHECK: rc.new @Holder
// CHECK-NEXT: rc.box
// CHECK-NEXT: rc.cell.new
// CHECK-NEXT: rc.array.new
// CHECK-NEXT: rc.keep_alive
func.func @unused_holders(%file: !File) attributes {rc.implicit} {
  %c1 = arith.constant 1 : index
  %holder = rc.new @Holder::@Of(%file : !File)
  %box = rc.box %file : !File
  %cell = rc.cell.new %file : !rc.cell<!File>
  %array = rc.array.new %c1, %file : !rc.array<!File>
  rc.keep_alive %file : !File
  return
}

// The use of the field keeps the file open.
// CHECK-LABEL: func @field_of_resource
// CHECK: %[[FIELD:.*]] = rc.field
// CHECK-NEXT: vector.print %[[FIELD]]
func.func @field_of_resource(%x: i32) attributes {rc.implicit} {
  %file = rc.new @File::@Open(%x : i32)
  %field = rc.field %file as @Open[0] : !File -> i32
  vector.print %field : i32
  return
}
