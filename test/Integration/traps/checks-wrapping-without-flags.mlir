// RUN: %trap -O0
// RUN: %trap
// RUN: %trap --threads=1
// RUN: %if opencl %{ %trap --target=opencl --offload-threshold=0 --stats %}

// Catches reading addi, subi, muli and shli as unbounded integer arithmetic when they carry no nsw
// or nuw flag. Each comparison would be true in mathematics and is false for some input.

func.func @neighbours(%x: i8, %y: i8) -> (i1, i1, i1) {
  %c1_i8 = arith.constant 1 : i8
  %next = arith.addi %x, %c1_i8 : i8
  %grew = arith.cmpi sgt, %next, %x : i8
  %sum = arith.addi %x, %y : i8
  %no_carry = arith.cmpi uge, %sum, %x : i8
  %prev = arith.subi %x, %c1_i8 : i8
  %shrank = arith.cmpi ult, %prev, %x : i8
  return %grew, %no_carry, %shrank : i1, i1, i1
}

func.func @difference(%a: i64, %b: i64) -> i1 {
  %c0_i64 = arith.constant 0 : i64
  %less = arith.cmpi slt, %a, %b : i64
  cf.assert %less, "a is not below b"
  %d = arith.subi %a, %b : i64
  %negative = arith.cmpi slt, %d, %c0_i64 : i64
  return %negative : i1
}

func.func @scale(%x: i32) -> (i1, i1) {
  %c0_i32 = arith.constant 0 : i32
  %c1_i32 = arith.constant 1 : i32
  %c3_i32 = arith.constant 3 : i32
  %nonneg = arith.cmpi sge, %x, %c0_i32 : i32
  cf.assert %nonneg, "x is negative"
  %triple = arith.muli %x, %c3_i32 : i32
  %triple_grew = arith.cmpi sge, %triple, %x : i32
  %double = arith.shli %x, %c1_i32 : i32
  %double_grew = arith.cmpi sge, %double, %x : i32
  return %triple_grew, %double_grew : i1, i1
}

func.func @magnitude(%x: i32) -> i1 {
  %c0_i32 = arith.constant 0 : i32
  %neg = arith.subi %c0_i32, %x : i32
  %abs = arith.maxsi %x, %neg : i32
  %nonneg = arith.cmpi sge, %abs, %c0_i32 : i32
  return %nonneg : i1
}

func.func @window(%start: index, %count: index, %len: index) -> i1 {
  %end = index.add %start, %count
  %fits = index.cmp ule(%end, %len)
  cf.assert %fits, "window ends too late"
  %start_inside = index.cmp ule(%start, %len)
  return %start_inside : i1
}

memref.global @neighbours_args : memref<4x2xi64> = dense<[[5, 6], [127, 1], [0, 0], [-56, 100]]>
memref.global @difference_args : memref<3x2xi64> = dense<[
  [1, 2], [-9223372036854775808, 1], [-2, 9223372036854775807]]>
memref.global @scale_args : memref<3x1xi64> = dense<[[7], [800000000], [1073741824]]>
memref.global @magnitude_args : memref<3x1xi64> = dense<[[-9], [9], [-2147483648]]>
memref.global @window_args : memref<3x3xi64> = dense<[[2, 3, 8], [-2, 5, 8], [20, -15, 8]]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %neighbours_args = memref.get_global @neighbours_args : memref<4x2xi64>
  scf.for %row = %c0 to %c4 step %c1 {
    %x_raw = memref.load %neighbours_args[%row, %c0] : memref<4x2xi64>
    %x = arith.trunci %x_raw : i64 to i8
    %y_raw = memref.load %neighbours_args[%row, %c1] : memref<4x2xi64>
    %y = arith.trunci %y_raw : i64 to i8
    %out0, %out1, %out2 = func.call @neighbours(%x, %y) : (i8, i8) -> (i1, i1, i1)
    vector.print %out0 : i1
    vector.print %out1 : i1
    vector.print %out2 : i1
  }

  %difference_args = memref.get_global @difference_args : memref<3x2xi64>
  scf.for %row = %c0 to %c3 step %c1 {
    %a = memref.load %difference_args[%row, %c0] : memref<3x2xi64>
    %b = memref.load %difference_args[%row, %c1] : memref<3x2xi64>
    %out0 = func.call @difference(%a, %b) : (i64, i64) -> i1
    vector.print %out0 : i1
  }

  %scale_args = memref.get_global @scale_args : memref<3x1xi64>
  scf.for %row = %c0 to %c3 step %c1 {
    %x_raw = memref.load %scale_args[%row, %c0] : memref<3x1xi64>
    %x = arith.trunci %x_raw : i64 to i32
    %out0, %out1 = func.call @scale(%x) : (i32) -> (i1, i1)
    vector.print %out0 : i1
    vector.print %out1 : i1
  }

  %magnitude_args = memref.get_global @magnitude_args : memref<3x1xi64>
  scf.for %row = %c0 to %c3 step %c1 {
    %x_raw = memref.load %magnitude_args[%row, %c0] : memref<3x1xi64>
    %x = arith.trunci %x_raw : i64 to i32
    %out0 = func.call @magnitude(%x) : (i32) -> i1
    vector.print %out0 : i1
  }

  %window_args = memref.get_global @window_args : memref<3x3xi64>
  scf.for %row = %c0 to %c3 step %c1 {
    %start_raw = memref.load %window_args[%row, %c0] : memref<3x3xi64>
    %start = arith.index_cast %start_raw : i64 to index
    %count_raw = memref.load %window_args[%row, %c1] : memref<3x3xi64>
    %count = arith.index_cast %count_raw : i64 to index
    %len_raw = memref.load %window_args[%row, %c2] : memref<3x3xi64>
    %len = arith.index_cast %len_raw : i64 to index
    %out0 = func.call @window(%start, %count, %len) : (index, index, index) -> i1
    vector.print %out0 : i1
  }
  return
}
