// RUN: %trap -O0
// RUN: %trap
// RUN: %trap --threads=1
// RUN: %if opencl %{ %trap --target=opencl --offload-threshold=0 --stats %}

// Catches accumulating with an operator that is not associative and commutative: subtraction on
// either side, a shift, and an average, which is commutative but not associative.

func.func @minus_rest(%n: i64) -> i64 {
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %c100_i64 = arith.constant 100 : i64
  %done = arith.cmpi eq, %n, %c0_i64 : i64
  %r = scf.if %done -> i64 {
    scf.yield %c100_i64 : i64
  } else {
    %m = arith.subi %n, %c1_i64 : i64
    %rest = func.call @minus_rest(%m) : (i64) -> i64
    %v = arith.subi %n, %rest : i64
    scf.yield %v : i64
  }
  return %r : i64
}

func.func @rest_minus(%n: i64) -> i64 {
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %c100_i64 = arith.constant 100 : i64
  %done = arith.cmpi eq, %n, %c0_i64 : i64
  %r = scf.if %done -> i64 {
    scf.yield %c100_i64 : i64
  } else {
    %m = arith.subi %n, %c1_i64 : i64
    %rest = func.call @rest_minus(%m) : (i64) -> i64
    %v = arith.subi %rest, %n : i64
    scf.yield %v : i64
  }
  return %r : i64
}

func.func @shifted(%n: i64) -> i64 {
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %c5_i64 = arith.constant 5 : i64
  %done = arith.cmpi eq, %n, %c0_i64 : i64
  %r = scf.if %done -> i64 {
    scf.yield %c5_i64 : i64
  } else {
    %m = arith.subi %n, %c1_i64 : i64
    %rest = func.call @shifted(%m) : (i64) -> i64
    %v = arith.shli %rest, %n : i64
    scf.yield %v : i64
  }
  return %r : i64
}

func.func @averaged(%n: i64) -> i64 {
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %c1000_i64 = arith.constant 1000 : i64
  %done = arith.cmpi eq, %n, %c0_i64 : i64
  %r = scf.if %done -> i64 {
    scf.yield %c1000_i64 : i64
  } else {
    %m = arith.subi %n, %c1_i64 : i64
    %rest = func.call @averaged(%m) : (i64) -> i64
    %sum = arith.addi %rest, %n : i64
    %v = arith.shrsi %sum, %c1_i64 : i64
    scf.yield %v : i64
  }
  return %r : i64
}

memref.global @minus_rest_args : memref<4x1xi64> = dense<[[0], [1], [2], [7]]>
memref.global @rest_minus_args : memref<4x1xi64> = dense<[[0], [1], [2], [7]]>
memref.global @shifted_args : memref<4x1xi64> = dense<[[0], [1], [4], [11]]>
memref.global @averaged_args : memref<4x1xi64> = dense<[[0], [1], [2], [7]]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %minus_rest_args = memref.get_global @minus_rest_args : memref<4x1xi64>
  scf.for %row = %c0 to %c4 step %c1 {
    %n = memref.load %minus_rest_args[%row, %c0] : memref<4x1xi64>
    %out0 = func.call @minus_rest(%n) : (i64) -> i64
    vector.print %out0 : i64
  }

  %rest_minus_args = memref.get_global @rest_minus_args : memref<4x1xi64>
  scf.for %row = %c0 to %c4 step %c1 {
    %n = memref.load %rest_minus_args[%row, %c0] : memref<4x1xi64>
    %out0 = func.call @rest_minus(%n) : (i64) -> i64
    vector.print %out0 : i64
  }

  %shifted_args = memref.get_global @shifted_args : memref<4x1xi64>
  scf.for %row = %c0 to %c4 step %c1 {
    %n = memref.load %shifted_args[%row, %c0] : memref<4x1xi64>
    %out0 = func.call @shifted(%n) : (i64) -> i64
    vector.print %out0 : i64
  }

  %averaged_args = memref.get_global @averaged_args : memref<4x1xi64>
  scf.for %row = %c0 to %c4 step %c1 {
    %n = memref.load %averaged_args[%row, %c0] : memref<4x1xi64>
    %out0 = func.call @averaged(%n) : (i64) -> i64
    vector.print %out0 : i64
  }
  return
}
