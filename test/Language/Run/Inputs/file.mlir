// A resource that prints its number when it is destroyed. Tests put this ahead
// of themselves.

rc.type @File finalizer @close { Closed, Open(i32) }
!File = !rc.ref<@File>

func.func private @close(%file: !File) attributes {rc.implicit} {
  %number = rc.field %file as @Open[0] : !File -> i32
  vector.print str "close "
  vector.print %number : i32
  return
}

rc.global private @opened : i32 = 0

// Files are numbered from 1 in each section.
func.func private @open() -> !File attributes {rc.implicit} {
  %one = arith.constant 1 : i32
  %opened = rc.get_global @opened : !rc.cell<i32>
  %last = rc.cell.get %opened : !rc.cell<i32>
  %number = arith.addi %last, %one : i32
  rc.cell.set %opened, %number : !rc.cell<i32>
  %file = rc.new @File::@Open(%number : i32)
  return %file : !File
}

func.func private @start_section() attributes {rc.implicit} {
  %zero = arith.constant 0 : i32
  %opened = rc.get_global @opened : !rc.cell<i32>
  rc.cell.set %opened, %zero : !rc.cell<i32>
  return
}
