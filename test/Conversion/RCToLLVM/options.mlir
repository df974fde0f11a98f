// The options `atomic` and `check` cost nothing unless they are given.

// RUN: pare-opt --convert-rc-to-llvm %s | FileCheck %s --check-prefix=PLAIN \
// RUN:   --implicit-check-not=atomic --implicit-check-not=pare_rc_check --implicit-check-not=pare_rc_track
// RUN: pare-opt --convert-rc-to-llvm=atomic %s | FileCheck %s --check-prefix=ATOMIC
// RUN: pare-opt --convert-rc-to-llvm=check %s | FileCheck %s --check-prefix=CHECKED

// ATOMIC-LABEL: func internal @pare_rc_inline_unique(
// ATOMIC: llvm.load {{.*}} atomic acquire
// ATOMIC-LABEL: func internal @pare_rc_inline_release_static(
// ATOMIC: llvm.load {{.*}} atomic monotonic
// ATOMIC: llvm.atomicrmw sub {{.*}} acq_rel
// ATOMIC-LABEL: func internal @pare_rc_inline_retain_static(
// ATOMIC: llvm.load {{.*}} atomic monotonic
// ATOMIC: llvm.atomicrmw add {{.*}} monotonic

// CHECKED-LABEL: func internal @pare_rc_inline_allocate_16(
// CHECKED: llvm.call @pare_rc_track(

// The runtime learns of the option from a flag in the header.
// PLAIN-LABEL: func @make(
// PLAIN: llvm.mlir.constant([[#0x0200000000000001]] : i64)
// ATOMIC-LABEL: func @make(
// ATOMIC: llvm.mlir.constant([[#0x0A00000000000001]] : i64)
// CHECKED-LABEL: func @make(
// CHECKED: llvm.mlir.constant([[#0x1200000000000001]] : i64)
func.func @make(%x: i64) -> !rc.cell<i64> {
  %cell = rc.cell.new %x : !rc.cell<i64>
  return %cell : !rc.cell<i64>
}

// CHECKED-LABEL: func @counts(
// CHECKED: llvm.call @pare_rc_check(
// CHECKED-NEXT: llvm.call @pare_rc_inline_retain_static(
// CHECKED: llvm.call @pare_rc_check(
// CHECKED-NEXT: llvm.call @pare_rc_inline_release_static(
func.func @counts(%cell: !rc.cell<i64>) {
  rc.retain %cell : !rc.cell<i64>
  rc.release %cell : !rc.cell<i64>
  return
}

func.func @update(%a: !rc.array<i64> {rc.owned}, %i: index, %x: i64) -> !rc.array<i64> {
  %b = rc.array.set %a[%i], %x : !rc.array<i64>
  return %b : !rc.array<i64>
}
