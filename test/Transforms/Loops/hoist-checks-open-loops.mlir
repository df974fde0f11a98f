// RUN: pare-opt %s --hoist-checks | FileCheck %s
// RUN: pare-opt %s --hoist-checks --remarks-filter-missed=hoist-checks -o %t 2>&1 \
// RUN:   | FileCheck %s --check-prefix=REMARK
// RUN: pare-opt %t --hoist-checks | FileCheck %s --check-prefix=AGAIN
// RUN: pare-opt %s --hoist-checks=max-ops=3 --remarks-filter=hoist-checks 2>&1 \
// RUN:   | FileCheck %s --check-prefix=LARGE --implicit-check-not=pare.final

// A second run copies nothing.
// AGAIN-COUNT-5: pare.final
// AGAIN-NOT: pare.final

// LARGE: its loop is too large to copy

// The early exit is ignored. The result leaves either copy through an argument.
// CHECK-LABEL: func @find
//       CHECK:   cf.cond_br %{{.*}}, ^[[FAST:bb[0-9]+]](%{{.*}}), ^[[SLOW:bb[0-9]+]](
//       CHECK: ^[[FAST]](
//   CHECK-NOT:   cf.assert
//       CHECK: ^[[DONE:bb[0-9]+]](%[[AT:.*]]: index): // 4 preds
//  CHECK-NEXT:   return %[[AT]]
//       CHECK: ^[[SLOW]](
//       CHECK:   {pare.final}
//       CHECK:   cf.assert
func.func @find(%a: memref<?xi8>, %n: index, %key: i8) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  cf.br ^head(%c0 : index)
^head(%i: index):
  %more = arith.cmpi ne, %i, %n : index
  cf.cond_br %more, ^body, ^done
^body:
  %length = memref.dim %a, %c0 : memref<?xi8>
  %inside = arith.cmpi ult, %i, %length : index
  cf.assert %inside, "off the end"
  %x = memref.load %a[%i] : memref<?xi8>
  %found = arith.cmpi eq, %x, %key : i8
  %next = arith.addi %i, %c1 : index
  cf.cond_br %found, ^done, ^head(%next : index)
^done:
  return %i : index
}

// The counter stays put in the iteration that clears the flag.
// CHECK-LABEL: func @flag
//       CHECK:   scf.if
//       CHECK:     scf.while
//   CHECK-NOT:       cf.assert
//       CHECK:   } else {
//       CHECK:       cf.assert
func.func @flag(%a: memref<?xi1>, %last: index, %size: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %false = arith.constant false
  %any = arith.cmpi sge, %last, %c0 : index
  %at = scf.while (%i = %last, %go = %any) : (index, i1) -> index {
    scf.condition(%go) %i : index
  } do {
  ^bb0(%i: index):
    %inside = arith.cmpi ult, %i, %size : index
    cf.assert %inside, "off either end"
    %found = memref.load %a[%i] : memref<?xi1>
    %next, %again = scf.if %found -> (index, i1) {
      scf.yield %i, %false : index, i1
    } else {
      %previous = arith.subi %i, %c1 : index
      %more = arith.cmpi sge, %previous, %c0 : index
      scf.yield %previous, %more : index, i1
    }
    scf.yield %next, %again : index, i1
  }
  return %at : index
}

// Only the check ends this loop.
// CHECK-LABEL: func @unbounded
//   CHECK-NOT:   scf.if
//       CHECK:   cf.assert
// REMARK-DAG: no guard could tell that it succeeds
func.func @unbounded(%a: memref<?xi1>, %size: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.while (%i = %c0) : (index) -> index {
    %inside = arith.cmpi ult, %i, %size : index
    cf.assert %inside, "no terminator"
    %more = memref.load %a[%i] : memref<?xi1>
    %next = arith.addi %i, %c1 : index
    scf.condition(%more) %next : index
  } do {
  ^bb0(%i: index):
    scf.yield %i : index
  }
  return
}

// Two ways in make no natural loop.
// CHECK-LABEL: func @irreducible
//   CHECK-NOT:   pare.final
//       CHECK:   return
func.func @irreducible(%n: index, %size: index, %odd: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  cf.cond_br %odd, ^first(%c0 : index), ^second(%c0 : index)
^first(%i: index):
  %inside = arith.cmpi ult, %i, %size : index
  cf.assert %inside, "either way"
  cf.br ^second(%i : index)
^second(%j: index):
  %next = arith.addi %j, %c1 : index
  %more = arith.cmpi slt, %next, %n : index
  cf.cond_br %more, ^first(%next : index), ^done
^done:
  return
}

llvm.func @panic(i64)
llvm.func @barrier() attributes {convergent}

// As Rust has it: a test at the bottom, `icmp eq` for a check, a product behind
// a freeze, and one panic block for all. The guard is in the llvm dialect.
// CHECK-LABEL: llvm.func @rows
//   CHECK-NOT:   arith.
//       CHECK:   llvm.cond_br %{{.*}}, ^[[FAST:bb[0-9]+]](%{{.*}}), ^[[SLOW:bb[0-9]+]](
//       CHECK: ^[[FAST]](
//       CHECK:   %[[NEVER:.*]] = llvm.mlir.constant(false)
//  CHECK-NEXT:   llvm.cond_br %[[NEVER]]
//       CHECK:   %[[ALWAYS:.*]] = llvm.mlir.constant(true)
//  CHECK-NEXT:   llvm.cond_br %[[ALWAYS]]
//       CHECK: ^[[SLOW]](
llvm.func @rows(%row: i64, %n: i64, %short: i64, %length: i64) {
  %c0 = llvm.mlir.constant(0 : i64) : i64
  %c1 = llvm.mlir.constant(1 : i64) : i64
  llvm.br ^head(%c0 : i64)
^head(%j: i64):
  %past = llvm.icmp "eq" %j, %short : i64
  llvm.cond_br %past, ^fail(%j : i64), ^flat
^flat:
  %start = llvm.mul %row, %n : i64
  %sum = llvm.add %start, %j : i64
  %index = llvm.freeze %sum : i64
  %inside = llvm.icmp "ult" %index, %length : i64
  llvm.cond_br %inside, ^latch, ^fail(%index : i64)
^latch:
  %next = llvm.add %j, %c1 overflow<nuw> : i64
  %end = llvm.icmp "eq" %next, %n : i64
  llvm.cond_br %end, ^done, ^head(%next : i64)
^fail(%at: i64):
  llvm.call @panic(%at) : (i64) -> ()
  llvm.unreachable
^done:
  llvm.return
}

// A panic reports the subscript, so the branch to it has to pass that on.
// CHECK-LABEL: llvm.func @reports_its_subscript
//       CHECK:   llvm.icmp "ult" %[[AT:.*]], %arg1
//  CHECK-NEXT:   %[[PASSES:.*]] = llvm.mlir.constant(true)
//  CHECK-NEXT:   llvm.cond_br %[[PASSES]], ^{{.*}}, ^{{.*}}(%[[AT]] : i64)
llvm.func @reports_its_subscript(%top: i64, %length: i64) {
  %c0 = llvm.mlir.constant(0 : i64) : i64
  %c1 = llvm.mlir.constant(1 : i64) : i64
  llvm.br ^head(%top : i64)
^head(%i: i64):
  %inside = llvm.icmp "ult" %i, %length : i64
  llvm.cond_br %inside, ^latch, ^fail
^latch:
  %next = llvm.sub %i, %c1 : i64
  %more = llvm.icmp "sgt" %next, %c0 : i64
  llvm.cond_br %more, ^head(%next : i64), ^done
^fail:
  llvm.call @panic(%i) : (i64) -> ()
  llvm.unreachable
^done:
  llvm.return
}

// The overflow of the counter is affine, and that of the sum is not. They share
// a branch, of which one half goes.
// CHECK-LABEL: llvm.func @overflow
//       CHECK:   %[[NEVER:.*]] = llvm.mlir.constant(false)
//  CHECK-NEXT:   llvm.or %[[NEVER]],
//       CHECK:   {pare.final}
// REMARK-DAG: its condition is not affine
llvm.func @overflow(%n: i32, %offset: i32) -> i32 {
  %c0 = llvm.mlir.constant(0 : i32) : i32
  %c1 = llvm.mlir.constant(1 : i32) : i32
  llvm.br ^head(%c0, %c0 : i32, i32)
^head(%i: i32, %total: i32):
  %more = llvm.icmp "slt" %i, %n : i32
  llvm.cond_br %more, ^body, ^done
^body:
  %shifted = "llvm.intr.sadd.with.overflow"(%i, %offset) : (i32, i32) -> !llvm.struct<(i32, i1)>
  %added = "llvm.intr.sadd.with.overflow"(%total, %i) : (i32, i32) -> !llvm.struct<(i32, i1)>
  %first = llvm.extractvalue %shifted[1] : !llvm.struct<(i32, i1)>
  %second = llvm.extractvalue %added[1] : !llvm.struct<(i32, i1)>
  %either = llvm.or %first, %second : i1
  %sum = llvm.extractvalue %added[0] : !llvm.struct<(i32, i1)>
  %next = llvm.add %i, %c1 : i32
  llvm.cond_br %either, ^trap, ^head(%next, %sum : i32, i32)
^trap:
  llvm.intr.trap
  llvm.unreachable
^done:
  llvm.return %total : i32
}

// CHECK-LABEL: llvm.func @convergent
//   CHECK-NOT:   pare.final
// REMARK-DAG: an op in its loop must not be copied
llvm.func @convergent(%ok: i1, %more: i1) {
  llvm.br ^head
^head:
  llvm.call @barrier() : () -> ()
  llvm.cond_br %ok, ^latch, ^trap
^latch:
  llvm.cond_br %more, ^head, ^done
^trap:
  llvm.unreachable
^done:
  llvm.return
}

// An llvm branch cannot pass an index.
// CHECK-LABEL: func @mixed_branches
//   CHECK-NOT:   pare.final
// REMARK-DAG: a value of its loop cannot be passed along a branch
func.func @mixed_branches(%n: index, %size: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  cf.br ^head(%c0 : index)
^head(%i: index):
  llvm.br ^body
^body:
  %inside = arith.cmpi ult, %i, %size : index
  cf.assert %inside, "inside"
  %next = arith.addi %i, %c1 : index
  %more = arith.cmpi slt, %next, %n : index
  cf.cond_br %more, ^head(%next : index), ^done
^done:
  return
}

// The counter is poison from its first odd value on, so its freeze is anything.
// CHECK-LABEL: llvm.func @frozen_poison
//   CHECK-NOT:   pare.final
llvm.func @frozen_poison(%n: i64, %size: i64) {
  %c0 = llvm.mlir.constant(0 : i64) : i64
  %c1 = llvm.mlir.constant(1 : i64) : i64
  llvm.br ^head(%c0, %c0 : i64, i64)
^head(%i: i64, %k: i64):
  %any = llvm.freeze %k : i64
  %inside = llvm.icmp "ult" %any, %size : i64
  llvm.cond_br %inside, ^latch, ^trap
^latch:
  %next = llvm.add %i, %c1 : i64
  %odd = llvm.or disjoint %k, %c1 : i64
  %more = llvm.icmp "slt" %next, %n : i64
  llvm.cond_br %more, ^head(%next, %odd : i64, i64), ^done
^trap:
  llvm.unreachable
^done:
  llvm.return
}
