// A view that needs no array in @row needs none once @row is inlined.

// RUN: %limited pare run -O0 --check-rc %s | FileCheck %s --match-full-lines
// RUN: %limited pare run %s | FileCheck %s --match-full-lines
// CHECK: 5

!A = !rc.array<i64>
!M = !rc.array<!A>
func.func private @row(%c: i1, %m: !M, %k: memref<?xi64>) -> i64 attributes {rc.implicit} {
  %c0 = arith.constant 0 : index
  %v = scf.if %c -> memref<?xi64> {
    %a = rc.array.get %m[%c0] : !M
    %w = rc.array.view %a : !A
    scf.yield %w : memref<?xi64>
  } else { scf.yield %k : memref<?xi64> }
  %y = memref.load %v[%c0] : memref<?xi64>
  return %y : i64
}
func.func private @rand() -> i32
func.func @main() attributes {rc.implicit} {
  %q = call @rand() : () -> i32
  %z = arith.constant 0 : i32
  %t = arith.cmpi sge, %q, %z : i32
  %n = arith.constant 3 : index
  %x = arith.constant 5 : i64
  %a = rc.array.new %n, %x : !A
  %m = rc.array.new %n, %a : !M
  %k = memref.alloca(%n) : memref<?xi64>
  %y = call @row(%t, %m, %k) : (i1, !M, memref<?xi64>) -> i64
  vector.print %y : i64
  return
}
