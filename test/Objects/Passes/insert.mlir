// Counts in straight code and at calls.

// RUN: pare-opt %s --rc-insert --rc-verify -o %t
// RUN: FileCheck %s --implicit-check-not='{{rc\.(retain|release|implicit|match)}}' < %t
// RUN: pare-opt %t --rc-insert | diff %t -
// RUN: pare-opt %s --rc-insert --mlir-pass-statistics -o /dev/null 2>&1 | FileCheck %s --check-prefix=STATS
// STATS-DAG: (S) 13 retains-inserted
// STATS-DAG: (S) 12 releases-inserted

rc.type @List { Nil, Cons(i64, !rc.ref<@List>) }
rc.type @Color { Red, Black }
!List = !rc.ref<@List>
!Color = !rc.ref<@Color>

func.func private @look(!List) attributes {rc.implicit}
func.func private @take(!List {rc.owned})
func.func private @take_and_look(!List {rc.owned}, !List)
func.func private @make() -> !List

// CHECK-LABEL: func @unused
// CHECK-NEXT: rc.release %arg0
// CHECK-NEXT: %[[MADE:.*]] = call @make
// CHECK-NEXT: rc.release %[[MADE]]
func.func @unused(%owned: !List {rc.owned}, %borrowed: !List) attributes {rc.implicit} {
  %made = call @make() : () -> !List
  return
}

// CHECK-LABEL: func @last_use_takes_over
// CHECK-NEXT: rc.retain %arg0
// CHECK-NEXT: call @take
// CHECK-NEXT: call @look
// CHECK-NEXT: call @take
func.func @last_use_takes_over(%xs: !List {rc.owned}) attributes {rc.implicit} {
  call @take(%xs) : (!List) -> ()
  call @look(%xs) : (!List) -> ()
  call @take(%xs) : (!List) -> ()
  return
}

// CHECK-LABEL: func @returned_twice
// CHECK-NEXT: rc.retain %arg0
// CHECK-COUNT-2: rc.retain %arg1
func.func @returned_twice(%owned: !List {rc.owned}, %borrowed: !List) -> (!List, !List, !List, !List)
    attributes {rc.implicit} {
  return %owned, %owned, %borrowed, %borrowed : !List, !List, !List, !List
}

// CHECK-LABEL: func @given_and_lent
// CHECK-NEXT: rc.retain %arg0
// CHECK-NEXT: call @take_and_look
// CHECK-NEXT: rc.release %arg0
func.func @given_and_lent(%xs: !List {rc.owned}) attributes {rc.implicit} {
  call @take_and_look(%xs, %xs) : (!List, !List) -> ()
  return
}

// CHECK-LABEL: func @never_counted
func.func @never_counted(%color: !Color, %unused: !Color {rc.owned}) -> (!Color, !List, !List) attributes {rc.implicit} {
  %nil = rc.new @List::@Nil
  return %color, %nil, %nil : !Color, !List, !List
}

// CHECK-LABEL: func @field_while_its_object_lives
// CHECK: call @look
// CHECK: call @look
// CHECK: call @take
func.func @field_while_its_object_lives(%xs: !List {rc.owned}, %borrowed: !List) attributes {rc.implicit} {
  %rest = rc.field %xs as @Cons[1] : !List -> !List
  %other = rc.field %borrowed as @Cons[1] : !List -> !List
  call @look(%rest) : (!List) -> ()
  call @look(%other) : (!List) -> ()
  call @take(%xs) : (!List) -> ()
  return
}

// The field in between never needs a count.
// CHECK-LABEL: func @field_outlives_its_object
// CHECK-NEXT: rc.field
// CHECK-NEXT: %[[THIRD:.*]] = rc.field
// CHECK-NEXT: rc.retain %[[THIRD]]
// CHECK-NEXT: call @take_and_look
// CHECK-NEXT: rc.release %[[THIRD]]
func.func @field_outlives_its_object(%xs: !List {rc.owned}) attributes {rc.implicit} {
  %second = rc.field %xs as @Cons[1] : !List -> !List
  %third = rc.field %second as @Cons[1] : !List -> !List
  call @take_and_look(%xs, %third) : (!List, !List) -> ()
  return
}

// CHECK-LABEL: func @selected
// CHECK-NEXT: %[[CHOICE:.*]] = arith.select
// CHECK-NEXT: rc.retain %[[CHOICE]]
// CHECK-NEXT: rc.release %arg1
// CHECK-NEXT: return %[[CHOICE]]
func.func @selected(%which: i1, %owned: !List {rc.owned}, %borrowed: !List) -> !List attributes {rc.implicit} {
  %choice = arith.select %which, %owned, %borrowed : !List
  return %choice : !List
}

// CHECK-LABEL: func @selected_from_borrowed
func.func @selected_from_borrowed(%which: i1, %xs: !List) attributes {rc.implicit} {
  %nil = rc.new @List::@Nil
  %choice = arith.select %which, %xs, %nil : !List
  call @look(%choice) : (!List) -> ()
  return
}

// A filler is borrowed, and the element that is replaced has to be saved.
// CHECK-LABEL: func @elements
// CHECK-NEXT: rc.array.new
// CHECK-NEXT: rc.release %arg0
// CHECK-NEXT: %[[OLD:.*]] = rc.array.get
// CHECK-NEXT: rc.retain %[[OLD]]
// CHECK-NEXT: rc.retain %arg1
// CHECK-NEXT: rc.array.set
func.func @elements(%filler: !List {rc.owned}, %xs: !List, %n: index, %i: index) -> (!rc.array<!List>, !List)
    attributes {rc.implicit} {
  %a = rc.array.new %n, %filler : !rc.array<!List>
  %old = rc.array.get %a[%i] : !rc.array<!List>
  %b = rc.array.set %a[%i], %xs : !rc.array<!List>
  return %b, %old : !rc.array<!List>, !List
}

// A closure consumes captures and arguments, whatever its function does.
// CHECK-LABEL: func @closures
// CHECK-NEXT: rc.retain %arg0
// CHECK-NEXT: %[[F:.*]] = rc.closure
// CHECK-NEXT: rc.retain %arg0
// CHECK-NEXT: rc.apply
// CHECK-NEXT: rc.release %[[F]]
func.func @closures(%xs: !List) attributes {rc.implicit} {
  %f = rc.closure @take_and_look(%xs : !List) : !rc.closure<(!List) -> ()>
  rc.apply %f(%xs) : !rc.closure<(!List) -> ()>
  return
}

// CHECK-LABEL: func @cells
// CHECK-NEXT: %[[CELL:.*]] = rc.cell.new
// CHECK-NEXT: rc.cell.get
// CHECK-NEXT: rc.retain %arg1
// CHECK-NEXT: %[[OLD:.*]] = rc.cell.set
// CHECK-NEXT: rc.release %[[OLD]]
// CHECK-NEXT: rc.release %[[CELL]]
func.func @cells(%owned: !List {rc.owned}, %borrowed: !List) -> !List attributes {rc.implicit} {
  %cell = rc.cell.new %owned : !rc.cell<!List>
  %content = rc.cell.get %cell : !rc.cell<!List>
  %old = rc.cell.set %cell, %borrowed : !rc.cell<!List> -> !List
  return %content : !List
}

// CHECK-LABEL: func @through_a_pointer
// CHECK-NEXT: call_indirect
// CHECK-NEXT: rc.release %arg1
func.func @through_a_pointer(%f: (!List) -> (), %xs: !List {rc.owned}) attributes {rc.implicit} {
  call_indirect %f(%xs) : (!List) -> ()
  return
}

// A later read of the old view makes the write copy.
// CHECK-LABEL: func @view_outlives_a_write
// CHECK: rc.retain %arg0
// CHECK-NEXT: %[[B:.*]], %{{.*}} = rc.array.mutable_view
// CHECK-NEXT: memref.load
// CHECK-NEXT: rc.release %arg0
// CHECK-NEXT: memref.store
// CHECK-NEXT: rc.release %[[B]]
func.func @view_outlives_a_write(%a: !rc.array<i64> {rc.owned}, %i: index) attributes {rc.implicit} {
  %view = rc.array.view %a : !rc.array<i64>
  %cast = memref.cast %view : memref<?xi64> to memref<4xi64>
  %b, %target = rc.array.mutable_view %a : !rc.array<i64>
  %x = memref.load %cast[%i] : memref<4xi64>
  memref.store %x, %target[%i] : memref<?xi64>
  return
}

// CHECK-LABEL: func @has_its_counts
// CHECK: scf.if
// CHECK: rc.release %arg0
func.func @has_its_counts(%xs: !List {rc.owned}) {
  rc.match %xs : !List case @Nil {} default {}
  rc.release %xs : !List
  return
}
