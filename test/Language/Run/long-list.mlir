// A million resources, each holding the next, are destroyed in a stack of 1 MB.
// So is a chain of boxes, values and arrays.

// DEFINE: %{run} = %limited prlimit --stack=1048576 %t | FileCheck %s --match-full-lines
// RUN: pare build %s -o %t && %{run}
// RUN: pare build %s -O0 --check-rc -o %t && %{run}

rc.type @List finalizer @count_down { Nil, Cons(!rc.ref<@List>, index) }
rc.type @Link { Link(i8, !rc.any) }
!List = !rc.ref<@List>
!Link = !rc.value<@Link>

rc.global private @alive : index = 1000000

func.func private @count_down(%list: !List) attributes {rc.implicit} {
  %c1 = arith.constant 1 : index
  %alive = rc.get_global @alive : !rc.cell<index>
  %before = rc.cell.get %alive : !rc.cell<index>
  %after = arith.subi %before, %c1 : index
  %number = rc.field %list as @Cons[1] : !List -> index
  %is_next = arith.cmpi eq, %number, %after : index
  cf.assert %is_next, "out of order"
  rc.cell.set %alive, %after : !rc.cell<index>
  return
}

func.func private @print_alive() attributes {rc.implicit} {
  %alive = rc.get_global @alive : !rc.cell<index>
  %n = rc.cell.get %alive : !rc.cell<index>
  vector.print %n : index
  return
}

// CHECK:      1000000
// CHECK-NEXT: 0
func.func @main() attributes {rc.implicit} {
  %c1 = arith.constant 1 : index
  %byte = arith.constant 0 : i8
  %nil = rc.new @List::@Nil
  %list = affine.for %i = 0 to 1000000 iter_args(%rest = %nil) -> !List {
    %longer = rc.new @List::@Cons(%rest, %i : !List, index)
    affine.yield %longer : !List
  }
  %end = rc.box %list : !List
  %chain = affine.for %i = 0 to 100000 iter_args(%inner = %end) -> !rc.any {
    %link = rc.new value @Link::@Link(%byte, %inner : i8, !rc.any)
    %array = rc.array.new %c1, %link : !rc.array<!Link>
    %boxed_array = rc.box %array : !rc.array<!Link>
    %outer = rc.new value @Link::@Link(%byte, %boxed_array : i8, !rc.any)
    %box = rc.box %outer : !Link
    affine.yield %box : !rc.any
  }
  call @print_alive() : () -> ()
  rc.keep_alive %chain : !rc.any
  call @print_alive() : () -> ()
  return
}
