// The test fills in 255 cells.

rc.type @Wide { Wide(FIELDS) }

func.func @make(%cell: !rc.cell<i1>) -> !rc.ref<@Wide> attributes {rc.implicit, no_inline} {
  %wide = rc.new @Wide::@Wide(VALUES : FIELDS)
  return %wide : !rc.ref<@Wide>
}

func.func @main() attributes {rc.implicit} {
  %true = arith.constant true
  %cell = rc.cell.new %true : !rc.cell<i1>
  %wide = call @make(%cell) : (!rc.cell<i1>) -> !rc.ref<@Wide>
  %last = rc.field %wide as @Wide[254] : !rc.ref<@Wide> -> !rc.cell<i1>
  %content = rc.cell.get %last : !rc.cell<i1>
  vector.print %content : i1
  return
}
