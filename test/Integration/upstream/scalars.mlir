// RUN: %like_upstream %s

// Operands arrive through a public function, so that stock MLIR folds nothing.
func.func @integers(%a: i8, %b: i8) {
  %addi = arith.addi %a, %b : i8
  vector.print %addi : i8
  %subi = arith.subi %a, %b : i8
  vector.print %subi : i8
  %muli = arith.muli %a, %b : i8
  vector.print %muli : i8
  %divsi = arith.divsi %a, %b : i8
  vector.print %divsi : i8
  %divui = arith.divui %a, %b : i8
  vector.print %divui : i8
  %remsi = arith.remsi %a, %b : i8
  vector.print %remsi : i8
  %remui = arith.remui %a, %b : i8
  vector.print %remui : i8
  %andi = arith.andi %a, %b : i8
  vector.print %andi : i8
  %ori = arith.ori %a, %b : i8
  vector.print %ori : i8
  %xori = arith.xori %a, %b : i8
  vector.print %xori : i8
  %maxsi = arith.maxsi %a, %b : i8
  vector.print %maxsi : i8
  %maxui = arith.maxui %a, %b : i8
  vector.print %maxui : i8
  %minsi = arith.minsi %a, %b : i8
  vector.print %minsi : i8
  %minui = arith.minui %a, %b : i8
  vector.print %minui : i8
  %shli = arith.shli %a, %b : i8
  vector.print %shli : i8
  %shrsi = arith.shrsi %a, %b : i8
  vector.print %shrsi : i8
  %shrui = arith.shrui %a, %b : i8
  vector.print %shrui : i8
  %low, %high = arith.mulsi_extended %a, %b : i8
  vector.print %high : i8
  %sum, %carry = arith.addui_extended %a, %a : i8, i1
  vector.print %carry : i1
  %absi = math.absi %a : i8
  vector.print %absi : i8
  %ctlz = math.ctlz %a : i8
  vector.print %ctlz : i8
  %cttz = math.cttz %a : i8
  vector.print %cttz : i8
  %ctpop = math.ctpop %a : i8
  vector.print %ctpop : i8
  %power = math.ipowi %a, %b : i8
  vector.print %power : i8
  %wide = arith.index_castui %a : i8 to index
  vector.print %wide : index
  %odd = arith.trunci %a : i8 to i5
  vector.print %odd : i5
  %real = arith.uitofp %a : i8 to f32
  vector.print %real : f32
  return
}
func.func @main() {
  %a = arith.constant -107 : i8
  %b = arith.constant 3 : i8
  call @integers(%a, %b) : (i8, i8) -> ()
  call @integers(%b, %b) : (i8, i8) -> ()
  return
}

// -----
// STOCK: --arith-expand
func.func @rounded(%a: i32, %b: i32) {
  %ceildivsi = arith.ceildivsi %a, %b : i32
  vector.print %ceildivsi : i32
  %ceildivui = arith.ceildivui %a, %b : i32
  vector.print %ceildivui : i32
  %floordivsi = arith.floordivsi %a, %b : i32
  vector.print %floordivsi : i32
  return
}
func.func @main() {
  %a = arith.constant -2147483648 : i32
  %b = arith.constant 7 : i32
  call @rounded(%a, %b) : (i32, i32) -> ()
  call @rounded(%b, %a) : (i32, i32) -> ()
  return
}

// -----
func.func @floats(%a: f32, %b: f32, %n: i32) {
  %divf = arith.divf %a, %b : f32
  vector.print %divf : f32
  %remf = arith.remf %a, %b : f32
  vector.print %remf : f32
  %maximumf = arith.maximumf %a, %b : f32
  vector.print %maximumf : f32
  %minimumf = arith.minimumf %a, %b : f32
  vector.print %minimumf : f32
  %maxnumf = arith.maxnumf %a, %b : f32
  vector.print %maxnumf : f32
  %minnumf = arith.minnumf %a, %b : f32
  vector.print %minnumf : f32
  %absf = math.absf %a : f32
  vector.print %absf : f32
  %acos = math.acos %a : f32
  vector.print %acos : f32
  %asin = math.asin %a : f32
  vector.print %asin : f32
  %asinh = math.asinh %a : f32
  vector.print %asinh : f32
  %atan = math.atan %a : f32
  vector.print %atan : f32
  %atanh = math.atanh %a : f32
  vector.print %atanh : f32
  %cbrt = math.cbrt %a : f32
  vector.print %cbrt : f32
  %ceil = math.ceil %a : f32
  vector.print %ceil : f32
  %cos = math.cos %a : f32
  vector.print %cos : f32
  %cosh = math.cosh %a : f32
  vector.print %cosh : f32
  %erf = math.erf %a : f32
  vector.print %erf : f32
  %erfc = math.erfc %a : f32
  vector.print %erfc : f32
  %exp = math.exp %a : f32
  vector.print %exp : f32
  %exp2 = math.exp2 %a : f32
  vector.print %exp2 : f32
  %expm1 = math.expm1 %a : f32
  vector.print %expm1 : f32
  %floor = math.floor %a : f32
  vector.print %floor : f32
  %round = math.round %a : f32
  vector.print %round : f32
  %roundeven = math.roundeven %a : f32
  vector.print %roundeven : f32
  %sin = math.sin %a : f32
  vector.print %sin : f32
  %sinh = math.sinh %a : f32
  vector.print %sinh : f32
  %tan = math.tan %a : f32
  vector.print %tan : f32
  %tanh = math.tanh %a : f32
  vector.print %tanh : f32
  %trunc = math.trunc %a : f32
  vector.print %trunc : f32
  %acosh = math.acosh %b : f32
  vector.print %acosh : f32
  %log = math.log %b : f32
  vector.print %log : f32
  %log10 = math.log10 %b : f32
  vector.print %log10 : f32
  %log1p = math.log1p %b : f32
  vector.print %log1p : f32
  %log2 = math.log2 %b : f32
  vector.print %log2 : f32
  %rsqrt = math.rsqrt %b : f32
  vector.print %rsqrt : f32
  %sqrt = math.sqrt %b : f32
  vector.print %sqrt : f32
  %atan2 = math.atan2 %b, %a : f32
  vector.print %atan2 : f32
  %copysign = math.copysign %b, %a : f32
  vector.print %copysign : f32
  %powf = math.powf %b, %a : f32
  vector.print %powf : f32
  %fpowi = math.fpowi %b, %n : f32, i32
  vector.print %fpowi : f32
  %fma = math.fma %a, %b, %b : f32
  vector.print %fma : f32
  %isnan = math.isnan %a : f32
  vector.print %isnan : i1
  %isfinite = math.isfinite %a : f32
  vector.print %isfinite : i1
  %sine, %cosine = math.sincos %a : f32
  vector.print %cosine : f32
  return
}
func.func @main() {
  %a = arith.constant -0.5 : f32
  %b = arith.constant 2.5 : f32
  %n = arith.constant -3 : i32
  call @floats(%a, %b, %n) : (f32, f32, i32) -> ()
  return
}

// -----
// STOCK: --math-expand-ops=ops=clampf
func.func @clamp(%x: f32, %low: f32, %high: f32) {
  %y = math.clampf %x to [%low, %high] : f32
  vector.print %y : f32
  return
}
func.func @main() {
  %a = arith.constant -0.5 : f32
  %b = arith.constant 2.5 : f32
  call @clamp(%b, %a, %a) : (f32, f32, f32) -> ()
  return
}

// -----
// STOCK: --arith-expand=include-f8e8m0 --arith-expand=include-f4e2m1
func.func @narrow(%x: f32) {
  %nibble = arith.truncf %x : f32 to f4E2M1FN
  %a = arith.extf %nibble : f4E2M1FN to f32
  vector.print %a : f32
  %scale = arith.truncf %x : f32 to f8E8M0FNU
  %b = arith.extf %scale : f8E8M0FNU to f32
  vector.print %b : f32
  return
}
func.func @main() {
  %x = arith.constant 2.9 : f32
  call @narrow(%x) : (f32) -> ()
  return
}

// -----
func.func @show(%z: complex<f64>) {
  %re = complex.re %z : complex<f64>
  vector.print %re : f64
  %im = complex.im %z : complex<f64>
  vector.print %im : f64
  return
}
func.func @complexes(%a: complex<f64>, %b: complex<f64>) {
  %add = complex.add %a, %b : complex<f64>
  call @show(%add) : (complex<f64>) -> ()
  %sub = complex.sub %a, %b : complex<f64>
  call @show(%sub) : (complex<f64>) -> ()
  %mul = complex.mul %a, %b : complex<f64>
  call @show(%mul) : (complex<f64>) -> ()
  %div = complex.div %a, %b : complex<f64>
  call @show(%div) : (complex<f64>) -> ()
  %pow = complex.pow %a, %b : complex<f64>
  call @show(%pow) : (complex<f64>) -> ()
  %atan2 = complex.atan2 %a, %b : complex<f64>
  call @show(%atan2) : (complex<f64>) -> ()
  %conj = complex.conj %a : complex<f64>
  call @show(%conj) : (complex<f64>) -> ()
  %cos = complex.cos %a : complex<f64>
  call @show(%cos) : (complex<f64>) -> ()
  %exp = complex.exp %a : complex<f64>
  call @show(%exp) : (complex<f64>) -> ()
  %expm1 = complex.expm1 %a : complex<f64>
  call @show(%expm1) : (complex<f64>) -> ()
  %log = complex.log %a : complex<f64>
  call @show(%log) : (complex<f64>) -> ()
  %log1p = complex.log1p %a : complex<f64>
  call @show(%log1p) : (complex<f64>) -> ()
  %neg = complex.neg %a : complex<f64>
  call @show(%neg) : (complex<f64>) -> ()
  %rsqrt = complex.rsqrt %a : complex<f64>
  call @show(%rsqrt) : (complex<f64>) -> ()
  %sign = complex.sign %a : complex<f64>
  call @show(%sign) : (complex<f64>) -> ()
  %sin = complex.sin %a : complex<f64>
  call @show(%sin) : (complex<f64>) -> ()
  %sqrt = complex.sqrt %a : complex<f64>
  call @show(%sqrt) : (complex<f64>) -> ()
  %tan = complex.tan %a : complex<f64>
  call @show(%tan) : (complex<f64>) -> ()
  %tanh = complex.tanh %a : complex<f64>
  call @show(%tanh) : (complex<f64>) -> ()
  %abs = complex.abs %a : complex<f64>
  vector.print %abs : f64
  %angle = complex.angle %a : complex<f64>
  vector.print %angle : f64
  %differ = complex.neq %a, %b : complex<f64>
  vector.print %differ : i1
  return
}
func.func @main() {
  %a = complex.constant [0.75, -1.5] : complex<f64>
  %x = arith.constant 2.0 : f64
  %b = complex.create %x, %x : complex<f64>
  call @complexes(%a, %b) : (complex<f64>, complex<f64>) -> ()
  return
}

// -----
// Control flow.
func.func @twice(%x: index) -> index {
  %y = index.add %x, %x
  return %y : index
}
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %f = func.constant @twice : (index) -> index
  %sum = scf.parallel (%i, %j) = (%c0, %c1) to (%c9, %c9) step (%c1, %c1) init (%c0) -> index {
    %k = affine.linearize_index [%i, %j] by (9, 9) : index
    %parts:2 = affine.delinearize_index %k into (7) : index, index
    %x = func.call_indirect %f(%parts#1) : (index) -> index
    scf.reduce(%x : index) {
    ^bb0(%a: index, %b: index):
      %c = index.add %a, %b
      scf.reduce.return %c : index
    }
  }
  vector.print %sum : index
  scf.forall (%i) in (2) {
    scf.index_switch %i
    case 1 { vector.print str "one\n" scf.yield }
    default { vector.print str "other\n" }
    %least = affine.min affine_map<(i) -> (i ceildiv 2, 5)>(%i)
    vector.print %least : index
  }
  return
}
