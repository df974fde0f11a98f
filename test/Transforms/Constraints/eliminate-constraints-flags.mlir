// RUN: pare-opt --eliminate-constraints %s | FileCheck %s
// RUN: pare-opt --eliminate-constraints --canonicalize --inline %s | FileCheck %s --check-prefix=MERGED

// Each pair below has no overflow, but the op that upstream merges it into has.

// x + 100 + 100 is x + -56, which wraps.
// CHECK-LABEL: func @sums(
// CHECK: arith.addi {{.*}} overflow<nsw, nuw>
// CHECK-NOT: overflow
// MERGED-LABEL: func @sums(
// MERGED: arith.addi %arg0, %c-56_i8 : i8
func.func @sums(%x: i8) -> i8 {
  %limit = arith.constant -100 : i8
  %step = arith.constant 100 : i8
  %low = arith.cmpi slt, %x, %limit : i8
  cf.assert %low, "given"
  %0 = arith.addi %x, %step : i8
  %1 = arith.addi %0, %step : i8
  return %1 : i8
}

// The later op came with its flag, and folding removes what lies between.
// CHECK-LABEL: func @given(
// CHECK: arith.subi %arg0, %c5_i8 : i8
// MERGED-LABEL: func @given(
// MERGED: arith.addi %arg0, %c-2_i8 : i8
func.func @given(%x: i8) -> i8 {
  %three = arith.constant 3 : i8
  %five = arith.constant 5 : i8
  %true = arith.constant true
  %high = arith.cmpi uge, %x, %five : i8
  cf.assert %high, "given"
  %0 = arith.subi %x, %five : i8
  %1 = scf.if %true -> i8 {
    scf.yield %0 : i8
  } else {
    scf.yield %x : i8
  }
  cf.br ^next(%1 : i8)
^next(%2: i8):
  %3 = arith.addi %2, %three overflow<nuw> : i8
  return %3 : i8
}

// CHECK-LABEL: func private @double(
// CHECK: arith.muli {{.*}} overflow<nsw>
func.func private @double(%x: i8) -> i8 {
  %two = arith.constant 2 : i8
  %0 = arith.muli %x, %two overflow<nsw> : i8
  return %0 : i8
}

// -1 * 64 * 2 is -1 * -128.
// CHECK-LABEL: func @products(
// CHECK: arith.muli %0, %c64_i8 : i8
// MERGED-LABEL: func @products(
// MERGED: arith.muli %0, %c-128_i8 : i8
func.func @products(%bit: i1) -> i8 {
  %factor = arith.constant 64 : i8
  %0 = arith.extsi %bit : i1 to i8
  %1 = arith.muli %0, %factor : i8
  %2 = call @double(%1) : (i8) -> i8
  return %2 : i8
}

// The op feeds itself, by way of two calls.
// CHECK-LABEL: func private @step(
// CHECK: arith.addi %arg0, %c100_i8 : i8
func.func private @step(%x: i8) -> i8 {
  %zero = arith.constant 0 : i8
  %step = arith.constant 100 : i8
  %low = arith.cmpi sle, %x, %zero : i8
  cf.assert %low, "given"
  %0 = arith.addi %x, %step : i8
  return %0 : i8
}

// MERGED-LABEL: func @two_steps(
// MERGED: arith.addi %arg0, %c-56_i8 : i8
func.func @two_steps(%x: i8) -> i8 {
  %0 = call @step(%x) : (i8) -> i8
  %1 = call @step(%0) : (i8) -> i8
  return %1 : i8
}

// Siblings, a product in a sum, and `llvm` ops are never merged.
// CHECK-LABEL: func @apart(
// CHECK-COUNT-5: overflow<nsw, nuw>
func.func @apart(%narrow: i4) -> (i8, i8, i8) {
  %three = arith.constant 3 : i8
  %x = arith.extui %narrow : i4 to i8
  %0 = arith.addi %x, %three : i8
  %1 = arith.muli %x, %three : i8
  %2 = arith.addi %1, %three : i8
  %3 = llvm.add %2, %three : i8
  %4 = llvm.add %3, %three : i8
  return %0, %2, %4 : i8, i8, i8
}
