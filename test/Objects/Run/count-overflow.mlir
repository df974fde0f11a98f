// A count may reach 2^31 - 1. One more reference ends the program.

// RUN: %cc -c -fPIC -I %root/runtime/include %S/Inputs/counts.c -o %t.o
// DEFINE: %{entry} =
// DEFINE: %{run} = %exits 3 %limited pare run %s %t.o --entry=%{entry}
// DEFINE: %{check} = FileCheck %s --match-full-lines
// DEFINE: %{test} = %{run} 2>&1 | %{check} && %{run} -O0 2>&1 | %{check} && \
// DEFINE:   %{run} --atomic-rc 2>&1 | %{check}

// CHECK:      full
// CHECK-NEXT: error: an object would have more than 2147483647 references

!Cell = !rc.cell<index>
!Cells = !rc.array<!Cell>

func.func private @leaveRoom(!Cell, i32)
func.func private @retainFromC(!Cell)

func.func @make(%room: i32) -> !Cell attributes {no_inline} {
  %zero = arith.constant 0 : index
  %cell = rc.cell.new %zero : !Cell
  call @leaveRoom(%cell, %room) : (!Cell, i32) -> ()
  return %cell : !Cell
}

func.func @share(%cell: !Cell) -> !Cell attributes {no_inline} {
  rc.retain %cell : !Cell
  return %cell : !Cell
}

func.func @fill(%length: index, %cell: !Cell) -> !Cells attributes {no_inline} {
  %cells = rc.array.new %length, %cell : !Cells
  return %cells : !Cells
}

// REDEFINE: %{entry} = by_retain
// RUN: %{test}
func.func @by_retain() attributes {rc.implicit} {
  %room = arith.constant 1 : i32
  %cell = call @make(%room) : (i32) -> !Cell
  %second = call @share(%cell) : (!Cell) -> !Cell
  vector.print str "full\n"
  %third = call @share(%second) : (!Cell) -> !Cell
  call @leaveRoom(%cell, %room) : (!Cell, i32) -> ()
  return
}

// REDEFINE: %{entry} = by_c
// RUN: %{test}
func.func @by_c() attributes {rc.implicit} {
  %room = arith.constant 1 : i32
  %cell = call @make(%room) : (i32) -> !Cell
  call @retainFromC(%cell) : (!Cell) -> ()
  vector.print str "full\n"
  call @retainFromC(%cell) : (!Cell) -> ()
  return
}

// REDEFINE: %{entry} = by_filling
// RUN: %{test}
func.func @by_filling() attributes {rc.implicit} {
  %room = arith.constant 5 : i32
  %five = arith.constant 5 : index
  %cell = call @make(%room) : (i32) -> !Cell
  %first = call @fill(%five, %cell) : (index, !Cell) -> !Cells
  vector.print str "full\n"
  %second = call @fill(%five, %cell) : (index, !Cell) -> !Cells
  call @look(%first) : (!Cells) -> ()
  return
}

// REDEFINE: %{entry} = by_copying
// RUN: %{test}
func.func @by_copying() attributes {rc.implicit} {
  %room = arith.constant 5 : i32
  %zero = arith.constant 0 : index
  %five = arith.constant 5 : index
  %cell = call @make(%room) : (i32) -> !Cell
  %first = call @fill(%five, %cell) : (index, !Cell) -> !Cells
  vector.print str "full\n"
  %copy = rc.array.set %first[%zero], %cell : !Cells
  call @look(%copy) : (!Cells) -> ()
  call @look(%first) : (!Cells) -> ()
  return
}

func.func @look(%cells: !Cells) attributes {no_inline} {
  %length = rc.array.length %cells : !Cells
  vector.print %length : index
  return
}
