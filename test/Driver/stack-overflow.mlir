// A program that runs out of stack says so, after all that it printed.

// RUN: ulimit -s 1024
// RUN: %exits 3 %limited pare run -O0 --entry=recursion %s 2>&1 | FileCheck %s
// RUN: %exits 3 %limited pare run --entry=recursion %s 2>&1 | FileCheck %s
// RUN: pare build --entry=recursion %s -o %t && %exits 3 %limited %t 2>&1 | FileCheck %s
// RUN: %exits 3 %limited pare run -O0 --entry=huge_frame %s 2>&1 | FileCheck %s
// RUN: pare build -O0 --entry=huge_frame %s -o %t && %exits 3 %limited %t 2>&1 | FileCheck %s
// RUN: %exits 3 %limited pare run -O0 --entry=second_thread %s 2>&1 | FileCheck %s
// RUN: pare build -O0 --entry=second_thread %s -o %t && %exits 3 %limited %t 2>&1 | FileCheck %s

// CHECK:      before
// CHECK-NEXT: error: stack overflow: the program needs more than {{[0-9]+}} KB of stack

// Any other fault ends the program as it would have.
// RUN: %if !sanitizer %{ not --crash %limited pare run -O0 --entry=wild %s %}
// RUN: pare build -O0 --entry=wild %s -o %t && %exits 139 %limited %t

func.func @descend(%n: i64) {
  %c1 = arith.constant 1 : i64
  %next = arith.addi %n, %c1 : i64
  call @descend(%next) : (i64) -> ()
  vector.print %n : i64
  return
}

func.func @recursion() {
  %c0 = arith.constant 0 : i64
  vector.print str "before\n"
  call @descend(%c0) : (i64) -> ()
  return
}

// The first byte lies a gigabyte past the end of the stack.
func.func @fill_frame() {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i8
  %frame = memref.alloca() : memref<1000000000xi8>
  memref.store %zero, %frame[%c0] : memref<1000000000xi8>
  return
}

func.func @huge_frame() {
  vector.print str "before\n"
  call @fill_frame() : () -> ()
  return
}

func.func private @omp_get_thread_num() -> i32

func.func @second_thread() {
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  omp.parallel num_threads(%c2 : i32) {
    %thread = func.call @omp_get_thread_num() : () -> i32
    %is_second = arith.cmpi eq, %thread, %c1 : i32
    scf.if %is_second {
      func.call @recursion() : () -> ()
    }
    omp.terminator
  }
  return
}

func.func @wild() {
  %address = arith.constant 4096 : i64
  %pointer = llvm.inttoptr %address : i64 to !llvm.ptr
  llvm.store volatile %address, %pointer : i64, !llvm.ptr
  return
}
