// RUN: pare-opt %s --hoist-checks --allow-unregistered-dialect | FileCheck %s
// RUN: pare-opt %s --hoist-checks --allow-unregistered-dialect --remarks-filter-missed=hoist-checks \
// RUN:   -o /dev/null 2>&1 | FileCheck %s --check-prefix=REMARK
// RUN: pare-opt %s --hoist-checks --allow-unregistered-dialect -o %t
// RUN: pare-opt %t --hoist-checks --allow-unregistered-dialect | diff %t -
// RUN: pare-opt %s --hoist-checks=budget=10 --allow-unregistered-dialect \
// RUN:   --remarks-filter=hoist-checks 2>&1 | FileCheck %s --check-prefix=BUDGET --implicit-check-not=pare.final

// BUDGET: the guard of this nest is beyond the budget

// One guard serves the whole nest, and the fallback keeps every check.
// CHECK-LABEL: func @triangle
//       CHECK:   %[[SUM:.*]] = scf.if
//   CHECK-NOT:     cf.assert
//   CHECK-NOT:     scf.if
//       CHECK:   } else {
//       CHECK:     cf.assert {{.*}} "row"
//       CHECK:     cf.assert {{.*}} "column"
//       CHECK:     {pare.final}
//       CHECK:   return %[[SUM]]
func.func @triangle(%n: index, %rows: index, %columns: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %total = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %c0) -> index {
    %row = arith.cmpi ult, %i, %rows : index
    cf.assert %row, "row"
    affine.for %unused = 0 to 4 {
      scf.for %j = %c0 to %i step %c1 {
        %next = arith.addi %j, %c1 : index
        %column = arith.cmpi ult, %next, %columns : index
        cf.assert %column, "column"
      }
    }
    %more = arith.addi %sum, %i : index
    scf.yield %more : index
  }
  return %total : index
}

// A check that cannot fail needs no guard.
// CHECK-LABEL: func @always_true
//   CHECK-NOT:   scf.if
//   CHECK-NOT:   cf.assert
//       CHECK:   return
func.func @always_true() {
  %c20 = arith.constant 20 : index
  affine.for %i = 0 to 10 {
    %twice = affine.apply affine_map<(i) -> (2 * i + 1)>(%i)
    %ok = arith.cmpi ult, %twice, %c20 : index
    cf.assert %ok, "never fails"
  }
  return
}

// The check on loaded data stays in both versions.
// CHECK-LABEL: func @gather
//       CHECK:   scf.if
//   CHECK-NOT:     "position"
//       CHECK:     cf.assert {{.*}} "target"
//       CHECK:   } else {
//       CHECK:     "position"
//       CHECK:     "target"
// REMARK: the check stays in its loop: its condition is not affine in the loop's counters
func.func @gather(%n: index, %positions: memref<?xindex>, %size: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %length = memref.dim %positions, %c0 : memref<?xindex>
    %inside = arith.cmpi ult, %i, %length : index
    cf.assert %inside, "position"
    %target = memref.load %positions[%i] : memref<?xindex>
    %valid = arith.cmpi ult, %target, %size : index
    cf.assert %valid, "target"
  }
  return
}

// Bounds that come from memory are parameters of the inner loop's own guard.
// CHECK-LABEL: func @sparse_rows
//       CHECK:   scf.for
//       CHECK:     memref.load
//       CHECK:     scf.if
//   CHECK-NOT:       cf.assert
//       CHECK:     } else {
func.func @sparse_rows(%n: index, %ends: memref<?xindex>, %size: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %end = memref.load %ends[%i] : memref<?xindex>
    scf.for %k = %c0 to %end step %c1 {
      %inside = arith.cmpi ult, %k, %size : index
      cf.assert %inside, "entry"
    }
  }
  return
}

// The remainder would trap ahead of a loop that does not run.
// CHECK-LABEL: func @divided_limit
//   CHECK-NOT:   arith.remui
//       CHECK:   scf.for
//       CHECK:     arith.remui
//       CHECK:     cf.assert
// REMARK: the check stays in its loop: its condition is not affine
func.func @divided_limit(%n: index, %total: index, %parts: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %limit = arith.remui %total, %parts : index
    %inside = arith.cmpi ult, %i, %limit : index
    cf.assert %inside, "share"
  }
  return
}

// The product is poison if it overflows, and the guard branches on it.
// CHECK-LABEL: func @maybe_poison
//       CHECK:   llvm.freeze
//       CHECK:   scf.if
func.func @maybe_poison(%n: i64, %rows: i64, %columns: i64) {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  scf.for %i = %c0 to %n step %c1 : i64 {
    %size = arith.muli %rows, %columns overflow<nsw> : i64
    %inside = arith.cmpi slt, %i, %size : i64
    cf.assert %inside, "flat"
  }
  return
}

// Taking this check into the guard would send every run to the fallback.
// CHECK-LABEL: func @doomed
//   CHECK-NOT:   scf.if
//       CHECK:   cf.assert
// REMARK: the check stays in its loop: no guard could tell that it succeeds
func.func @doomed() {
  %c0 = arith.constant 0 : index
  affine.for %i = 0 to 10 {
    %parity = affine.apply affine_map<(i) -> (i mod 2)>(%i)
    %even = arith.cmpi eq, %parity, %c0 : index
    cf.assert %even, "every other time"
  }
  return
}

// A front end tests for overflow in a wider type, or with a flag.
// CHECK-LABEL: func @overflow
//       CHECK:   scf.if
//   CHECK-NOT:     cf.assert
//       CHECK:   } else {
func.func @overflow(%n: i64, %base: i64) {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %true = arith.constant true
  %largest = arith.constant 9223372036854775807 : i128
  scf.for %i = %c0 to %n step %c1 : i64 {
    %wide_i = arith.extsi %i : i64 to i128
    %wide_base = arith.extsi %base : i64 to i128
    %wide_sum = arith.addi %wide_i, %wide_base : i128
    %fits = arith.cmpi sle, %wide_sum, %largest : i128
    cf.assert %fits, "signed overflow"
    %sum, %carry = arith.addui_extended %i, %base : i64, i1
    %no_carry = arith.xori %carry, %true : i1
    cf.assert %no_carry, "unsigned overflow"
  }
  return
}

// Whatever an unknown op does with its region, the counter stays in its range.
// CHECK-LABEL: func @unknown_region
//       CHECK:   affine.for
//       CHECK:     "other.maybe"
//   CHECK-NOT:     cf.assert
//       CHECK:   affine.for
//       CHECK:     cf.assert
//       CHECK:   {pare.final}
func.func @unknown_region(%n: index, %size: index) {
  affine.for %i = 0 to %n {
    %inside = arith.cmpi ult, %i, %size : index
    "other.maybe"() ({
      cf.assert %inside, "inside"
      "other.end"() : () -> ()
    }) : () -> ()
  }
  return
}
