// The executed tests do catch a retain or a release too few.

// RUN: %compare %s | FileCheck %s
// RUN: grep -v 'rc[.]retain' %s > %t.early.mlir
// RUN: not %compare %t.early.mlir 2>&1 | FileCheck %s --check-prefix=EARLY
// RUN: grep -v 'rc[.]release' %s > %t.late.mlir
// RUN: not %compare %t.late.mlir 2>&1 | FileCheck %s --check-prefix=LATE

// CHECK: leaked: 0
// EARLY: use after free
// LATE: leaked: 1

func.func @main() {
  %n = arith.constant 1 : index
  %a = rc.array.new %n, %n : !rc.array<index>
  rc.retain %a : !rc.array<index>
  rc.release %a : !rc.array<index>
  rc.release %a : !rc.array<index>
  return
}
