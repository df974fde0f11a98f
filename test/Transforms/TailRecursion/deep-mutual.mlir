// Mutual recursions run 10^8 deep, from each of their entries. N is the depth.

// RUN: %limited sh %S/Inputs/deep.sh %s %t | FileCheck %s --match-full-lines

// These two are reduced to a nest. N / 4 rows of 4 columns, each of which adds i + j.
func.func @rows(%i: i64, %n: i64) -> i64 {
  %c0 = arith.constant 0 : i64
  %more = arith.cmpi slt, %i, %n : i64
  cf.cond_br %more, ^step, ^exit(%c0 : i64)
^step:
  %rest = call @columns(%n, %i, %c0) : (i64, i64, i64) -> i64
  cf.br ^exit(%rest : i64)
^exit(%r: i64):
  return %r : i64
}

func.func @columns(%n: i64, %i: i64, %j: i64) -> i64 {
  %c1 = arith.constant 1 : i64
  %c4 = arith.constant 4 : i64
  %more = arith.cmpi slt, %j, %c4 : i64
  %r = scf.if %more -> i64 {
    %next = arith.addi %j, %c1 : i64
    %rest = func.call @columns(%n, %i, %next) : (i64, i64, i64) -> i64
    %term = arith.addi %i, %j : i64
    %sum = arith.addi %term, %rest : i64
    scf.yield %sum : i64
  } else {
    %next = arith.addi %i, %c1 : i64
    %rest = func.call @rows(%next, %n) : (i64, i64) -> i64
    scf.yield %rest : i64
  }
  return %r : i64
}

// Two calls lead to each of these, so they are merged. Every two levels give
// 3 f + 2 from 0, which is 3^(N / 2) - 1. The i32 is the outermost level's own.
func.func @tripling(%n: i64, %which: i1) -> i64 {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %c3 = arith.constant 3 : i64
  %next = arith.subi %n, %c1 : i64
  %narrow = arith.trunci %next : i64 to i32
  %done = arith.cmpi sle, %next, %c0 : i64
  cf.cond_br %done, ^exit(%c0 : i64), ^step
^step:
  cf.cond_br %which, ^first, ^second
^first:
  %a:2 = call @adding(%narrow) : (i32) -> (i32, i64)
  cf.br ^exit(%a#1 : i64)
^second:
  %b:2 = call @adding(%narrow) : (i32) -> (i32, i64)
  cf.br ^exit(%b#1 : i64)
^exit(%r: i64):
  %product = arith.muli %r, %c3 : i64
  return %product : i64
}

func.func @adding(%n: i32) -> (i32, i64) {
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i64
  %true = arith.constant true
  %false = arith.constant false
  %next = arith.subi %n, %c1 : i32
  %wide = arith.extsi %next : i32 to i64
  %half = arith.shrui %n, %c1 : i32
  %which = arith.trunci %half : i32 to i1
  %rest = scf.if %which -> i64 {
    %a = func.call @tripling(%wide, %true) : (i64, i1) -> i64
    scf.yield %a : i64
  } else {
    %b = func.call @tripling(%wide, %false) : (i64, i1) -> i64
    scf.yield %b : i64
  }
  %sum = arith.addi %rest, %c2 : i64
  return %n, %sum : i32, i64
}

// The counter lives in a byval argument. Each function gives its own verdict at 0.
llvm.func @even(%p: !llvm.ptr {llvm.byval = i64}) -> i32 {
  %c0 = llvm.mlir.constant(0 : i64) : i64
  %c1 = llvm.mlir.constant(1 : i64) : i64
  %yes = llvm.mlir.constant(1 : i32) : i32
  %n = llvm.load %p : !llvm.ptr -> i64
  %done = llvm.icmp "eq" %n, %c0 : i64
  llvm.cond_br %done, ^exit(%yes : i32), ^step
^step:
  %next = llvm.sub %n, %c1 : i64
  llvm.store %c0, %p : i64, !llvm.ptr
  %rest = llvm.call @odd(%next) : (i64) -> i32
  llvm.br ^exit(%rest : i32)
^exit(%r: i32):
  llvm.return %r : i32
}

llvm.func @odd(%n: i64) -> i32 {
  %c0 = llvm.mlir.constant(0 : i64) : i64
  %c1 = llvm.mlir.constant(1 : i64) : i64
  %no = llvm.mlir.constant(0 : i32) : i32
  %done = llvm.icmp "eq" %n, %c0 : i64
  llvm.cond_br %done, ^exit(%no : i32), ^step
^step:
  %slot = llvm.alloca %c1 x i64 : (i64) -> !llvm.ptr
  %next = llvm.sub %n, %c1 : i64
  llvm.store %next, %slot : i64, !llvm.ptr
  %rest = llvm.call @even(%slot) : (!llvm.ptr {llvm.byval = i64}) -> i32
  llvm.br ^exit(%rest : i32)
^exit(%r: i32):
  llvm.return %r : i32
}

func.func @main() {
  %depth = arith.constant 100000000 : i64
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %c4 = arith.constant 4 : i64
  %true = arith.constant true
  // CHECK: 1250000100000000
  %n = arith.divui %depth, %c4 : i64
  %all = call @rows(%c0, %n) : (i64, i64) -> i64
  vector.print %all : i64
  // CHECK-NEXT: 1250000099999994
  %but_first = call @columns(%n, %c0, %c4) : (i64, i64, i64) -> i64
  vector.print %but_first : i64

  // CHECK-NEXT: 100000000
  // CHECK-NEXT: -5722555271567164928
  %narrow = arith.trunci %depth : i64 to i32
  %own, %power = call @adding(%narrow) : (i32) -> (i32, i64)
  vector.print %own : i32
  vector.print %power : i64
  // CHECK-NEXT: 1279078259008056832
  %deeper = arith.addi %depth, %c1 : i64
  %tripled = call @tripling(%deeper, %true) : (i64, i1) -> i64
  vector.print %tripled : i64

  // CHECK-NEXT: 1
  // CHECK-NEXT: 100000000
  // CHECK-NEXT: 0
  %slot = llvm.alloca %c1 x i64 : (i64) -> !llvm.ptr
  llvm.store %depth, %slot : i64, !llvm.ptr
  %is_even = llvm.call @even(%slot) : (!llvm.ptr {llvm.byval = i64}) -> i32
  vector.print %is_even : i32
  %untouched = llvm.load %slot : !llvm.ptr -> i64
  vector.print %untouched : i64
  %is_odd = llvm.call @odd(%depth) : (i64) -> i32
  vector.print %is_odd : i32
  return
}
