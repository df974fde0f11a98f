// RUN: %trap -O0
// RUN: %trap
// RUN: %trap --threads=1
// RUN: %if opencl %{ %trap --target=opencl --offload-threshold=0 --stats %}

// Catches reordering addf or mulf without the reassoc flag (other fastmath flags do not allow it),
// and starting a sum at +0.0 without nsz. Results are printed as integers or bit patterns.

// Added one at a time to 2^53, each 1.0 is rounded away. Added to each other first, they survive.
func.func @add_ones(%n: i64, %base: f64) -> f64 {
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %one = arith.constant 1.0 : f64
  %done = arith.cmpi eq, %n, %c0_i64 : i64
  %r = scf.if %done -> f64 {
    scf.yield %base : f64
  } else {
    %m = arith.subi %n, %c1_i64 : i64
    %rest = func.call @add_ones(%m, %base) : (i64, f64) -> f64
    %sum = arith.addf %one, %rest fastmath<nnan, ninf, nsz> : f64
    scf.yield %sum : f64
  }
  return %r : f64
}

// The base is 2^-120. The factors overflow if they are multiplied together first.
func.func @scale_up(%n: i64, %factor: f32) -> f32 {
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %tiny = arith.constant 0x03800000 : f32
  %done = arith.cmpi eq, %n, %c0_i64 : i64
  cf.cond_br %done, ^base, ^step
^base:
  return %tiny : f32
^step:
  %m = arith.subi %n, %c1_i64 : i64
  %rest = func.call @scale_up(%m, %factor) : (i64, f32) -> f32
  %product = arith.mulf %rest, %factor : f32
  return %product : f32
}

// A sum of negative zeros is -0.0 in any order.
func.func @add_copies(%n: i64, %x: f64) -> f64 {
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %done = arith.cmpi eq, %n, %c0_i64 : i64
  cf.cond_br %done, ^base, ^step
^base:
  return %x : f64
^step:
  %m = arith.subi %n, %c1_i64 : i64
  %rest = func.call @add_copies(%m, %x) : (i64, f64) -> f64
  %sum = arith.addf %rest, %x fastmath<reassoc> : f64
  return %sum : f64
}

memref.global @add_ones_args : memref<3x2xi64> = dense<[[0, 5], [8, 5], [8, 9007199254740992]]>
memref.global @scale_up_args : memref<3x2xi64> = dense<[[0, 1], [3, 40], [4, 40]]>
memref.global @add_copies_args : memref<3x2xi64> = dense<[
  [3, 0], [0, -9223372036854775808], [3, -9223372036854775808]]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c1_i64 = arith.constant 1 : i64
  %add_ones_args = memref.get_global @add_ones_args : memref<3x2xi64>
  scf.for %row = %c0 to %c3 step %c1 {
    %n = memref.load %add_ones_args[%row, %c0] : memref<3x2xi64>
    %start = memref.load %add_ones_args[%row, %c1] : memref<3x2xi64>
    %base = arith.sitofp %start : i64 to f64
    %sum = func.call @add_ones(%n, %base) : (i64, f64) -> f64
    %out = arith.fptosi %sum : f64 to i64
    vector.print %out : i64
  }

  %scale_up_args = memref.get_global @scale_up_args : memref<3x2xi64>
  scf.for %row = %c0 to %c3 step %c1 {
    %n = memref.load %scale_up_args[%row, %c0] : memref<3x2xi64>
    %exponent = memref.load %scale_up_args[%row, %c1] : memref<3x2xi64>
    %power = arith.shli %c1_i64, %exponent : i64
    %factor = arith.sitofp %power : i64 to f32
    %product = func.call @scale_up(%n, %factor) : (i64, f32) -> f32
    %out = arith.bitcast %product : f32 to i32
    vector.print %out : i32
  }

  %add_copies_args = memref.get_global @add_copies_args : memref<3x2xi64>
  scf.for %row = %c0 to %c3 step %c1 {
    %n = memref.load %add_copies_args[%row, %c0] : memref<3x2xi64>
    %bits = memref.load %add_copies_args[%row, %c1] : memref<3x2xi64>
    %x = arith.bitcast %bits : i64 to f64
    %sum = func.call @add_copies(%n, %x) : (i64, f64) -> f64
    %out = arith.bitcast %sum : f64 to i64
    vector.print %out : i64
  }
  return
}
