// These uses of a result fit no accumulator.

// RUN: pare-opt %s -o %t.before
// RUN: pare-opt %s --eliminate-tail-recursion -o %t.after \
// RUN:   --remarks-filter=eliminate-tail-recursion 2>&1 | FileCheck %s
// RUN: diff %t.before %t.after

// CHECK: Function=ordered_sum {{.*}}'arith.addf' uses its result and has no 'reassoc' flag
func.func @ordered_sum(%x: f32) -> f32 {
  %rest = call @ordered_sum(%x) : (f32) -> f32
  %product = arith.mulf %rest, %x fastmath<reassoc> : f32
  %sum = arith.addf %product, %x fastmath<nnan,ninf,nsz,contract> : f32
  return %sum : f32
}

// CHECK: Function=ordered_maximum {{.*}}'arith.maxnumf' uses its result and has no 'reassoc' flag
func.func @ordered_maximum(%x: f32) -> f32 {
  %rest = call @ordered_maximum(%x) : (f32) -> f32
  %max = arith.maxnumf %rest, %x : f32
  return %max : f32
}

// CHECK: Function=squared {{.*}}'arith.muli' uses its result and is no accumulator
func.func @squared() -> i8 {
  %rest = call @squared() : () -> i8
  %square = arith.muli %rest, %rest : i8
  return %square : i8
}

// CHECK: Function=term_from_other_result {{.*}}'arith.addi' uses its result and is no accumulator
func.func @term_from_other_result() -> (i8, i8) {
  %a, %b = call @term_from_other_result() : () -> (i8, i8)
  %sum = arith.addi %a, %b : i8
  return %sum, %b : i8, i8
}

// CHECK: Function=results_swapped {{.*}}result 0 of the function comes from result 1 of the call
func.func @results_swapped() -> (i8, i8) {
  %a, %b = call @results_swapped() : () -> (i8, i8)
  return %b, %a : i8, i8
}

// CHECK: Function=shifted_by_result {{.*}}'arith.shli' uses its result and is no accumulator
func.func @shifted_by_result(%x: i8) -> i8 {
  %rest = call @shifted_by_result(%x) : (i8) -> i8
  %shifted = arith.shli %x, %rest : i8
  return %shifted : i8
}

// CHECK: Function=chosen_by_result {{.*}}'arith.select' uses its result and is no accumulator
func.func @chosen_by_result(%x: i8) -> i8 {
  %zero = arith.constant 0 : i8
  %rest = call @chosen_by_result(%x) : (i8) -> i8
  %negative = arith.cmpi slt, %rest, %zero : i8
  %chosen = arith.select %negative, %x, %rest : i8
  return %chosen : i8
}

// CHECK: Function=stored {{.*}}'memref.store' uses its result
func.func @stored(%cell: memref<i8>) -> i8 {
  %rest = call @stored(%cell) : (memref<i8>) -> i8
  memref.store %rest, %cell[] : memref<i8>
  return %rest : i8
}

// CHECK: Function=add_with_xor {{.*}}the operations on result 0 cannot share one accumulator
func.func @add_with_xor(%x: i8) -> i8 {
  %rest = call @add_with_xor(%x) : (i8) -> i8
  %sum = arith.addi %rest, %x : i8
  %flipped = arith.xori %sum, %x : i8
  return %flipped : i8
}

// CHECK: Function=signed_with_unsigned {{.*}}cannot share one accumulator
func.func @signed_with_unsigned(%x: i8, %y: i8) -> i8 {
  %rest = call @signed_with_unsigned(%x, %y) : (i8, i8) -> i8
  %min = arith.minsi %rest, %x : i8
  %max = arith.maxui %min, %y : i8
  return %max : i8
}

// CHECK: Function=two_right_shifts {{.*}}cannot share one accumulator
func.func @two_right_shifts(%x: i8) -> i8 {
  %rest = call @two_right_shifts(%x) : (i8) -> i8
  %signed = arith.shrsi %rest, %x : i8
  %unsigned = arith.shrui %signed, %x : i8
  return %unsigned : i8
}

// CHECK: Function=float_clamp {{.*}}cannot share one accumulator
func.func @float_clamp(%x: f32, %y: f32) -> f32 {
  %rest = call @float_clamp(%x, %y) : (f32, f32) -> f32
  %min = arith.minnumf %rest, %x fastmath<reassoc> : f32
  %max = arith.maxnumf %min, %y fastmath<reassoc> : f32
  return %max : f32
}
