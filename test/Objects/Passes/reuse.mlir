// RUN: pare-opt %s --rc-reuse --rc-verify --remarks-filter=rc-reuse -o %t 2>&1 | FileCheck %s --check-prefix=REMARK
// RUN: FileCheck %s --implicit-check-not='{{rc\.(retain|release|unpack|free)}}' < %t

// The run has each function work on an unshared list and on a shared one.
// RUN: %limited pare run -O0 --check-rc %s | FileCheck %s --check-prefix=OUT --match-full-lines
// RUN: %limited pare run -O0 --check-rc %t | FileCheck %s --check-prefix=OUT --match-full-lines
// Of 3 * 14 cells for the inputs and 2 * 7 for the results, 6 are saved.
// RUN: %limited pare run -O0 --stats %s 2>&1 | FileCheck %s --check-prefix=STATS -DCOUNT=56
// RUN: %limited pare run -O0 --stats %t 2>&1 | FileCheck %s --check-prefix=STATS -DCOUNT=50
// STATS: allocations: [[COUNT]]{{$}}

rc.type @List { Nil, Cons(i64, !rc.ref<@List>), Snoc(!rc.ref<@List>, i64) }
!List = !rc.ref<@List>

// CHECK-LABEL: func @tail
// CHECK: rc.unpack %arg0 as @Cons keeping [1](%{{.*}}) : !rc.ref<@List>{{$}}
func.func @tail(%xs: !List {rc.owned}, %y: i64) -> !List {
  %rest = rc.field %xs as @Cons[1] : !List -> !List
  rc.retain %rest : !List
  rc.release %xs : !List
  return %rest : !List
}

// CHECK-LABEL: func @set_head
// CHECK: rc.unpack %arg0 as @Nil : !rc.ref<@List>{{$}}
// CHECK: %[[TOKEN:.*]] = rc.unpack %arg0 as @Cons keeping [1]
// CHECK-NEXT: rc.new {{.*}} in %[[TOKEN]] : !rc.token<24> {unchanged = array<i32: 1>}
// REMARK: Function=set_head {{.*}}built in place of a dead one, if that was unshared
func.func @set_head(%xs: !List {rc.owned}, %y: i64) -> !List {
  %r = rc.match %xs : !List -> !List
  case @Nil {
    rc.release %xs : !List
    %nil = rc.new @List::@Nil
    rc.yield %nil : !List
  }
  case @Cons(%x: i64, %rest: !List) {
    rc.retain %rest : !List
    rc.release %xs : !List
    %cell = rc.new @List::@Cons(%y, %rest : i64, !List)
    rc.yield %cell : !List
  }
  default { rc.yield %xs : !List }
  return %r : !List
}

// CHECK-LABEL: func @other_constructor
// CHECK: %[[TOKEN:.*]] = rc.unpack
// CHECK-NEXT: rc.new @List::@Snoc{{.*}} in %[[TOKEN]] : !rc.token<24>{{$}}
func.func @other_constructor(%xs: !List {rc.owned}, %y: i64) -> !List {
  %x = rc.field %xs as @Cons[0] : !List -> i64
  %rest = rc.field %xs as @Cons[1] : !List -> !List
  rc.retain %rest : !List
  rc.release %xs : !List
  %cell = rc.new @List::@Snoc(%rest, %x : !List, i64)
  return %cell : !List
}

// Each constructor gets the cell that it changes least.
// CHECK-LABEL: func @swap
// CHECK: %[[OUTER:.*]] = rc.unpack %arg0 as @Cons keeping [1](%[[SECOND:.*]] : !rc.ref<@List>) :
// CHECK-NEXT: %[[INNER:.*]] = rc.unpack %[[SECOND]] as @Cons keeping [1]
// CHECK-NEXT: rc.new {{.*}} in %[[INNER]] {{.*}}array<i32: 1>
// CHECK: rc.new {{.*}} in %[[OUTER]] {{.*}}array<i32>
func.func @swap(%xs: !List {rc.owned}, %unused: i64) -> !List {
  %x = rc.field %xs as @Cons[0] : !List -> i64
  %second = rc.field %xs as @Cons[1] : !List -> !List
  %y = rc.field %second as @Cons[0] : !List -> i64
  %rest = rc.field %second as @Cons[1] : !List -> !List
  rc.retain %rest : !List
  rc.release %xs : !List
  %inner = rc.new @List::@Cons(%x, %rest : i64, !List)
  %sum = arith.addi %y, %y : i64
  %outer = rc.new @List::@Cons(%sum, %inner : i64, !List)
  return %outer : !List
}

// CHECK-LABEL: func @used_once
// CHECK: %[[TOKEN:.*]] = rc.unpack
// CHECK-NEXT: rc.new {{.*}}) in %[[TOKEN]] {{.*}}array<i32: 1>
// CHECK-NEXT: rc.new {{.*}}){{$}}
// REMARK: Function=used_once {{.*}}no matched object of this size is free to be reused here
func.func @used_once(%xs: !List {rc.owned}, %y: i64) -> !List {
  %rest = rc.field %xs as @Cons[1] : !List -> !List
  rc.retain %rest : !List
  rc.release %xs : !List
  %inner = rc.new @List::@Cons(%y, %rest : i64, !List)
  %outer = rc.new @List::@Cons(%y, %inner : i64, !List)
  return %outer : !List
}

// CHECK-LABEL: func @freed_elsewhere
// CHECK: %[[TOKEN:.*]] = rc.unpack
// CHECK: scf.if
// CHECK-NEXT: rc.free %[[TOKEN]]
// CHECK: } else {
// CHECK-NEXT: rc.new {{.*}} in %[[TOKEN]]
func.func @freed_elsewhere(%xs: !List {rc.owned}, %y: i64) -> !List {
  %x = rc.field %xs as @Cons[0] : !List -> i64
  %rest = rc.field %xs as @Cons[1] : !List -> !List
  rc.retain %rest : !List
  rc.release %xs : !List
  %drops = arith.cmpi slt, %x, %y : i64
  %r = scf.if %drops -> !List {
    scf.yield %rest : !List
  } else {
    %cell = rc.new @List::@Cons(%y, %rest : i64, !List)
    scf.yield %cell : !List
  }
  return %r : !List
}

// CHECK-LABEL: func @in_each_successor
// CHECK: %[[TOKEN:.*]] = rc.unpack
// CHECK: rc.new @List::@Cons{{.*}} in %[[TOKEN]]
// CHECK: rc.new @List::@Snoc{{.*}} in %[[TOKEN]]
// CHECK: rc.free %[[TOKEN]]
func.func @in_each_successor(%xs: !List {rc.owned}, %y: i64) -> !List {
  %rest = rc.field %xs as @Cons[1] : !List -> !List
  rc.retain %rest : !List
  rc.release %xs : !List
  cf.switch %y : i64, [default: ^cons, 0: ^snoc, 1: ^drop]
^cons:
  %cons = rc.new @List::@Cons(%y, %rest : i64, !List)
  return %cons : !List
^snoc:
  %snoc = rc.new @List::@Snoc(%rest, %y : !List, i64)
  return %snoc : !List
^drop:
  return %rest : !List
}

// Inlining may bring a constructor to what an earlier run has unpacked.
// CHECK-LABEL: func @already_unpacked
// CHECK-NEXT: %[[TOKEN:.*]] = rc.unpack
// CHECK-NEXT: rc.new {{.*}} in %[[TOKEN]]
func.func @already_unpacked(%xs: !List {rc.owned}, %x: i64, %rest: !List {rc.owned}) -> !List {
  rc.unpack %xs as @Snoc : !List
  %cell = rc.new @List::@Cons(%x, %rest : i64, !List)
  return %cell : !List
}

// CHECK-LABEL: func @digits
func.func @digits(%xs: !List) -> i64 attributes {rc.implicit} {
  %zero = arith.constant 0 : i64
  %r = rc.match %xs : !List -> i64
  case @Nil { rc.yield %zero : i64 }
  case @Cons(%x: i64, %rest: !List) {
    %all = func.call @shift(%rest, %x) : (!List, i64) -> i64
    rc.yield %all : i64
  }
  case @Snoc(%rest: !List, %x: i64) {
    %all = func.call @shift(%rest, %x) : (!List, i64) -> i64
    %negated = arith.subi %zero, %all : i64
    rc.yield %negated : i64
  }
  return %r : i64
}

func.func @shift(%rest: !List, %x: i64) -> i64 {
  %ten = arith.constant 10 : i64
  %others = call @digits(%rest) : (!List) -> i64
  %shifted = arith.muli %others, %ten : i64
  %r = arith.addi %shifted, %x : i64
  return %r : i64
}

// The list whose digits are 123, from its end to its head.
func.func @make() -> !List attributes {rc.implicit} {
  %c1 = arith.constant 1 : i64
  %c4 = arith.constant 4 : i64
  %nil = rc.new @List::@Nil
  %r = scf.for %x = %c1 to %c4 step %c1 iter_args(%xs = %nil) -> !List : i64 {
    %longer = rc.new @List::@Cons(%x, %xs : i64, !List)
    scf.yield %longer : !List
  }
  return %r : !List
}

!Edit = !rc.closure<(!List, i64) -> !List>

func.func @try(%f: !Edit, %y: i64) attributes {rc.implicit} {
  %unshared = call @make() : () -> !List
  %shared = call @make() : () -> !List
  %a = rc.apply %f(%unshared, %y) : !Edit
  %b = rc.apply %f(%shared, %y) : !Edit
  %0 = call @digits(%a) : (!List) -> i64
  %1 = call @digits(%b) : (!List) -> i64
  %2 = call @digits(%shared) : (!List) -> i64
  %all = vector.from_elements %0, %1, %2 : vector<3xi64>
  vector.print %all : vector<3xi64>
  return
}

func.func @main() {
  %nine = arith.constant 9 : i64
  // OUT: ( 12, 12, 123 )
  %0 = rc.closure @tail : !Edit
  call @try(%0, %nine) : (!Edit, i64) -> ()
  // OUT-NEXT: ( 129, 129, 123 )
  %1 = rc.closure @set_head : !Edit
  call @try(%1, %nine) : (!Edit, i64) -> ()
  // OUT-NEXT: ( -123, -123, 123 )
  %2 = rc.closure @other_constructor : !Edit
  call @try(%2, %nine) : (!Edit, i64) -> ()
  // OUT-NEXT: ( 134, 134, 123 )
  %3 = rc.closure @swap : !Edit
  call @try(%3, %nine) : (!Edit, i64) -> ()
  // OUT-NEXT: ( 1299, 1299, 123 )
  %4 = rc.closure @used_once : !Edit
  call @try(%4, %nine) : (!Edit, i64) -> ()
  // OUT-NEXT: ( 12, 12, 123 )
  %5 = rc.closure @freed_elsewhere : !Edit
  call @try(%5, %nine) : (!Edit, i64) -> ()
  // OUT-NEXT: ( 129, 129, 123 )
  %6 = rc.closure @in_each_successor : !Edit
  call @try(%6, %nine) : (!Edit, i64) -> ()
  return
}
