// RUN: %trap -O0
// RUN: %trap
// RUN: %trap --threads=1
// RUN: %if opencl %{ %trap --target=opencl --offload-threshold=0 --stats %}

// Catches looking through trunci, extsi, extui, index_cast or index_castui as if the cast kept both
// the signed and the unsigned value.
// FAILS: widened index is too large

func.func @widen(%x: i8) -> (i1, i1, i1, i1) {
  %c256 = arith.constant 256 : index
  %c127_i32 = arith.constant 127 : i32
  %c255_i32 = arith.constant 255 : i32
  %signed = arith.extsi %x : i8 to i32
  %unsigned = arith.extui %x : i8 to i32
  %same = arith.cmpi eq, %signed, %unsigned : i32
  %signed_is_byte = arith.cmpi ule, %signed, %c255_i32 : i32
  %unsigned_is_small = arith.cmpi sle, %unsigned, %c127_i32 : i32
  %position = arith.index_cast %x : i8 to index
  %position_is_byte = arith.cmpi ult, %position, %c256 : index
  return %same, %signed_is_byte, %unsigned_is_small, %position_is_byte : i1, i1, i1, i1
}

func.func @narrow(%x: i64) -> (i1, i1) {
  %c0_i32 = arith.constant 0 : i32
  %c0_i64 = arith.constant 0 : i64
  %positive = arith.cmpi sgt, %x, %c0_i64 : i64
  cf.assert %positive, "x is not positive"
  %low = arith.trunci %x : i64 to i32
  %low_positive = arith.cmpi sgt, %low, %c0_i32 : i32
  %back = arith.extsi %low : i32 to i64
  %same = arith.cmpi eq, %back, %x : i64
  return %low_positive, %same : i1, i1
}

func.func @narrow_fact(%i: index) -> i1 {
  %c10 = arith.constant 10 : index
  %c10_i32 = arith.constant 10 : i32
  %low = arith.index_cast %i : index to i32
  %low_small = arith.cmpi ult, %low, %c10_i32 : i32
  cf.assert %low_small, "low half is too large"
  %small = arith.cmpi ult, %i, %c10 : index
  return %small : i1
}

// As a signed number, an i1 that is true is -1.
func.func @one_bit(%flag: i1) -> i1 {
  %c0_i32 = arith.constant 0 : i32
  %wide = arith.extsi %flag : i1 to i32
  %nonneg = arith.cmpi sge, %wide, %c0_i32 : i32
  return %nonneg : i1
}

func.func @slot(%i: i32) -> index {
  %c8 = arith.constant 8 : index
  %c8_i32 = arith.constant 8 : i32
  %narrow_ok = arith.cmpi slt, %i, %c8_i32 : i32
  cf.assert %narrow_ok, "narrow index is too large"
  %wide = arith.index_castui %i : i32 to index
  %wide_ok = arith.cmpi slt, %wide, %c8 : index
  cf.assert %wide_ok, "widened index is too large"
  return %wide : index
}

memref.global @widen_args : memref<3x1xi64> = dense<[[100], [-1], [-128]]>
memref.global @narrow_args : memref<4x1xi64> = dense<[[5], [2147483648], [4294967296], [4294967301]]>
memref.global @narrow_fact_args : memref<2x1xi64> = dense<[[3], [4294967299]]>
memref.global @one_bit_args : memref<2x1xi64> = dense<[[0], [1]]>
memref.global @slot_args : memref<4x1xi64> = dense<[[0], [7], [-2], [1]]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %widen_args = memref.get_global @widen_args : memref<3x1xi64>
  scf.for %row = %c0 to %c3 step %c1 {
    %x_raw = memref.load %widen_args[%row, %c0] : memref<3x1xi64>
    %x = arith.trunci %x_raw : i64 to i8
    %out0, %out1, %out2, %out3 = func.call @widen(%x) : (i8) -> (i1, i1, i1, i1)
    vector.print %out0 : i1
    vector.print %out1 : i1
    vector.print %out2 : i1
    vector.print %out3 : i1
  }

  %narrow_args = memref.get_global @narrow_args : memref<4x1xi64>
  scf.for %row = %c0 to %c4 step %c1 {
    %x = memref.load %narrow_args[%row, %c0] : memref<4x1xi64>
    %out0, %out1 = func.call @narrow(%x) : (i64) -> (i1, i1)
    vector.print %out0 : i1
    vector.print %out1 : i1
  }

  %narrow_fact_args = memref.get_global @narrow_fact_args : memref<2x1xi64>
  scf.for %row = %c0 to %c2 step %c1 {
    %i_raw = memref.load %narrow_fact_args[%row, %c0] : memref<2x1xi64>
    %i = arith.index_cast %i_raw : i64 to index
    %out0 = func.call @narrow_fact(%i) : (index) -> i1
    vector.print %out0 : i1
  }

  %one_bit_args = memref.get_global @one_bit_args : memref<2x1xi64>
  scf.for %row = %c0 to %c2 step %c1 {
    %flag_raw = memref.load %one_bit_args[%row, %c0] : memref<2x1xi64>
    %flag = arith.trunci %flag_raw : i64 to i1
    %out0 = func.call @one_bit(%flag) : (i1) -> i1
    vector.print %out0 : i1
  }

  %slot_args = memref.get_global @slot_args : memref<4x1xi64>
  scf.for %row = %c0 to %c4 step %c1 {
    %i_raw = memref.load %slot_args[%row, %c0] : memref<4x1xi64>
    %i = arith.trunci %i_raw : i64 to i32
    %out0 = func.call @slot(%i) : (i32) -> index
    vector.print %out0 : index
  }
  return
}
