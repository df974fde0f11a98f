// C passes each kind of object in and out, and asserts on what it gets.

// RUN: cat %S/Inputs/list.mlir %s > %t.mlir
// RUN: %cc -c -fPIC -I %root/runtime/include %S/Inputs/caller.c -o %t.o
// DEFINE: %{check} = FileCheck %s --match-full-lines
// RUN: %limited pare run %t.mlir %t.o | %{check} -DREUSED=1
// RUN: %limited pare run %t.mlir %t.o -O0 --check-rc | %{check} -DREUSED=0
// RUN: %limited pare run %t.mlir %t.o --check-rc | %{check} -DREUSED=1
// RUN: pare build %t.mlir %t.o -o %t && %limited %t | %{check} -DREUSED=1

// CHECK: in place: [[REUSED]]

rc.type @Color { Red, Green, Blue }
rc.type @Mixed {
  None,
  Mixed(i8, !List, f64, !rc.ref<@Color>, i32, !rc.array<i16>, !llvm.ptr)
}
!Color = !rc.ref<@Color>
!Mixed = !rc.ref<@Mixed>
!Numbers = !rc.array<i16>
!Function = !rc.closure<(i64) -> i64>

func.func @doubleList(%xs: !List {rc.owned}) -> !List attributes {rc.implicit} {
  %ys = call @double(%xs) : (!List) -> !List
  return %ys : !List
}

func.func @makeMixed(%xs: !List, %pointer: !llvm.ptr) -> !Mixed attributes {rc.implicit} {
  %small = arith.constant -1 : i8
  %weight = arith.constant 2.5 : f64
  %blue = rc.new @Color::@Blue
  %medium = arith.constant 3 : i32
  %two = arith.constant 2 : index
  %four = arith.constant 4 : i16
  %numbers = rc.array.new %two, %four : !Numbers
  %mixed = rc.new @Mixed::@Mixed(%small, %xs, %weight, %blue, %medium, %numbers, %pointer
      : i8, !List, f64, !Color, i32, !Numbers, !llvm.ptr)
  return %mixed : !Mixed
}

func.func @printMixed(%mixed: !Mixed) attributes {rc.implicit} {
  rc.match %mixed : !Mixed
  case @Mixed(%small: i8, %xs: !List, %weight: f64, %color: !Color, %medium: i32,
              %numbers: !Numbers, %pointer: !llvm.ptr) {
    // CHECK-NEXT: -10
    vector.print %small : i8
    // CHECK-NEXT: 7
    func.call @print_sum(%xs) : (!List) -> ()
    // CHECK-NEXT: 0.5
    vector.print %weight : f64
    // CHECK-NEXT: 1
    %tag = rc.tag %color : !Color
    vector.print %tag : index
    // CHECK-NEXT: 30
    vector.print %medium : i32
    // CHECK-NEXT: 40
    %c0 = arith.constant 0 : index
    %number = rc.array.get %numbers[%c0] : !Numbers
    vector.print %number : i16
  }
  default {}
  return
}

func.func private @square(%x: i64) -> i64 {
  %y = arith.muli %x, %x : i64
  return %y : i64
}

func.func private @add_sum(%xs: !List, %x: i64) -> i64 attributes {rc.implicit} {
  %sum = call @sum(%xs) : (!List) -> i64
  %y = arith.addi %sum, %x : i64
  return %y : i64
}

func.func @makeClosure(%xs: !List) -> !Function attributes {rc.implicit} {
  %f = rc.match %xs : !List -> !Function
  case @Nil {
    %bare = rc.closure @square : !Function
    rc.yield %bare : !Function
  }
  default {
    %bound = rc.closure @add_sum(%xs : !List) : !Function
    rc.yield %bound : !Function
  }
  return %f : !Function
}

func.func @applyToTen(%f: !Function) -> i64 attributes {rc.implicit} {
  %ten = arith.constant 10 : i64
  %y = rc.apply %f(%ten) : !Function
  return %y : i64
}

func.func @exchange(%cell: !rc.cell<!List>, %xs: !List {rc.owned}) -> !List
    attributes {rc.implicit} {
  %old = rc.cell.set %cell, %xs : !rc.cell<!List> -> !List
  return %old : !List
}

func.func @setFirst(%lists: !rc.array<!List> {rc.owned}, %xs: !List) -> !rc.array<!List>
    attributes {rc.implicit} {
  %c0 = arith.constant 0 : index
  %updated = rc.array.set %lists[%c0], %xs : !rc.array<!List>
  return %updated : !rc.array<!List>
}

func.func private @callFromC()

// CHECK-NEXT: done
func.func @main() {
  call @callFromC() : () -> ()
  return
}
