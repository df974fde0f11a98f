// Z3 agrees with each decision about this dialect's ops.

// REQUIRES: z3
// RUN: rm -rf %t
// RUN: tiny-opt %S/checks.mlir --eliminate-constraints=proofs=%t -o /dev/null
// RUN: tiny-opt %S/sum.mlir --rc-pair --eliminate-tail-recursion \
// RUN:   --eliminate-constraints=proofs=%t -o /dev/null
// RUN: for query in %t/*.smt2; do z3 -T:60 "$query"; done | sort -u | FileCheck %s \
// RUN:   --match-full-lines --implicit-check-not={{.}}
// CHECK: unsat
