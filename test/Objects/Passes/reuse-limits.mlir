// What --rc-reuse can know of a constructor, and what it must leave alone.

// RUN: pare-opt %s --rc-reuse --rc-verify | FileCheck %s --implicit-check-not=rc.token

rc.type @List { Nil, Cons(i64, !rc.ref<@List>) }
rc.type @Box { Of(i64) }
rc.type @Shape { Dot, Line(i64), Plane(i64, i64) }
!List = !rc.ref<@List>
!Box = !rc.ref<@Box>
!Shape = !rc.ref<@Shape>

func.func private @take(!List {rc.owned})

// CHECK-LABEL: func @one_of_two
// CHECK: rc.unpack %arg0 as @Cons
// CHECK: rc.unpack %arg0 as @Nil
func.func @one_of_two(%xs: !List {rc.owned}) {
  %c0 = arith.constant 0 : index
  %tag = rc.tag %xs : !List
  %more = arith.cmpi ne, %tag, %c0 : index
  cf.cond_br %more, ^cons, ^nil
^cons:
  rc.release %xs : !List
  return
^nil:
  rc.release %xs : !List
  return
}

// CHECK-LABEL: func @one_of_three
// CHECK: rc.unpack %arg0 as @Line
// CHECK: rc.release %arg0
func.func @one_of_three(%shape: !Shape {rc.owned}) {
  rc.match %shape : !Shape
  case @Line(%x: i64) { rc.release %shape : !Shape }
  default { rc.release %shape : !Shape }
  return
}

// CHECK-LABEL: func @known_on_one_path
// CHECK: rc.release %arg0
func.func @known_on_one_path(%xs: !List {rc.owned}) {
  rc.match %xs : !List
  case @Cons(%x: i64, %rest: !List) { vector.print %x : i64 }
  default {}
  rc.release %xs : !List
  return
}

// CHECK-LABEL: func @precise
// CHECK: rc.release precise
func.func @precise(%box: !Box {rc.owned}, %x: i64) -> !Box {
  rc.release precise %box : !Box
  %r = rc.new @Box::@Of(%x : i64)
  return %r : !Box
}

// CHECK-LABEL: func @retain_is_needed_earlier
// CHECK: rc.retain
// CHECK-NEXT: call @take
// CHECK-NEXT: rc.unpack %arg0 as @Cons :
func.func @retain_is_needed_earlier(%xs: !List {rc.owned}) {
  %rest = rc.field %xs as @Cons[1] : !List -> !List
  rc.retain %rest : !List
  call @take(%rest) : (!List) -> ()
  rc.release %xs : !List
  return
}

// CHECK-LABEL: func @field_is_released_in_between
// CHECK: rc.retain
// CHECK-NEXT: rc.release
// CHECK-NEXT: rc.unpack %arg0 as @Cons :
func.func @field_is_released_in_between(%xs: !List {rc.owned}) {
  %rest = rc.field %xs as @Cons[1] : !List -> !List
  rc.retain %rest : !List
  rc.release %rest : !List
  rc.release %xs : !List
  return
}

// CHECK-LABEL: func @retained_twice
// CHECK: rc.retain
// CHECK-NEXT: rc.unpack %arg0 as @Cons keeping [1]
func.func @retained_twice(%xs: !List {rc.owned}) -> (!List, !List) {
  %rest = rc.field %xs as @Cons[1] : !List -> !List
  rc.retain %rest : !List
  rc.retain %rest : !List
  rc.release %xs : !List
  return %rest, %rest : !List, !List
}

// CHECK-LABEL: func @other_size
func.func @other_size(%box: !Box {rc.owned}, %x: i64) -> !Shape {
  rc.release %box : !Box
  %r = rc.new @Shape::@Plane(%x, %x : i64, i64)
  return %r : !Shape
}

// CHECK-LABEL: func @made_too_early
func.func @made_too_early(%box: !Box {rc.owned}, %x: i64) -> !Box {
  %r = rc.new @Box::@Of(%x : i64)
  rc.release %box : !Box
  return %r : !Box
}

// CHECK-LABEL: func @made_in_loops
func.func @made_in_loops(%box: !Box {rc.owned}, %x: i64, %again: i1) {
  rc.release %box : !Box
  affine.for %i = 0 to 4 {
    %made = rc.new @Box::@Of(%x : i64)
    rc.release %made : !Box
  }
  cf.br ^loop
^loop:
  %made = rc.new @Box::@Of(%x : i64)
  rc.release %made : !Box
  cf.cond_br %again, ^loop, ^exit
^exit:
  return
}

// The memory of a frame must not leave it.
// CHECK-LABEL: func @dead_on_the_stack
func.func @dead_on_the_stack(%x: i64) -> !Box {
  %local = rc.new @Box::@Of(%x : i64) {on_stack}
  rc.release %local : !Box
  %r = rc.new @Box::@Of(%x : i64)
  return %r : !Box
}
