// Calls in each kind of region run 10^8 deep. N is the depth.

// RUN: %limited sh %S/Inputs/deep.sh %s %t | FileCheck %s --match-full-lines

// Every four levels add 1 and 10, negate, and pass the result on. From 5 that
// gives -16 and 5 in turn, and the last two levels of N + 2 add 11.
func.func @switch(%n: index) -> i64 {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %five = arith.constant 5 : i64
  %ten = arith.constant 10 : i64
  %next = arith.subi %n, %c1 : index
  %phase = arith.andi %n, %c3 : index
  %r = scf.index_switch %n -> i64
  case 0 {
    scf.yield %five : i64
  }
  default {
    %step = scf.index_switch %phase -> i64
    case 1 {
      %rest = func.call @switch(%next) : (index) -> i64
      %sum = arith.addi %rest, %one : i64
      scf.yield %sum : i64
    }
    case 2 {
      %rest = func.call @switch(%next) : (index) -> i64
      %sum = arith.addi %rest, %ten : i64
      scf.yield %sum : i64
    }
    case 3 {
      %rest = func.call @switch(%next) : (index) -> i64
      %negated = arith.subi %zero, %rest : i64
      scf.yield %negated : i64
    }
    default {
      %rest = func.call @switch(%next) : (index) -> i64
      scf.yield %rest : i64
    }
    scf.yield %step : i64
  }
  return %r : i64
}

// From 2 N + 1 it reaches the second base case, and each of N + 1 levels adds 1.
func.func @blocks_in_region(%n: i64) -> i64 {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %c2 = arith.constant 2 : i64
  %c1000 = arith.constant 1000 : i64
  %r = scf.execute_region -> i64 {
    cf.switch %n : i64, [default: ^step, 0: ^even, 1: ^odd]
  ^step:
    %next = arith.subi %n, %c2 : i64
    %rest = func.call @blocks_in_region(%next) : (i64) -> i64
    scf.yield %rest : i64
  ^even:
    scf.yield %c0 : i64
  ^odd:
    scf.yield %c1000 : i64
  }
  %deeper = arith.addi %r, %c1 : i64
  return %deeper : i64
}

// N (N + 1) / 2.
func.func @scope_in_affine_test(%n: index) -> index {
  %c1 = arith.constant 1 : index
  %r = affine.if affine_set<()[n] : (n - 1 >= 0)>()[%n] -> index {
    %scoped = memref.alloca_scope -> index {
      %slot = memref.alloca() : memref<index>
      memref.store %n, %slot[] : memref<index>
      %next = arith.subi %n, %c1 : index
      %rest = func.call @scope_in_affine_test(%next) : (index) -> index
      %x = memref.load %slot[] : memref<index>
      %sum = arith.addi %rest, %x : index
      memref.alloca_scope.return %sum : index
    }
    affine.yield %scoped : index
  } else {
    affine.yield %n : index
  }
  return %r : index
}

func.func @main() {
  %depth = arith.constant 100000000 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  // CHECK: 16
  %levels = arith.addi %depth, %c2 : index
  %phases = call @switch(%levels) : (index) -> i64
  vector.print %phases : i64
  // CHECK-NEXT: 100001001
  %even = arith.muli %depth, %c2 : index
  %odd = arith.addi %even, %c1 : index
  %start = arith.index_cast %odd : index to i64
  %count = call @blocks_in_region(%start) : (i64) -> i64
  vector.print %count : i64
  // CHECK-NEXT: 5000000050000000
  %sum = call @scope_in_affine_test(%depth) : (index) -> index
  vector.print %sum : index
  return
}
