// Only what a global still holds is excused from the search for leaks. The copy
// of a constant is watched as any array is.

// RUN: %exits 3 %limited pare run %s --check-rc -O0 2>&1 | FileCheck %s --implicit-check-not=error
// RUN: %exits 3 %limited pare run %s --check-rc 2>&1 | FileCheck %s --implicit-check-not=error

!Numbers = !rc.array<index>
rc.global @global : !Numbers = []

func.func @make() -> !Numbers attributes {no_inline} {
  %c1 = arith.constant 1 : index
  %empty = rc.constant [] : !Numbers
  // CHECK: .mlir:[[@LINE+1]]:{{[0-9]+}}: error: leak: 1 of the objects allocated here is never freed
  %numbers = rc.array.append %empty, %c1 : !Numbers
  return %numbers : !Numbers
}

func.func @main() {
  %global = rc.get_global @global : !rc.cell<!Numbers>
  %first = call @make() : () -> !Numbers
  rc.cell.set %global, %first : !rc.cell<!Numbers>
  %second = call @make() : () -> !Numbers
  %lost = rc.cell.set %global, %second : !rc.cell<!Numbers> -> !Numbers
  return
}
