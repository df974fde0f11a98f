// C reads values, boxes, statics and resources, and asserts on their layouts.

// RUN: %cc -c -fPIC -I %root/runtime/include %S/Inputs/layouts.c -o %t.o
// DEFINE: %{check} = FileCheck %s --match-full-lines
// RUN: %limited pare run %s %t.o -O0 --check-rc | %{check} -DATOMIC=0
// RUN: %limited pare run %s %t.o --atomic-rc | %{check} -DATOMIC=1
// RUN: pare build %s %t.o -o %t && %limited %t | %{check} -DATOMIC=0

// CHECK:      releasing
// CHECK-NEXT: 7
// CHECK-NEXT: atomic: [[ATOMIC]]

rc.type @Color { Red, Green, Blue }
rc.type @Option { None, Some(i32) }
rc.type @Shape { Dot, Label(i8, f64, !rc.array<i8>, i16), Link(!rc.array<i8>, i64, !rc.any) }
rc.type @Holder { Of(!rc.value<@Color>, !rc.value<@Shape>, i32, !rc.array<i8>, i8) }
rc.type @File finalizer @close { Closed, Open(i32, !rc.array<i8>) }
!String = !rc.array<i8>
!Color = !rc.value<@Color>
!Options = !rc.array<!rc.value<@Option>>
!Shape = !rc.value<@Shape>
!Shapes = !rc.array<!Shape>
!File = !rc.ref<@File>

rc.global private @global : i64 = 42

func.func @getText() -> !String attributes {rc.implicit} {
  %text = rc.constant "text" : !String
  return %text : !String
}

func.func @getGlobal() -> !rc.cell<i64> attributes {rc.implicit} {
  %cell = rc.get_global @global : !rc.cell<i64>
  return %cell : !rc.cell<i64>
}

func.func private @label() -> !Shape attributes {rc.implicit} {
  %flag = arith.constant -1 : i8
  %weight = arith.constant 2.5 : f64
  %text = call @getText() : () -> !String
  %size = arith.constant 300 : i16
  %label = rc.new value @Shape::@Label(%flag, %weight, %text, %size : i8, f64, !String, i16)
  return %label : !Shape
}

func.func @makeHolder() -> !rc.ref<@Holder> attributes {rc.implicit} {
  %blue = rc.new value @Color::@Blue
  %label = call @label() : () -> !Shape
  %id = arith.constant 7 : i32
  %text = call @getText() : () -> !String
  %last = arith.constant 9 : i8
  %holder = rc.new @Holder::@Of(%blue, %label, %id, %text, %last : !Color, !Shape, i32, !String, i8)
  return %holder : !rc.ref<@Holder>
}

func.func @makeShapes() -> !Shapes attributes {rc.implicit} {
  %c1 = arith.constant 1 : index
  %label = call @label() : () -> !Shape
  %text = call @getText() : () -> !String
  %number = arith.constant -3 : i64
  %seven = arith.constant 7 : i32
  %box = rc.box %seven : i32
  %link = rc.new value @Shape::@Link(%text, %number, %box : !String, i64, !rc.any)
  %one = rc.array.new %c1, %label : !Shapes
  %two = rc.array.append %one, %link : !Shapes
  return %two : !Shapes
}

func.func @makeOptions(%n: index) -> !Options attributes {rc.implicit} {
  %seven = arith.constant 7 : i32
  %some = rc.new value @Option::@Some(%seven : i32)
  %none = rc.constant [] : !Options
  %all = affine.for %i = 0 to %n iter_args(%before = %none) -> !Options {
    %after = rc.array.append %before, %some : !Options
    affine.yield %after : !Options
  }
  return %all : !Options
}

func.func @appendDot(%shapes: !Shapes {rc.owned}) -> !Shapes attributes {rc.implicit} {
  %dot = rc.new value @Shape::@Dot
  %longer = rc.array.append %shapes, %dot : !Shapes
  return %longer : !Shapes
}

func.func @boxNumber(%x: i64) -> !rc.any attributes {rc.implicit} {
  %box = rc.box %x : i64
  return %box : !rc.any
}

func.func @boxByte(%x: i8) -> !rc.any attributes {rc.implicit} {
  %box = rc.box %x : i8
  return %box : !rc.any
}

func.func @boxFloat(%x: f32) -> !rc.any attributes {rc.implicit} {
  %box = rc.box %x : f32
  return %box : !rc.any
}

func.func @boxBlue() -> !rc.any attributes {rc.implicit} {
  %blue = rc.new value @Color::@Blue
  %box = rc.box %blue : !Color
  return %box : !rc.any
}

func.func @boxText(%text: !String {rc.owned}) -> !rc.any attributes {rc.implicit} {
  %box = rc.box %text : !String
  return %box : !rc.any
}

func.func @makeFile() -> !File attributes {rc.implicit} {
  %seven = arith.constant 7 : i32
  %text = call @getText() : () -> !String
  %file = rc.new @File::@Open(%seven, %text : i32, !String)
  return %file : !File
}

func.func private @close(%file: !File) attributes {rc.implicit} {
  %descriptor = rc.field %file as @Open[0] : !File -> i32
  vector.print %descriptor : i32
  return
}

func.func private @callFromC()

func.func @main() {
  call @callFromC() : () -> ()
  return
}
