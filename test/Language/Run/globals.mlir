// A global starts with its value, and is one cell wherever it is named.

// RUN: cat %s %printers > %t.mlir
// RUN: %each_way %t.mlir | FileCheck %s --match-full-lines

rc.type @List { Nil, Cons(!rc.array<i8>, !rc.ref<@List>) }
rc.type @Option { Some(i16, !rc.array<i8>), None }
!String = !rc.array<i8>
!List = !rc.ref<@List>
!Option = !rc.value<@Option>

rc.global @count : i64 = -40
rc.global private @flag : i1 = true
rc.global private @ratio : f32 = 0.5
rc.global private @size : index = 7
rc.global private @log : !String = "ab"
rc.global private @table : !rc.array<f64> = array<f64: 1.5, 2.5>
rc.global private @words : !rc.array<!String> = []
rc.global @list : !List = @Nil
rc.global @option : !Option = @None

func.func @increment(%cell: !rc.cell<i64>) attributes {rc.implicit, no_inline} {
  %one = arith.constant 1 : i64
  %old = rc.cell.get %cell : !rc.cell<i64>
  %new = arith.addi %old, %one : i64
  rc.cell.set %cell, %new : !rc.cell<i64>
  return
}

func.func @increment_count() attributes {rc.implicit, no_inline} {
  %count = rc.get_global @count : !rc.cell<i64>
  call @increment(%count) : (!rc.cell<i64>) -> ()
  return
}

// CHECK-LABEL: scalars
// CHECK-NEXT: 1
// CHECK-NEXT: 0.5
// CHECK-NEXT: 7
// CHECK-NEXT: -40
// CHECK-NEXT: -38
func.func @scalars() attributes {rc.implicit} {
  vector.print str "scalars\n"
  %flag = rc.get_global @flag : !rc.cell<i1>
  %is_set = rc.cell.get %flag : !rc.cell<i1>
  vector.print %is_set : i1
  %ratio = rc.get_global @ratio : !rc.cell<f32>
  %half = rc.cell.get %ratio : !rc.cell<f32>
  vector.print %half : f32
  %size = rc.get_global @size : !rc.cell<index>
  %seven = rc.cell.get %size : !rc.cell<index>
  vector.print %seven : index

  %count = rc.get_global @count : !rc.cell<i64>
  %before = rc.cell.get %count : !rc.cell<i64>
  call @increment_count() : () -> ()
  // It is a cell like any other, so a closure may hold it and let it go.
  %closure = rc.closure @increment(%count : !rc.cell<i64>) : !rc.closure<() -> ()>
  call @force(%closure) : (!rc.closure<() -> ()>) -> ()
  %after = rc.cell.get %count : !rc.cell<i64>
  vector.print %before : i64
  vector.print %after : i64
  return
}

func.func @force(%closure: !rc.closure<() -> ()>) attributes {rc.implicit, no_inline} {
  rc.apply %closure() : !rc.closure<() -> ()>
  return
}

func.func @write_log(%byte: i8) attributes {rc.implicit, no_inline} {
  %log = rc.get_global @log : !rc.cell<!String>
  %empty = rc.constant [] : !String
  %old = rc.cell.set %log, %empty : !rc.cell<!String> -> !String
  %new = rc.array.append %old, %byte : !String
  rc.cell.set %log, %new : !rc.cell<!String>
  return
}

// What was read stays as it was, and alive, when a callee sets the global.
// CHECK-LABEL: arrays
// CHECK-NEXT: 'abx'
// CHECK-NEXT: 'abxx'
// CHECK-NEXT: 2.5
// CHECK-NEXT: ( )
func.func @arrays() attributes {rc.implicit} {
  vector.print str "arrays\n"
  %x = arith.constant 120 : i8
  %log = rc.get_global @log : !rc.cell<!String>
  call @write_log(%x) : (i8) -> ()
  %early = rc.cell.get %log : !rc.cell<!String>
  call @write_log(%x) : (i8) -> ()
  %late = rc.cell.get %log : !rc.cell<!String>
  call @print_text(%early) : (!String) -> ()
  call @print_text(%late) : (!String) -> ()

  %c1 = arith.constant 1 : index
  %table = rc.get_global @table : !rc.cell<!rc.array<f64>>
  %numbers = rc.cell.get %table : !rc.cell<!rc.array<f64>>
  %number = rc.array.get %numbers[%c1] : !rc.array<f64>
  vector.print %number : f64
  %words = rc.get_global @words : !rc.cell<!rc.array<!String>>
  %none = rc.cell.get %words : !rc.cell<!rc.array<!String>>
  call @print_texts(%none) : (!rc.array<!String>) -> ()
  return
}

func.func @print_option() attributes {rc.implicit, no_inline} {
  %global = rc.get_global @option : !rc.cell<!Option>
  %option = rc.cell.get %global : !rc.cell<!Option>
  rc.match %option : !Option
  case @None { vector.print str "none\n" }
  case @Some(%n: i16, %text: !String) {
    vector.print %n : i16
    func.call @print_text(%text) : (!String) -> ()
  }
  return
}

// What the globals hold at the end is no leak, but what they lost is freed.
// CHECK-LABEL: variants
// CHECK-NEXT: none
// CHECK-NEXT: 9
// CHECK-NEXT: 'kept'
// CHECK-NEXT: 0
// CHECK-NEXT: 1
// CHECK-NEXT: 1
func.func @variants() attributes {rc.implicit} {
  vector.print str "variants\n"
  %nine = arith.constant 9 : i16
  %kept = rc.constant "kept" : !String
  %option = rc.get_global @option : !rc.cell<!Option>
  call @print_option() : () -> ()
  affine.for %i = 0 to 2 {
    %text = func.call @fresh(%kept) : (!String) -> !String
    %some = rc.new value @Option::@Some(%nine, %text : i16, !String)
    rc.cell.set %option, %some : !rc.cell<!Option>
  }
  call @print_option() : () -> ()

  affine.for %i = 0 to 3 {
    %list = rc.get_global @list : !rc.cell<!List>
    %rest = rc.cell.get %list : !rc.cell<!List>
    %tag = rc.tag %rest : !List
    vector.print %tag : index
    %text = func.call @fresh(%kept) : (!String) -> !String
    %longer = rc.new @List::@Cons(%text, %rest : !String, !List)
    rc.cell.set %list, %longer : !rc.cell<!List>
  }
  return
}

func.func @main() {
  call @scalars() : () -> ()
  call @arrays() : () -> ()
  call @variants() : () -> ()
  return
}
