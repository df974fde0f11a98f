// RUN: pare-opt %s --insert-checks --pare-optimize=threads=1 | FileCheck %s --check-prefix=IR
// RUN: pare build %s -o %t
// RUN: ulimit -s 1024 && %limited %t | FileCheck %s
// RUN: pare build -O0 %s -o %t.naive
// RUN: ulimit -s 1024 && %exits 3 %limited %t.naive 2>&1 | grep "stack overflow"

!Array = !rc.array<i64>

// Pairing makes the call last, the recursion becomes a loop and is inlined, and
// then the loop's bounds prove the check.
// IR-NOT: func private
// IR-LABEL: func @total
// IR-NOT: {{rc.retain|rc.release|call|cf.assert|scf.if|scf.while}}
// IR: scf.for
// IR-NOT: {{rc.retain|rc.release|call|cf.assert|scf.if|scf.while}}
// IR: return
func.func private @sum(%a: !Array, %i: index) -> i64 {
  %n = rc.array.length %a : !Array
  %done = arith.cmpi eq, %i, %n : index
  %result = scf.if %done -> i64 {
    %zero = arith.constant 0 : i64
    scf.yield %zero : i64
  } else {
    rc.retain %a : !Array
    %view = rc.array.view %a : !Array
    %x = memref.load %view[%i] : memref<?xi64>
    rc.release %a : !Array
    %one = arith.constant 1 : index
    %next = arith.addi %i, %one : index
    rc.retain %a : !Array
    %rest = func.call @sum(%a, %next) : (!Array, index) -> i64
    rc.release %a : !Array
    %sum = arith.addi %x, %rest : i64
    scf.yield %sum : i64
  }
  return %result : i64
}

func.func @total(%a: !Array) -> i64 {
  %first = arith.constant 0 : index
  %sum = func.call @sum(%a, %first) : (!Array, index) -> i64
  return %sum : i64
}

// Only the release of the owned parameter keeps this call from being last.
func.func @walk(%a: !Array {rc.owned}, %steps: i64, %state: i64) -> i64 {
  %zero = arith.constant 0 : i64
  %done = arith.cmpi eq, %steps, %zero : i64
  %result = scf.if %done -> i64 {
    scf.yield %state : i64
  } else {
    %one = arith.constant 1 : i64
    %fewer = arith.subi %steps, %one : i64
    %sum = func.call @total(%a) : (!Array) -> i64
    %next = arith.addi %state, %sum : i64
    rc.retain %a : !Array
    %rest = func.call @walk(%a, %fewer, %next) : (!Array, i64, i64) -> i64
    scf.yield %rest : i64
  }
  rc.release %a : !Array
  return %result : i64
}

func.func @main() {
  %length = arith.constant 3 : index
  %seven = arith.constant 7 : i64
  %steps = arith.constant 100000000 : i64
  %a = rc.array.new %length, %seven : !Array
  %state = func.call @walk(%a, %steps, %seven) : (!Array, i64, i64) -> i64
  // CHECK: 2100000007
  vector.print %state : i64
  return
}
