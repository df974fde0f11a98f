// What waits for a call's result is carried forwards instead. In each function
// the loop's exit applies it to the base case.

// RUN: pare-opt %s --eliminate-tail-recursion --allow-unregistered-dialect \
// RUN:   | FileCheck %s --implicit-check-not="call @" --implicit-check-not=overflow

// a * f + b: the term is scaled by the factors further out only.
// CHECK-LABEL: func @affine(
// CHECK-SAME:    %[[A:[^:]+]]: i32, %[[B:[^:]+]]: i32, %[[BASE:[^:]+]]: i32)
// CHECK:         %[[R:.+]]:2 = scf.while (%{{.+}} = %c1_i32, %{{.+}} = %c0_i32)
// CHECK:         ^bb0(%[[SCALE:[^:]+]]: i32, %[[SUM:[^:]+]]: i32):
// CHECK-NEXT:      %[[TERM:.+]] = arith.muli %[[B]], %[[SCALE]]
// CHECK-NEXT:      %[[SUM2:.+]] = arith.addi %[[SUM]], %[[TERM]]
// CHECK-NEXT:      %[[SCALE2:.+]] = arith.muli %[[SCALE]], %[[A]]
// CHECK-NEXT:      scf.yield %[[SCALE2]], %[[SUM2]]
// CHECK:         %[[SCALED:.+]] = arith.muli %[[BASE]], %[[R]]#0
// CHECK-NEXT:    arith.addi %[[R]]#1, %[[SCALED]]
func.func @affine(%a: i32, %b: i32, %base: i32) -> i32 {
  %more = "test.more"() : () -> i1
  cf.cond_br %more, ^step, ^exit(%base : i32)
^step:
  %rest = call @affine(%a, %b, %base) : (i32, i32, i32) -> i32
  %product = arith.muli %a, %rest overflow<nsw> : i32
  %sum = arith.addi %product, %b overflow<nsw, nuw> : i32
  cf.br ^exit(%sum : i32)
^exit(%r: i32):
  return %r : i32
}

// CHECK-LABEL: func @subtracted_vector(
// CHECK-SAME:    %[[A:[^:]+]]: vector<2xi8>)
// CHECK:         ^bb0(%[[SIGN:[^:]+]]: vector<2xi8>, %[[SUM:[^:]+]]: vector<2xi8>):
// CHECK-NEXT:      %[[TERM:.+]] = arith.muli %[[A]], %[[SIGN]]
// CHECK-NEXT:      arith.addi %[[SUM]], %[[TERM]]
// CHECK-NEXT:      %[[MINUS:.+]] = arith.constant dense<-1>
// CHECK-NEXT:      arith.muli %[[SIGN]], %[[MINUS]]
func.func @subtracted_vector(%a: vector<2xi8>) -> vector<2xi8> {
  %more = "test.more"() : () -> i1
  cf.cond_br %more, ^step, ^exit(%a : vector<2xi8>)
^step:
  %rest = call @subtracted_vector(%a) : (vector<2xi8>) -> vector<2xi8>
  %difference = arith.subi %a, %rest : vector<2xi8>
  cf.br ^exit(%difference : vector<2xi8>)
^exit(%r: vector<2xi8>):
  return %r : vector<2xi8>
}

// Both are products, so one value is carried.
// CHECK-LABEL: func @shifted_left_and_doubled(
// CHECK-SAME:    %[[A:[^:]+]]: i32)
// CHECK:         ^bb0(%[[SCALE:[^:]+]]: i32):
// CHECK:           %[[TWICE:.+]] = arith.muli %[[SCALE]], %c2_i32
// CHECK:           %[[POWER:.+]] = arith.shli %c1_i32{{.*}}, %[[A]]
// CHECK-NEXT:      arith.muli %[[TWICE]], %[[POWER]]
func.func @shifted_left_and_doubled(%a: i32) -> i32 {
  %more = "test.more"() : () -> i1
  cf.cond_br %more, ^step, ^exit(%a : i32)
^step:
  %rest = call @shifted_left_and_doubled(%a) : (i32) -> i32
  %shifted = arith.shli %rest, %a overflow<nuw> : i32
  %doubled = arith.addi %shifted, %shifted : i32
  cf.br ^exit(%doubled : i32)
^exit(%r: i32):
  return %r : i32
}

// CHECK-LABEL: func @bitwise(
// CHECK-SAME:    %[[P:[^:]+]]: i8, %[[Q:[^:]+]]: i8)
// CHECK:         scf.while (%{{.+}} = %c-1_i8, %{{.+}} = %c0_i8, %{{.+}} = %c-1_i8{{.*}}, %{{.+}} = %c0_i8
// CHECK:         ^bb0(%[[MASK:[^:]+]]: i8, %[[SET:[^:]+]]: i8, %[[MASK2:[^:]+]]: i8, %[[FLIPPED:[^:]+]]: i8):
// CHECK-NEXT:      %[[BITS:.+]] = arith.andi %[[P]], %[[MASK]]
// CHECK-NEXT:      arith.ori %[[SET]], %[[BITS]]
// CHECK-NEXT:      arith.andi %[[MASK]], %[[Q]]
// CHECK-NEXT:      %[[NARROWER:.+]] = arith.andi %[[MASK2]], %[[Q]]
// CHECK-NEXT:      %[[FLIPS:.+]] = arith.andi %[[P]], %[[NARROWER]]
// CHECK-NEXT:      arith.xori %[[FLIPPED]], %[[FLIPS]]
func.func @bitwise(%p: i8, %q: i8) -> (i8, i8) {
  %more = "test.more"() : () -> i1
  cf.cond_br %more, ^step, ^exit(%p, %q : i8, i8)
^step:
  %rest:2 = call @bitwise(%p, %q) : (i8, i8) -> (i8, i8)
  %masked = arith.andi %q, %rest#0 : i8
  %first = arith.ori %p, %masked : i8
  %flipped = arith.xori %rest#1, %p : i8
  %second = arith.andi %flipped, %q : i8
  cf.br ^exit(%first, %second : i8, i8)
^exit(%r: i8, %s: i8):
  return %r, %s : i8, i8
}

// The select is a maximum.
// CHECK-LABEL: func @clamped(
// CHECK-SAME:    %[[LOW:[^:]+]]: i8, %[[HIGH:[^:]+]]: i8)
// CHECK:         scf.while (%{{.+}} = %c127_i8, %{{.+}} = %c-128_i8)
// CHECK:         ^bb0(%[[CEILING:[^:]+]]: i8, %[[FLOOR:[^:]+]]: i8):
// CHECK-NEXT:      %[[LOWER:.+]] = arith.minsi %[[CEILING]], %[[HIGH]]
// CHECK-NEXT:      %[[CUT:.+]] = arith.minsi %[[LOW]], %[[LOWER]]
// CHECK-NEXT:      arith.maxsi %[[FLOOR]], %[[CUT]]
func.func @clamped(%low: i8, %high: i8) -> i8 {
  %more = "test.more"() : () -> i1
  cf.cond_br %more, ^step, ^exit(%low : i8)
^step:
  %rest = call @clamped(%low, %high) : (i8, i8) -> i8
  %below = arith.cmpi slt, %rest, %low : i8
  %raised = arith.select %below, %low, %rest : i8
  %clamped = arith.minsi %high, %raised : i8
  cf.br ^exit(%clamped : i8)
^exit(%r: i8):
  return %r : i8
}

// The distance stops at the width, and is applied in two halves, neither poison.
// CHECK-LABEL: func @shifted_right(
// CHECK-SAME:    %[[A:[^:]+]]: i32)
// CHECK:         %[[ALL:.+]] = scf.while
// CHECK:         ^bb0(%[[DISTANCE:[^:]+]]: i32):
// CHECK:           %[[SUM:.+]] = arith.addi %[[DISTANCE]], %[[A]]
// CHECK:           arith.minui %[[SUM]], %c32_i32
// CHECK:         %[[HALF:.+]] = arith.shrui %[[ALL]], %c1_i32
// CHECK-DAG:     %[[PART:.+]] = arith.shrsi %[[A]], %[[HALF]]
// CHECK-DAG:     %[[OTHER:.+]] = arith.subi %[[ALL]], %[[HALF]]
// CHECK:         arith.shrsi %[[PART]], %[[OTHER]]
func.func @shifted_right(%a: i32) -> i32 {
  %more = "test.more"() : () -> i1
  cf.cond_br %more, ^step, ^exit(%a : i32)
^step:
  %rest = call @shifted_right(%a) : (i32) -> i32
  %shifted = arith.shrsi %rest, %a : i32
  cf.br ^exit(%shifted : i32)
^exit(%r: i32):
  return %r : i32
}

// The sum starts at minus zero. `nnan` and the like need not hold of the new
// partial results, and `contract` stays only where every op had it.
// CHECK-LABEL: func @floats(
// CHECK-SAME:    %[[X:[^:]+]]: f32, %[[C:[^:]+]]: f32)
// CHECK:         arith.constant 1.000000e+00
// CHECK-NEXT:    arith.constant -0.000000e+00
// CHECK:         ^bb0(%[[POWER:[^:]+]]: f32, %[[SUM:[^:]+]]: f32, %[[SIGN:[^:]+]]: f32, %[[TOTAL:[^:]+]]: f32, %[[MAX:[^:]+]]: f32):
// CHECK-NEXT:      %[[TERM:.+]] = arith.mulf %[[C]], %[[POWER]] fastmath<reassoc,contract> :
// CHECK-NEXT:      arith.addf %[[SUM]], %[[TERM]] fastmath<reassoc,contract> :
// CHECK-NEXT:      arith.mulf %[[POWER]], %[[X]] fastmath<reassoc,contract> :
// CHECK-NEXT:      %[[SIGNED:.+]] = arith.mulf %[[C]], %[[SIGN]] fastmath<reassoc> :
// CHECK-NEXT:      arith.subf %[[TOTAL]], %[[SIGNED]] fastmath<reassoc> :
// CHECK:           arith.mulf %[[SIGN]], %{{.+}} fastmath<reassoc> :
// CHECK-NEXT:      arith.maximumf %[[MAX]], %[[X]] fastmath<reassoc> :
func.func @floats(%x: f32, %c: f32) -> (f32, f32, f32) {
  %more = "test.more"() : () -> i1
  cf.cond_br %more, ^step, ^exit(%c, %c, %c : f32, f32, f32)
^step:
  %rest:3 = call @floats(%x, %c) : (f32, f32) -> (f32, f32, f32)
  %horner = math.fma %x, %rest#0, %c fastmath<fast> : f32
  %negated = arith.negf %rest#1 fastmath<reassoc> : f32
  %less = arith.subf %negated, %c fastmath<fast> : f32
  %max = arith.maximumf %x, %rest#2 fastmath<reassoc,nnan> : f32
  cf.br ^exit(%horner, %less, %max : f32, f32, f32)
^exit(%r: f32, %s: f32, %t: f32):
  return %r, %s, %t : f32, f32, f32
}

// The outermost level that ignores its call decides the result.
// CHECK-LABEL: func @ignored(
// CHECK:         %[[R:.+]]:{{.}} = scf.while (%{{.+}} = %false,
// CHECK:         ^bb0(%[[IS_DECIDED:[^:]+]]: i1, %[[DECIDED:[^:]+]]: f32, %[[OWN:[^:]+]]: f32):
// CHECK:           %[[KEPT:.+]] = arith.select %[[IS_DECIDED]], %[[DECIDED]], %[[OWN]]
// CHECK:           scf.yield %true, %[[KEPT]]
// CHECK:         arith.select %[[R]]#0, %[[R]]#1, %[[R]]#2
func.func @ignored() -> f32 {
  %more, %own = "test.more"() : () -> (i1, f32)
  scf.if %more {
    %rest = func.call @ignored() : () -> f32
  }
  return %own : f32
}

// CHECK-LABEL: func @ignored_by_select(
// CHECK-SAME:    %[[FOUND:[^:]+]]: i1, %[[A:[^:]+]]: i32)
// CHECK:         ^bb0(%[[SUM:[^:]+]]: i32, %[[IS_DECIDED:[^:]+]]: i1, %[[DECIDED:[^:]+]]: i32):
// CHECK-NEXT:      %[[HERE:.+]] = arith.addi %[[SUM]], %[[A]]
// CHECK-NEXT:      arith.select %[[IS_DECIDED]], %[[DECIDED]], %[[HERE]]
// CHECK:           arith.select %[[IS_DECIDED]], %true, %[[FOUND]]
func.func @ignored_by_select(%found: i1, %a: i32) -> i32 {
  %more = "test.more"() : () -> i1
  cf.cond_br %more, ^step, ^exit(%a : i32)
^step:
  %rest = call @ignored_by_select(%found, %a) : (i1, i32) -> i32
  %sum = arith.addi %rest, %a : i32
  %chosen = arith.select %found, %a, %sum : i32
  cf.br ^exit(%chosen : i32)
^exit(%r: i32):
  return %r : i32
}

// Every level returns the same, so nothing is carried.
// CHECK-LABEL: func @uniform(
// CHECK-SAME:    %[[A:[^:]+]]: f32)
// CHECK:         scf.while : () -> ()
// CHECK-NOT:     select
// CHECK:         return %[[A]], %c7_i32
func.func @uniform(%a: f32) -> (f32, i32) {
  %c7 = arith.constant 7 : i32
  %more = "test.more"() : () -> i1
  scf.if %more {
    %rest:2 = func.call @uniform(%a) : (f32) -> (f32, i32)
  }
  return %a, %c7 : f32, i32
}

// One call adds and the other multiplies. The new ops are of the function's dialect.
// CHECK-LABEL: llvm.func @two_sites(
// CHECK-SAME:    %[[A:[^:]+]]: i32, %{{.+}}: i32)
// CHECK:       ^[[HEADER:[^(]+]](%[[SCALE:[^:]+]]: i32, %[[SUM:[^:]+]]: i32):
// CHECK:         %[[TERM:.+]] = llvm.mul %[[A]], %[[SCALE]]
// CHECK-NEXT:    %[[LESS:.+]] = llvm.sub %[[SUM]], %[[TERM]]
// CHECK-NEXT:    llvm.br ^[[HEADER]](%[[SCALE]], %[[LESS]] :
// CHECK:         %[[PRODUCT:.+]] = llvm.mul %[[SCALE]], %[[A]]
// CHECK-NEXT:    llvm.br ^[[HEADER]](%[[PRODUCT]], %[[SUM]] :
// CHECK:         %[[SCALED:.+]] = llvm.mul %{{.+}}, %[[SCALE]]
// CHECK-NEXT:    llvm.add %[[SUM]], %[[SCALED]]
llvm.func @two_sites(%a: i32, %base: i32) -> i32 {
  %way = "test.way"() : () -> i8
  llvm.switch %way : i8, ^base [0: ^subtract, 1: ^multiply]
^subtract:
  %first = llvm.call @two_sites(%a, %base) : (i32, i32) -> i32
  %difference = llvm.sub %first, %a overflow<nsw> : i32
  llvm.return %difference : i32
^multiply:
  %second = llvm.call @two_sites(%a, %base) : (i32, i32) -> i32
  %product = llvm.mul %second, %a overflow<nuw> : i32
  llvm.return %product : i32
^base:
  llvm.return %base : i32
}

// CHECK-LABEL: llvm.func @unsigned_clamp(
// CHECK:         llvm.mlir.constant(-1 : i8)
// CHECK-NEXT:    llvm.mlir.constant(0 : i8)
// CHECK:       ^[[HEADER:[^(]+]](%[[CEILING:[^:]+]]: i8, %[[FLOOR:[^:]+]]: i8):
// CHECK:         %[[CUT:.+]] = llvm.intr.umin(%arg0, %[[CEILING]])
// CHECK-NEXT:    llvm.intr.umax(%[[FLOOR]], %[[CUT]])
// CHECK-NEXT:    llvm.intr.umin(%[[CEILING]], %arg1)
llvm.func @unsigned_clamp(%low: i8, %high: i8) -> i8 {
  %more = "test.more"() : () -> i1
  llvm.cond_br %more, ^step, ^exit(%low : i8)
^step:
  %rest = llvm.call @unsigned_clamp(%low, %high) : (i8, i8) -> i8
  %below = llvm.icmp "ult" %rest, %high : i8
  %lowered = llvm.select %below, %rest, %high : i1, i8
  %clamped = llvm.intr.umax(%lowered, %low) : (i8, i8) -> i8
  llvm.br ^exit(%clamped : i8)
^exit(%r: i8):
  llvm.return %r : i8
}

// CHECK-LABEL: llvm.func @horner(
// CHECK:       ^[[HEADER:[^(]+]](%[[POWER:[^:]+]]: f64, %[[SUM:[^:]+]]: f64):
// CHECK:         %[[TERM:.+]] = llvm.fmul %arg1, %[[POWER]] {fastmathFlags = #llvm.fastmath<contract, reassoc>}
// CHECK-NEXT:    llvm.fadd %[[SUM]], %[[TERM]] {fastmathFlags = #llvm.fastmath<contract, reassoc>}
// CHECK-NEXT:    llvm.fmul %[[POWER]], %arg0 {fastmathFlags = #llvm.fastmath<contract, reassoc>}
llvm.func @horner(%x: f64, %c: f64) -> f64 {
  %more = "test.more"() : () -> i1
  llvm.cond_br %more, ^step, ^exit(%c : f64)
^step:
  %rest = llvm.call @horner(%x, %c) : (f64, f64) -> f64
  %sum = llvm.intr.fmuladd(%rest, %x, %c) {fastmathFlags = #llvm.fastmath<fast>} : (f64, f64, f64) -> f64
  llvm.br ^exit(%sum : f64)
^exit(%r: f64):
  llvm.return %r : f64
}
