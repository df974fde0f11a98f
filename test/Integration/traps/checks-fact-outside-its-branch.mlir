// RUN: %trap -O0
// RUN: %trap
// RUN: %trap --threads=1
// RUN: %if opencl %{ %trap --target=opencl --offload-threshold=0 --stats %}

// Catches using a fact where it need not hold: after a join, on the weak side of an and/or, after a
// region that was skipped, or before the assert that establishes it.
// FAILS: x is too large

func.func @after_if(%x: i32, %strict: i1) -> (i1, i1) {
  %c5_i32 = arith.constant 5 : i32
  %c6_i32 = arith.constant 6 : i32
  %c10_i32 = arith.constant 10 : i32
  %c11_i32 = arith.constant 11 : i32
  %small = arith.cmpi slt, %x, %c10_i32 : i32
  scf.if %small {
    vector.print %x : i32
  }
  %still_small = arith.cmpi slt, %x, %c11_i32 : i32
  scf.if %strict {
    %tiny = arith.cmpi slt, %x, %c5_i32 : i32
    cf.assert %tiny, "x is not tiny"
  }
  %still_tiny = arith.cmpi slt, %x, %c6_i32 : i32
  return %still_small, %still_tiny : i1, i1
}

func.func @weak_side(%x: i32, %y: i32) {
  %c8_i32 = arith.constant 8 : i32
  %c10_i32 = arith.constant 10 : i32
  %c11_i32 = arith.constant 11 : i32
  %x_small = arith.cmpi slt, %x, %c10_i32 : i32
  %y_small = arith.cmpi slt, %y, %c10_i32 : i32
  %either = arith.ori %x_small, %y_small : i1
  scf.if %either {
    %low = arith.cmpi slt, %x, %c11_i32 : i32
    vector.print %low : i1
  }
  %both = arith.andi %x_small, %y_small : i1
  scf.if %both {
    vector.print %y : i32
  } else {
    %high = arith.cmpi sgt, %x, %c8_i32 : i32
    vector.print %high : i1
  }
  return
}

// ^join is the true successor, but the false side reaches it too.
func.func @shared_successor(%x: i32) -> i1 {
  %c10_i32 = arith.constant 10 : i32
  %c11_i32 = arith.constant 11 : i32
  %small = arith.cmpi slt, %x, %c10_i32 : i32
  cf.cond_br %small, ^join, ^detour
^detour:
  vector.print %x : i32
  cf.br ^join
^join:
  %still_small = arith.cmpi slt, %x, %c11_i32 : i32
  return %still_small : i1
}

// ^next has one predecessor block, but two incoming edges.
func.func @both_edges(%x: i32) -> (i32, i1) {
  %c1_i32 = arith.constant 1 : i32
  %c2_i32 = arith.constant 2 : i32
  %c10_i32 = arith.constant 10 : i32
  %c11_i32 = arith.constant 11 : i32
  %small = arith.cmpi slt, %x, %c10_i32 : i32
  cf.cond_br %small, ^next(%c1_i32 : i32), ^next(%c2_i32 : i32)
^next(%edge: i32):
  %still_small = arith.cmpi slt, %x, %c11_i32 : i32
  return %edge, %still_small : i32, i1
}

func.func @before_assert(%x: i32) {
  %c9_i32 = arith.constant 9 : i32
  %c10_i32 = arith.constant 10 : i32
  %early = arith.cmpi sle, %x, %c9_i32 : i32
  vector.print %early : i1
  %small = arith.cmpi slt, %x, %c10_i32 : i32
  cf.assert %small, "x is too large"
  return
}

memref.global @after_if_args : memref<3x2xi64> = dense<[[3, 1], [8, 0], [40, 0]]>
memref.global @weak_side_args : memref<4x2xi64> = dense<[[1, 2], [1, 20], [20, 1], [20, 30]]>
memref.global @shared_successor_args : memref<2x1xi64> = dense<[[3], [40]]>
memref.global @both_edges_args : memref<2x1xi64> = dense<[[3], [40]]>
memref.global @before_assert_args : memref<3x1xi64> = dense<[[9], [12], [1]]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %after_if_args = memref.get_global @after_if_args : memref<3x2xi64>
  scf.for %row = %c0 to %c3 step %c1 {
    %x_raw = memref.load %after_if_args[%row, %c0] : memref<3x2xi64>
    %x = arith.trunci %x_raw : i64 to i32
    %strict_raw = memref.load %after_if_args[%row, %c1] : memref<3x2xi64>
    %strict = arith.trunci %strict_raw : i64 to i1
    %out0, %out1 = func.call @after_if(%x, %strict) : (i32, i1) -> (i1, i1)
    vector.print %out0 : i1
    vector.print %out1 : i1
  }

  %weak_side_args = memref.get_global @weak_side_args : memref<4x2xi64>
  scf.for %row = %c0 to %c4 step %c1 {
    %x_raw = memref.load %weak_side_args[%row, %c0] : memref<4x2xi64>
    %x = arith.trunci %x_raw : i64 to i32
    %y_raw = memref.load %weak_side_args[%row, %c1] : memref<4x2xi64>
    %y = arith.trunci %y_raw : i64 to i32
    func.call @weak_side(%x, %y) : (i32, i32) -> ()
  }

  %shared_successor_args = memref.get_global @shared_successor_args : memref<2x1xi64>
  scf.for %row = %c0 to %c2 step %c1 {
    %x_raw = memref.load %shared_successor_args[%row, %c0] : memref<2x1xi64>
    %x = arith.trunci %x_raw : i64 to i32
    %out0 = func.call @shared_successor(%x) : (i32) -> i1
    vector.print %out0 : i1
  }

  %both_edges_args = memref.get_global @both_edges_args : memref<2x1xi64>
  scf.for %row = %c0 to %c2 step %c1 {
    %x_raw = memref.load %both_edges_args[%row, %c0] : memref<2x1xi64>
    %x = arith.trunci %x_raw : i64 to i32
    %out0, %out1 = func.call @both_edges(%x) : (i32) -> (i32, i1)
    vector.print %out0 : i32
    vector.print %out1 : i1
  }

  %before_assert_args = memref.get_global @before_assert_args : memref<3x1xi64>
  scf.for %row = %c0 to %c3 step %c1 {
    %x_raw = memref.load %before_assert_args[%row, %c0] : memref<3x1xi64>
    %x = arith.trunci %x_raw : i64 to i32
    func.call @before_assert(%x) : (i32) -> ()
  }
  return
}
