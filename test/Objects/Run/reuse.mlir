// The ops that --rc-reuse writes, on shared objects and on unshared ones.

// DEFINE: %{check} = FileCheck %s --match-full-lines
// RUN: %limited pare run %s -O0 --stats --check-rc 2>&1 | %{check}
// RUN: %limited pare run %s -O0 --stats --check-rc --atomic-rc 2>&1 | %{check}
// RUN: pare build %s -O0 --stats -o %t && %limited %t 2>&1 | %{check}

rc.type @Shape { Pair(!rc.cell<i64>, i64), Point(i64, i64) }
!Cell = !rc.cell<i64>
!Shape = !rc.ref<@Shape>
!Token = !rc.token<24>

func.func @set_second(%pair: !Shape {rc.owned}, %y: i64) -> !Shape {
  %cell = rc.field %pair as @Pair[0] : !Shape -> !Cell
  %token = rc.unpack %pair as @Pair keeping [0](%cell : !Cell) : !Shape -> !Token
  %new = rc.new @Shape::@Pair(%cell, %y : !Cell, i64) in %token : !Token
      {unchanged = array<i32: 0>}
  return %new : !Shape
}

// The memory gets a new header, by which it holds no reference.
func.func @to_point(%pair: !Shape {rc.owned}) -> !Shape {
  %cell = rc.field %pair as @Pair[0] : !Shape -> !Cell
  %x = rc.cell.get %cell : !Cell
  %y = rc.field %pair as @Pair[1] : !Shape -> i64
  %token = rc.unpack %pair as @Pair : !Shape -> !Token
  %point = rc.new @Shape::@Point(%x, %y : i64, i64) in %token : !Token
  return %point : !Shape
}

func.func @print(%point: !Shape {rc.owned}) {
  %x = rc.field %point as @Point[0] : !Shape -> i64
  %y = rc.field %point as @Point[1] : !Shape -> i64
  %both = vector.from_elements %x, %y : vector<2xi64>
  vector.print %both : vector<2xi64>
  %token = rc.unpack %point as @Point : !Shape -> !Token
  rc.free %token : !Token
  return
}

func.func @main() {
  %c1 = arith.constant 1 : i64
  %c2 = arith.constant 2 : i64
  %c3 = arith.constant 3 : i64
  %cell = rc.cell.new %c1 : !Cell
  %a = rc.new @Shape::@Pair(%cell, %c1 : !Cell, i64)
  %b = call @set_second(%a, %c2) : (!Shape, i64) -> !Shape
  rc.retain %b : !Shape
  %copy = call @set_second(%b, %c3) : (!Shape, i64) -> !Shape

  // CHECK: ( 1, 3 )
  %p = call @to_point(%copy) : (!Shape) -> !Shape
  call @print(%p) : (!Shape) -> ()

  // CHECK-COUNT-2: ( 1, 2 )
  rc.retain %b : !Shape
  %q = call @to_point(%b) : (!Shape) -> !Shape
  rc.retain %q : !Shape
  call @print(%q) : (!Shape) -> ()
  call @print(%q) : (!Shape) -> ()
  rc.unpack %b as @Pair : !Shape
  return
}

// The cell, %a, %copy and %q.
// CHECK-NEXT: allocations: 4
