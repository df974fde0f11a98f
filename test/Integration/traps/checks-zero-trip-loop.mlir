// RUN: %trap -O0
// RUN: %trap
// RUN: %trap --threads=1
// RUN: %if opencl %{ %trap --target=opencl --offload-threshold=0 --stats %}

// Catches hoisting a check, or a division that feeds one, out of a loop that runs zero times, and
// keeping the loop's facts after it. No assert may fire and nothing may trap.

func.func @invariant(%n: index, %k: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %c0) -> index {
    %inside = arith.cmpi ult, %k, %c8 : index
    cf.assert %inside, "k is out of range"
    %next = arith.addi %sum, %k : index
    scf.yield %next : index
  }
  return %r : index
}

func.func @span(%lo: index, %hi: index) -> (index, i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %r = scf.for %i = %lo to %hi step %c1 iter_args(%sum = %c0) -> index {
    %inside = arith.cmpi ult, %i, %c8 : index
    cf.assert %inside, "i is out of range"
    %next = arith.addi %sum, %i : index
    scf.yield %next : index
  }
  %ordered = arith.cmpi slt, %lo, %hi : index
  return %r, %ordered : index, i1
}

func.func @divided_limit(%n: i64, %total: i64, %parts: i64) -> i64 {
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %r = scf.for %i = %c0_i64 to %n step %c1_i64 iter_args(%sum = %c0_i64) -> i64 : i64 {
    %limit = arith.divsi %total, %parts : i64
    %inside = arith.cmpi slt, %i, %limit : i64
    cf.assert %inside, "i is past its share"
    %next = arith.addi %sum, %i : i64
    scf.yield %next : i64
  }
  return %r : i64
}

func.func @empty_inner(%rows: index, %cols: index, %len: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %rows step %c1 iter_args(%outer = %c0) -> index {
    %s = scf.for %j = %c0 to %cols step %c1 iter_args(%count = %outer) -> index {
      %inside = arith.cmpi ult, %i, %len : index
      cf.assert %inside, "row is out of range"
      %next = arith.addi %count, %c1 : index
      scf.yield %next : index
    }
    scf.yield %s : index
  }
  return %r : index
}

memref.global @invariant_args : memref<3x2xi64> = dense<[[3, 7], [0, 99], [-4, -1]]>
memref.global @span_args : memref<5x2xi64> = dense<[
  [0, 8], [0, 0], [100, 100], [5, -3], [9223372036854775807, -9]]>
memref.global @divided_limit_args : memref<3x3xi64> = dense<[
  [4, 20, 5], [0, 20, 0], [-1, -9223372036854775808, -1]]>
memref.global @empty_inner_args : memref<3x3xi64> = dense<[[3, 2, 3], [5, 0, 0], [5, -2, 1]]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c5 = arith.constant 5 : index
  %invariant_args = memref.get_global @invariant_args : memref<3x2xi64>
  scf.for %row = %c0 to %c3 step %c1 {
    %n_raw = memref.load %invariant_args[%row, %c0] : memref<3x2xi64>
    %n = arith.index_cast %n_raw : i64 to index
    %k_raw = memref.load %invariant_args[%row, %c1] : memref<3x2xi64>
    %k = arith.index_cast %k_raw : i64 to index
    %out0 = func.call @invariant(%n, %k) : (index, index) -> index
    vector.print %out0 : index
  }

  %span_args = memref.get_global @span_args : memref<5x2xi64>
  scf.for %row = %c0 to %c5 step %c1 {
    %lo_raw = memref.load %span_args[%row, %c0] : memref<5x2xi64>
    %lo = arith.index_cast %lo_raw : i64 to index
    %hi_raw = memref.load %span_args[%row, %c1] : memref<5x2xi64>
    %hi = arith.index_cast %hi_raw : i64 to index
    %out0, %out1 = func.call @span(%lo, %hi) : (index, index) -> (index, i1)
    vector.print %out0 : index
    vector.print %out1 : i1
  }

  %divided_limit_args = memref.get_global @divided_limit_args : memref<3x3xi64>
  scf.for %row = %c0 to %c3 step %c1 {
    %n = memref.load %divided_limit_args[%row, %c0] : memref<3x3xi64>
    %total = memref.load %divided_limit_args[%row, %c1] : memref<3x3xi64>
    %parts = memref.load %divided_limit_args[%row, %c2] : memref<3x3xi64>
    %out0 = func.call @divided_limit(%n, %total, %parts) : (i64, i64, i64) -> i64
    vector.print %out0 : i64
  }

  %empty_inner_args = memref.get_global @empty_inner_args : memref<3x3xi64>
  scf.for %row = %c0 to %c3 step %c1 {
    %rows_raw = memref.load %empty_inner_args[%row, %c0] : memref<3x3xi64>
    %rows = arith.index_cast %rows_raw : i64 to index
    %cols_raw = memref.load %empty_inner_args[%row, %c1] : memref<3x3xi64>
    %cols = arith.index_cast %cols_raw : i64 to index
    %len_raw = memref.load %empty_inner_args[%row, %c2] : memref<3x3xi64>
    %len = arith.index_cast %len_raw : i64 to index
    %out0 = func.call @empty_inner(%rows, %cols, %len) : (index, index, index) -> index
    vector.print %out0 : index
  }
  return
}
