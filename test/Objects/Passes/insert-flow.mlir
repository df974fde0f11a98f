// Counts at branches and loops. The run takes each path.

// RUN: pare-opt %s --rc-insert --rc-verify -o %t
// RUN: sed '/func @main/,$d' %t | FileCheck %s --implicit-check-not='{{rc\.(retain|release)}}'
// RUN: %limited pare run -O0 --check-rc %s | FileCheck %s --check-prefix=OUT --match-full-lines
// RUN: %limited pare run -O0 --check-rc %t | FileCheck %s --check-prefix=OUT --match-full-lines

rc.type @List { Nil, Cons(i64, !rc.ref<@List>) }
!List = !rc.ref<@List>
!Array = !rc.array<i64>

// What comes from a borrowed parameter needs no count, even around a loop.
// CHECK-LABEL: func @sum
func.func @sum(%xs: !List) -> i64 attributes {rc.implicit} {
  %zero = arith.constant 0 : i64
  cf.br ^test(%xs, %zero : !List, i64)
^test(%at: !List, %sum: i64):
  %tag = rc.tag %at : !List
  %more = arith.index_cast %tag : index to i1
  cf.cond_br %more, ^step, ^exit
^step:
  %x = rc.field %at as @Cons[0] : !List -> i64
  %rest = rc.field %at as @Cons[1] : !List -> !List
  %next = arith.addi %sum, %x : i64
  cf.br ^test(%rest, %next : !List, i64)
^exit:
  return %sum : i64
}

// CHECK-LABEL: func @take
// CHECK: rc.release %arg0
func.func @take(%xs: !List {rc.owned}) -> i64 attributes {rc.implicit} {
  %sum = call @sum(%xs) : (!List) -> i64
  return %sum : i64
}

// CHECK-LABEL: func @without_else
// CHECK: call @take
// CHECK-NEXT: } else {
// CHECK-NEXT: rc.release %arg1
func.func @without_else(%takes: i1, %xs: !List {rc.owned}) attributes {rc.implicit} {
  scf.if %takes {
    %sum = func.call @take(%xs) : (!List) -> i64
  }
  return
}

// CHECK-LABEL: func @tail_or
// CHECK: scf.if
// CHECK-NEXT: rc.release %arg0
// CHECK-NEXT: rc.retain %arg1
// CHECK-NEXT: scf.yield %arg1
// CHECK: %[[REST:.*]] = rc.field %arg0 as @Cons[1]
// CHECK-NEXT: rc.retain %[[REST]]
// CHECK-NEXT: rc.release %arg0
// CHECK-NEXT: scf.yield %[[REST]]
func.func @tail_or(%xs: !List {rc.owned}, %other: !List) -> !List attributes {rc.implicit} {
  %r = rc.match %xs : !List -> !List
  case @Nil { rc.yield %other : !List }
  case @Cons(%x: i64, %rest: !List) { rc.yield %rest : !List }
  return %r : !List
}

// CHECK-LABEL: func @taken_in_a_loop
// CHECK: scf.for
// CHECK-NEXT: rc.retain %arg1
// CHECK: }
// CHECK-NEXT: rc.release %arg1
func.func @taken_in_a_loop(%n: index, %xs: !List {rc.owned}) attributes {rc.implicit} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %sum = func.call @take(%xs) : (!List) -> i64
  }
  return
}

// CHECK-LABEL: func @carried
// CHECK-NEXT: rc.retain %arg1
// CHECK-NEXT: affine.for
func.func @carried(%n: index, %start: !List, %x: i64) -> !List attributes {rc.implicit} {
  %r = affine.for %i = 0 to %n iter_args(%xs = %start) -> !List {
    %longer = rc.new @List::@Cons(%x, %xs : i64, !List)
    affine.yield %longer : !List
  }
  return %r : !List
}

// CHECK-LABEL: func @consumed_as_it_goes
// CHECK: %[[END:.*]] = scf.while
// CHECK: %[[REST:.*]] = rc.field %[[AT:.*]] as
// CHECK-NEXT: rc.retain %[[REST]]
// CHECK-NEXT: rc.release %[[AT]]
// CHECK: rc.release %[[END]]
func.func @consumed_as_it_goes(%xs: !List {rc.owned}) attributes {rc.implicit} {
  %end = scf.while (%at = %xs) : (!List) -> !List {
    %tag = rc.tag %at : !List
    %more = arith.index_cast %tag : index to i1
    scf.condition(%more) %at : !List
  } do {
  ^bb0(%at: !List):
    %rest = rc.field %at as @Cons[1] : !List -> !List
    scf.yield %rest : !List
  }
  return
}

// The edges lead to one block, so each gets its own.
// CHECK-LABEL: func @critical_edges
// CHECK-NEXT: cf.cond_br %arg0, ^[[FIRST:.*]], ^[[SECOND:.*]]
// CHECK-NEXT: ^[[FIRST]]:
// CHECK-NEXT: rc.release %arg2
// CHECK-NEXT: cf.br ^{{.*}}(%arg1 :
// CHECK-NEXT: ^[[SECOND]]:
// CHECK-NEXT: rc.release %arg1
// CHECK-NEXT: cf.br ^{{.*}}(%arg2 :
func.func @critical_edges(%first: i1, %a: !List {rc.owned}, %b: !List {rc.owned}) -> !List attributes {rc.implicit} {
  cf.cond_br %first, ^exit(%a : !List), ^exit(%b : !List)
^exit(%r: !List):
  return %r : !List
}

// CHECK-LABEL: func @switched
// CHECK: cf.switch
// CHECK-DAG: rc.retain %arg1
// CHECK-DAG: rc.release %arg1
// CHECK-DAG: rc.retain %arg2
// CHECK-DAG: rc.retain %arg2
// CHECK-DAG: rc.retain %arg2
// CHECK: ^{{.*}}(%{{.*}}: !rc.ref<@List>, %[[UNUSED:.*]]: !rc.ref<@List>):
// CHECK-NEXT: rc.release %[[UNUSED]]
func.func @switched(%which: i64, %a: !List {rc.owned}, %b: !List) -> !List attributes {rc.implicit} {
  cf.switch %which : i64, [
    default: ^exit(%a, %a : !List, !List),
    1: ^exit(%b, %b : !List, !List),
    2: ^exit(%b, %a : !List, !List)
  ]
^unreachable:
  cf.br ^exit(%b, %b : !List, !List)
^exit(%r: !List, %unused: !List):
  return %r : !List
}

// CHECK-LABEL: func @blocks_in_a_region
// CHECK: cf.cond_br
// CHECK: rc.release %arg1
// CHECK: rc.retain %arg2
// CHECK: scf.yield %arg2
func.func @blocks_in_a_region(%first: i1, %a: !List {rc.owned}, %b: !List) -> !List attributes {rc.implicit} {
  %r = scf.execute_region -> !List {
    cf.cond_br %first, ^first, ^second
  ^first:
    scf.yield %a : !List
  ^second:
    scf.yield %b : !List
  }
  return %r : !List
}

// CHECK-LABEL: func @either_view
// CHECK: memref.load
// CHECK-DAG: rc.release %arg1
// CHECK-DAG: rc.release %arg2
func.func @either_view(%first: i1, %a: !Array {rc.owned}, %b: !Array {rc.owned}) -> i64 attributes {rc.implicit} {
  %c0 = arith.constant 0 : index
  %view = scf.if %first -> memref<?xi64> {
    %own = rc.array.view %a : !Array
    scf.yield %own : memref<?xi64>
  } else {
    %own = rc.array.view %b : !Array
    scf.yield %own : memref<?xi64>
  }
  %x = memref.load %view[%c0] : memref<?xi64>
  return %x : i64
}

// CHECK-LABEL: func @view_leaves_with_its_array
// CHECK: %[[BOTH:.*]]:2 = scf.execute_region
// CHECK: memref.load
// CHECK-NEXT: rc.release %[[BOTH]]#0
func.func @view_leaves_with_its_array(%n: index, %x: i64) -> i64 attributes {rc.implicit} {
  %c0 = arith.constant 0 : index
  %array, %view = scf.execute_region -> (!Array, memref<?xi64>) {
    %a = rc.array.new %n, %x : !Array
    %own = rc.array.view %a : !Array
    scf.yield %a, %own : !Array, memref<?xi64>
  }
  %y = memref.load %view[%c0] : memref<?xi64>
  return %y : i64
}

// CHECK-LABEL: func @never_runs
// CHECK: rc.retain %arg0
func.func @never_runs(%xs: !List, %x: i64) -> !List attributes {rc.implicit} {
  %r = affine.for %i = 0 to 0 iter_args(%ys = %xs) -> !List {
    %longer = rc.new @List::@Cons(%x, %ys : i64, !List)
    affine.yield %longer : !List
  }
  return %r : !List
}

func.func @main() attributes {rc.implicit} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %five = arith.constant 5 : i64
  %hundred = arith.constant 100 : i64
  %nil = rc.new @List::@Nil
  %b = rc.new @List::@Cons(%hundred, %nil : i64, !List)
  // OUT:      ( 100, 100, 100, 0, 0, 0, 100 )
  // OUT-NEXT: ( 0, 5, 5, 100, 5, 1, 100 )
  // OUT-NEXT: ( 5, 100, 100, 100, 0, 2, 100 )
  scf.for %n = %c0 to %c3 step %c1 {
    %odd = arith.index_cast %n : index to i1
    %x = arith.index_cast %n : index to i64
    %a = func.call @carried(%n, %nil, %five) : (index, !List, i64) -> !List
    func.call @without_else(%odd, %a) : (i1, !List) -> ()
    func.call @taken_in_a_loop(%n, %a) : (index, !List) -> ()
    func.call @consumed_as_it_goes(%a) : (!List) -> ()
    %l0 = func.call @tail_or(%a, %b) : (!List, !List) -> !List
    %l1 = func.call @critical_edges(%odd, %a, %b) : (i1, !List, !List) -> !List
    %l2 = func.call @blocks_in_a_region(%odd, %a, %b) : (i1, !List, !List) -> !List
    %l3 = func.call @switched(%x, %a, %b) : (i64, !List, !List) -> !List
    %0 = func.call @take(%l0) : (!List) -> i64
    %1 = func.call @take(%l1) : (!List) -> i64
    %2 = func.call @take(%l2) : (!List) -> i64
    %3 = func.call @take(%l3) : (!List) -> i64
    %zero = arith.constant 0 : i64
    %fives = rc.array.new %c1, %five : !Array
    %zeros = rc.array.new %c1, %zero : !Array
    %4 = func.call @either_view(%odd, %fives, %zeros) : (i1, !Array, !Array) -> i64
    %5 = func.call @view_leaves_with_its_array(%c1, %x) : (index, i64) -> i64
    %l6 = func.call @never_runs(%b, %x) : (!List, i64) -> !List
    %6 = func.call @take(%l6) : (!List) -> i64
    %all = vector.from_elements %0, %1, %2, %3, %4, %5, %6 : vector<7xi64>
    vector.print %all : vector<7xi64>
  }
  return
}
