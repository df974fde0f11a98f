// RUN: rm -rf %t && split-file %s %t

// A call after the recursive one moves as a whole, which its blocks could not.
// RUN: %limited prlimit --stack=1048576 pare run -O0 %t/helper.mlir | FileCheck %s
// RUN: %limited prlimit --stack=1048576 pare run %t/helper.mlir | FileCheck %s
// RUN: sed 's/pare.tailrec//' %t/helper.mlir | %limited prlimit --stack=1048576 pare run - | FileCheck %s
// CHECK: {{^}}2500000{{$}}

// An error names the entry as the program does.
// RUN: %exits 1 pare run -O0 %t/entry.mlir 2>&1 | FileCheck %s --check-prefix=ENTRY
// RUN: %exits 1 pare run %t/entry.mlir 2>&1 | FileCheck %s --check-prefix=ENTRY
// ENTRY: keeps @main from running

// A mutual recursion that stays is not unfolded into its caller.
// RUN: pare-opt %t/mutual.mlir --pare-optimize | FileCheck %s --check-prefix=MUTUAL
// MUTUAL-LABEL: func @caller
// MUTUAL-NEXT: call @ping
// MUTUAL-NEXT: return

//--- helper.mlir
func.func private @weight(%x: i64) -> i64 {
  %odd = arith.trunci %x : i64 to i1
  cf.cond_br %odd, ^odd, ^even
^odd:
  %one = arith.constant 1 : i64
  return %one : i64
^even:
  %two = arith.constant 2 : i64
  return %two : i64
}

func.func @total(%n: i64) -> i64 attributes {pare.tailrec} {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %done = arith.cmpi eq, %n, %c0 : i64
  cf.cond_br %done, ^base, ^step
^step:
  %next = arith.subi %n, %c1 : i64
  %rest = call @total(%next) : (i64) -> i64
  %weight = call @weight(%n) : (i64) -> i64
  %sum = arith.addi %rest, %weight : i64
  return %sum : i64
^base:
  return %c0 : i64
}

// The division moves with the check of its divisor.
func.func @ones(%n: i64) -> i64 attributes {pare.tailrec} {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %done = arith.cmpi eq, %n, %c0 : i64
  cf.cond_br %done, ^base, ^step
^step:
  %next = arith.subi %n, %c1 : i64
  %rest = call @ones(%next) : (i64) -> i64
  %one = arith.divui %n, %n : i64
  %sum = arith.addi %rest, %one : i64
  return %sum : i64
^base:
  return %c0 : i64
}

func.func @main() {
  %n = arith.constant 1000000 : i64
  %total = call @total(%n) : (i64) -> i64
  %ones = call @ones(%n) : (i64) -> i64
  %sum = arith.addi %total, %ones : i64
  vector.print %sum : i64
  return
}

//--- entry.mlir
func.func @main() attributes {pare.tailrec} {
  call @main() : () -> ()
  vector.print str "again"
  return
}

//--- mutual.mlir
func.func private @ping() {
  call @pong() : () -> ()
  vector.print str "ping"
  return
}

func.func private @pong() {
  call @ping() : () -> ()
  vector.print str "pong"
  return
}

func.func @caller() {
  call @ping() : () -> ()
  return
}
