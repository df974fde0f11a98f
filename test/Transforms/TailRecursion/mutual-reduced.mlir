// A function that a single tail call leads to becomes a loop, and is copied there.

// RUN: pare-opt %s --eliminate-tail-recursion --symbol-dce --allow-unregistered-dialect --split-input-file \
// RUN:   | FileCheck %s --implicit-check-not=func.func --implicit-check-not="call @"

// CHECK-LABEL: func.func @rows(
// CHECK-SAME:    %[[A:[^:]+]]: memref<?x?xindex>, %[[FIRST:[^:]+]]: index, %[[N:[^:]+]]: index)
// CHECK:         scf.for %[[I:.+]] = %[[FIRST]] to %[[N]] step %{{[a-z0-9_]+}} {
// CHECK:           scf.for %[[J:.+]] = %c0{{.*}} to %[[N]] step %{{[a-z0-9_]+}} {
// CHECK-NEXT:        memref.store %[[J]], %[[A]][%[[I]], %[[J]]]
func.func @rows(%a: memref<?x?xindex>, %i: index, %n: index) {
  %c0 = arith.constant 0 : index
  %more = arith.cmpi slt, %i, %n : index
  scf.if %more {
    func.call @columns(%n, %a, %i, %c0) : (index, memref<?x?xindex>, index, index) -> ()
  }
  return
}

func.func private @columns(%n: index, %a: memref<?x?xindex>, %i: index, %j: index) {
  %c1 = arith.constant 1 : index
  %more = arith.cmpi slt, %j, %n : index
  scf.if %more {
    memref.store %j, %a[%i, %j] : memref<?x?xindex>
    %next = arith.addi %j, %c1 : index
    func.call @columns(%n, %a, %i, %next) : (index, memref<?x?xindex>, index, index) -> ()
  } else {
    %next = arith.addi %i, %c1 : index
    func.call @rows(%a, %next, %n) : (memref<?x?xindex>, index, index) -> ()
  }
  return
}

// -----

// The public function that was copied keeps its body, and enters the loop.
// CHECK-LABEL: func.func @even(
// CHECK:         scf.while
// CHECK-LABEL: func.func @odd(
// CHECK:         call @even
func.func @even(%n: i32) -> i1 {
  %done, %next = "test.step"(%n) : (i32) -> (i1, i32)
  %r = scf.if %done -> i1 {
    scf.yield %done : i1
  } else {
    %rest = func.call @odd(%next) : (i32) -> i1
    scf.yield %rest : i1
  }
  return %r : i1
}

func.func @odd(%n: i32) -> i1 {
  %more, %next = "test.step"(%n) : (i32) -> (i1, i32)
  %r = scf.if %more -> i1 {
    %rest = func.call @even(%next) : (i32) -> i1
    scf.yield %rest : i1
  } else {
    scf.yield %more : i1
  }
  return %r : i1
}
