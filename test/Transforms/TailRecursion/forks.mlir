// A call may lie in any op that runs one of its regions once.

// RUN: pare-opt %s --eliminate-tail-recursion --allow-unregistered-dialect \
// RUN:   | FileCheck %s --implicit-check-not="call @"

// CHECK-LABEL: func @switch(
// CHECK:         scf.while (%[[STATE:[^ ]+]] = %arg0)
// CHECK:           %[[OUT:.+]]:2 = scf.index_switch %[[STATE]] -> i1, index
// CHECK:           default {
// CHECK-NEXT:        vector.print %[[STATE]]
// CHECK:           scf.condition(%[[OUT]]#0) %[[OUT]]#1
func.func @switch(%state: index, %other: index) {
  scf.index_switch %state
  case 0 {
    func.call @switch(%other, %other) : (index, index) -> ()
    scf.yield
  }
  case 1 {
    scf.yield
  }
  default {
    vector.print %state : index
  }
  return
}

// The test is on the integer that was cast, so the loop is counted.
// CHECK-LABEL: func @switch_with_one_case(
// CHECK-NOT:     scf.index_switch
// CHECK:         scf.for
// CHECK:           vector.print
func.func @switch_with_one_case(%n: i32) {
  %c1 = arith.constant 1 : i32
  %index = arith.index_cast %n : i32 to index
  scf.index_switch %index
  case 0 {
    scf.yield
  }
  default {
    vector.print %n : i32
    %next = arith.subi %n, %c1 : i32
    func.call @switch_with_one_case(%next) : (i32) -> ()
  }
  return
}

// CHECK-LABEL: func @region_of_one_block(
// CHECK-NEXT:    scf.while
// CHECK-NEXT:      %[[MORE:.+]] = "test.more"
// CHECK-NEXT:      scf.condition(%[[MORE]])
func.func @region_of_one_block() {
  scf.execute_region {
    %more = "test.more"() : () -> i1
    scf.if %more {
      func.call @region_of_one_block() : () -> ()
    }
    scf.yield
  }
  return
}

// CHECK-LABEL: func @region_of_several_blocks(
// CHECK:         scf.for %[[I:.+]] = %arg0 to %arg1
// CHECK:           vector.print %[[I]]
func.func @region_of_several_blocks(%i: i32, %n: i32) {
  %c1 = arith.constant 1 : i32
  scf.execute_region {
    %more = arith.cmpi slt, %i, %n : i32
    cf.cond_br %more, ^step, ^base
  ^step:
    vector.print %i : i32
    %next = arith.addi %i, %c1 : i32
    func.call @region_of_several_blocks(%next, %n) : (i32, i32) -> ()
    scf.yield
  ^base:
    scf.yield
  }
  return
}

// CHECK-LABEL: func @affine_test_of_unchanged(
// CHECK:         scf.while
// CHECK:           %[[MORE:.+]] = affine.if #{{.+}}()[%arg0] -> i1
// CHECK:           scf.condition(%[[MORE]])
func.func @affine_test_of_unchanged(%n: index) {
  affine.if affine_set<()[n] : (n - 1 >= 0)>()[%n] {
    func.call @affine_test_of_unchanged(%n) : (index) -> ()
  }
  return
}

// The parameter is no symbol once it changes.
// CHECK-LABEL: func @affine_test_of_counter(
// CHECK:         scf.while
// CHECK-NOT:       affine.if
// CHECK:           scf.condition
func.func @affine_test_of_counter(%n: index) {
  %c1 = arith.constant 1 : index
  affine.if affine_set<()[n] : (n - 1 >= 0)>()[%n] {
    %next = arith.subi %n, %c1 : index
    func.call @affine_test_of_counter(%next) : (index) -> ()
  }
  return
}

// The pass knows this op only by its interface.
// CHECK-LABEL: func @assuming(
// CHECK:         scf.while
// CHECK:           %[[MORE:.+]] = shape.assuming %arg0 -> (i1)
// CHECK:             shape.assuming_yield
// CHECK:           scf.condition(%[[MORE]])
func.func @assuming(%witness: !shape.witness) {
  shape.assuming %witness {
    %more = "test.more"() : () -> i1
    scf.if %more {
      func.call @assuming(%witness) : (!shape.witness) -> ()
    }
  }
  return
}

// Among branches, such an op only picks the block to go on in.
// CHECK-LABEL: func @assuming_among_branches(
// CHECK:       ^[[HEADER:[a-z0-9]+]]:
// CHECK:         ub.unreachable
// CHECK:         %[[ARM:.+]] = shape.assuming %arg0 -> (i64)
// CHECK:         cf.switch %[[ARM]]
// CHECK:         cf.br ^[[HEADER]]
func.func @assuming_among_branches(%witness: !shape.witness) {
  %fine = "test.fine"() : () -> i1
  cf.cond_br %fine, ^body, ^trap
^trap:
  ub.unreachable
^body:
  shape.assuming %witness {
    func.call @assuming_among_branches(%witness) : (!shape.witness) -> ()
  }
  return
}
