// The uniqueness test leaves a loop that reads fields, and an update keeps a length.

// RUN: pare-opt %s --insert-checks --pare-optimize --rc-verify | FileCheck %s --implicit-check-not=assert
// CHECK-LABEL: @scale
// CHECK:       rc.array.mutable_view
// CHECK-NEXT:  scf.for
// CHECK-NOT:   rc.array.mutable_view
// CHECK-LABEL: @clamp
// CHECK:       scf.if
// CHECK-NEXT:  rc.array.mutable_view

rc.type @P { P(f64, f64) }
!A = !rc.array<f64>
func.func @scale(%a: !A {rc.owned}, %p: !rc.ref<@P>) -> !A attributes {rc.implicit} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = rc.array.length %a : !A
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%b = %a) -> !A {
    %k = rc.field %p as @P[0] : !rc.ref<@P> -> f64
    %x = rc.array.get %b[%i] : !A
    %y = arith.mulf %x, %k : f64
    %c = rc.array.set %b[%i], %y : !A
    scf.yield %c : !A
  }
  return %r : !A
}
func.func @clamp(%a: !A {rc.owned}) -> !A attributes {rc.implicit} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %z = arith.constant 0.0 : f64
  %n = rc.array.length %a : !A
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%b = %a) -> !A {
    %x = rc.array.get %b[%i] : !A
    %neg = arith.cmpf olt, %x, %z : f64
    %d = scf.if %neg -> !A { %c = rc.array.set %b[%i], %z : !A
      scf.yield %c : !A } else { scf.yield %b : !A }
    scf.yield %d : !A
  }
  return %r : !A
}
func.func @fill(%a: !rc.array<!A> {rc.owned}, %s: !A) -> !rc.array<!A> attributes {rc.implicit} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = rc.array.length %a : !rc.array<!A>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%b = %a) -> !rc.array<!A> {
    %c = rc.array.set %b[%i], %s : !rc.array<!A>
    scf.yield %c : !rc.array<!A>
  }
  return %r : !rc.array<!A>
}
