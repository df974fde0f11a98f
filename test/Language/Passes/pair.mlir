// RUN: pare-opt %s --rc-pair --rc-verify | FileCheck %s --implicit-check-not='{{rc\.(retain|release)}}'

rc.type @Name { Of(!rc.array<i8>) }
rc.type @File finalizer @close { Open(i32) }
!String = !rc.array<i8>
!Name = !rc.value<@Name>
!File = !rc.ref<@File>

func.func private @close(!File)
func.func private @anything()

// CHECK-LABEL: func @only_read
func.func @only_read(%text: !String, %box: !rc.any, %name: !Name, %n: index) -> i32 {
  rc.retain %text : !String
  rc.retain %box : !rc.any
  rc.retain %name : !Name
  %order = rc.array.compare %text[%n, %n], %text[%n, %n] : !String
  rc.keep_alive %box : !rc.any
  rc.keep_alive %name : !Name
  rc.release %name : !Name
  rc.release %box : !rc.any
  rc.release %text : !String
  return %order : i32
}

// Without its pair, each of these updates would change what is read after it.
// CHECK-LABEL: func @read_after_append
// CHECK-NEXT: rc.retain %arg0
// CHECK: rc.release %arg0
func.func @read_after_append(%text: !String {rc.owned}, %x: i8, %n: index) -> (!String, index) {
  rc.retain %text : !String
  %updated = rc.array.append %text, %x : !String
  %length = rc.array.length %text : !String
  rc.release %text : !String
  return %updated, %length : !String, index
}

// CHECK-LABEL: func @read_after_reserve
// CHECK-NEXT: rc.retain %arg0
// CHECK: rc.release %arg0
func.func @read_after_reserve(%text: !String {rc.owned}, %x: i8, %n: index) -> (!String, index) {
  rc.retain %text : !String
  %updated = rc.array.reserve %text, %n : !String
  %length = rc.array.length %text : !String
  rc.release %text : !String
  return %updated, %length : !String, index
}

// CHECK-LABEL: func @read_after_truncate
// CHECK-NEXT: rc.retain %arg0
// CHECK: rc.release %arg0
func.func @read_after_truncate(%text: !String {rc.owned}, %x: i8, %n: index) -> (!String, index) {
  rc.retain %text : !String
  %updated = rc.array.truncate %text, %n : !String
  %length = rc.array.length %text : !String
  rc.release %text : !String
  return %updated, %length : !String, index
}

// CHECK-LABEL: func @read_after_copy
// CHECK-NEXT: rc.retain %arg0
// CHECK: rc.release %arg0
func.func @read_after_copy(%text: !String {rc.owned}, %x: i8, %n: index) -> (!String, index) {
  rc.retain %text : !String
  %updated = rc.array.copy %text[%n], %text[%n], %n : !String
  %length = rc.array.length %text : !String
  rc.release %text : !String
  return %updated, %length : !String, index
}

// Only the pair keeps the source apart from what the op consumes.
// CHECK-LABEL: func @its_own_source
// CHECK-NEXT: rc.retain %arg0
// CHECK: rc.release %arg0
func.func @its_own_source(%text: !String {rc.owned}, %n: index) -> !String {
  rc.retain %text : !String
  %twice = rc.array.copy %text[%n], %text[%n], %n : !String
  rc.release %text : !String
  return %twice : !String
}

// CHECK-LABEL: func @outlives_box
// CHECK: rc.retain
// CHECK-NEXT: rc.release %arg0
// CHECK: rc.release
func.func @outlives_box(%box: !rc.any {rc.owned}) -> index {
  %text = rc.unbox %box : !String
  rc.retain %text : !String
  rc.release %box : !rc.any
  %n = rc.array.length %text : !String
  rc.release %text : !String
  return %n : index
}

// CHECK-LABEL: func @outlives_element
// CHECK: rc.retain
// CHECK: rc.release
func.func @outlives_element(%words: !rc.array<!String> {rc.owned}, %i: index) -> (!rc.array<!String>, index) {
  %last = rc.array.get %words[%i] : !rc.array<!String>
  rc.retain %last : !String
  %rest = rc.array.truncate %words, %i : !rc.array<!String>
  %n = rc.array.length %last : !String
  rc.release %last : !String
  return %rest, %n : !rc.array<!String>, index
}

// The file has to stay open until its precise release.
// CHECK-LABEL: func @precise
// CHECK-NEXT: rc.retain %arg0
// CHECK: call @anything
// CHECK-NEXT: rc.release precise %arg0
func.func @precise(%file: !File {rc.owned}, %cell: !rc.cell<!File>) {
  rc.retain %file : !File
  rc.cell.set %cell, %file : !rc.cell<!File>
  call @anything() : () -> ()
  rc.release precise %file : !File
  return
}
