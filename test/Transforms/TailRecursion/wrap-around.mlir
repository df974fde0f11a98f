// Counters of eight bits where a plain scf.for would go wrong. Each function
// returns the number of its calls that went on, and its last counter.

// RUN: %limited pare run -O0 %s | FileCheck %s --match-full-lines
// RUN: pare-opt %s --eliminate-tail-recursion -o %t
// RUN: grep -c 'scf.for' %t | FileCheck %s --check-prefix=LOOPS --match-full-lines
// RUN: %limited pare run -O0 %t | FileCheck %s --match-full-lines
// RUN: pare-opt %t --inline | %limited pare run -O0 - | FileCheck %s --match-full-lines

// LOOPS: 4

func.func @until_equal(%i: i8, %n: i8) -> (i32, i8) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %step = arith.constant 3 : i8
  %more = arith.cmpi ne, %i, %n : i8
  %r:2 = scf.if %more -> (i32, i8) {
    %next = arith.addi %i, %step : i8
    %rest, %last = func.call @until_equal(%next, %n) : (i8, i8) -> (i32, i8)
    %count = arith.addi %rest, %c1 : i32
    scf.yield %count, %last : i32, i8
  } else {
    scf.yield %c0, %i : i32, i8
  }
  return %r#0, %r#1 : i32, i8
}

func.func @below(%i: i8, %n: i8) -> (i32, i8) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %step = arith.constant 7 : i8
  %more = arith.cmpi slt, %i, %n : i8
  %r:2 = scf.if %more -> (i32, i8) {
    %next = arith.addi %i, %step : i8
    %rest, %last = func.call @below(%next, %n) : (i8, i8) -> (i32, i8)
    %count = arith.addi %rest, %c1 : i32
    scf.yield %count, %last : i32, i8
  } else {
    scf.yield %c0, %i : i32, i8
  }
  return %r#0, %r#1 : i32, i8
}

func.func @down_to(%i: i8, %n: i8) -> (i32, i8) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %step = arith.constant -1 : i8
  %more = arith.cmpi sge, %i, %n : i8
  %r:2 = scf.if %more -> (i32, i8) {
    %next = arith.addi %i, %step : i8
    %rest, %last = func.call @down_to(%next, %n) : (i8, i8) -> (i32, i8)
    %count = arith.addi %rest, %c1 : i32
    scf.yield %count, %last : i32, i8
  } else {
    scf.yield %c0, %i : i32, i8
  }
  return %r#0, %r#1 : i32, i8
}

func.func @unsigned_above(%i: i8, %n: i8) -> (i32, i8) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %step = arith.constant -2 : i8
  %more = arith.cmpi ugt, %i, %n : i8
  %r:2 = scf.if %more -> (i32, i8) {
    %next = arith.addi %i, %step : i8
    %rest, %last = func.call @unsigned_above(%next, %n) : (i8, i8) -> (i32, i8)
    %count = arith.addi %rest, %c1 : i32
    scf.yield %count, %last : i32, i8
  } else {
    scf.yield %c0, %i : i32, i8
  }
  return %r#0, %r#1 : i32, i8
}

func.func @show(%f: (i8, i8) -> (i32, i8), %start: i8, %limit: i8) {
  %count, %last = call_indirect %f(%start, %limit) : (i8, i8) -> (i32, i8)
  vector.print %count : i32 punctuation <comma>
  vector.print %last : i8
  return
}

func.func @main() {
  %m128 = arith.constant -128 : i8
  %m127 = arith.constant -127 : i8
  %m56 = arith.constant -56 : i8
  %m5 = arith.constant -5 : i8
  %c0 = arith.constant 0 : i8
  %c1 = arith.constant 1 : i8
  %c5 = arith.constant 5 : i8
  %c7 = arith.constant 7 : i8
  %c10 = arith.constant 10 : i8
  %c100 = arith.constant 100 : i8
  %c120 = arith.constant 120 : i8
  %c121 = arith.constant 121 : i8
  %c126 = arith.constant 126 : i8
  %c127 = arith.constant 127 : i8

  %until_equal = constant @until_equal : (i8, i8) -> (i32, i8)
  // The distance exceeds the signed range.
  // CHECK: 85, 127
  call @show(%until_equal, %m128, %c127) : ((i8, i8) -> (i32, i8), i8, i8) -> ()
  // The start is beyond the limit.
  // CHECK-NEXT: 255, 7
  call @show(%until_equal, %c10, %c7) : ((i8, i8) -> (i32, i8), i8, i8) -> ()
  // The steps skip the limit at first.
  // CHECK-NEXT: 174, 10
  call @show(%until_equal, %c0, %c10) : ((i8, i8) -> (i32, i8), i8, i8) -> ()

  %below = constant @below : (i8, i8) -> (i32, i8)
  // The largest limit that is safe.
  // CHECK-NEXT: 3, 121
  call @show(%below, %c100, %c121) : ((i8, i8) -> (i32, i8), i8, i8) -> ()
  // CHECK-NEXT: 1, 127
  call @show(%below, %c120, %c127) : ((i8, i8) -> (i32, i8), i8, i8) -> ()
  // The counter wraps instead of passing the limit.
  // CHECK-NEXT: 74, 127
  call @show(%below, %c121, %c127) : ((i8, i8) -> (i32, i8), i8, i8) -> ()
  // CHECK-NEXT: 0, 5
  call @show(%below, %c5, %m5) : ((i8, i8) -> (i32, i8), i8, i8) -> ()

  %down_to = constant @down_to : (i8, i8) -> (i32, i8)
  // The distance exceeds the signed range.
  // CHECK-NEXT: 255, -128
  call @show(%down_to, %c127, %m127) : ((i8, i8) -> (i32, i8), i8, i8) -> ()
  // CHECK-NEXT: 0, -128
  call @show(%down_to, %m128, %c0) : ((i8, i8) -> (i32, i8), i8, i8) -> ()

  %unsigned_above = constant @unsigned_above : (i8, i8) -> (i32, i8)
  // CHECK-NEXT: 63, 0
  call @show(%unsigned_above, %c126, %c1) : ((i8, i8) -> (i32, i8), i8, i8) -> ()
  // A rising induction variable would overflow.
  // CHECK-NEXT: 63, 1
  call @show(%unsigned_above, %c127, %c1) : ((i8, i8) -> (i32, i8), i8, i8) -> ()
  // The start is negative if read as signed.
  // CHECK-NEXT: 50, 100
  call @show(%unsigned_above, %m56, %c100) : ((i8, i8) -> (i32, i8), i8, i8) -> ()
  return
}
