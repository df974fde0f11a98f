// RUN: %python %S/Inputs/probe.py program %s > %t.mlir
// RUN: pare build -O0 %t.mlir -o %t.once
// RUN: %limited %python %S/Inputs/probe.py judge %s %t.once
// Checking twice changes no verdict.
// RUN: pare-opt --insert-checks %t.mlir | pare build -O0 - -o %t.twice
// RUN: %limited %python %S/Inputs/probe.py judge %s %t.twice

// PASSES: 7 2 | MIN 1 | MAX -1
// FAILS arith.divsi: division by zero: 7 0
// FAILS arith.divsi: signed division overflows: MIN -1
func.func @signed_quotient(%x: index, %y: index) {
  %q = arith.divsi %x, %y : index
  return
}

// PASSES: 7 2 | -127 -1
// FAILS arith.remsi: division by zero: 7 256
// FAILS arith.remsi: signed division overflows: -128 -1
func.func @narrow_remainder(%x: index, %y: index) {
  %a = arith.index_cast %x : index to i8
  %b = arith.index_cast %y : index to i8
  %r = arith.remsi %a, %b : i8
  return
}

// PASSES: 7 2 | MIN -1
// FAILS index.remu: division by zero: 7 0
func.func @unsigned_remainder(%x: index, %y: index) {
  %r = index.remu %x, %y
  return
}

// PASSES: 1 5 | MIN 3
// FAILS arith.floordivsi: division by zero: 1 -3
// FAILS arith.floordivsi: signed division overflows: MIN -4
func.func @any_lane(%x: index, %y: index) {
  %steps = arith.constant dense<[[-2, -2], [-2, 3]]> : vector<2x2xindex>
  %xs = vector.broadcast %x : index to vector<2x2xindex>
  %ys = vector.broadcast %y : index to vector<2x2xindex>
  %divisors = arith.addi %ys, %steps : vector<2x2xindex>
  %q = arith.floordivsi %xs, %divisors : vector<2x2xindex>
  return
}

// PASSES: 7 2 3
// FAILS affine.apply: divisor is not positive: 7 0 3 | 7 -2 3 | 7 2 0 | 7 2 1
func.func @nested_divisors(%x: index, %y: index, %z: index) {
  %r = affine.apply affine_map<(d0)[s0, s1] -> (d0 mod (s1 floordiv s0))>(%x)[%y, %z]
  return
}

// PASSES: 1
// FAILS affine.for: divisor is not positive: 0
func.func @divided_bound(%n: index) {
  affine.for %i = 0 to affine_map<()[s0] -> (8 ceildiv s0)>()[%n] {
  }
  return
}

// PASSES: 7 2
// FAILS affine.delinearize_index: divisor is not positive: 7 0
func.func @delinearize(%x: index, %n: index) {
  %parts:2 = affine.delinearize_index %x into (%n) : index, index
  return
}

// PASSES: 1 | 100
// FAILS scf.for: step is not positive: 0 | -1
func.func @step(%step: index) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  scf.for %i = %c0 to %c8 step %step {
  }
  return
}
