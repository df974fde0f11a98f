// REQUIRES: z3
// RUN: %judge %s | FileCheck %s
// CHECK: 1 unsat at 8 bits, 0 sat, 0 timed out

// A query that Z3 gives up on is named, and fails the run.
// RUN: rm -rf %t
// RUN: not %judge --effort 10 --keep %t %s | FileCheck %s --check-prefix=SLOW
// RUN: ls %t/quotient-claim-*.narrow.smt2
// SLOW: timed out: verdicts.mlir: quotient-claim-
// SLOW: 0 unsat, 0 unsat at 8 bits, 0 sat, 1 timed out

// Neither an input without decisions nor a query that Z3 cannot read is agreement.
// RUN: echo "" > %t.mlir
// RUN: not %judge %t.mlir 2>&1 | FileCheck %s --check-prefix=EMPTY
// EMPTY: error: there is no decision to judge
// RUN: echo "(assert false) (assert missing) (check-sat)" > %t/broken.smt2
// RUN: not %judge %t 2>&1 | FileCheck %s --check-prefix=BROKEN
// BROKEN: error: z3 answered

func.func @quotient(%x: i64, %y: i64) {
  %part = arith.divui %x, %y : i64
  %shrinks = arith.cmpi ule, %part, %x : i64
  cf.assert %shrinks, "a quotient is no greater than its dividend"
  return
}
