// RUN: %trap -O0
// RUN: %trap
// RUN: %trap --threads=1
// RUN: %if opencl %{ %trap --target=opencl --offload-threshold=0 --stats %}

// Catches treating a call as a tail call when its results come back swapped, duplicated, replaced
// or mixed with each other, and giving two results the same accumulator operator.

func.func @swapped(%n: i64) -> (i64, i64) {
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %c3_i64 = arith.constant 3 : i64
  %c5_i64 = arith.constant 5 : i64
  %done = arith.cmpi eq, %n, %c0_i64 : i64
  %r:2 = scf.if %done -> (i64, i64) {
    scf.yield %c3_i64, %c5_i64 : i64, i64
  } else {
    %m = arith.subi %n, %c1_i64 : i64
    %a, %b = func.call @swapped(%m) : (i64) -> (i64, i64)
    scf.yield %b, %a : i64, i64
  }
  return %r#0, %r#1 : i64, i64
}

func.func @duplicated(%n: i64) -> (i64, i64) {
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %c3_i64 = arith.constant 3 : i64
  %c5_i64 = arith.constant 5 : i64
  %done = arith.cmpi eq, %n, %c0_i64 : i64
  %r:2 = scf.if %done -> (i64, i64) {
    scf.yield %c3_i64, %c5_i64 : i64, i64
  } else {
    %m = arith.subi %n, %c1_i64 : i64
    %a, %b = func.call @duplicated(%m) : (i64) -> (i64, i64)
    scf.yield %a, %a : i64, i64
  }
  return %r#0, %r#1 : i64, i64
}

func.func @replaced(%n: i64) -> (i64, i64) {
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %c3_i64 = arith.constant 3 : i64
  %c5_i64 = arith.constant 5 : i64
  %done = arith.cmpi eq, %n, %c0_i64 : i64
  %r:2 = scf.if %done -> (i64, i64) {
    scf.yield %c3_i64, %c5_i64 : i64, i64
  } else {
    %m = arith.subi %n, %c1_i64 : i64
    %a, %b = func.call @replaced(%m) : (i64) -> (i64, i64)
    scf.yield %a, %n : i64, i64
  }
  return %r#0, %r#1 : i64, i64
}

func.func @crossed(%n: i64) -> (i64, i64) {
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %c3_i64 = arith.constant 3 : i64
  %c5_i64 = arith.constant 5 : i64
  %done = arith.cmpi eq, %n, %c0_i64 : i64
  %r:2 = scf.if %done -> (i64, i64) {
    scf.yield %c3_i64, %c5_i64 : i64, i64
  } else {
    %m = arith.subi %n, %c1_i64 : i64
    %a, %b = func.call @crossed(%m) : (i64) -> (i64, i64)
    %sum = arith.addi %a, %b : i64
    scf.yield %sum, %b : i64, i64
  }
  return %r#0, %r#1 : i64, i64
}

func.func @sum_and_product(%n: i64) -> (i64, i64) {
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %c3_i64 = arith.constant 3 : i64
  %c5_i64 = arith.constant 5 : i64
  %done = arith.cmpi eq, %n, %c0_i64 : i64
  %r:2 = scf.if %done -> (i64, i64) {
    scf.yield %c3_i64, %c5_i64 : i64, i64
  } else {
    %m = arith.subi %n, %c1_i64 : i64
    %a, %b = func.call @sum_and_product(%m) : (i64) -> (i64, i64)
    %sum = arith.addi %a, %n : i64
    %product = arith.muli %b, %n : i64
    scf.yield %sum, %product : i64, i64
  }
  return %r#0, %r#1 : i64, i64
}

memref.global @swapped_args : memref<4x1xi64> = dense<[[0], [1], [2], [7]]>
memref.global @duplicated_args : memref<2x1xi64> = dense<[[0], [3]]>
memref.global @replaced_args : memref<3x1xi64> = dense<[[0], [1], [4]]>
memref.global @crossed_args : memref<3x1xi64> = dense<[[0], [1], [4]]>
memref.global @sum_and_product_args : memref<3x1xi64> = dense<[[0], [1], [5]]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %swapped_args = memref.get_global @swapped_args : memref<4x1xi64>
  scf.for %row = %c0 to %c4 step %c1 {
    %n = memref.load %swapped_args[%row, %c0] : memref<4x1xi64>
    %out0, %out1 = func.call @swapped(%n) : (i64) -> (i64, i64)
    vector.print %out0 : i64
    vector.print %out1 : i64
  }

  %duplicated_args = memref.get_global @duplicated_args : memref<2x1xi64>
  scf.for %row = %c0 to %c2 step %c1 {
    %n = memref.load %duplicated_args[%row, %c0] : memref<2x1xi64>
    %out0, %out1 = func.call @duplicated(%n) : (i64) -> (i64, i64)
    vector.print %out0 : i64
    vector.print %out1 : i64
  }

  %replaced_args = memref.get_global @replaced_args : memref<3x1xi64>
  scf.for %row = %c0 to %c3 step %c1 {
    %n = memref.load %replaced_args[%row, %c0] : memref<3x1xi64>
    %out0, %out1 = func.call @replaced(%n) : (i64) -> (i64, i64)
    vector.print %out0 : i64
    vector.print %out1 : i64
  }

  %crossed_args = memref.get_global @crossed_args : memref<3x1xi64>
  scf.for %row = %c0 to %c3 step %c1 {
    %n = memref.load %crossed_args[%row, %c0] : memref<3x1xi64>
    %out0, %out1 = func.call @crossed(%n) : (i64) -> (i64, i64)
    vector.print %out0 : i64
    vector.print %out1 : i64
  }

  %sum_and_product_args = memref.get_global @sum_and_product_args : memref<3x1xi64>
  scf.for %row = %c0 to %c3 step %c1 {
    %n = memref.load %sum_and_product_args[%row, %c0] : memref<3x1xi64>
    %out0, %out1 = func.call @sum_and_product(%n) : (i64) -> (i64, i64)
    vector.print %out0 : i64
    vector.print %out1 : i64
  }
  return
}
