// A callee that keeps an address to itself, or returns only numbers, does not pin its caller's array.

// RUN: pare-opt %s --eliminate-tail-recursion | FileCheck %s
// CHECK-LABEL: func @repeat
// CHECK-NOT: call @repeat

!Array = !rc.array<i64>
!Pair = !llvm.struct<(i64, i64)>

func.func private @extremes(memref<?xi64>) -> !Pair

func.func private @first(%view: memref<?xi64>) -> i64 {
  %address = memref.extract_aligned_pointer_as_index %view : memref<?xi64> -> index
  %number = arith.index_cast %address : index to i64
  %pointer = llvm.inttoptr %number : i64 to !llvm.ptr
  %x = llvm.load %pointer : !llvm.ptr -> i64
  return %x : i64
}

func.func @repeat(%x: i64, %n: index) attributes {pare.tailrec} {
  %zero = arith.constant 0 : i64
  %more = arith.cmpi ne, %x, %zero : i64
  scf.if %more {
    %a = rc.array.new %n, %x : !Array
    %view = rc.array.view %a : !Array
    %pair = func.call @extremes(%view) : (memref<?xi64>) -> !Pair
    %next = func.call @first(%view) : (memref<?xi64>) -> i64
    func.call @repeat(%next, %n) : (i64, index) -> ()
    rc.release %a : !Array
  }
  return
}
