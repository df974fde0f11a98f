// Z3 catches a wrong rule about an op, a loop or callers. The first check of each function is
// sound, so that Z3 is seen to tell right from wrong.

// REQUIRES: z3
// RUN: rm -rf %t
// RUN: pare-plant-rule %t/none < %s
// RUN: %judge %t/none | FileCheck %s --check-prefix=NONE
// NONE: {{[1-9][0-9]*}} unsat, 0 unsat at 8 bits, 0 sat, 0 timed out

// RUN: pare-plant-rule --sums-never-wrap %t/op < %s
// RUN: not %judge %t/op | FileCheck %s --check-prefix=OP
// OP: sat: op: successor-claim-
// OP-NEXT: claim: arith.cmpi is true
// OP-NEXT: at: cf.assert loc("<stdin>":[[#@LINE+9]]:3)
// OP: , 1 sat, 0 timed out
func.func @successor(%x: i32) {
  %one = arith.constant 1 : i32
  %next = arith.addi %x, %one : i32
  %differs = arith.cmpi ne, %next, %x : i32
  %rises = arith.cmpi sgt, %next, %x : i32
  cf.assert %differs, "sound"
  // It fails for the largest integer.
  cf.assert %rises, "unsound"
  return
}

// The claim follows from the invariant, and the invariant holds on entry. Only its step is wrong.
// RUN: pare-plant-rule --steps-go-up %t/loop < %s
// RUN: not %judge %t/loop | FileCheck %s --check-prefix=LOOP \
// RUN:   --implicit-check-not=-claim- --implicit-check-not=-base-
// LOOP: sat: loop: descent-step-
// LOOP: , {{[1-9]}} sat, 0 timed out
func.func @descent(%n: i32, %floor: i32) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %last = scf.for %i = %zero to %n step %one iter_args(%x = %zero) -> i32 : i32 {
    %at_most = arith.cmpi slt, %i, %n : i32
    %at_least = arith.cmpi sge, %x, %zero : i32
    cf.assert %at_most, "sound"
    cf.assert %at_least, "unsound"
    %next = arith.minsi %x, %floor : i32
    scf.yield %next : i32
  }
  return
}

// RUN: pare-plant-rule --all-is-private %t/calls < %s
// RUN: not %judge %t/calls | FileCheck %s --check-prefix=CALLS
// CALLS: sat: calls: exported-call-
func.func @exported(%x: i32) {
  %zero = arith.constant 0 : i32
  %same = arith.cmpi sle, %x, %x : i32
  %natural = arith.cmpi sge, %x, %zero : i32
  cf.assert %same, "sound"
  cf.assert %natural, "unsound"
  return
}

func.func @caller() {
  %one = arith.constant 1 : i32
  call @exported(%one) : (i32) -> ()
  return
}
