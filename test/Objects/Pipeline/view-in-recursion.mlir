// Owning %a, which is returned, would cost the tail call that gets its view.

// RUN: %limited pare run -O0 --check-rc %s | FileCheck %s --match-full-lines
// RUN: %limited pare run %s | FileCheck %s --match-full-lines
// CHECK: 7

!A = !rc.array<i64>
func.func private @go(%a: !A, %b: !A, %v: memref<?xi64>, %n: index) -> !A attributes {rc.implicit, pare.tailrec} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %z = arith.cmpi eq, %n, %c0 : index
  %r = scf.if %z -> !A {
    %x = memref.load %v[%c0] : memref<?xi64>
    vector.print %x : i64
    scf.yield %a : !A
  } else {
    %m = arith.subi %n, %c1 : index
    %w = rc.array.view %a : !A
    %t = func.call @go(%b, %a, %w, %m) : (!A, !A, memref<?xi64>, index) -> !A
    scf.yield %t : !A
  }
  return %r : !A
}
func.func @main() attributes {rc.implicit} {
  %n = arith.constant 10000000 : index
  %c1 = arith.constant 1 : index
  %x = arith.constant 7 : i64
  %a = rc.array.new %c1, %x : !A
  %b = rc.array.new %c1, %x : !A
  %v = rc.array.view %a : !A
  %r = call @go(%a, %b, %v, %n) : (!A, !A, memref<?xi64>, index) -> !A
  return
}
