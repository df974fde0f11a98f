// RUN: rm -rf %t
// RUN: pare-opt --eliminate-constraints=proofs=%t/new/dir %s -o %t.with
// RUN: pare-opt --eliminate-constraints %s | diff - %t.with

// The name and the location are hostile, and stay text.
// RUN: ls %t/new/dir | FileCheck %s --check-prefix=FILES --match-full-lines
// RUN: ls %t/new/dir | count 2
// FILES: ___a__assert_false_-claim-[[DIGEST:[0-9a-f]+]].mlir
// FILES: ___a__assert_false_-claim-[[DIGEST]].smt2

// RUN: cat %t/new/dir/*.smt2 | FileCheck %s --check-prefix=QUERY
// QUERY: ; claim: arith.cmpi is true
// QUERY-NEXT: ; at: cf.assert loc("here\0A(assert false)")
// QUERY-NEXT: (set-logic QF_BV)
// QUERY: bvult
// QUERY: ; The opposite of the claim.
// QUERY: bvule
// QUERY: ; The rest of the path
// QUERY: bvsgt
// QUERY: (check-sat)

// RUN: cat %t/new/dir/*.mlir | pare-opt | FileCheck %s --check-prefix=SLICE \
// RUN:   --implicit-check-not=unrelated --implicit-check-not=later --implicit-check-not=muli
// SLICE: call @source
// SLICE: cf.assert {{.*}} "premise"
// SLICE: cf.assert {{.*}} "conclusion"
// SLICE: func.func private @source() -> i32{{$}}

// RUN: pare-opt --eliminate-constraints="proofs=%t/queries reproducers=false" %s -o /dev/null
// RUN: ls %t/queries | count 1

// RUN: not pare-opt --eliminate-constraints=proofs=%s/below %s 2>&1 | FileCheck %s --check-prefix=ERROR
// ERROR: files.mlir:0:0: error: cannot create '{{.*}}/below' for the proofs: Not a directory
// RUN: not pare-opt --eliminate-constraints=proofs=%s %s 2>&1 | FileCheck %s --check-prefix=FILE
// FILE: files.mlir:0:0: error: cannot write a proof: {{.*}}Not a directory

func.func @"../a\0A(assert false)"(%n: i32, %y: i32, %z: i32) -> i32 {
  %x = call @source() : () -> i32
  %other = arith.cmpi sgt, %y, %z : i32
  cf.assert %other, "unrelated"
  %below = arith.cmpi ult, %x, %n : i32
  cf.assert %below, "premise"
  %at_most = arith.cmpi ule, %x, %n : i32
  cf.assert %at_most, "conclusion" loc("here\0A(assert false)")
  %square = arith.muli %x, %x : i32
  %small = arith.cmpi ult, %square, %n : i32
  cf.assert %small, "later"
  return %square : i32
}

func.func @source() -> i32 {
  %seven = arith.constant 7 : i32
  return %seven : i32
}
