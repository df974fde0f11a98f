// An array that cannot be made, or an index outside it, ends the program.

// DEFINE: %{entry} =
// DEFINE: %{run} = %exits 3 %limited pare run %s --entry=%{entry}
// DEFINE: %{check} = FileCheck %s --check-prefix=%{entry}
// DEFINE: %{test} = %{run} 2>&1 | %{check} && %{run} -O0 2>&1 | %{check}

!Cell = !rc.cell<index>
!Cells = !rc.array<!Cell>

func.func @make(%length: index) -> !Cells attributes {rc.implicit, no_inline} {
  %cell = rc.cell.new %length : !Cell
  // negative: .mlir:[[@LINE+3]]:12: error: {{.*}}negative
  // overflow: .mlir:[[@LINE+2]]:12: error: {{.*}}size{{.*}} overflows
  // exhaust: .mlir:[[@LINE+1]]:12: error: {{.*}}array of 1125899906842624 elements: out of memory
  %cells = rc.array.new %length, %cell : !Cells
  return %cells : !Cells
}

// REDEFINE: %{entry} = negative
// RUN: %{test}
func.func @negative() attributes {rc.implicit} {
  %length = arith.constant -1 : index
  call @make(%length) : (index) -> !Cells
  return
}

// 2^61 + 1 references would wrap to 8 bytes.
// REDEFINE: %{entry} = overflow
// RUN: %{test}
func.func @overflow() attributes {rc.implicit} {
  %length = arith.constant 2305843009213693953 : index
  call @make(%length) : (index) -> !Cells
  return
}

// REDEFINE: %{entry} = exhaust
// RUN: %{test}
func.func @exhaust() attributes {rc.implicit} {
  %length = arith.constant 1125899906842624 : index
  call @make(%length) : (index) -> !Cells
  return
}

// REDEFINE: %{entry} = get
// RUN: %{test}
func.func @get() attributes {rc.implicit} {
  %two = arith.constant 2 : index
  %cells = call @make(%two) : (index) -> !Cells
  // get: .mlir:[[@LINE+1]]:11: error: check failed: {{.*}}out of bounds
  %cell = rc.array.get %cells[%two] : !Cells
  return
}

// REDEFINE: %{entry} = set
// RUN: %{test}
func.func @set() attributes {rc.implicit} {
  %two = arith.constant 2 : index
  %before = arith.constant -1 : index
  %cells = call @make(%two) : (index) -> !Cells
  %cell = rc.cell.new %two : !Cell
  // set: .mlir:[[@LINE+1]]:14: error: check failed: {{.*}}out of bounds
  %updated = rc.array.set %cells[%before], %cell : !Cells
  return
}
