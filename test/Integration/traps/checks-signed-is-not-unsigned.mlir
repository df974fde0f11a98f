// RUN: %trap -O0
// RUN: %trap
// RUN: %trap --threads=1
// RUN: %if opencl %{ %trap --target=opencl --offload-threshold=0 --stats %}

// Catches using a signed fact in an unsigned comparison, or the reverse, without knowing that the
// values are non-negative.
// FAILS: index is negative

func.func @signed_less(%a: i32, %b: i32) -> i1 {
  %fact = arith.cmpi slt, %a, %b : i32
  cf.assert %fact, "not less when signed"
  %less = arith.cmpi ult, %a, %b : i32
  return %less : i1
}

func.func @unsigned_less(%a: i32, %b: i32) -> (i1, i1) {
  %c0_i32 = arith.constant 0 : i32
  %fact = arith.cmpi ult, %a, %b : i32
  cf.assert %fact, "not less when unsigned"
  %less = arith.cmpi slt, %a, %b : i32
  %nonneg = arith.cmpi sge, %a, %c0_i32 : i32
  return %less, %nonneg : i1, i1
}

func.func @op_ranges(%x: i8, %n: i8) -> (i1, i1, i1, i1, i1) {
  %c2_i8 = arith.constant 2 : i8
  %c8_i8 = arith.constant 8 : i8
  %srem = arith.remsi %x, %c8_i8 : i8
  %srem_small = arith.cmpi ult, %srem, %c8_i8 : i8
  %urem = arith.remui %x, %n : i8
  %urem_small = arith.cmpi slt, %urem, %n : i8
  %min = arith.minui %x, %n : i8
  %min_small = arith.cmpi sle, %min, %n : i8
  %masked = arith.andi %x, %n : i8
  %masked_small = arith.cmpi sle, %masked, %n : i8
  %half = arith.divsi %x, %c2_i8 : i8
  %half_small = arith.cmpi sle, %half, %x : i8
  return %srem_small, %urem_small, %min_small, %masked_small, %half_small : i1, i1, i1, i1, i1
}

func.func @lookup(%i: i32, %n: i32) -> i32 {
  %c10_i32 = arith.constant 10 : i32
  %below = arith.cmpi slt, %i, %n : i32
  cf.assert %below, "index is too large"
  %inside = arith.cmpi ult, %i, %n : i32
  cf.assert %inside, "index is negative"
  %r = arith.muli %i, %c10_i32 : i32
  return %r : i32
}

memref.global @signed_less_args : memref<3x2xi64> = dense<[[1, 2], [-1, 2], [-5, -2]]>
memref.global @unsigned_less_args : memref<3x2xi64> = dense<[[1, 2], [1, -2], [-5, -2]]>
memref.global @op_ranges_args : memref<3x2xi64> = dense<[[21, 5], [-3, 5], [21, -3]]>
memref.global @lookup_args : memref<4x2xi64> = dense<[[0, 8], [7, 8], [-1, 8], [3, 8]]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %signed_less_args = memref.get_global @signed_less_args : memref<3x2xi64>
  scf.for %row = %c0 to %c3 step %c1 {
    %a_raw = memref.load %signed_less_args[%row, %c0] : memref<3x2xi64>
    %a = arith.trunci %a_raw : i64 to i32
    %b_raw = memref.load %signed_less_args[%row, %c1] : memref<3x2xi64>
    %b = arith.trunci %b_raw : i64 to i32
    %out0 = func.call @signed_less(%a, %b) : (i32, i32) -> i1
    vector.print %out0 : i1
  }

  %unsigned_less_args = memref.get_global @unsigned_less_args : memref<3x2xi64>
  scf.for %row = %c0 to %c3 step %c1 {
    %a_raw = memref.load %unsigned_less_args[%row, %c0] : memref<3x2xi64>
    %a = arith.trunci %a_raw : i64 to i32
    %b_raw = memref.load %unsigned_less_args[%row, %c1] : memref<3x2xi64>
    %b = arith.trunci %b_raw : i64 to i32
    %out0, %out1 = func.call @unsigned_less(%a, %b) : (i32, i32) -> (i1, i1)
    vector.print %out0 : i1
    vector.print %out1 : i1
  }

  %op_ranges_args = memref.get_global @op_ranges_args : memref<3x2xi64>
  scf.for %row = %c0 to %c3 step %c1 {
    %x_raw = memref.load %op_ranges_args[%row, %c0] : memref<3x2xi64>
    %x = arith.trunci %x_raw : i64 to i8
    %n_raw = memref.load %op_ranges_args[%row, %c1] : memref<3x2xi64>
    %n = arith.trunci %n_raw : i64 to i8
    %out0, %out1, %out2, %out3, %out4 = func.call @op_ranges(%x, %n) : (i8, i8) -> (i1, i1, i1, i1, i1)
    vector.print %out0 : i1
    vector.print %out1 : i1
    vector.print %out2 : i1
    vector.print %out3 : i1
    vector.print %out4 : i1
  }

  %lookup_args = memref.get_global @lookup_args : memref<4x2xi64>
  scf.for %row = %c0 to %c4 step %c1 {
    %i_raw = memref.load %lookup_args[%row, %c0] : memref<4x2xi64>
    %i = arith.trunci %i_raw : i64 to i32
    %n_raw = memref.load %lookup_args[%row, %c1] : memref<4x2xi64>
    %n = arith.trunci %n_raw : i64 to i32
    %out0 = func.call @lookup(%i, %n) : (i32, i32) -> i32
    vector.print %out0 : i32
  }
  return
}
