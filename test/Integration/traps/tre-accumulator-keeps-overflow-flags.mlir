// RUN: %trap -O0
// RUN: %trap
// RUN: %trap --threads=1
// RUN: %if opencl %{ %trap --target=opencl --offload-threshold=0 --stats %}

// Catches copying nsw to the accumulator. The original order never overflows but the reordered one
// does, so a later optimiser may fold the comparisons wrongly. Unoptimised code hides the fault.

// Inside out: -100, -50, 0, 50, 100. Outside in: 50, 100, 150.
func.func @climb(%n: i32) -> i8 {
  %c50_i8 = arith.constant 50 : i8
  %cm100_i8 = arith.constant -100 : i8
  %c0_i32 = arith.constant 0 : i32
  %c1_i32 = arith.constant 1 : i32
  %done = arith.cmpi eq, %n, %c0_i32 : i32
  %r = scf.if %done -> i8 {
    scf.yield %cm100_i8 : i8
  } else {
    %m = arith.subi %n, %c1_i32 : i32
    %rest = func.call @climb(%m) : (i32) -> i8
    %sum = arith.addi %rest, %c50_i8 overflow<nsw> : i8
    scf.yield %sum : i8
  }
  return %r : i8
}

func.func @climbs_high(%n: i32) -> (i8, i1) {
  %c40_i8 = arith.constant 40 : i8
  %v = func.call @climb(%n) : (i32) -> i8
  %high = arith.cmpi sgt, %v, %c40_i8 : i8
  return %v, %high : i8, i1
}

// Inside out this reaches -128, which fits. Outside in it needs +128, which does not.
func.func @sink(%n: i32) -> i8 {
  %cm1_i8 = arith.constant -1 : i8
  %c2_i8 = arith.constant 2 : i8
  %c0_i32 = arith.constant 0 : i32
  %c1_i32 = arith.constant 1 : i32
  %done = arith.cmpi eq, %n, %c0_i32 : i32
  cf.cond_br %done, ^base, ^step
^base:
  return %cm1_i8 : i8
^step:
  %m = arith.subi %n, %c1_i32 : i32
  %rest = func.call @sink(%m) : (i32) -> i8
  %product = arith.muli %rest, %c2_i8 overflow<nsw> : i8
  return %product : i8
}

func.func @sinks_to_bottom(%n: i32) -> (i8, i1) {
  %cm128_i8 = arith.constant -128 : i8
  %v = func.call @sink(%n) : (i32) -> i8
  %bottom = arith.cmpi eq, %v, %cm128_i8 : i8
  return %v, %bottom : i8, i1
}

memref.global @climbs_high_args : memref<4x1xi64> = dense<[[0], [2], [3], [4]]>
memref.global @sinks_to_bottom_args : memref<3x1xi64> = dense<[[0], [6], [7]]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %climbs_high_args = memref.get_global @climbs_high_args : memref<4x1xi64>
  scf.for %row = %c0 to %c4 step %c1 {
    %n_raw = memref.load %climbs_high_args[%row, %c0] : memref<4x1xi64>
    %n = arith.trunci %n_raw : i64 to i32
    %out0, %out1 = func.call @climbs_high(%n) : (i32) -> (i8, i1)
    vector.print %out0 : i8
    vector.print %out1 : i1
  }

  %sinks_to_bottom_args = memref.get_global @sinks_to_bottom_args : memref<3x1xi64>
  scf.for %row = %c0 to %c3 step %c1 {
    %n_raw = memref.load %sinks_to_bottom_args[%row, %c0] : memref<3x1xi64>
    %n = arith.trunci %n_raw : i64 to i32
    %out0, %out1 = func.call @sinks_to_bottom(%n) : (i32) -> (i8, i1)
    vector.print %out0 : i8
    vector.print %out1 : i1
  }
  return
}
