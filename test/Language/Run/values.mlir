// A value owns the references in it, on whatever way it travels.

// RUN: cat %s %printers > %t.mlir
// RUN: %each_way %t.mlir | FileCheck %s --match-full-lines

rc.type @Pair { Pair(!rc.array<i8>, !rc.array<i8>) }
rc.type @Json { Null, Number(f64), Text(!rc.array<i8>), List(!rc.array<!rc.value<@Json>>) }
rc.type @Pairs { Nil, Cons(!rc.value<@Pair>, !rc.ref<@Pairs>) }
!String = !rc.array<i8>
!Pair = !rc.value<@Pair>
!Json = !rc.value<@Json>
!Jsons = !rc.array<!Json>
!Pairs = !rc.ref<@Pairs>

func.func @make_pair() -> !Pair attributes {rc.implicit, no_inline} {
  %left = rc.constant "left" : !String
  %right = rc.constant "right" : !String
  %a = call @fresh(%left) : (!String) -> !String
  %b = call @fresh(%right) : (!String) -> !String
  %pair = rc.new value @Pair::@Pair(%a, %b : !String, !String)
  return %pair : !Pair
}

func.func @print_first(%pair: !Pair) attributes {rc.implicit, no_inline} {
  %first = rc.field %pair as @Pair[0] : !Pair -> !String
  call @print_text(%first) : (!String) -> ()
  return
}

func.func @swap_and_mark(%pair: !Pair {rc.owned}) -> !Pair attributes {rc.implicit, no_inline} {
  %mark = arith.constant 33 : i8
  %swapped = rc.match %pair : !Pair -> !Pair
  case @Pair(%a: !String, %b: !String) {
    %marked = rc.array.append %b, %mark : !String
    %r = rc.new value @Pair::@Pair(%marked, %a : !String, !String)
    rc.yield %r : !Pair
  }
  return %swapped : !Pair
}

// CHECK-LABEL: control flow
// CHECK-NEXT: 'right!!'
// CHECK-NEXT: 'left'
// CHECK-NEXT: 'left'
// CHECK-NEXT: 'right!'
func.func @control_flow(%yes: i1) attributes {rc.implicit, no_inline} {
  vector.print str "control flow\n"
  %shared = call @make_pair() : () -> !Pair
  %turned = affine.for %i = 0 to 3 iter_args(%pair = %shared) -> !Pair {
    %next = func.call @swap_and_mark(%pair) : (!Pair) -> !Pair
    affine.yield %next : !Pair
  }
  call @print_first(%turned) : (!Pair) -> ()
  %chosen = arith.select %yes, %shared, %turned : !Pair
  call @print_first(%chosen) : (!Pair) -> ()
  cf.cond_br %yes, ^twice(%chosen, %chosen : !Pair, !Pair), ^exit
^twice(%a: !Pair, %b: !Pair):
  %c = call @swap_and_mark(%a) : (!Pair) -> !Pair
  call @print_first(%b) : (!Pair) -> ()
  call @print_first(%c) : (!Pair) -> ()
  return
^exit:
  return
}

func.func @apply(%f: !rc.closure<(!Pair) -> !Pair>, %pair: !Pair) -> !Pair attributes {rc.implicit, no_inline} {
  %r = rc.apply %f(%pair) : !rc.closure<(!Pair) -> !Pair>
  return %r : !Pair
}

// CHECK-LABEL: closure
// CHECK-NEXT: 'right!'
// CHECK-NEXT: 'left'
func.func @closure() attributes {rc.implicit} {
  vector.print str "closure\n"
  %pair = call @make_pair() : () -> !Pair
  %f = rc.closure @swap_and_mark : !rc.closure<(!Pair) -> !Pair>
  %swapped = call @apply(%f, %pair) : (!rc.closure<(!Pair) -> !Pair>, !Pair) -> !Pair
  call @print_first(%swapped) : (!Pair) -> ()
  call @print_first(%pair) : (!Pair) -> ()
  return
}

func.func @print_json(%json: !Json) attributes {rc.implicit} {
  rc.match %json : !Json
  case @Null { vector.print str "null\n" }
  case @Number(%x: f64) { vector.print %x : f64 }
  case @Text(%text: !String) { func.call @print_text(%text) : (!String) -> () }
  case @List(%items: !Jsons) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %n = rc.array.length %items : !Jsons
    scf.for %i = %c0 to %n step %c1 {
      %item = rc.array.get %items[%i] : !Jsons
      func.call @print_json(%item) : (!Json) -> ()
    }
  }
  return
}

// A value holds itself behind an array, and its constructors share one counted slot.
// CHECK-LABEL: recursive
// CHECK-NEXT: 1.5
// CHECK-NEXT: null
// CHECK-NEXT: 'word'
// CHECK-NEXT: 'word'
// CHECK-NEXT: 1.5
func.func @recursive() attributes {rc.implicit} {
  vector.print str "recursive\n"
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %x = arith.constant 1.5 : f64
  %constant = rc.constant "word" : !String
  %word = call @fresh(%constant) : (!String) -> !String
  %null = rc.new value @Json::@Null
  %number = rc.new value @Json::@Number(%x : f64)
  %text = rc.new value @Json::@Text(%word : !String)
  %texts = rc.array.new %c2, %text : !Jsons
  %inner = rc.array.set %texts[%c0], %null : !Jsons
  %list = rc.new value @Json::@List(%inner : !Jsons)
  %numbers = rc.array.new %c1, %number : !Jsons
  %two = rc.array.append %numbers, %list : !Jsons
  %three = rc.array.copy %two[%c2], %inner[%c1], %c1 : !Jsons
  %four = rc.array.append %three, %number : !Jsons
  %whole = rc.new value @Json::@List(%four : !Jsons)
  call @print_json(%whole) : (!Json) -> ()
  return
}

func.func @swap_all(%pairs: !Pairs {rc.owned}) -> !Pairs attributes {rc.implicit, no_inline} {
  %r = rc.match %pairs : !Pairs -> !Pairs
  case @Nil { rc.yield %pairs : !Pairs }
  case @Cons(%pair: !Pair, %rest: !Pairs) {
    %swapped = func.call @swap_and_mark(%pair) : (!Pair) -> !Pair
    %tail = func.call @swap_all(%rest) : (!Pairs) -> !Pairs
    %cell = rc.new @Pairs::@Cons(%swapped, %tail : !Pair, !Pairs)
    rc.yield %cell : !Pairs
  }
  return %r : !Pairs
}

// The cell may also be a value, whose tail is on the heap.
func.func @print_second(%cell: !rc.value<@Pairs>) attributes {rc.implicit, no_inline} {
  %first = rc.field %cell as @Cons[1] : !rc.value<@Pairs> -> !Pairs
  %second = rc.field %first as @Cons[1] : !Pairs -> !Pairs
  %pair = rc.field %second as @Cons[0] : !Pairs -> !Pair
  call @print_first(%pair) : (!Pair) -> ()
  return
}

// The first map copies, and the second rebuilds objects with a value in them.
// CHECK-LABEL: in objects
// CHECK-NEXT: 'left!'
// CHECK-NEXT: 'left'
func.func @in_objects() attributes {rc.implicit} {
  vector.print str "in objects\n"
  %pair = call @make_pair() : () -> !Pair
  %nil = rc.new @Pairs::@Nil
  %one = rc.new @Pairs::@Cons(%pair, %nil : !Pair, !Pairs)
  %shared = rc.new @Pairs::@Cons(%pair, %one : !Pair, !Pairs)
  %once = call @swap_all(%shared) : (!Pairs) -> !Pairs
  %twice = call @swap_all(%once) : (!Pairs) -> !Pairs
  %a = rc.new value @Pairs::@Cons(%pair, %twice : !Pair, !Pairs)
  call @print_second(%a) : (!rc.value<@Pairs>) -> ()
  %b = rc.new value @Pairs::@Cons(%pair, %shared : !Pair, !Pairs)
  call @print_second(%b) : (!rc.value<@Pairs>) -> ()
  return
}

// What is read from a box, a cell or an array outlives it.
// CHECK-LABEL: outliving
// CHECK-COUNT-4: 'left'
func.func @outliving() attributes {rc.implicit} {
  vector.print str "outliving\n"
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = call @make_pair() : () -> !Pair
  %box = rc.box %a : !Pair
  %unboxed = call @unbox(%box) : (!rc.any) -> !Pair
  call @print_first(%unboxed) : (!Pair) -> ()

  %b = call @make_pair() : () -> !Pair
  %c = call @make_pair() : () -> !Pair
  %cell = rc.cell.new %b : !rc.cell<!Pair>
  %content = rc.cell.get %cell : !rc.cell<!Pair>
  rc.cell.set %cell, %c : !rc.cell<!Pair>
  call @print_first(%content) : (!Pair) -> ()
  %old = rc.cell.set %cell, %content : !rc.cell<!Pair> -> !Pair
  call @print_first(%old) : (!Pair) -> ()

  %array = rc.array.new %c1, %old : !rc.array<!Pair>
  %element = rc.array.get %array[%c0] : !rc.array<!Pair>
  %empty = rc.array.truncate %array, %c0 : !rc.array<!Pair>
  call @print_first(%element) : (!Pair) -> ()
  return
}

func.func @unbox(%box: !rc.any {rc.owned}) -> !Pair attributes {rc.implicit, no_inline} {
  %pair = rc.unbox %box : !Pair
  return %pair : !Pair
}

func.func @main() {
  %yes = arith.constant true
  call @control_flow(%yes) : (i1) -> ()
  call @closure() : () -> ()
  call @recursive() : () -> ()
  call @in_objects() : () -> ()
  call @outliving() : () -> ()
  return
}
