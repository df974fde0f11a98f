// REQUIRES: x86_64
// RUN: pare build %s --cpu=skylake --threads=1 --emit=asm -o - | FileCheck %s

// The check on loaded data stays, and its loop is unrolled all the same.
// CHECK-LABEL: histogram:
// CHECK-COUNT-4: incl (
func.func @histogram(%values: memref<?xindex>, %bins: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %n = memref.dim %values, %c0 : memref<?xindex>
  scf.for %i = %c0 to %n step %c1 {
    %bin = memref.load %values[%i] : memref<?xindex>
    %count = memref.load %bins[%bin] : memref<?xi32>
    %one_more = arith.addi %count, %one : i32
    memref.store %one_more, %bins[%bin] : memref<?xi32>
  }
  return
}

// A minimum of data stays a conditional move.
// CHECK-LABEL: cheapest_path:
// CHECK-NOT: {{jl[[:space:]]}}
// CHECK: cmov
// CHECK-NOT: {{jl[[:space:]]}}
func.func @cheapest_path(%costs: memref<4096xi32>, %jumps: memref<4096xi32>) -> i32 {
  %one = arith.constant 1 : i32
  %total = affine.for %i = 0 to 4096 iter_args(%left = %one) -> i32 {
    %above = affine.load %costs[%i] : memref<4096xi32>
    %jump = affine.load %jumps[%i] : memref<4096xi32>
    %nearer = arith.minsi %above, %left : i32
    %step = arith.addi %nearer, %one : i32
    %best = arith.minsi %jump, %step : i32
    affine.store %best, %costs[%i] : memref<4096xi32>
    affine.yield %best : i32
  }
  return %total : i32
}
