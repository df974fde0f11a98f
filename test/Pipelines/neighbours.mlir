// RUN: %exits 3 %limited pare run -O0 %s > %t 2>&1
// RUN: %exits 3 %limited pare run --threads=1 %s > %t.optimized 2>&1
// RUN: diff %t %t.optimized
// RUN: pare-opt %s --insert-checks --pare-optimize=threads=1 --remarks-filter-passed=optimize-loops \
// RUN:   -o /dev/null 2>&1 | FileCheck %s

!Row = memref<?xi64>

// Should the joint guard fail, each nest still has a version of its own.
func.func @two_steps(%a: !Row, %b: !Row, %c: !Row, %n: index, %m: index) {
  // CHECK: :[[@LINE+2]]:{{.*}} remark: {{.*}}fused
  // CHECK: :[[@LINE+1]]:{{.*}} remark: {{.*}}vectorized
  affine.for %i = 0 to %n {
    %x = affine.load %a[%i] : !Row
    %y = arith.muli %x, %x : i64
    affine.store %y, %b[%i] : !Row
  }
  // CHECK: :[[@LINE+1]]:{{.*}} remark: {{.*}}vectorized
  affine.for %i = 0 to %m {
    %x = affine.load %b[%i] : !Row
    %y = affine.load %b[%i + 1] : !Row
    %z = arith.subi %y, %x : i64
    affine.store %z, %c[%i + 2] : !Row
  }
  return
}

func.func @digest(%a: !Row) {
  %odd = arith.constant 6364136223846793005 : i64
  %first = affine.load %a[100] : !Row
  %seed = arith.addi %first, %odd : i64
  %hash, %last = affine.for %k = 0 to 5000 iter_args(%h = %odd, %x = %seed) -> (i64, i64) {
    %old = affine.load %a[%k] : !Row
    %mixed = arith.addi %h, %old : i64
    %next = arith.muli %mixed, %odd : i64
    %scaled = arith.muli %x, %odd : i64
    %new = arith.addi %scaled, %odd : i64
    affine.store %new, %a[%k] : !Row
    affine.yield %next, %new : i64, i64
  } {pare.final}
  vector.print %hash : i64
  return
}

func.func @make() -> !Row {
  %size = arith.constant 5000 : index
  %zero = arith.constant 0 : i64
  %a = memref.alloc(%size) : !Row
  linalg.fill ins(%zero : i64) outs(%a : !Row)
  func.call @digest(%a) : (!Row) -> ()
  return %a : !Row
}

func.func @main() {
  %a = func.call @make() : () -> !Row
  %b = func.call @make() : () -> !Row
  %c = func.call @make() : () -> !Row
  %fewer = arith.constant 3001 : index
  %most = arith.constant 4998 : index
  %all = arith.constant 5000 : index
  func.call @two_steps(%a, %b, %c, %all, %most) : (!Row, !Row, !Row, index, index) -> ()
  func.call @digest(%c) : (!Row) -> ()
  func.call @two_steps(%c, %b, %a, %fewer, %most) : (!Row, !Row, !Row, index, index) -> ()
  func.call @digest(%a) : (!Row) -> ()
  // The second nest overwrites what the first has read.
  func.call @two_steps(%a, %b, %a, %all, %most) : (!Row, !Row, !Row, index, index) -> ()
  func.call @digest(%a) : (!Row) -> ()
  // Only the second nest fails a check.
  func.call @two_steps(%a, %b, %c, %all, %all) : (!Row, !Row, !Row, index, index) -> ()
  return
}
