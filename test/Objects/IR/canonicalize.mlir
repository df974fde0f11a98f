// RUN: pare-opt %s --canonicalize -o %t
// RUN: FileCheck %s < %t
// RUN: pare-opt %t --rc-verify -o /dev/null
// RUN: %limited pare run -O0 --check-rc %s | FileCheck %s --check-prefix=OUT --match-full-lines
// RUN: %limited pare run -O0 --check-rc %t | FileCheck %s --check-prefix=OUT --match-full-lines

rc.type @Box { Of(i64) }
rc.type @Maybe { None, Some(!rc.ref<@Box>) }
rc.type @Shape { Dot, Line(i64), Plane(i64, i64) }
rc.type @Outline { None, Some(!rc.ref<@Shape>) }
!Box = !rc.ref<@Box>
!Maybe = !rc.ref<@Maybe>
!Shape = !rc.ref<@Shape>
!Outline = !rc.ref<@Outline>

// CHECK-LABEL: func @one_case
// CHECK-NEXT: %[[X:.*]] = rc.field %arg0 as @Of[0]
// CHECK-NEXT: return %[[X]]
func.func @one_case(%box: !Box) -> i64 {
  %r = rc.match %box : !Box -> i64
  case @Of(%x: i64) { rc.yield %x : i64 }
  return %r : i64
}

// The last case needs no test, and the others keep their tags.
// CHECK-LABEL: func @three_cases
// CHECK:      %[[TAG:.*]] = rc.tag %arg0
// CHECK-NEXT: scf.index_switch %[[TAG]]
// CHECK-NEXT: case 2 {
// CHECK-NEXT:   rc.field %arg0 as @Plane[1]
// CHECK:      case 0 {
// CHECK-NEXT:   scf.yield %arg1
// CHECK:      default {
// CHECK-NEXT:   rc.field %arg0 as @Line[0]
func.func @three_cases(%shape: !Shape, %other: i64) -> i64 {
  %r = rc.match %shape : !Shape -> i64
  case @Plane(%x: i64, %y: i64) { rc.yield %y : i64 }
  case @Dot { rc.yield %other : i64 }
  case @Line(%x: i64) { rc.yield %x : i64 }
  return %r : i64
}

// CHECK-LABEL: func @known_constructor
// CHECK-NEXT: return %arg0
func.func @known_constructor(%box: !Box, %other: !Box) -> !Box attributes {rc.implicit} {
  %some = rc.new @Maybe::@Some(%box : !Box)
  %r = rc.match %some : !Maybe -> !Box
  case @None { rc.yield %other : !Box }
  case @Some(%inside: !Box) { rc.yield %inside : !Box }
  return %r : !Box
}

// CHECK-LABEL: func @known_on_each_path
// CHECK-NOT: {{@Outline|poison}}
// CHECK: rc.new @Shape::@Dot
// CHECK-NOT: {{@Outline|poison}}
// CHECK: return
func.func @known_on_each_path(%has: i1, %x: i64, %other: i64) -> i64 attributes {rc.implicit} {
  %outline = scf.if %has -> !Outline {
    %line = rc.new @Shape::@Line(%x : i64)
    %some = rc.new @Outline::@Some(%line : !Shape)
    scf.yield %some : !Outline
  } else {
    %none = rc.new @Outline::@None
    scf.yield %none : !Outline
  }
  %r = rc.match %outline : !Outline -> i64
  case @None { rc.yield %other : i64 }
  case @Some(%shape: !Shape) {
    %inside = func.call @three_cases(%shape, %other) : (!Shape, i64) -> i64
    rc.yield %inside : i64
  }
  return %r : i64
}

// The field is released on both paths, and no constant box can stand in for it.
// CHECK-LABEL: func @without_stand_in
// CHECK-NOT: poison
// CHECK: rc.new @Maybe::@Some
func.func @without_stand_in(%has: i1, %x: i64, %other: i64) -> i64 attributes {rc.implicit} {
  %maybe = scf.if %has -> !Maybe {
    %box = func.call @make(%x) : (i64) -> !Box
    %some = rc.new @Maybe::@Some(%box : !Box)
    scf.yield %some : !Maybe
  } else {
    %none = rc.new @Maybe::@None
    scf.yield %none : !Maybe
  }
  %r = rc.match %maybe : !Maybe -> i64
  case @None { rc.yield %other : i64 }
  case @Some(%box: !Box) {
    %inside = func.call @one_case(%box) : (!Box) -> i64
    rc.yield %inside : i64
  }
  return %r : i64
}

// CHECK-LABEL: func @known_through_select
// CHECK-NEXT: %[[X:.*]] = arith.select %arg0, %arg1, %arg2 : i64
// CHECK-NEXT: return %[[X]]
func.func @known_through_select(%which: i1, %x: i64, %y: i64) -> i64 attributes {rc.implicit} {
  %a = rc.new @Box::@Of(%x : i64)
  %b = rc.new @Box::@Of(%y : i64)
  %box = arith.select %which, %a, %b : !Box
  %r = rc.field %box as @Of[0] : !Box -> i64
  return %r : i64
}

// CHECK-LABEL: func @unknown_on_one_path
// CHECK: rc.field
func.func @unknown_on_one_path(%which: i1, %x: i64, %b: !Box) -> i64 attributes {rc.implicit} {
  %a = rc.new @Box::@Of(%x : i64)
  %box = arith.select %which, %a, %b : !Box
  %r = rc.field %box as @Of[0] : !Box -> i64
  return %r : i64
}

// CHECK-LABEL: func @other_constructor
// CHECK: rc.field %{{.*}} as @Plane[1]
func.func @other_constructor(%x: i64) -> i64 attributes {rc.implicit} {
  %line = rc.new @Shape::@Line(%x : i64)
  %r = rc.field %line as @Plane[1] : !Shape -> i64
  return %r : i64
}

// CHECK-LABEL: func @counted_scalar
// CHECK-NEXT: return %arg0
func.func @counted_scalar(%x: i64) -> i64 {
  %box = rc.new @Box::@Of(%x : i64)
  %r = rc.field %box as @Of[0] : !Box -> i64
  rc.release %box : !Box
  return %r : i64
}

// The function has given %box away, so it may not use that name again.
// CHECK-LABEL: func @counted_reference
// CHECK: %[[INSIDE:.*]] = rc.field
// CHECK-NEXT: rc.retain %[[INSIDE]]
func.func @counted_reference(%box: !Box {rc.owned}) -> !Box {
  %some = rc.new @Maybe::@Some(%box : !Box)
  %inside = rc.field %some as @Some[0] : !Maybe -> !Box
  rc.retain %inside : !Box
  rc.release %some : !Maybe
  return %inside : !Box
}

// CHECK-LABEL: func @only_released
// CHECK-NEXT: %[[TOKEN:.*]] = rc.unpack
// CHECK-NEXT: rc.release %arg0
// CHECK-NEXT: rc.free %[[TOKEN]]
// CHECK-NEXT: return
func.func @only_released(%box: !Box {rc.owned}, %dead: !Box {rc.owned}) {
  %token = rc.unpack %dead as @Of : !Box -> !rc.token<16>
  %some = rc.new @Maybe::@Some(%box : !Box) in %token : !rc.token<16>
  rc.release %some : !Maybe
  return
}

// CHECK-LABEL: func @precisely_released
// CHECK-NEXT: rc.new
func.func @precisely_released(%box: !Box {rc.owned}) {
  %some = rc.new @Maybe::@Some(%box : !Box)
  rc.release precise %some : !Maybe
  return
}

// CHECK-LABEL: func @known_closure
// CHECK-NEXT: %[[R:.*]] = call @subtract(%arg0, %arg1)
// CHECK-NEXT: return %[[R]]
func.func @known_closure(%a: !Box, %b: !Box) -> i64 attributes {rc.implicit} {
  %f = rc.closure @subtract(%a : !Box) : !rc.closure<(!Box) -> i64>
  %r = rc.apply %f(%b) : !rc.closure<(!Box) -> i64>
  return %r : i64
}

// An application consumes both arguments, and the call only the first.
// CHECK-LABEL: func @counted_closure
// CHECK-NEXT: call @subtract(%arg0, %arg1)
// CHECK-NEXT: rc.release %arg1
// CHECK-NEXT: return
func.func @counted_closure(%a: !Box {rc.owned}, %b: !Box {rc.owned}) -> i64 {
  %f = rc.closure @subtract : !rc.closure<(!Box, !Box) -> i64>
  %r = rc.apply %f(%a, %b) : !rc.closure<(!Box, !Box) -> i64>
  return %r : i64
}

// CHECK-LABEL: func @counted_capture
// CHECK: rc.apply
func.func @counted_capture(%a: !Box {rc.owned}, %b: !Box {rc.owned}) -> i64 {
  %f = rc.closure @subtract(%a : !Box) : !rc.closure<(!Box) -> i64>
  %r = rc.apply %f(%b) : !rc.closure<(!Box) -> i64>
  rc.release %f : !rc.closure<(!Box) -> i64>
  return %r : i64
}

// CHECK-LABEL: func @variable
// CHECK-NEXT: %[[SLOT:.*]] = memref.alloca() : memref<i64>
// CHECK-NEXT: memref.store %arg0, %[[SLOT]]
// CHECK-NEXT: %[[OLD:.*]] = memref.load %[[SLOT]]
// CHECK-NEXT: memref.store %arg1, %[[SLOT]]
// CHECK-NEXT: %[[NEW:.*]] = memref.load %[[SLOT]]
// CHECK-NEXT: arith.subi %[[OLD]], %[[NEW]]
func.func @variable(%x: i64, %y: i64) -> i64 attributes {rc.implicit} {
  %cell = rc.cell.new %x : !rc.cell<i64>
  %old = rc.cell.set %cell, %y : !rc.cell<i64> -> i64
  %new = rc.cell.get %cell : !rc.cell<i64>
  %r = arith.subi %old, %new : i64
  return %r : i64
}

// CHECK-LABEL: func @cells_that_stay
// CHECK-NOT: memref
// CHECK: rc.cell.new %arg0
// CHECK: rc.cell.new %arg1
// CHECK: scf.forall
// CHECK-NEXT: rc.cell.new %arg0
func.func @cells_that_stay(%x: i64, %box: !Box) -> (!rc.cell<i64>, !Box) attributes {rc.implicit} {
  %escapes = rc.cell.new %x : !rc.cell<i64>
  %counts = rc.cell.new %box : !rc.cell<!Box>
  %inside = rc.cell.get %counts : !rc.cell<!Box>
  scf.forall (%i) in (4) {
    %own = rc.cell.new %x : !rc.cell<i64>
    rc.cell.set %own, %x : !rc.cell<i64>
  }
  return %escapes, %inside : !rc.cell<i64>, !Box
}

// CHECK-LABEL: func @scalar_elements
// CHECK-NEXT: %[[VIEW:.*]] = rc.array.view %arg0
// CHECK-NEXT: %[[X:.*]] = memref.load %[[VIEW]][%arg1]
// CHECK-NEXT: %[[B:.*]], %[[TARGET:.*]] = rc.array.mutable_view %arg0
// CHECK-NEXT: memref.store %[[X]], %[[TARGET]][%arg2]
// CHECK-NEXT: return %[[B]]
func.func @scalar_elements(%a: !rc.array<i64>, %i: index, %j: index) -> !rc.array<i64> attributes {rc.implicit} {
  %x = rc.array.get %a[%i] : !rc.array<i64>
  %b = rc.array.set %a[%j], %x : !rc.array<i64>
  return %b : !rc.array<i64>
}

// Without counts, the second use of %a does not show that it is shared.
// CHECK-LABEL: func @written_twice
// CHECK-NOT: unshared
// CHECK: return
func.func @written_twice(%x: i64, %y: i64) -> i64 attributes {rc.implicit} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = rc.array.new %c1, %x : !rc.array<i64>
  %b = rc.array.set %a[%c0], %x : !rc.array<i64>
  %c = rc.array.set %a[%c0], %y : !rc.array<i64>
  %r = rc.array.get %b[%c0] : !rc.array<i64>
  return %r : i64
}

func.func @make(%x: i64) -> !Box {
  %box = rc.new @Box::@Of(%x : i64)
  return %box : !Box
}

func.func @subtract(%a: !Box {rc.owned}, %b: !Box) -> i64 attributes {rc.implicit} {
  %x = rc.field %a as @Of[0] : !Box -> i64
  %y = rc.field %b as @Of[0] : !Box -> i64
  %r = arith.subi %x, %y : i64
  return %r : i64
}

func.func @main() attributes {rc.implicit} {
  %yes = arith.constant true
  %no = arith.constant false
  %two = arith.constant 2 : i64
  %seven = arith.constant 7 : i64
  %a = call @make(%seven) : (i64) -> !Box
  %b = call @make(%two) : (i64) -> !Box
  %plane = rc.new @Shape::@Plane(%two, %seven : i64, i64)
  %0 = call @three_cases(%plane, %two) : (!Shape, i64) -> i64
  %1 = call @known_on_each_path(%yes, %seven, %two) : (i1, i64, i64) -> i64
  %2 = call @known_on_each_path(%no, %seven, %two) : (i1, i64, i64) -> i64
  %3 = call @known_through_select(%no, %seven, %two) : (i1, i64, i64) -> i64
  %same = call @known_constructor(%a, %b) : (!Box, !Box) -> !Box
  %4 = call @known_closure(%same, %b) : (!Box, !Box) -> i64
  %5 = call @counted_closure(%b, %a) : (!Box, !Box) -> i64
  %6 = call @variable(%seven, %two) : (i64, i64) -> i64
  %7 = call @written_twice(%seven, %two) : (i64, i64) -> i64
  %8 = call @without_stand_in(%yes, %seven, %two) : (i1, i64, i64) -> i64
  %9 = call @without_stand_in(%no, %seven, %two) : (i1, i64, i64) -> i64
  call @only_released(%a, %b) : (!Box, !Box) -> ()
  // OUT: ( 7, 7, 2, 2, 5, -5, 5, 7, 7, 2 )
  %all = vector.from_elements %0, %1, %2, %3, %4, %5, %6, %7, %8, %9 : vector<10xi64>
  vector.print %all : vector<10xi64>
  return
}
