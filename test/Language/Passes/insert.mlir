// Where counts go around updates, statics, boxes and values.

// RUN: pare-opt %s --rc-insert --rc-verify -o %t
// RUN: FileCheck %s --implicit-check-not='{{rc\.(retain|release)|precise}}' < %t
// RUN: pare-opt %t --rc-insert | diff %t -

rc.type @Pair { Pair(!rc.array<i8>, !rc.array<i8>) }
rc.type @Point { Point(i64, i64) }
!String = !rc.array<i8>
!Words = !rc.array<!String>
!Pair = !rc.value<@Pair>

rc.global @log : !String = ""
func.func private @anything()

// CHECK-LABEL: func @chain_of_updates
func.func @chain_of_updates(%words: !Words {rc.owned}, %word: !String {rc.owned}, %source: !Words, %n: index)
    -> !Words attributes {rc.implicit} {
  %a = rc.array.reserve %words, %n : !Words
  %b = rc.array.append %a, %word : !Words
  %c = rc.array.copy %b[%n], %source[%n], %n : !Words
  %d = rc.array.truncate %c, %n : !Words
  return %d : !Words
}

// CHECK-LABEL: func @borrowed_operands
// CHECK-DAG: rc.retain %arg0
// CHECK-DAG: rc.retain %arg1
// CHECK: rc.array.append
func.func @borrowed_operands(%words: !Words, %word: !String) -> !Words attributes {rc.implicit} {
  %longer = rc.array.append %words, %word : !Words
  return %longer : !Words
}

// CHECK-LABEL: func @length_read_later
// CHECK-NEXT: rc.retain %arg0
// CHECK-NEXT: rc.array.append
// CHECK-NEXT: rc.array.length
// CHECK-NEXT: rc.release %arg0
func.func @length_read_later(%text: !String {rc.owned}, %x: i8) -> (!String, index) attributes {rc.implicit} {
  %longer = rc.array.append %text, %x : !String
  %n = rc.array.length %text : !String
  return %longer, %n : !String, index
}

// CHECK-LABEL: func @source_is_borrowed
// CHECK-NEXT: rc.array.copy
// CHECK-NEXT: rc.release %arg1
func.func @source_is_borrowed(%text: !String {rc.owned}, %source: !String {rc.owned}, %n: index) -> !String
    attributes {rc.implicit} {
  %r = rc.array.copy %text[%n], %source[%n], %n : !String
  return %r : !String
}

// CHECK-LABEL: func @its_own_source
// CHECK-NEXT: rc.retain %arg0
// CHECK-NEXT: rc.array.copy
// CHECK-NEXT: rc.release %arg0
func.func @its_own_source(%text: !String {rc.owned}, %n: index) -> !String attributes {rc.implicit} {
  %r = rc.array.copy %text[%n], %text[%n], %n : !String
  return %r : !String
}

// CHECK-LABEL: func @compared
// CHECK-NEXT: rc.array.compare
// CHECK-NEXT: rc.release %arg0
func.func @compared(%owned: !String {rc.owned}, %borrowed: !String, %n: index) -> i32 attributes {rc.implicit} {
  %order = rc.array.compare %owned[%n, %n], %borrowed[%n, %n] : !String
  return %order : i32
}

// CHECK-LABEL: func @inert
func.func @inert(%x: i32, %y: i64) -> (!String, !String, !rc.cell<!String>, !rc.any, !rc.any)
    attributes {rc.implicit} {
  %text = rc.constant "text" : !String
  %unused = rc.constant [] : !Words
  %log = rc.get_global @log : !rc.cell<!String>
  %box = rc.box %x : i32
  %point = rc.new value @Point::@Point(%y, %y : i64, i64)
  return %text, %text, %log, %box, %box : !String, !String, !rc.cell<!String>, !rc.any, !rc.any
}

// The call may set the global.
// CHECK-LABEL: func @content_of_global
// CHECK: %[[TEXT:.*]] = rc.cell.get
// CHECK: rc.array.length
// CHECK-NEXT: rc.release %[[TEXT]]
func.func @content_of_global() -> index attributes {rc.implicit} {
  %log = rc.get_global @log : !rc.cell<!String>
  %text = rc.cell.get %log : !rc.cell<!String>
  call @anything() : () -> ()
  %n = rc.array.length %text : !String
  return %n : index
}

// CHECK-LABEL: func @boxed
// CHECK-NEXT: rc.retain %arg0
// CHECK-NEXT: rc.box %arg0
// CHECK-NEXT: %[[WIDE:.*]] = rc.box %arg1
// CHECK-NEXT: rc.release %[[WIDE]]
func.func @boxed(%text: !String, %x: i64) -> !rc.any attributes {rc.implicit} {
  %box = rc.box %text : !String
  %unused = rc.box %x : i64
  return %box : !rc.any
}

// CHECK-LABEL: func @lent_by_box
func.func @lent_by_box(%box: !rc.any) -> index attributes {rc.implicit} {
  %pair = rc.unbox %box : !Pair
  %text = rc.field %pair as @Pair[0] : !Pair -> !String
  %n = rc.array.length %text : !String
  return %n : index
}

// CHECK-LABEL: func @outlives_box
// CHECK-NEXT: %[[PAIR:.*]] = rc.unbox
// CHECK-NEXT: rc.retain %[[PAIR]] : !rc.value<@Pair>
// CHECK-NEXT: rc.release %arg0
func.func @outlives_box(%box: !rc.any {rc.owned}) -> !Pair attributes {rc.implicit} {
  %pair = rc.unbox %box : !Pair
  return %pair : !Pair
}

// CHECK-LABEL: func @value_consumes
// CHECK-NEXT: rc.retain %arg0
// CHECK-NEXT: rc.new value
func.func @value_consumes(%text: !String {rc.owned}) -> !Pair attributes {rc.implicit} {
  %pair = rc.new value @Pair::@Pair(%text, %text : !String, !String)
  return %pair : !Pair
}

// CHECK-LABEL: func @outlives_value
// CHECK-NEXT: %[[TEXT:.*]] = rc.field
// CHECK-NEXT: rc.retain %[[TEXT]]
// CHECK-NEXT: rc.release %arg0 : !rc.value<@Pair>
func.func @outlives_value(%pair: !Pair {rc.owned}) -> !String attributes {rc.implicit} {
  %text = rc.field %pair as @Pair[0] : !Pair -> !String
  return %text : !String
}
