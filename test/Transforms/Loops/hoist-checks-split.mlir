// RUN: pare-opt %s --hoist-checks | FileCheck %s --check-prefix=IR
// RUN: pare-opt %s --convert-scf-to-cf --hoist-checks | FileCheck %s --check-prefix=CF

// Each check prints whether it passed. The first run has all of them.
// DEFINE: %{run} = sed -f %S/Inputs/count-checks.sed | %limited pare run -O0 --unchecked -
// DEFINE: %{after} = FileCheck %s --check-prefixes=CHECK,AFTER
// RUN: cat %s | %{run} | FileCheck %s --check-prefixes=CHECK,BEFORE
// RUN: pare-opt %s --hoist-checks | %{run} | %{after}
// RUN: pare-opt %s --convert-scf-to-cf --hoist-checks | %{run} | %{after}

func.func @count(%ok: i1) {
  scf.if %ok {
    vector.print str "passed\n"
  } else {
    vector.print str "failed\n"
  }
  return
}

// Stands for data: it is not affine in `%i`.
func.func @differs(%i: index, %last: index) -> i1 {
  vector.print %i : index
  %differs = arith.cmpi ne, %i, %last : index
  return %differs : i1
}

// Only data ends the loop, so no guard could hold. It counts up from zero, so
// no loop comes ahead of the main one.
// IR-LABEL: func @common_prefix
//       IR:   scf.while
//   IR-NOT:     cf.assert
//       IR:   scf.while
//       IR:     cf.assert
//       IR:   {pare.final}
//   IR-NOT:   scf.while
// CF-LABEL: func @common_prefix
//       CF:   call @differs
//       CF:   cf.assert
//       CF:   cf.assert
//       CF:   {pare.final}
//   CF-NOT:   cf.assert
func.func @common_prefix(%m: index, %n: index, %last: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %end = scf.while (%i = %c0) : (index) -> index {
    %in_first = arith.cmpi ult, %i, %m : index
    cf.assert %in_first, "first"
    %in_second = arith.cmpi ult, %i, %n : index
    cf.assert %in_second, "second"
    %more = func.call @differs(%i, %last) : (index, index) -> i1
    scf.condition(%more) %i : index
  } do {
  ^bb0(%i: index):
    %next = arith.addi %i, %c1 : index
    scf.yield %next : index
  }
  return %end : index
}

// A falling counter may start out too large, and data may spare both ends. The
// main loop has neither the check nor the test of the counter.
// IR-LABEL: func @falling
//       IR:   scf.while
//       IR:     cf.assert
//       IR:   {pare.final}
//       IR:   scf.while
//   IR-NOT:     {{cf.assert|cmpi sge}}
//       IR:   scf.while
//       IR:     cf.assert
//       IR:   {pare.final}
// CF-LABEL: func @falling
// CF-COUNT-2: cf.assert
//   CF-NOT:   cf.assert
func.func @falling(%top: index, %size: index, %spared: index) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %end:2 = scf.while (%i = %top) : (index) -> (index, f32) {
    %more = arith.cmpi sge, %i, %c0 : index
    %bits = arith.index_cast %i : index to i32
    %float = arith.sitofp %bits : i32 to f32
    scf.condition(%more) %i, %float : index, f32
  } do {
  ^bb0(%i: index, %float: f32):
    %below = arith.subi %i, %c1 : index
    %is_used = func.call @differs(%i, %spared) : (index, index) -> i1
    scf.if %is_used {
      %inside = arith.cmpi ult, %below, %size : index
      cf.assert %inside, "below"
    }
    scf.yield %below : index
  }
  return %end#1 : f32
}

// Splitting would only trade the one check for a test of the count.
// IR-LABEL: func @one_test
//       IR:   scf.while
//       IR:     cf.assert
//   IR-NOT:   scf.while
// CF-LABEL: func @one_test
//   CF-NOT:   pare.final
func.func @one_test(%n: index, %last: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.while (%i = %c0) : (index) -> index {
    %inside = arith.cmpi ult, %i, %n : index
    cf.assert %inside, "inside"
    %more = func.call @differs(%i, %last) : (index, index) -> i1
    %next = arith.addi %i, %c1 : index
    scf.condition(%more) %next : index
  } do {
  ^bb0(%i: index):
    scf.yield %i : index
  }
  return
}

// The flag is the same in every iteration that runs, yet it ends the loop.
// IR-LABEL: func @flagged
//       IR:   scf.while
//   IR-NOT:     cf.assert
//       IR:   scf.while
//       IR:     cf.assert
// CF-LABEL: func @flagged
func.func @flagged(%m: index, %n: index, %last: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %true = arith.constant true
  %false = arith.constant false
  %end:2 = scf.while (%goes_on = %true, %i = %c0) : (i1, index) -> (i1, index) {
    scf.condition(%goes_on) %goes_on, %i : i1, index
  } do {
  ^bb0(%goes_on: i1, %i: index):
    %in_first = arith.cmpi ult, %i, %m : index
    cf.assert %in_first, "first"
    %in_second = arith.cmpi ult, %i, %n : index
    cf.assert %in_second, "second"
    %more = func.call @differs(%i, %last) : (index, index) -> i1
    %still = scf.if %more -> i1 {
      scf.yield %goes_on : i1
    } else {
      scf.yield %false : i1
    }
    %next = arith.addi %i, %c1 : index
    scf.yield %still, %next : i1, index
  }
  return %end#1 : index
}

// IR-LABEL: func @main
// CF-LABEL: func @main
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index

  // Data ends the main loop.
  // BEFORE-COUNT-2: passed
  //      AFTER-NOT: passed
  //          CHECK: 0
  // BEFORE-COUNT-2: passed
  //     CHECK-NEXT: 1
  //     CHECK-NEXT: 1
  %early = func.call @common_prefix(%c3, %c4, %c1) : (index, index, index) -> index
  vector.print %early : index

  // The last loop takes over at the first check that fails.
  // BEFORE-COUNT-2: passed
  //     CHECK-NEXT: 0
  //     CHECK-NEXT: passed
  //     CHECK-NEXT: failed
  //     CHECK-NEXT: 1
  //     CHECK-NEXT: 1
  %late = func.call @common_prefix(%c3, %c1, %c1) : (index, index, index) -> index
  vector.print %late : index

  //  CHECK-NEXT: 4
  //  CHECK-NEXT: 3
  //  CHECK-NEXT: failed
  //  CHECK-NEXT: 2
  // BEFORE-NEXT: passed
  //  CHECK-NEXT: 1
  // BEFORE-NEXT: passed
  //  CHECK-NEXT: 0
  //  CHECK-NEXT: failed
  //  CHECK-NEXT: -1
  %end = func.call @falling(%c4, %c2, %c4) : (index, index, index) -> f32
  vector.print %end : f32

  // BEFORE-COUNT-2: passed
  //     CHECK-NEXT: 0
  //     CHECK-NEXT: 1
  %stopped = func.call @flagged(%c4, %c4, %c0) : (index, index, index) -> index
  vector.print %stopped : index
  return
}
