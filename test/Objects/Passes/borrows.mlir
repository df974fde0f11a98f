// RUN: pare-opt %s --rc-infer-borrows --remarks-filter=rc-infer-borrows -o %t 2>&1 \
// RUN:   | FileCheck %s --check-prefix=REMARK
// RUN: FileCheck %s < %t
// RUN: pare-opt %t --rc-infer-borrows | diff %t -
// RUN: pare-opt %t --rc-insert --rc-verify | FileCheck %s --check-prefix=COUNTED
// RUN: %limited pare run -O0 --check-rc %s | FileCheck %s --check-prefix=OUT --match-full-lines
// RUN: %limited pare run -O0 --check-rc %t | FileCheck %s --check-prefix=OUT --match-full-lines

rc.type @List { Nil, Cons(i64, !rc.ref<@List>) }
!List = !rc.ref<@List>

// CHECK: func private @sum(%arg0: !rc.ref<@List>) ->
// REMARK: Function=sum {{.*}}parameter 0 is borrowed, since it is only looked at
func.func private @sum(%xs: !List {rc.owned}) -> i64 attributes {rc.implicit} {
  %zero = arith.constant 0 : i64
  %r = rc.match %xs : !List -> i64
  case @Nil { rc.yield %zero : i64 }
  case @Cons(%x: i64, %rest: !List) {
    %others = func.call @sum(%rest) : (!List) -> i64
    %sum = arith.addi %x, %others : i64
    rc.yield %sum : i64
  }
  return %r : i64
}

// CHECK: func private @push(%arg0: i64, %arg1: !rc.ref<@List> {rc.owned})
// REMARK: Function=push {{.*}}parameter 1 is owned, since it is kept
func.func private @push(%x: i64, %xs: !List) -> !List attributes {rc.implicit} {
  %r = rc.new @List::@Cons(%x, %xs : i64, !List)
  return %r : !List
}

// CHECK: func private @kept_by_callee(%arg0: i1, %arg1: !rc.ref<@List> {rc.owned}, %arg2: !rc.ref<@List> {rc.owned}, %arg3: !rc.ref<@List>)
func.func private @kept_by_callee(%first: i1, %a: !List, %b: !List, %read: !List) -> !List attributes {rc.implicit} {
  %x = call @sum(%read) : (!List) -> i64
  %xs = arith.select %first, %a, %b : !List
  %r = call @push(%x, %xs) : (i64, !List) -> !List
  return %r : !List
}

// To keep a field takes only a retain of that.
// CHECK: func private @tail(%arg0: !rc.ref<@List>) ->
func.func private @tail(%xs: !List {rc.owned}) -> !List attributes {rc.implicit} {
  %rest = rc.field %xs as @Cons[1] : !List -> !List
  return %rest : !List
}

// CHECK: func private @rebuilt(%arg0: !rc.ref<@List> {rc.owned},
// REMARK: Function=rebuilt {{.*}}parameter 0 is owned, so that it can be updated in place
func.func private @rebuilt(%xs: !List, %x: i64) -> !List attributes {rc.implicit} {
  %rest = rc.field %xs as @Cons[1] : !List -> !List
  %r = rc.new @List::@Cons(%x, %rest : i64, !List)
  return %r : !List
}

// CHECK: func private @written(%arg0: !rc.array<i64> {rc.owned},
func.func private @written(%a: !rc.array<i64>, %i: index, %x: i64) -> i64 attributes {rc.implicit} {
  %b = rc.array.set %a[%i], %x : !rc.array<i64>
  %r = rc.array.get %b[%i] : !rc.array<i64>
  return %r : i64
}

// Both only look at %xs, but to borrow it would put a release after a call.
// CHECK: func private @ping(%arg0: i64, %arg1: !rc.ref<@List> {rc.owned}, %arg2: !rc.ref<@List>)
// CHECK: func private @pong(%arg0: i64, %arg1: !rc.ref<@List> {rc.owned}, %arg2: !rc.ref<@List>)
// REMARK: Function=ping {{.*}}parameter 1 is owned, {{.*}}would cost a tail call
// COUNTED-LABEL: func private @ping
// COUNTED: call @pong
// COUNTED-NEXT: scf.yield
// COUNTED: call @ping
// COUNTED-NEXT: return
func.func private @ping(%n: i64, %xs: !List, %same: !List) -> i64 attributes {rc.implicit} {
  %one = arith.constant 1 : i64
  %done = arith.cmpi slt, %n, %one : i64
  %r = scf.if %done -> i64 {
    %sum = func.call @sum(%xs) : (!List) -> i64
    scf.yield %sum : i64
  } else {
    %less = arith.subi %n, %one : i64
    %nil = rc.new @List::@Nil
    %fresh = rc.new @List::@Cons(%n, %nil : i64, !List)
    %sum = func.call @pong(%less, %fresh, %same) : (i64, !List, !List) -> i64
    scf.yield %sum : i64
  }
  return %r : i64
}

func.func private @pong(%n: i64, %xs: !List, %same: !List) -> i64 attributes {rc.implicit} {
  %r = call @ping(%n, %xs, %same) : (i64, !List, !List) -> i64
  return %r : i64
}

// Its only argument dies with the call, and is best freed on the way.
// CHECK: func private @drained(%arg0: !rc.ref<@List> {rc.owned})
func.func private @drained(%xs: !List) attributes {rc.implicit} {
  rc.match %xs : !List
  case @Cons(%x: i64, %rest: !List) { func.call @drained(%rest) : (!List) -> () }
  default {}
  return
}

// CHECK: func @public(%arg0: !rc.ref<@List> {rc.owned}, %arg1: !rc.ref<@List>) ->
func.func @public(%unused: !List {rc.owned}, %kept: !List) -> !List attributes {rc.implicit} {
  return %kept : !List
}

// CHECK: func private @pointed_to(%arg0: !rc.ref<@List>) ->
func.func private @pointed_to(%xs: !List) -> !List attributes {rc.implicit} {
  return %xs : !List
}

// A closure adapts to its function.
// CHECK: func private @bound(%arg0: !rc.ref<@List> {rc.owned}, %arg1: !rc.ref<@List>) ->
func.func private @bound(%kept: !List, %unused: !List {rc.owned}) -> !List attributes {rc.implicit} {
  return %kept : !List
}

// CHECK: func private @counted_callee(%arg0: !rc.ref<@List>) ->
// CHECK-NEXT: call @sum
// CHECK-NEXT: return
func.func private @counted_callee(%xs: !List {rc.owned}) -> i64 {
  %r = call @sum(%xs) : (!List) -> i64
  return %r : i64
}

// Its signature stays, and its counts follow those of its callees.
// CHECK-LABEL: func @counted_caller
// CHECK-NEXT: call @counted_callee
// CHECK-NEXT: rc.retain %arg0
// CHECK-NEXT: %[[LONGER:.*]] = call @push
// CHECK-NEXT: call @counted_callee
// CHECK-NEXT: rc.release %[[LONGER]]
// CHECK-NEXT: return
func.func @counted_caller(%xs: !List) -> i64 {
  rc.retain %xs : !List
  %x = call @counted_callee(%xs) : (!List) -> i64
  %longer = call @push(%x, %xs) : (i64, !List) -> !List
  %r = call @counted_callee(%longer) : (!List) -> i64
  return %r : i64
}

func.func @main() attributes {rc.implicit} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %no = arith.constant false
  %three = arith.constant 3 : i64
  %ten = arith.constant 10 : i64
  %nil = rc.new @List::@Nil
  %a = call @push(%three, %nil) : (i64, !List) -> !List
  %b = call @push(%ten, %a) : (i64, !List) -> !List
  %l0 = call @kept_by_callee(%no, %b, %a, %b) : (i1, !List, !List, !List) -> !List
  %l1 = call @rebuilt(%b, %three) : (!List, i64) -> !List
  %pointer = constant @pointed_to : (!List) -> !List
  %same = call_indirect %pointer(%b) : (!List) -> !List
  %f = rc.closure @bound(%same : !List) : !rc.closure<(!List) -> !List>
  %again = rc.apply %f(%a) : !rc.closure<(!List) -> !List>
  %l2 = call @tail(%again) : (!List) -> !List
  %0 = call @sum(%l0) : (!List) -> i64
  %1 = call @sum(%l1) : (!List) -> i64
  %2 = call @sum(%l2) : (!List) -> i64
  %array = rc.array.new %c1, %three : !rc.array<i64>
  %3 = call @written(%array, %c0, %ten) : (!rc.array<i64>, index, i64) -> i64
  %4 = rc.array.get %array[%c0] : !rc.array<i64>
  %5 = call @ping(%ten, %a, %b) : (i64, !List, !List) -> i64
  %6 = call @counted_caller(%b) : (!List) -> i64
  %dying = call @push(%ten, %b) : (i64, !List) -> !List
  call @drained(%dying) : (!List) -> ()
  // OUT: ( 16, 6, 3, 10, 3, 1, 26 )
  %all = vector.from_elements %0, %1, %2, %3, %4, %5, %6 : vector<7xi64>
  vector.print %all : vector<7xi64>
  return
}
