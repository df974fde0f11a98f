// REQUIRES: x86_64
// RUN: pare build %s --cpu=skylake --threads=1 --emit=asm -o - | FileCheck %s
// RUN: pare build %s --cpu=skylake --threads=1 --emit=llvm -o - | FileCheck %s --check-prefix=IR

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

// Counters alone decide where the head wraps, which is left to LLVM.
// IR-LABEL: define {{.*}} @ring(
//       IR:   select
//   IR-NOT:   !unpredictable
// IR-LABEL: define {{.*}} @cheapest_path(
//       IR:   select {{.*}} !unpredictable
func.func @ring(%ring: memref<64xi32>, %n: index, %size: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 iter_args(%head = %c0) -> index {
    %old = memref.load %ring[%head] : memref<64xi32>
    %new = arith.muli %old, %old : i32
    memref.store %new, %ring[%head] : memref<64xi32>
    %after = arith.addi %head, %c1 : index
    %wraps = arith.cmpi eq, %after, %size : index
    %next = arith.select %wraps, %c0, %after : index
    scf.yield %next : index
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
