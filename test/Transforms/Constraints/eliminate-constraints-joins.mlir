// RUN: pare-opt --eliminate-constraints %s | FileCheck %s --implicit-check-not=cf.assert

// CHECK-LABEL: func @clamped_by_branches(
// CHECK: cf.assert {{.*}} "may be 9"
func.func @clamped_by_branches(%x: i32) {
  %c0 = arith.constant 0 : i32
  %c9 = arith.constant 9 : i32
  %low = arith.cmpi slt, %x, %c0 : i32
  cf.cond_br %low, ^merge(%c0 : i32), ^test
^test:
  %high = arith.cmpi sgt, %x, %c9 : i32
  cf.cond_br %high, ^merge(%c9 : i32), ^merge(%x : i32)
^merge(%y: i32):
  %inside = arith.cmpi ule, %y, %c9 : i32
  cf.assert %inside, "is a digit"
  %below = arith.cmpi ult, %y, %c9 : i32
  cf.assert %below, "may be 9"
  return
}

// CHECK-LABEL: func @checked_in_both_arms(
// CHECK: cf.assert {{.*}} "left"
// CHECK: cf.assert {{.*}} "right"
// CHECK: cf.assert {{.*}} "only on the left"
func.func @checked_in_both_arms(%flag: i1, %x: i32) {
  %c5 = arith.constant 5 : i32
  %c9 = arith.constant 9 : i32
  %small = arith.cmpi slt, %x, %c5 : i32
  scf.if %flag {
    cf.assert %small, "left"
  } else {
    %same = arith.cmpi eq, %x, %c9 : i32
    cf.assert %same, "right"
  }
  %digit = arith.cmpi sle, %x, %c9 : i32
  cf.assert %digit, "on both"
  scf.if %flag {
    cf.assert %small, "on the left again"
  }
  cf.assert %small, "only on the left"
  return
}

// CHECK-LABEL: func @cases_share_a_block(
// CHECK: cf.assert {{.*}} "may be 3"
func.func @cases_share_a_block(%x: i32) {
  %c3 = arith.constant 3 : i32
  cf.switch %x : i32, [default: ^other, 1: ^small, 3: ^small]
^small:
  %at_most = arith.cmpi ule, %x, %c3 : i32
  cf.assert %at_most, "is 1 or 3"
  %below = arith.cmpi ult, %x, %c3 : i32
  cf.assert %below, "may be 3"
  return
^other:
  return
}

// CHECK-LABEL: func @switch_result(
// CHECK: cf.assert {{.*}} "may be 2"
func.func @switch_result(%x: index) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %y = scf.index_switch %x -> index
  case 1 { scf.yield %x : index }
  case 7 { scf.yield %c2 : index }
  default { scf.yield %c0 : index }
  %at_most = arith.cmpi ule, %y, %c2 : index
  cf.assert %at_most, "is 0, 1 or 2"
  %below = arith.cmpi ult, %y, %c2 : index
  cf.assert %below, "may be 2"
  return
}

// The loop's invariant outlives the merge with the path that skips it.
// CHECK-LABEL: func @guarded_loop(
func.func @guarded_loop(%n: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %any = arith.cmpi ne, %n, %c0 : i32
  cf.cond_br %any, ^loop(%c0 : i32), ^exit(%c0 : i32)
^loop(%i: i32):
  %next = arith.addi %i, %c1 : i32
  %more = arith.cmpi ult, %next, %n : i32
  cf.cond_br %more, ^loop(%next : i32), ^exit(%next : i32)
^exit(%count: i32):
  %all = arith.cmpi eq, %count, %n : i32
  cf.assert %all, "counted all"
  return
}

// Each of the two blocks enters the other with a value that is too large.
// CHECK-LABEL: func @irreducible(
// CHECK: cf.assert {{.*}} "first"
// CHECK: cf.assert {{.*}} "second"
func.func @irreducible(%flag: i1) {
  %c0 = arith.constant 0 : i32
  %c9 = arith.constant 9 : i32
  cf.cond_br %flag, ^first(%c0 : i32), ^second(%c0 : i32)
^first(%x: i32):
  %x_small = arith.cmpi ult, %x, %c9 : i32
  cf.assert %x_small, "first"
  cf.br ^second(%c9 : i32)
^second(%y: i32):
  %y_small = arith.cmpi ult, %y, %c9 : i32
  cf.assert %y_small, "second"
  cf.br ^first(%c9 : i32)
}

// One arm passes poison when x is the largest, which says nothing of x.
// CHECK-LABEL: func @merged_poison(
// CHECK: cf.assert
func.func @merged_poison(%flag: i1, %x: i8) {
  %one = arith.constant 1 : i8
  %largest = arith.constant 127 : i8
  %sum = arith.addi %x, %one overflow<nsw> : i8
  cf.cond_br %flag, ^merge(%sum : i8), ^other
^other:
  cf.br ^merge(%sum : i8)
^merge(%unused: i8):
  %is_small = arith.cmpi slt, %x, %largest : i8
  cf.assert %is_small, "x is the largest"
  return
}
