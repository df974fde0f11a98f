// RUN: %trap -O0
// RUN: %trap
// RUN: %trap --threads=1
// RUN: %if opencl %{ %trap --target=opencl --offload-threshold=0 --stats %}

// Catches a solver that keeps constants and coefficients in 64 bits: i128 constants cut short, the
// smallest i64 negated, products of coefficients that wrap, and unsigned bounds above 2^63.

func.func @wide_bound(%low: i64) -> (i1, i1) {
  %c5_i128 = arith.constant 5 : i128
  %two_to_64 = arith.constant 18446744073709551616 : i128
  %two_to_64_plus_5 = arith.constant 18446744073709551621 : i128
  %x = arith.extui %low : i64 to i128
  %below = arith.cmpi ult, %x, %two_to_64_plus_5 : i128
  cf.assert %below, "x needs more than 64 bits"
  %tiny = arith.cmpi ult, %x, %c5_i128 : i128
  %moved = arith.addi %x, %two_to_64 overflow<nsw, nuw> : i128
  %unmoved = arith.cmpi ule, %moved, %x : i128
  return %tiny, %unmoved : i1, i1
}

func.func @minus_smallest(%x: i64) -> i1 {
  %c0_i64 = arith.constant 0 : i64
  %smallest = arith.constant -9223372036854775808 : i64
  %negative = arith.cmpi slt, %x, %c0_i64 : i64
  cf.assert %negative, "x is not negative"
  %d = arith.subi %x, %smallest overflow<nsw> : i64
  %shrank = arith.cmpi slt, %d, %x : i64
  return %shrank : i1
}

func.func @scaled_twice(%small: i32) -> i1 {
  %c0_i128 = arith.constant 0 : i128
  %two_to_32 = arith.constant 4294967296 : i128
  %x = arith.extsi %small : i32 to i128
  %once = arith.muli %x, %two_to_32 overflow<nsw> : i128
  %twice = arith.muli %once, %two_to_32 overflow<nsw> : i128
  %nonpos = arith.cmpi sle, %twice, %c0_i128 : i128
  return %nonpos : i1
}

// Eliminating y multiplies k by k, which is just above the largest i64.
func.func @chained(%x: i64, %y: i64, %z: i64) -> i1 {
  %c0_i64 = arith.constant 0 : i64
  %k = arith.constant 3037000500 : i64
  %kx = arith.muli %x, %k overflow<nsw> : i64
  %ky = arith.muli %y, %k overflow<nsw> : i64
  %first = arith.cmpi sle, %kx, %y : i64
  cf.assert %first, "first link"
  %second = arith.cmpi sle, %ky, %z : i64
  cf.assert %second, "second link"
  %third = arith.cmpi sle, %z, %c0_i64 : i64
  cf.assert %third, "third link"
  %nonneg = arith.cmpi sge, %x, %c0_i64 : i64
  return %nonneg : i1
}

func.func @near_unsigned_top(%x: i64) -> i1 {
  %cm16_i64 = arith.constant -16 : i64
  %c100_i64 = arith.constant 100 : i64
  %below_top = arith.cmpi ult, %x, %cm16_i64 : i64
  cf.assert %below_top, "x is at the very top"
  %small = arith.cmpi ult, %x, %c100_i64 : i64
  return %small : i1
}

memref.global @wide_bound_args : memref<3x1xi64> = dense<[[4], [5], [-1]]>
memref.global @minus_smallest_args : memref<2x1xi64> = dense<[[-1], [-9223372036854775808]]>
memref.global @scaled_twice_args : memref<3x1xi64> = dense<[[0], [3], [-3]]>
memref.global @chained_args : memref<3x3xi64> = dense<[[0, 0, 0], [-1, 0, 0], [-2, -1, -5]]>
memref.global @near_unsigned_top_args : memref<3x1xi64> = dense<[[99], [100], [-17]]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %wide_bound_args = memref.get_global @wide_bound_args : memref<3x1xi64>
  scf.for %row = %c0 to %c3 step %c1 {
    %low = memref.load %wide_bound_args[%row, %c0] : memref<3x1xi64>
    %out0, %out1 = func.call @wide_bound(%low) : (i64) -> (i1, i1)
    vector.print %out0 : i1
    vector.print %out1 : i1
  }

  %minus_smallest_args = memref.get_global @minus_smallest_args : memref<2x1xi64>
  scf.for %row = %c0 to %c2 step %c1 {
    %x = memref.load %minus_smallest_args[%row, %c0] : memref<2x1xi64>
    %out0 = func.call @minus_smallest(%x) : (i64) -> i1
    vector.print %out0 : i1
  }

  %scaled_twice_args = memref.get_global @scaled_twice_args : memref<3x1xi64>
  scf.for %row = %c0 to %c3 step %c1 {
    %small_raw = memref.load %scaled_twice_args[%row, %c0] : memref<3x1xi64>
    %small = arith.trunci %small_raw : i64 to i32
    %out0 = func.call @scaled_twice(%small) : (i32) -> i1
    vector.print %out0 : i1
  }

  %chained_args = memref.get_global @chained_args : memref<3x3xi64>
  scf.for %row = %c0 to %c3 step %c1 {
    %x = memref.load %chained_args[%row, %c0] : memref<3x3xi64>
    %y = memref.load %chained_args[%row, %c1] : memref<3x3xi64>
    %z = memref.load %chained_args[%row, %c2] : memref<3x3xi64>
    %out0 = func.call @chained(%x, %y, %z) : (i64, i64, i64) -> i1
    vector.print %out0 : i1
  }

  %near_unsigned_top_args = memref.get_global @near_unsigned_top_args : memref<3x1xi64>
  scf.for %row = %c0 to %c3 step %c1 {
    %x = memref.load %near_unsigned_top_args[%row, %c0] : memref<3x1xi64>
    %out0 = func.call @near_unsigned_top(%x) : (i64) -> i1
    vector.print %out0 : i1
  }
  return
}
