// RUN: %limited pare run -O0 %s | FileCheck %s --match-full-lines
// RUN: %limited pare run %s | FileCheck %s --match-full-lines
// RUN: pare build -O0 %s -o %t && %limited %t | FileCheck %s --match-full-lines

func.func @integers(%a: i64, %b: i64, %wide: i128) {
  // CHECK: -4
  %floor = arith.floordivsi %a, %b : i64
  vector.print %floor : i64
  // CHECK-NEXT: -3
  %ceil = arith.ceildivsi %a, %b : i64
  vector.print %ceil : i64
  // CHECK-NEXT: 49
  %power = math.ipowi %a, %b : i64
  vector.print %power : i64
  // CHECK-NEXT: 9
  %i = index.casts %a : i64 to index
  %j = index.casts %b : i64 to index
  %difference = index.sub %j, %i
  vector.print %difference : index
  // CHECK-NEXT: 2
  // CHECK-NEXT: 1
  %row, %column = affine.delinearize_index %difference into (3, 4) : index, index
  vector.print %row : index
  vector.print %column : index
  // CHECK-NEXT: -1
  %divisor = arith.extsi %a : i64 to i128
  %quotient = arith.divsi %wide, %divisor : i128
  %narrow = arith.trunci %quotient : i128 to i64
  vector.print %narrow : i64
  // CHECK-NEXT: -2
  // CHECK-NEXT: -1
  %lower = arith.floordivsi %wide, %divisor : i128
  %low_half = arith.trunci %lower : i128 to i64
  vector.print %low_half : i64
  %half = arith.constant 64 : i128
  %shifted = arith.shrui %lower, %half : i128
  %high_half = arith.trunci %shifted : i128 to i64
  vector.print %high_half : i64
  // CHECK-NEXT: 2
  %poison = ub.poison : i64
  %isLess = arith.cmpi slt, %a, %b : i64
  %chosen = arith.select %isLess, %b, %poison : i64
  vector.print %chosen : i64
  // CHECK-NEXT: two
  scf.index_switch %j
  case 2 {
    vector.print str "two\n"
    scf.yield
  }
  default {
  }
  return
}

func.func @floats(%x: f64, %tiny: f64, %n: i64) {
  // CHECK-NEXT: 0.5205
  %erf = math.erf %x : f64
  vector.print %erf : f64
  // CHECK-NEXT: 1e-20
  // CHECK-NEXT: 1e-20
  %expm1 = math.expm1 %tiny : f64
  vector.print %expm1 : f64
  %log1p = math.log1p %tiny : f64
  vector.print %log1p : f64
  // CHECK-NEXT: 0.25
  %power = math.fpowi %x, %n : f64, i64
  vector.print %power : f64
  // CHECK-NEXT: 0.25
  %clamped = math.clampf %x to [%tiny, %power] : f64
  vector.print %clamped : f64
  // CHECK-NEXT: ( 0.793701, 0.793701 )
  %pair = vector.broadcast %x : f64 to vector<2xf64>
  %roots = math.cbrt %pair : vector<2xf64>
  vector.print %roots : vector<2xf64>
  // CHECK-NEXT: 0.3125
  %z = complex.create %x, %power : complex<f64>
  %square = complex.mul %z, %z : complex<f64>
  %length = complex.abs %square : complex<f64>
  vector.print %length : f64
  // CHECK-NEXT: 0.520508
  %half = arith.truncf %erf : f64 to f16
  vector.print %half : f16
  // CHECK-NEXT: 0.519531
  // CHECK-NEXT: 1.03906
  %brain = arith.truncf %erf : f64 to bf16
  vector.print %brain : bf16
  %twice = arith.addf %brain, %brain : bf16
  vector.print %twice : bf16
  return
}

func.func @main() {
  %a = arith.constant -7 : i64
  %b = arith.constant 2 : i64
  %wide = arith.constant 9 : i128
  call @integers(%a, %b, %wide) : (i64, i64, i128) -> ()
  %x = arith.constant 0.5 : f64
  %tiny = arith.constant 1.0e-20 : f64
  call @floats(%x, %tiny, %b) : (f64, f64, i64) -> ()
  return
}
