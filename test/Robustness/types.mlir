// RUN: %limited %python %S/Inputs/survive.py %s

// Counters of odd widths.
// EACH T: i0 | i1 | i2 | i65 | i128 | i1024
func.func @loops(%m: memref<?x$T>, %from: $T, %to: $T, %step: $T) -> $T {
  %r = scf.for %k = %from to %to step %step iter_args(%s = %from) -> $T : $T {
    %i = arith.index_cast %k : $T to index
    %x = memref.load %m[%i] : memref<?x$T>
    %y = arith.floordivsi %x, %k : $T
    %t = arith.addi %s, %y : $T
    scf.yield %t : $T
  }
  %w = scf.while (%k = %r) : ($T) -> $T {
    %more = arith.cmpi ult, %k, %to : $T
    scf.condition(%more) %k : $T
  } do {
  ^bb0(%k: $T):
    %i = arith.index_castui %k : $T to index
    %bits = arith.shli %k, %step : $T
    memref.store %bits, %m[%i] : memref<?x$T>
    %next = arith.addi %k, %step overflow<nsw> : $T
    scf.yield %next : $T
  }
  return %w : $T
}
func.func @sum(%m: memref<?x$T>, %n: index, %first: $T) -> $T {
  %r = affine.for %i = 0 to %n iter_args(%s = %first) -> $T {
    %x = affine.load %m[%i] : memref<?x$T>
    %t = arith.maxsi %s, %x : $T
    affine.yield %t : $T
  }
  return %r : $T
}

// -----
// A step of one, which is minus one in an `i1`.
// EACH T: i1 | i3 | i128
func.func @count(%m: memref<?xf32>, %k: $T, %n: $T, %x: f32) {
  %one = arith.constant 1 : $T
  %more = arith.cmpi slt, %k, %n : $T
  scf.if %more {
    scf.for unsigned %l = %k to %n step %one : $T {
      %i = arith.index_castui %l : $T to index
      memref.store %x, %m[%i] : memref<?xf32>
    }
    %next = arith.addi %k, %one : $T
    func.call @count(%m, %next, %n, %x) : (memref<?xf32>, $T, $T, f32) -> ()
  }
  return
}

// -----
// Constants that fit no machine word.
// INSIDE:
%huge = arith.constant 170141183460469231731687303715884105727 : i128
%k = arith.index_cast %i : index to i128
%a = arith.muli %k, %huge overflow<nsw> : i128
%b = arith.shrui %a, %huge : i128
%d = arith.remsi %a, %huge : i128
%e = arith.xori %b, %d : i128
%t = arith.cmpi slt, %e, %huge : i128
cf.assert %t, ""
%j = scf.execute_region -> index {
  cf.switch %k : i128, [default: ^a(%n : index), 0: ^a(%i : index), -1: ^a(%i : index)]
^a(%r: index):
  scf.yield %r : index
}

// -----
// Accumulators that have no plain neutral element.
// EACH T: i0 | i1 | i128 | vector<[2]xi8> | vector<index> | tensor<?xi32> | tensor<*xi32> | tensor<0xi1>
// EACH OP: arith.muli | arith.minsi | arith.subi
func.func @fold(%n: index, %x: $T) -> $T {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %done = arith.cmpi eq, %n, %zero : index
  %r = scf.if %done -> $T {
    scf.yield %x : $T
  } else {
    %less = arith.subi %n, %one : index
    %rest = func.call @fold(%less, %x) : (index, $T) -> $T
    %all = $OP %x, %rest : $T
    scf.yield %all : $T
  }
  return %r : $T
}

// -----
// Floats that lack a zero, a sign or an infinity.
// EACH T: f8E8M0FNU | f4E2M1FN | f8E4M3FNUZ | f128 | vector<2x[2]xbf16>
// EACH OP: arith.addf | arith.maxnumf
func.func @fold(%c: i1, %x: $T) -> $T {
  cf.cond_br %c, ^done, ^more
^done:
  return %x : $T
^more:
  %rest = call @fold(%c, %x) : (i1, $T) -> $T
  %all = $OP %x, %rest fastmath<reassoc> : $T
  return %all : $T
}
func.func @reduce(%m: memref<?x$T>, %n: index, %first: $T) -> $T {
  %r = affine.for %i = 0 to %n iter_args(%s = %first) -> $T {
    %x = affine.load %m[%i] : memref<?x$T>
    %t = $OP %s, %x fastmath<fast> : $T
    affine.yield %t : $T
  }
  return %r : $T
}

// -----
// Ops that are checked or reasoned about when they are scalar.
// EACH T: vector<i32> | vector<2x3xi32> | vector<2x[3]xi32> | tensor<?xi32> | tensor<i32>
// INSIDE: %a: $T, %b: $T
%q = arith.divsi %a, %b : $T
%r = arith.remui %q, %b : $T
%s = arith.shli %r, %a : $T
%t = arith.cmpi slt, %s, %a : $T
%low, %high = arith.mulsi_extended %s, %b : $T
%j = scf.if %c -> index {
  %u = arith.select %c, %low, %high : $T
  %k = builtin.unrealized_conversion_cast %u : $T to index
  scf.yield %k : index
} else {
  scf.yield %i : index
}

// -----
// Parameters that a loop has to carry.
// EACH T: none | tuple<> | tuple<i1, !rc.array<f32>> | () -> () | !keep.type | !llvm.struct<()> | !async.token | !shape.shape | !llvm.token
!T = $T
func.func @swap(%a: !T, %b: !T, %c: i1, %d: i1) -> !T attributes {rc.implicit} {
  %r = scf.if %c -> !T {
    scf.yield %a : !T
  } else {
    %rest = func.call @swap(%b, %a, %d, %c) : (!T, !T, i1, i1) -> !T
    scf.yield %rest : !T
  }
  return %r : !T
}

// -----
// EACH T: i1 | i128 | f8E5M2
func.func @fill(%n: index, %x: $T) -> !rc.array<$T> attributes {rc.implicit} {
  %a = rc.array.new %n, %x : !rc.array<$T>
  %r = affine.for %i = 0 to %n iter_args(%b = %a) -> !rc.array<$T> {
    %d = rc.array.set %b[%i], %x : !rc.array<$T>
    affine.yield %d : !rc.array<$T>
  }
  return %r : !rc.array<$T>
}

// -----
// An `index` of another width.
module attributes {dlti.dl_spec = #dlti.dl_spec<index = 16>} {
  func.func @fill(%m: memref<?xindex>, %n: index) {
    affine.for %i = 0 to %n { affine.store %i, %m[%i + 70000] : memref<?xindex> }
    return
  }
}

// -----
// Arithmetic on odd elements, in a nest that would be tiled, vectorized or launched.
// EACH T: i0 | i1 | i7 | i128 | index | vector<i8> | vector<[2]xi32>
func.func @product(%a: memref<?x?x$T>, %b: memref<?x?x$T>, %n: index) {
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %n {
      affine.for %k = 0 to %n {
        %x = affine.load %a[%i, %k] : memref<?x?x$T>
        %y = affine.load %a[%k, %j] : memref<?x?x$T>
        %z = affine.load %b[%i, %j] : memref<?x?x$T>
        %p = arith.muli %x, %y : $T
        %s = arith.addi %z, %p : $T
        affine.store %s, %b[%i, %j] : memref<?x?x$T>
      }
    }
  }
  return
}
