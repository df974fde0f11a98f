// Each of these cells may outlive its frame, or share its slot with another.

// RUN: pare-opt %s --rc-use-stack | FileCheck %s --implicit-check-not=on_stack
// CHECK: func @returned

!Cell = !rc.cell<i8>

func.func @returned(%x: i8) -> !Cell {
  %cell = rc.cell.new %x : !Cell
  return %cell : !Cell
}

func.func @stored(%x: i8, %outer: !rc.cell<!Cell>) {
  %cell = rc.cell.new %x : !Cell
  rc.cell.set %outer, %cell : !rc.cell<!Cell>
  return
}

func.func @applied_to(%x: i8, %f: !rc.closure<(!Cell) -> ()>) {
  %cell = rc.cell.new %x : !Cell
  rc.apply %f(%cell) : !rc.closure<(!Cell) -> ()>
  return
}

func.func private @declared(!Cell)

func.func @keeps(%cell: !Cell) -> !Cell {
  rc.retain %cell : !Cell
  return %cell : !Cell
}

func.func @owns(%cell: !Cell {rc.owned}) {
  rc.release %cell : !Cell
  return
}

func.func @has_no_counts(%cell: !Cell, %x: i8) attributes {rc.implicit} {
  %own = rc.cell.new %x : !Cell
  return
}

func.func @passed(%x: i8, %pointer: (!Cell) -> ()) -> !Cell {
  %a = rc.cell.new %x : !Cell
  call @declared(%a) : (!Cell) -> ()
  rc.release %a : !Cell
  %b = rc.cell.new %x : !Cell
  %kept = call @keeps(%b) : (!Cell) -> !Cell
  rc.release %b : !Cell
  %c = rc.cell.new %x : !Cell
  call @owns(%c) : (!Cell) -> ()
  %d = rc.cell.new %x : !Cell
  call @has_no_counts(%d, %x) : (!Cell, i8) -> ()
  rc.release %d : !Cell
  %e = rc.cell.new %x : !Cell
  call_indirect %pointer(%e) : (!Cell) -> ()
  rc.release %e : !Cell
  return %kept : !Cell
}

func.func @outlives_its_trip(%x: i8, %start: !Cell {rc.owned}) {
  %last = affine.for %i = 0 to 4 iter_args(%previous = %start) -> !Cell {
    %cell = rc.cell.new %x : !Cell
    rc.release %previous : !Cell
    affine.yield %cell : !Cell
  }
  rc.release %last : !Cell
  return
}

func.func @in_parallel(%x: i8) {
  scf.forall (%i) in (4) {
    %cell = rc.cell.new %x : !Cell
    rc.release %cell : !Cell
  }
  return
}

rc.type @Box { Of(i8) }

func.func @memory_is_reused(%x: i8) -> !rc.ref<@Box> {
  %box = rc.new @Box::@Of(%x : i8)
  %token = rc.unpack %box as @Of : !rc.ref<@Box> -> !rc.token<16>
  %r = rc.new @Box::@Of(%x : i8) in %token : !rc.token<16>
  return %r : !rc.ref<@Box>
}
