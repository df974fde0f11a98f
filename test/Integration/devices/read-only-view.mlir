// Launches in a loop on the host read the view of a shared array.

// REQUIRES: opencl
// RUN: pare build %s --target=opencl --offload-threshold=0 --emit=mlir -o - \
// RUN:   | FileCheck %s --check-prefix=IR
// IR: offload.prefetch
// RUN: %limited pare run %s --target=opencl --offload-threshold=0 | FileCheck %s
// CHECK: 5

func.func @least(%a: !rc.array<i64>, %rounds: index, %n: index) -> i64
    attributes {no_inline, rc.implicit} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %nine = arith.constant 9 : i64
  %view = rc.array.view %a : !rc.array<i64>
  %last:2 = scf.for %round = %c0 to %rounds step %c1 iter_args(%new = %nine, %old = %nine)
      -> (i64, i64) {
    %least = scf.for %i = %c0 to %n step %c1 iter_args(%least = %new) -> i64 {
      %x = memref.load %view[%i] : memref<?xi64>
      %less = arith.minsi %least, %x : i64
      scf.yield %less : i64
    }
    scf.yield %least, %new : i64, i64
  }
  return %last#1 : i64
}

func.func @main() attributes {rc.implicit} {
  %c3 = arith.constant 3 : index
  %a = rc.constant array<i64: 7, 5, 6> : !rc.array<i64>
  %least = call @least(%a, %c3, %c3) : (!rc.array<i64>, index, index) -> i64
  vector.print %least : i64
  return
}
