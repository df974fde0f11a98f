// Objects of any shape are freed in constant stack. Under --check-rc, a program
// fails unless all of them are.

// DEFINE: %{run} = %limited prlimit --stack=1048576 %t 2>&1 | FileCheck %s --match-full-lines
// RUN: pare build %s --stats -o %t && %{run}
// RUN: pare build %s --stats -O0 -o %t && %{run}
// RUN: pare build %s --stats --check-rc -o %t && %{run}
// RUN: pare build %s --stats --atomic-rc -o %t && %{run}

rc.type @Deep {
  End,
  Fork(!rc.ref<@Deep>, !rc.ref<@Deep>),
  Boxed(!rc.cell<!rc.ref<@Deep>>),
  Many(!rc.array<!rc.ref<@Deep>>)
}
!Deep = !rc.ref<@Deep>
!Step = !rc.closure<(!Deep) -> !Deep>
!Thunk = !rc.closure<() -> ()>

// A sibling on each level has to wait while the spine is freed, or the reverse.
func.func @lean_left(%deep: !Deep {rc.owned}) -> !Deep attributes {rc.implicit} {
  %end = rc.new @Deep::@End
  %twig = rc.new @Deep::@Fork(%end, %end : !Deep, !Deep)
  %deeper = rc.new @Deep::@Fork(%deep, %twig : !Deep, !Deep)
  return %deeper : !Deep
}

func.func @lean_right(%deep: !Deep {rc.owned}) -> !Deep attributes {rc.implicit} {
  %end = rc.new @Deep::@End
  %twig = rc.new @Deep::@Fork(%end, %end : !Deep, !Deep)
  %deeper = rc.new @Deep::@Fork(%twig, %deep : !Deep, !Deep)
  return %deeper : !Deep
}

func.func @share(%deep: !Deep {rc.owned}) -> !Deep attributes {rc.implicit} {
  %deeper = rc.new @Deep::@Fork(%deep, %deep : !Deep, !Deep)
  return %deeper : !Deep
}

func.func @in_cell(%deep: !Deep {rc.owned}) -> !Deep attributes {rc.implicit} {
  %cell = rc.cell.new %deep : !rc.cell<!Deep>
  %deeper = rc.new @Deep::@Boxed(%cell : !rc.cell<!Deep>)
  return %deeper : !Deep
}

func.func @in_array(%deep: !Deep {rc.owned}) -> !Deep attributes {rc.implicit} {
  %three = arith.constant 3 : index
  %array = rc.array.new %three, %deep : !rc.array<!Deep>
  %deeper = rc.new @Deep::@Many(%array : !rc.array<!Deep>)
  return %deeper : !Deep
}

func.func @nest(%step: !Step) -> !Deep attributes {rc.implicit, no_inline} {
  %end = rc.new @Deep::@End
  %deep = affine.for %i = 0 to 300000 iter_args(%inner = %end) -> !Deep {
    %outer = rc.apply %step(%inner) : !Step
    affine.yield %outer : !Deep
  }
  return %deep : !Deep
}

func.func @nest_and_free(%step: !Step) attributes {rc.implicit} {
  %deep = call @nest(%step) : (!Step) -> !Deep
  %tag = rc.tag %deep : !Deep
  vector.print %tag : index
  return
}

func.func @nothing() {
  return
}

func.func @force(%thunk: !Thunk) attributes {rc.implicit} {
  rc.apply %thunk() : !Thunk
  return
}

func.func @chain() -> !Thunk attributes {rc.implicit, no_inline} {
  %first = rc.closure @nothing : !Thunk
  %last = affine.for %i = 0 to 300000 iter_args(%inner = %first) -> !Thunk {
    %outer = rc.closure @force(%inner : !Thunk) : !Thunk
    affine.yield %outer : !Thunk
  }
  return %last : !Thunk
}

func.func @main() attributes {rc.implicit} {
  // CHECK: 1
  %left = rc.closure @lean_left : !Step
  call @nest_and_free(%left) : (!Step) -> ()
  // CHECK-NEXT: 1
  %right = rc.closure @lean_right : !Step
  call @nest_and_free(%right) : (!Step) -> ()
  // CHECK-NEXT: 1
  %share = rc.closure @share : !Step
  call @nest_and_free(%share) : (!Step) -> ()
  // CHECK-NEXT: 2
  %cell = rc.closure @in_cell : !Step
  call @nest_and_free(%cell) : (!Step) -> ()
  // CHECK-NEXT: 3
  %array = rc.closure @in_array : !Step
  call @nest_and_free(%array) : (!Step) -> ()
  %chain = call @chain() : () -> !Thunk
  return
}

// 2 + 2 + 1 + 2 + 2 + 1 on each level.
// CHECK-NEXT: allocations: 3000000
