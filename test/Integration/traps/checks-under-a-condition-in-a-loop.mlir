// RUN: %trap -O0
// RUN: %trap
// RUN: %trap --threads=1
// RUN: %if opencl %{ %trap --target=opencl --offload-threshold=0 --stats %}

// Catches hoisting a check that only some iterations reach, and dropping such a check from a fast
// loop whose entry test covers only the unconditional ones.
// FAILS: selected lane is out of range

func.func @skips_first(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %c0) -> index {
    %has_left = arith.cmpi ne, %i, %c0 : index
    %next = scf.if %has_left -> index {
      %left = arith.subi %i, %c1 : index
      %inside = arith.cmpi ult, %left, %c8 : index
      cf.assert %inside, "left neighbour is out of range"
      %added = arith.addi %sum, %left : index
      scf.yield %added : index
    } else {
      scf.yield %sum : index
    }
    scf.yield %next : index
  }
  return %r : index
}

func.func @switched_off(%n: index, %k: index, %on: i1) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %c0) -> index {
    %next = scf.if %on -> index {
      %inside = arith.cmpi ult, %k, %c8 : index
      cf.assert %inside, "k is out of range"
      %added = arith.addi %sum, %k : index
      scf.yield %added : index
    } else {
      scf.yield %sum : index
    }
    scf.yield %next : index
  }
  return %r : index
}

func.func @leaves_early(%n: index, %key: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  cf.br ^head(%c0 : index)
^head(%i: index):
  %more = arith.cmpi slt, %i, %n : index
  cf.cond_br %more, ^body, ^done
^body:
  %inside = arith.cmpi ult, %i, %c8 : index
  cf.assert %inside, "search ran off the end"
  %square = arith.muli %i, %i : index
  %found = arith.cmpi uge, %square, %key : index
  %next = arith.addi %i, %c1 overflow<nsw> : index
  cf.cond_br %found, ^done, ^head(%next : index)
^done:
  return %i : index
}

func.func @lanes(%n: index, %mask: index, %len: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  scf.for %i = %c0 to %n step %c1 {
    %in_mask = arith.cmpi ult, %i, %c64 : index
    cf.assert %in_mask, "mask is too short"
    %shifted = arith.shrui %mask, %i : index
    %bit = arith.andi %shifted, %c1 : index
    %selected = arith.cmpi ne, %bit, %c0 : index
    scf.if %selected {
      %inside = arith.cmpi ult, %i, %len : index
      cf.assert %inside, "selected lane is out of range"
      vector.print %i : index
    }
  }
  return
}

memref.global @skips_first_args : memref<2x1xi64> = dense<[[1], [9]]>
memref.global @switched_off_args : memref<2x3xi64> = dense<[[3, 7, 1], [3, 99, 0]]>
memref.global @leaves_early_args : memref<2x2xi64> = dense<[[8, 1000], [1000, 20]]>
memref.global @lanes_args : memref<5x3xi64> = dense<[
  [4, 15, 4], [40, 11, 4], [40, 0, 0], [40, 70, 4], [4, 1, 4]]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c5 = arith.constant 5 : index
  %skips_first_args = memref.get_global @skips_first_args : memref<2x1xi64>
  scf.for %row = %c0 to %c2 step %c1 {
    %n_raw = memref.load %skips_first_args[%row, %c0] : memref<2x1xi64>
    %n = arith.index_cast %n_raw : i64 to index
    %out0 = func.call @skips_first(%n) : (index) -> index
    vector.print %out0 : index
  }

  %switched_off_args = memref.get_global @switched_off_args : memref<2x3xi64>
  scf.for %row = %c0 to %c2 step %c1 {
    %n_raw = memref.load %switched_off_args[%row, %c0] : memref<2x3xi64>
    %n = arith.index_cast %n_raw : i64 to index
    %k_raw = memref.load %switched_off_args[%row, %c1] : memref<2x3xi64>
    %k = arith.index_cast %k_raw : i64 to index
    %on_raw = memref.load %switched_off_args[%row, %c2] : memref<2x3xi64>
    %on = arith.trunci %on_raw : i64 to i1
    %out0 = func.call @switched_off(%n, %k, %on) : (index, index, i1) -> index
    vector.print %out0 : index
  }

  %leaves_early_args = memref.get_global @leaves_early_args : memref<2x2xi64>
  scf.for %row = %c0 to %c2 step %c1 {
    %n_raw = memref.load %leaves_early_args[%row, %c0] : memref<2x2xi64>
    %n = arith.index_cast %n_raw : i64 to index
    %key_raw = memref.load %leaves_early_args[%row, %c1] : memref<2x2xi64>
    %key = arith.index_cast %key_raw : i64 to index
    %out0 = func.call @leaves_early(%n, %key) : (index, index) -> index
    vector.print %out0 : index
  }

  %lanes_args = memref.get_global @lanes_args : memref<5x3xi64>
  scf.for %row = %c0 to %c5 step %c1 {
    %n_raw = memref.load %lanes_args[%row, %c0] : memref<5x3xi64>
    %n = arith.index_cast %n_raw : i64 to index
    %mask_raw = memref.load %lanes_args[%row, %c1] : memref<5x3xi64>
    %mask = arith.index_cast %mask_raw : i64 to index
    %len_raw = memref.load %lanes_args[%row, %c2] : memref<5x3xi64>
    %len = arith.index_cast %len_raw : i64 to index
    func.call @lanes(%n, %mask, %len) : (index, index, index) -> ()
  }
  return
}
