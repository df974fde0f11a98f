// The verdict does not depend on optimization, which would delete the store and
// make a tail call here.

// RUN: rm -f %t
// RUN: %exits 1 pare build -O0 %s -o %t 2>&1 | FileCheck %s
// RUN: %exits 1 pare build %s -o %t 2>&1 | FileCheck %s
// RUN: test ! -e %t
// RUN: %exits 1 %limited pare run %s 2>&1 | FileCheck %s

// RUN: sed 's/attributes {pare.tailrec}//' %s | pare-opt --pare-optimize | FileCheck %s --check-prefix=UNMARKED
// UNMARKED: func @countdown
// UNMARKED-NOT: call @countdown
// UNMARKED: func @main

func.func @countdown(%n: i64) attributes {pare.tailrec} {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %slot = memref.alloca() : memref<i64>
  %more = arith.cmpi sgt, %n, %c0 : i64
  scf.if %more {
    vector.print %n : i64
    %next = arith.subi %n, %c1 : i64
    // CHECK: guarantee-driver.mlir:[[@LINE+1]]:5: error: this recursive call keeps @countdown {{.*}}'memref.store' follows it
    func.call @countdown(%next) : (i64) -> ()
    memref.store %n, %slot[] : memref<i64>
  }
  return
}

func.func @main() {
  %c3 = arith.constant 3 : i64
  call @countdown(%c3) : (i64) -> ()
  return
}
