// Nothing uses the array that goes with the view, and it still stays alive.

// RUN: %limited pare run -O0 --check-rc %s | FileCheck %s --match-full-lines
// RUN: %limited pare run %s | FileCheck %s --match-full-lines
// CHECK: 4

!A = !rc.array<i64>
func.func private @pick(%c: i1, %x: i64) -> !A attributes {rc.implicit} {
  %n = arith.constant 3 : index
  %a = rc.array.new %n, %x : !A
  return %a : !A
}
rc.type @Opt { None, Some(!rc.array<i64>) }
func.func @f(%c: i1, %d: !A) -> i64 attributes {rc.implicit} {
  %c0 = arith.constant 0 : index
  %x = arith.constant 4 : i64
  %r:2 = scf.if %c -> (!A, memref<?xi64>) {
    %a = func.call @pick(%c, %x) : (i1, i64) -> !A
    %v = rc.array.view %a : !A
    scf.yield %a, %v : !A, memref<?xi64>
  } else {
    %v = rc.array.view %d : !A
    scf.yield %d, %v : !A, memref<?xi64>
  }
  %y = memref.load %r#1[%c0] : memref<?xi64>
  return %y : i64
}
func.func @main() attributes {rc.implicit} {
  %t = arith.constant true
  %x = arith.constant 5 : i64
  %a = call @pick(%t, %x) : (i1, i64) -> !A
  %y = call @f(%t, %a) : (i1, !A) -> i64
  vector.print %y : i64
  return
}
