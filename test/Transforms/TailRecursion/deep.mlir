// Each kind of loop runs 10^8 deep in a stack of 1 MB, which the recursion cannot.

// RUN: %limited sh %S/Inputs/deep.sh %s %t | FileCheck %s --match-full-lines

func.func @counted(%n: i64) -> i64 {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %done = arith.cmpi eq, %n, %c0 : i64
  %r = scf.if %done -> i64 {
    scf.yield %c0 : i64
  } else {
    %slot = memref.alloca() : memref<i64>
    memref.store %n, %slot[] : memref<i64>
    %x = memref.load %slot[] : memref<i64>
    %next = arith.subi %n, %c1 : i64
    %rest = func.call @counted(%next) : (i64) -> i64
    %sum = arith.addi %x, %rest : i64
    scf.yield %sum : i64
  }
  return %r : i64
}

func.func @two_exits(%n: i64, %wanted: i64) -> i64 {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %done = arith.cmpi eq, %n, %c0 : i64
  %r = scf.if %done -> i64 {
    scf.yield %c0 : i64
  } else {
    %found = arith.cmpi eq, %n, %wanted : i64
    %depth = scf.if %found -> i64 {
      scf.yield %c0 : i64
    } else {
      %next = arith.subi %n, %c1 : i64
      %rest = func.call @two_exits(%next, %wanted) : (i64, i64) -> i64
      scf.yield %rest : i64
    }
    %deeper = arith.addi %depth, %c1 : i64
    scf.yield %deeper : i64
  }
  return %r : i64
}

llvm.func @branches(%n: i64, %a: i64, %b: i64) -> i64 {
  %c0 = llvm.mlir.constant(0 : i64) : i64
  %c1 = llvm.mlir.constant(1 : i64) : i64
  %done = llvm.icmp "eq" %n, %c0 : i64
  llvm.cond_br %done, ^exit(%a : i64), ^step
^step:
  %next = llvm.sub %n, %c1 : i64
  %rest = llvm.call @branches(%next, %b, %a) : (i64, i64, i64) -> i64
  %sum = llvm.add %rest, %a : i64
  llvm.br ^exit(%sum : i64)
^exit(%r: i64):
  llvm.return %r : i64
}

func.func @main() {
  %depth = arith.constant 100000000 : i64
  %c2 = arith.constant 2 : i64
  %c5 = arith.constant 5 : i64
  // CHECK: 5000000050000000
  %sum = call @counted(%depth) : (i64) -> i64
  vector.print %sum : i64
  // CHECK-NEXT: 99999996
  %steps = call @two_exits(%depth, %c5) : (i64, i64) -> i64
  vector.print %steps : i64
  // CHECK-NEXT: 350000002
  %alternating = llvm.call @branches(%depth, %c2, %c5) : (i64, i64, i64) -> i64
  vector.print %alternating : i64
  return
}
