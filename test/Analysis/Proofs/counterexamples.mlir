// An encoding that assumed too much would agree with anything. Each of these checks fails only in
// a corner, which Z3 has to find.

// REQUIRES: z3
// RUN: rm -rf %t
// RUN: pare-plant-rule --all-holds %t < %s
// RUN: not %judge %t | FileCheck %s
// CHECK: 13 queries: 13 claim
// CHECK-NEXT: 0 unsat, 0 unsat at 8 bits, 13 sat, 0 timed out

func.func @unused_poison(%x: i8) {
  %one = arith.constant 1 : i8
  %max = arith.constant 127 : i8
  %next = arith.addi %x, %one overflow<nsw> : i8
  %ok = arith.cmpi ne, %x, %max : i8
  cf.assert %ok, "x is 127"
  return
}

func.func @frozen_poison(%x: i8) {
  %one = arith.constant 1 : i8
  %next = llvm.add %x, %one overflow<nuw> : i8
  %frozen = llvm.freeze %next : i8
  %ok = arith.cmpi ugt, %frozen, %x : i8
  cf.assert %ok, "x is 255"
  return
}

func.func @largest_product(%x: i8) {
  %three = arith.constant 3 : i8
  %limit = arith.constant -126 : i8
  %product = arith.muli %x, %three overflow<nsw> : i8
  %ok = arith.cmpi sgt, %product, %limit : i8
  cf.assert %ok, "x is -42"
  return
}

func.func @division_first(%x: i8, %y: i8) {
  %zero = arith.constant 0 : i8
  %rest = arith.remui %x, %y : i8
  %ok = arith.cmpi ne, %y, %zero : i8
  cf.assert %ok, "y is 0"
  return
}

func.func @negative_offset(%p: !llvm.ptr, %i: i8) {
  %q = llvm.getelementptr inbounds %p[%i] : (!llvm.ptr, i8) -> !llvm.ptr, i32
  %ok = llvm.icmp "uge" %q, %p : !llvm.ptr
  cf.assert %ok, "i is negative"
  return
}

func.func @last_in_range(%x: i8 {llvm.noundef, llvm.range = #llvm.constant_range<i8, -3, 5>}) {
  %four = arith.constant 4 : i8
  %ok = arith.cmpi slt, %x, %four : i8
  cf.assert %ok, "x is 4"
  return
}

func.func @last_element(%i: i64) {
  %one = arith.constant 1 : i64
  %three = arith.constant 3 : i64
  %array = llvm.alloca %one x !llvm.array<4 x i64> : (i64) -> !llvm.ptr
  %cell = llvm.getelementptr inbounds %array[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i64
  llvm.store %one, %cell : i64, !llvm.ptr
  %ok = arith.cmpi ult, %i, %three : i64
  cf.assert %ok, "i is 3"
  return
}

func.func @empty(%a: memref<?xf32>) {
  %zero = arith.constant 0 : index
  %size = memref.dim %a, %zero : memref<?xf32>
  %ok = arith.cmpi sgt, %size, %zero : index
  cf.assert %ok, "a is empty"
  return
}

func.func @last_iteration() {
  %nine = arith.constant 9 : index
  affine.for %i = 1 to 10 step 4 {
    %ok = arith.cmpi slt, %i, %nine : index
    cf.assert %ok, "i is 9"
  }
  return
}

func.func @zero_trips(%n: i8) {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  scf.for %i = %zero to %n step %one : i8 {
  }
  %ok = arith.cmpi sge, %n, %zero : i8
  cf.assert %ok, "n is negative"
  return
}

func.func @other_arm(%x: i8, %c: i1) {
  %zero = arith.constant 0 : i8
  %ok = arith.cmpi ne, %x, %zero : i8
  scf.if %c {
    llvm.intr.assume %ok : i1
  }
  cf.assert %ok, "c is false"
  return
}

func.func @second_iteration(%x: i8, %y: i8) {
  cf.br ^loop(%x : i8)
^loop(%i: i8):
  %ok = arith.cmpi eq, %i, %x : i8
  cf.assert %ok, "y is not x"
  cf.br ^loop(%y : i8)
}

func.func @irreducible(%c: i1, %d: i1) {
  cf.cond_br %c, ^left, ^right
^left:
  cf.assert %c, "entered through ^right"
  cf.cond_br %d, ^right, ^exit
^right:
  cf.br ^left
^exit:
  return
}
