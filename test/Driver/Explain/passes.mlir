// RUN: pare explain %s | FileCheck %s --implicit-check-not='missed by eliminate-tail'
// RUN: pare explain --target=cuda --offload-threshold=0 %s | FileCheck %s --check-prefix=CUDA

// Both rounds say that the first call stays.
// CHECK:      %left = func.call
// CHECK-NEXT:   missed by eliminate-tail-recursion: the recursive call stays
func.func private @visit(i64)
func.func @tree(%n: i64) -> i64 {
  %one = arith.constant 1 : i64
  %leaf = arith.cmpi sle, %n, %one : i64
  %result = scf.if %leaf -> i64 {
    scf.yield %one : i64
  } else {
    %less = arith.subi %n, %one : i64
    %left = func.call @tree(%less) : (i64) -> i64
    func.call @visit(%left) : (i64) -> ()
    scf.yield %left : i64
  }
  return %result : i64
}

// CHECK:      done by eliminate-tail-recursion: the recursion became a counted loop
// CHECK:      done by eliminate-tail-recursion: the recursive call became
func.func private @count(%n: i64) -> i64 {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %more = arith.cmpi sgt, %n, %zero : i64
  %result = scf.if %more -> i64 {
    %less = arith.subi %n, %one : i64
    %rest = func.call @count(%less) : (i64) -> i64
    scf.yield %rest : i64
  } else {
    scf.yield %n : i64
  }
  return %result : i64
}

// The first round finds a call after this one. By the second, that is a dead loop.
// RUN: pare build %s --remarks --emit=mlir -o %t 2>&1 | FileCheck %s --check-prefix=ROUNDS
// ROUNDS:     :[[@LINE+10]]:{{.*}}the recursive call stays
// CHECK:      %later = func.call
// CHECK-NEXT:   done by eliminate-tail-recursion: the recursive call became
func.func @second_round(%n: i64) -> i64 {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %more = arith.cmpi sgt, %n, %zero : i64
  %result = scf.if %more -> i64 {
    %less = arith.subi %n, %one : i64
    func.call @visit(%n) : (i64) -> ()
    %later = func.call @second_round(%less) : (i64) -> i64
    %unused = func.call @count(%later) : (i64) -> i64
    scf.yield %later : i64
  } else {
    scf.yield %n : i64
  }
  return %result : i64
}

// CHECK: done by optimize-loops: the nest was
// CUDA: done by convert-loops-to-offload: the nest was offloaded
func.func @fill(%x: memref<100000xf32>, %value: f32) {
  affine.for %i = 0 to 100000 {
    affine.store %value, %x[%i] : memref<100000xf32>
  }
  return
}
