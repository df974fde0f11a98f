// RUN: %trap -O0
// RUN: %trap
// RUN: %trap --threads=1
// RUN: %if opencl %{ %trap --target=opencl --offload-threshold=0 --stats %}

// Catches overwriting parameters one at a time, and taking a parameter for unchanged because it is
// passed on in another position, or unchanged at only one of two call sites.

func.func @rotate(%n: i32, %a: i32, %b: i32, %c: i32) -> i32 {
  %c0_i32 = arith.constant 0 : i32
  %c1_i32 = arith.constant 1 : i32
  %c10_i32 = arith.constant 10 : i32
  %c100_i32 = arith.constant 100 : i32
  %done = arith.cmpi eq, %n, %c0_i32 : i32
  %r = scf.if %done -> i32 {
    %hundreds = arith.muli %a, %c100_i32 : i32
    %tens = arith.muli %b, %c10_i32 : i32
    %upper = arith.addi %hundreds, %tens : i32
    %digits = arith.addi %upper, %c : i32
    scf.yield %digits : i32
  } else {
    %m = arith.subi %n, %c1_i32 : i32
    %rest = func.call @rotate(%m, %b, %c, %a) : (i32, i32, i32, i32) -> i32
    scf.yield %rest : i32
  }
  return %r : i32
}

func.func @two_sites(%n: i64, %k: i64, %acc: i64) -> i64 {
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %c1000_i64 = arith.constant 1000 : i64
  %done = arith.cmpi eq, %n, %c0_i64 : i64
  cf.cond_br %done, ^base, ^step
^base:
  %high = arith.muli %k, %c1000_i64 : i64
  %both = arith.addi %high, %acc : i64
  return %both : i64
^step:
  %m = arith.subi %n, %c1_i64 : i64
  %odd = arith.trunci %n : i64 to i1
  cf.cond_br %odd, ^keep, ^swap
^keep:
  %sum = arith.addi %acc, %k : i64
  %kept = func.call @two_sites(%m, %k, %sum) : (i64, i64, i64) -> i64
  return %kept : i64
^swap:
  %swapped = func.call @two_sites(%m, %acc, %k) : (i64, i64, i64) -> i64
  return %swapped : i64
}

func.func @ping_pong(%n: i64, %src: memref<i64>, %dst: memref<i64>) {
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %more = arith.cmpi sgt, %n, %c0_i64 : i64
  scf.if %more {
    %v = memref.load %src[] : memref<i64>
    %twice = arith.addi %v, %v : i64
    %w = arith.addi %twice, %n : i64
    memref.store %w, %dst[] : memref<i64>
    %m = arith.subi %n, %c1_i64 : i64
    func.call @ping_pong(%m, %dst, %src) : (i64, memref<i64>, memref<i64>) -> ()
  }
  return
}

memref.global @rotate_args : memref<4x4xi64> = dense<[
  [0, 1, 2, 3], [1, 1, 2, 3], [2, 1, 2, 3], [100, 1, 2, 3]]>
memref.global @two_sites_args : memref<4x3xi64> = dense<[[0, 3, 4], [1, 3, 4], [2, 3, 4], [9, 3, 4]]>
memref.global @ping_pong_args : memref<4x1xi64> = dense<[[0], [1], [2], [7]]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c1_i64 = arith.constant 1 : i64
  %c2_i64 = arith.constant 2 : i64
  %rotate_args = memref.get_global @rotate_args : memref<4x4xi64>
  scf.for %row = %c0 to %c4 step %c1 {
    %n_raw = memref.load %rotate_args[%row, %c0] : memref<4x4xi64>
    %n = arith.trunci %n_raw : i64 to i32
    %a_raw = memref.load %rotate_args[%row, %c1] : memref<4x4xi64>
    %a = arith.trunci %a_raw : i64 to i32
    %b_raw = memref.load %rotate_args[%row, %c2] : memref<4x4xi64>
    %b = arith.trunci %b_raw : i64 to i32
    %c_raw = memref.load %rotate_args[%row, %c3] : memref<4x4xi64>
    %c = arith.trunci %c_raw : i64 to i32
    %out0 = func.call @rotate(%n, %a, %b, %c) : (i32, i32, i32, i32) -> i32
    vector.print %out0 : i32
  }

  %two_sites_args = memref.get_global @two_sites_args : memref<4x3xi64>
  scf.for %row = %c0 to %c4 step %c1 {
    %n = memref.load %two_sites_args[%row, %c0] : memref<4x3xi64>
    %k = memref.load %two_sites_args[%row, %c1] : memref<4x3xi64>
    %acc = memref.load %two_sites_args[%row, %c2] : memref<4x3xi64>
    %out0 = func.call @two_sites(%n, %k, %acc) : (i64, i64, i64) -> i64
    vector.print %out0 : i64
  }

  %ping_pong_args = memref.get_global @ping_pong_args : memref<4x1xi64>
  scf.for %row = %c0 to %c4 step %c1 {
    %n = memref.load %ping_pong_args[%row, %c0] : memref<4x1xi64>
    %x = memref.alloc() : memref<i64>
    %y = memref.alloc() : memref<i64>
    memref.store %c1_i64, %x[] : memref<i64>
    memref.store %c2_i64, %y[] : memref<i64>
    func.call @ping_pong(%n, %x, %y) : (i64, memref<i64>, memref<i64>) -> ()
    %in_x = memref.load %x[] : memref<i64>
    %in_y = memref.load %y[] : memref<i64>
    vector.print %in_x : i64
    vector.print %in_y : i64
    memref.dealloc %x : memref<i64>
    memref.dealloc %y : memref<i64>
  }
  return
}
