// Each kind of accumulator runs 10^8 deep. N is the depth, and integers wrap.

// RUN: %limited sh %S/Inputs/deep.sh %s %t | FileCheck %s --match-full-lines

// 3 f + 2 from 0 gives 3^N - 1; n - f gives N / 2; (f << 1) + 1 gives all ones.
func.func @affine(%n: i64) -> (i64, i64, i64) {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %c2 = arith.constant 2 : i64
  %c3 = arith.constant 3 : i64
  %done = arith.cmpi eq, %n, %c0 : i64
  cf.cond_br %done, ^exit(%c0, %c0, %c0 : i64, i64, i64), ^step
^step:
  %next = arith.subi %n, %c1 : i64
  %rest:3 = call @affine(%next) : (i64) -> (i64, i64, i64)
  %tripled = arith.muli %c3, %rest#0 : i64
  %power = arith.addi %tripled, %c2 : i64
  %alternating = arith.subi %n, %rest#1 : i64
  %shifted = arith.shli %rest#2, %c1 : i64
  %ones = arith.addi %shifted, %c1 : i64
  cf.br ^exit(%power, %alternating, %ones : i64, i64, i64)
^exit(%r: i64, %s: i64, %t: i64):
  return %r, %s, %t : i64, i64, i64
}

// One call adds 2 and the other triples, in turn: 4 * 3^(N / 2) - 3.
llvm.func @two_sites(%n: i64) -> i64 {
  %c0 = llvm.mlir.constant(0 : i64) : i64
  %c1 = llvm.mlir.constant(1 : i64) : i64
  %c2 = llvm.mlir.constant(2 : i64) : i64
  %c3 = llvm.mlir.constant(3 : i64) : i64
  %next = llvm.sub %n, %c1 : i64
  %done = llvm.icmp "eq" %n, %c0 : i64
  llvm.cond_br %done, ^base, ^step
^step:
  %is_odd = llvm.trunc %n : i64 to i1
  llvm.cond_br %is_odd, ^add, ^multiply
^add:
  %first = llvm.call @two_sites(%next) : (i64) -> i64
  %sum = llvm.add %first, %c2 : i64
  llvm.return %sum : i64
^multiply:
  %second = llvm.call @two_sites(%next) : (i64) -> i64
  %product = llvm.mul %second, %c3 : i64
  llvm.return %product : i64
^base:
  llvm.return %c1 : i64
}

// The numbers below N cancel under xor, which leaves N xor (0x135 and 0xf0).
// Under or, they fill the mask. min(2 n, max(n - 7, f)) ends as N - 7.
func.func @lattices(%n: i64) -> (i64, i64, i64) {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %c7 = arith.constant 7 : i64
  %mask = arith.constant 0xf0 : i64
  %base = arith.constant 0x135 : i64
  %done = arith.cmpi eq, %n, %c0 : i64
  cf.cond_br %done, ^exit(%base, %base, %base : i64, i64, i64), ^step
^step:
  %next = arith.subi %n, %c1 : i64
  %rest:3 = call @lattices(%next) : (i64) -> (i64, i64, i64)
  %first = arith.andi %rest#0, %mask : i64
  %flipped = arith.xori %n, %first : i64
  %second = arith.andi %rest#1, %mask : i64
  %filled = arith.ori %n, %second : i64
  %low = arith.subi %n, %c7 : i64
  %high = arith.addi %n, %n : i64
  %below = arith.cmpi slt, %rest#2, %low : i64
  %raised = arith.select %below, %low, %rest#2 : i64
  %clamped = arith.minsi %high, %raised : i64
  cf.br ^exit(%flipped, %filled, %clamped : i64, i64, i64)
^exit(%r: i64, %s: i64, %t: i64):
  return %r, %s, %t : i64, i64, i64
}

// The first is halved at the five multiples of 2^24. The second is shifted by
// N in all, which is 0 in its eight bits.
func.func @shifts(%n: i64) -> (i64, i8) {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %one = arith.constant 1 : i8
  %wide = arith.constant -1024 : i64
  %narrow = arith.constant -1 : i8
  %mask = arith.constant 0xffffff : i64
  %done = arith.cmpi eq, %n, %c0 : i64
  cf.cond_br %done, ^exit(%wide, %narrow : i64, i8), ^step
^step:
  %next = arith.subi %n, %c1 : i64
  %rest:2 = call @shifts(%next) : (i64) -> (i64, i8)
  %low = arith.andi %n, %mask : i64
  %is_multiple = arith.cmpi eq, %low, %c0 : i64
  %distance = arith.extui %is_multiple : i1 to i64
  %signed = arith.shrsi %rest#0, %distance : i64
  %unsigned = arith.shrui %rest#1, %one : i8
  cf.br ^exit(%signed, %unsigned : i64, i8)
^exit(%r: i64, %s: i8):
  return %r, %s : i64, i8
}

// n + f and n - f in the lanes of a vector, and the least n. All are exact.
func.func @floats(%n: f64) -> (vector<2xf64>, f64) {
  %c1 = arith.constant 1.0 : f64
  %large = arith.constant 1.0e10 : f64
  %zeros = arith.constant dense<0.0> : vector<2xf64>
  %signs = arith.constant dense<[1.0, -1.0]> : vector<2xf64>
  %done = arith.cmpf olt, %n, %c1 : f64
  cf.cond_br %done, ^exit(%zeros, %large : vector<2xf64>, f64), ^step
^step:
  %next = arith.subf %n, %c1 : f64
  %rest:2 = call @floats(%next) : (f64) -> (vector<2xf64>, f64)
  %terms = vector.broadcast %n : f64 to vector<2xf64>
  %sums = math.fma %signs, %rest#0, %terms fastmath<reassoc> : vector<2xf64>
  %least = arith.minnumf %rest#1, %n fastmath<reassoc> : f64
  cf.br ^exit(%sums, %least : vector<2xf64>, f64)
^exit(%r: vector<2xf64>, %s: f64):
  return %r, %s : vector<2xf64>, f64
}

// The outermost level that ignores its call decides, which gives N.
llvm.func @ignoring(%n: i64) -> i64 {
  %c0 = llvm.mlir.constant(0 : i64) : i64
  %c1 = llvm.mlir.constant(1 : i64) : i64
  %done = llvm.icmp "eq" %n, %c0 : i64
  llvm.cond_br %done, ^exit, ^step
^step:
  %next = llvm.sub %n, %c1 : i64
  %ignored = llvm.call @ignoring(%next) : (i64) -> i64
  llvm.br ^exit
^exit:
  llvm.return %n : i64
}

// Here that level is N - 249, which gives -(N - 249) + 249.
func.func @selecting(%n: i64) -> i64 {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %c7 = arith.constant 7 : i8
  %done = arith.cmpi eq, %n, %c0 : i64
  cf.cond_br %done, ^exit(%c0 : i64), ^step
^step:
  %next = arith.subi %n, %c1 : i64
  %rest = call @selecting(%next) : (i64) -> i64
  %low = arith.trunci %n : i64 to i8
  %passes = arith.cmpi ne, %low, %c7 : i8
  %deeper = arith.addi %rest, %c1 : i64
  %own = arith.subi %c0, %n : i64
  %chosen = arith.select %passes, %deeper, %own : i64
  cf.br ^exit(%chosen : i64)
^exit(%r: i64):
  return %r : i64
}

func.func @main() {
  %depth = arith.constant 100000000 : i64
  // CHECK:      5478338451055735808
  // CHECK-NEXT: 50000000
  // CHECK-NEXT: -1
  %affine:3 = call @affine(%depth) : (i64) -> (i64, i64, i64)
  vector.print %affine#0 : i64
  vector.print %affine#1 : i64
  vector.print %affine#2 : i64
  // CHECK-NEXT: -4443477012559108095
  %mixed = llvm.call @two_sites(%depth) : (i64) -> i64
  vector.print %mixed : i64
  // CHECK-NEXT: 100000048
  // CHECK-NEXT: 100000240
  // CHECK-NEXT: 99999993
  %lattices:3 = call @lattices(%depth) : (i64) -> (i64, i64, i64)
  vector.print %lattices#0 : i64
  vector.print %lattices#1 : i64
  vector.print %lattices#2 : i64
  // CHECK-NEXT: -32
  // CHECK-NEXT: 0
  %shifts:2 = call @shifts(%depth) : (i64) -> (i64, i8)
  vector.print %shifts#0 : i64
  vector.print %shifts#1 : i8
  // CHECK-NEXT: ( 5000000050000000, 50000000 )
  // CHECK-NEXT: 1
  %real = arith.sitofp %depth : i64 to f64
  %sums, %least = call @floats(%real) : (f64) -> (vector<2xf64>, f64)
  %integers = arith.fptosi %sums : vector<2xf64> to vector<2xi64>
  vector.print %integers : vector<2xi64>
  vector.print %least : f64
  // CHECK-NEXT: 100000000
  %outermost = llvm.call @ignoring(%depth) : (i64) -> i64
  vector.print %outermost : i64
  // CHECK-NEXT: -99999502
  %selected = call @selecting(%depth) : (i64) -> i64
  vector.print %selected : i64
  return
}
