// An update copies an array only if it is shared.

// DEFINE: %{entry} =
// DEFINE: %{run} = %limited pare run %s --entry=%{entry} --stats
// DEFINE: %{check} = FileCheck %s --match-full-lines --check-prefix=%{entry}
// DEFINE: %{test} = %{run} 2>&1 | %{check} && %{run} --check-rc 2>&1 | %{check} && \
// DEFINE:   %{run} --atomic-rc 2>&1 | %{check} && %{run} -O0 --check-rc 2>&1 | %{check}

!Row = !rc.array<i64>
!Rows = !rc.array<!Row>

func.func @make_row(%x: i64) -> !Row attributes {rc.implicit, no_inline} {
  %c2 = arith.constant 2 : index
  %row = rc.array.new %c2, %x : !Row
  return %row : !Row
}

func.func @set(%row: !Row {rc.owned}, %i: index, %x: i64) -> !Row
    attributes {rc.implicit, no_inline} {
  %updated = rc.array.set %row[%i], %x : !Row
  return %updated : !Row
}

func.func @set_row(%rows: !Rows {rc.owned}, %i: index, %row: !Row {rc.owned}) -> !Rows
    attributes {rc.implicit, no_inline} {
  %updated = rc.array.set %rows[%i], %row : !Rows
  return %updated : !Rows
}

func.func @print(%row: !Row) attributes {rc.implicit, no_inline} {
  %c0 = arith.constant 0 : index
  %view = rc.array.view %row : !Row
  %both = vector.load %view[%c0] : memref<?xi64>, vector<2xi64>
  vector.print %both : vector<2xi64>
  return
}

func.func @print_rows(%rows: !Rows) attributes {rc.implicit, no_inline} {
  %n = rc.array.length %rows : !Rows
  affine.for %i = 0 to %n {
    %row = rc.array.get %rows[%i] : !Rows
    func.call @print(%row) : (!Row) -> ()
  }
  return
}

// REDEFINE: %{entry} = scalars
// RUN: %{test}
func.func @scalars() attributes {rc.implicit} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %seven = arith.constant 7 : i64
  %nine = arith.constant 9 : i64
  %a = call @make_row(%seven) : (i64) -> !Row
  %b = call @set(%a, %c0, %nine) : (!Row, index, i64) -> !Row
  %copy = call @set(%b, %c1, %nine) : (!Row, index, i64) -> !Row
  // scalars:      ( 9, 7 )
  // scalars-NEXT: ( 9, 9 )
  call @print(%b) : (!Row) -> ()
  call @print(%copy) : (!Row) -> ()
  // scalars-NEXT: ( 7, 7 )
  %c = call @set(%b, %c0, %seven) : (!Row, index, i64) -> !Row
  call @print(%c) : (!Row) -> ()
  // scalars-NEXT: allocations: 2
  return
}

// A copy holds the same rows, and an update releases the row that it replaces.
// REDEFINE: %{entry} = references
// RUN: %{test}
func.func @references() attributes {rc.implicit} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %seven = arith.constant 7 : i64
  %nine = arith.constant 9 : i64
  %sevens = call @make_row(%seven) : (i64) -> !Row
  %a = rc.array.new %c2, %sevens : !Rows

  // The row is in the array twice, so it is copied. The array is not.
  %first = rc.array.get %a[%c0] : !Rows
  %mixed = call @set(%first, %c1, %nine) : (!Row, index, i64) -> !Row
  %b = call @set_row(%a, %c0, %mixed) : (!Rows, index, !Row) -> !Rows

  %nines = call @make_row(%nine) : (i64) -> !Row
  %copy = call @set_row(%b, %c1, %nines) : (!Rows, index, !Row) -> !Rows
  // references:      ( 7, 9 )
  // references-NEXT: ( 7, 7 )
  call @print_rows(%b) : (!Rows) -> ()

  // An element may replace itself.
  %own = rc.array.get %copy[%c1] : !Rows
  %same = rc.array.set %copy[%c1], %own : !Rows
  // references-NEXT: ( 7, 9 )
  // references-NEXT: ( 9, 9 )
  call @print_rows(%same) : (!Rows) -> ()
  // references-NEXT: allocations: 5
  return
}

// An array that a cell hands over is unshared, and one that it keeps is not.
// REDEFINE: %{entry} = cells
// RUN: %{test}
func.func @cells() attributes {rc.implicit} {
  %c0 = arith.constant 0 : index
  %seven = arith.constant 7 : i64
  %nine = arith.constant 9 : i64
  %sevens = call @make_row(%seven) : (i64) -> !Row
  %cell = call @make_cell(%sevens) : (!Row) -> !rc.cell<!Row>
  %kept = rc.cell.get %cell : !rc.cell<!Row>
  %copy = call @set(%kept, %c0, %nine) : (!Row, index, i64) -> !Row
  %old = rc.cell.set %cell, %copy : !rc.cell<!Row> -> !Row
  // cells: ( 7, 7 )
  call @print(%old) : (!Row) -> ()
  %updated = call @set(%old, %c0, %nine) : (!Row, index, i64) -> !Row
  rc.cell.set %cell, %updated : !rc.cell<!Row>
  // cells-NEXT: ( 9, 7 )
  %last = rc.cell.get %cell : !rc.cell<!Row>
  call @print(%last) : (!Row) -> ()
  // cells-NEXT: allocations: 3
  return
}

func.func @make_cell(%row: !Row {rc.owned}) -> !rc.cell<!Row>
    attributes {rc.implicit, no_inline} {
  %cell = rc.cell.new %row : !rc.cell<!Row>
  return %cell : !rc.cell<!Row>
}

// An array of no elements keeps no reference to its filler.
// REDEFINE: %{entry} = empty
// RUN: %{test}
func.func @empty() attributes {rc.implicit} {
  %c0 = arith.constant 0 : index
  %seven = arith.constant 7 : i64
  %nine = arith.constant 9 : i64
  %sevens = call @make_row(%seven) : (i64) -> !Row
  %none = rc.array.new %c0, %sevens : !Rows
  %updated = call @set(%sevens, %c0, %nine) : (!Row, index, i64) -> !Row
  call @print_rows(%none) : (!Rows) -> ()
  // empty: ( 9, 7 )
  call @print(%updated) : (!Row) -> ()
  // empty-NEXT: allocations: 2
  return
}
