// RUN: pare-opt --eliminate-constraints %s | FileCheck %s --implicit-check-not=cf.assert

// CHECK-LABEL: func @flagged(
// CHECK: cf.assert {{.*}} "given row"
// CHECK: cf.assert {{.*}} "given column"
// CHECK: cf.assert {{.*}} "kept: the next row"
func.func @flagged(%i: i8, %j: i8, %m: i8, %n: i8) {
  %0 = arith.cmpi ult, %i, %m : i8
  cf.assert %0, "given row"
  %1 = arith.cmpi ult, %j, %n : i8
  cf.assert %1, "given column"
  %size = arith.muli %m, %n overflow<nuw> : i8
  %row = arith.muli %i, %n : i8
  %at = arith.addi %row, %j : i8
  %2 = arith.cmpi ult, %at, %size : i8
  cf.assert %2, "row-major"
  %column = arith.muli %j, %m : i8
  %across = arith.addi %column, %i : i8
  %3 = arith.cmpi ult, %across, %size : i8
  cf.assert %3, "column-major"
  %below = arith.addi %at, %n : i8
  %4 = arith.cmpi ult, %below, %size : i8
  cf.assert %4, "kept: the next row"
  return
}

// CHECK-LABEL: func @may_wrap(
// CHECK: cf.assert {{.*}} "given row"
// CHECK: cf.assert {{.*}} "given column"
// CHECK: cf.assert {{.*}} "kept"
func.func @may_wrap(%i: i8, %j: i8, %m: i8, %n: i8) {
  %0 = arith.cmpi ult, %i, %m : i8
  cf.assert %0, "given row"
  %1 = arith.cmpi ult, %j, %n : i8
  cf.assert %1, "given column"
  %size = arith.muli %m, %n : i8
  %row = arith.muli %i, %n : i8
  %at = arith.addi %row, %j : i8
  %2 = arith.cmpi ult, %at, %size : i8
  cf.assert %2, "kept"
  return
}

// CHECK-LABEL: func @checked(
// CHECK: cf.assert {{.*}} "given size"
// CHECK: cf.assert {{.*}} "given row"
// CHECK: cf.assert {{.*}} "given column"
func.func @checked(%i: i64, %j: i64, %m: i64, %n: i64) {
  %true = llvm.mlir.constant(true) : i1
  %pair = "llvm.intr.umul.with.overflow"(%m, %n) : (i64, i64) -> !llvm.struct<(i64, i1)>
  %size = llvm.extractvalue %pair[0] : !llvm.struct<(i64, i1)>
  %wrapped = llvm.extractvalue %pair[1] : !llvm.struct<(i64, i1)>
  %fits = llvm.xor %wrapped, %true : i1
  cf.assert %fits, "given size"
  %0 = llvm.icmp "ult" %i, %m : i64
  cf.assert %0, "given row"
  %1 = llvm.icmp "ult" %j, %n : i64
  cf.assert %1, "given column"
  %row = llvm.mul %i, %n : i64
  %at = llvm.add %row, %j : i64
  %2 = llvm.icmp "ult" %at, %size : i64
  cf.assert %2, "row-major"
  return
}

// CHECK-LABEL: func @extended(
// CHECK: cf.assert {{.*}} "given"
func.func @extended(%m: index, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size, %high = arith.mului_extended %m, %n : index
  %fits = arith.cmpi eq, %high, %c0 : index
  cf.assert %fits, "given"
  scf.for %i = %c0 to %m step %c1 {
    scf.for %j = %c0 to %n step %c1 {
      %row = arith.muli %i, %n : index
      %at = arith.addi %row, %j : index
      %0 = arith.cmpi ult, %at, %size : index
      cf.assert %0, "row-major"
    }
  }
  return
}

// Bounds on the factors show that the product fits.
// CHECK-LABEL: func @bounded(
// CHECK: cf.assert {{.*}} "given rows"
// CHECK: cf.assert {{.*}} "given columns"
// CHECK: cf.assert {{.*}} "kept: one more"
func.func @bounded(%m: index, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %limit = arith.constant 100000 : index
  %0 = arith.cmpi ult, %m, %limit : index
  cf.assert %0, "given rows"
  %1 = arith.cmpi ult, %n, %limit : index
  cf.assert %1, "given columns"
  %size = arith.muli %m, %n : index
  %a = memref.alloc(%size) : memref<?xf32>
  %length = memref.dim %a, %c0 : memref<?xf32>
  %end = arith.subi %m, %c2 : index
  scf.for %i = %c0 to %end step %c1 {
    scf.for %j = %c0 to %n step %c1 {
      %below = arith.addi %i, %c2 : index
      %row = arith.muli %below, %n : index
      %at = arith.addi %row, %j : index
      %2 = arith.cmpi ult, %at, %length : index
      cf.assert %2, "two rows down"
      %right = arith.addi %at, %c1 : index
      %3 = arith.cmpi ult, %right, %length : index
      cf.assert %3, "kept: one more"
    }
  }
  return
}

// CHECK-LABEL: func @cube(
func.func @cube(%l: index, %m: index, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %plane = arith.muli %l, %m overflow<nsw> : index
  %size = arith.muli %plane, %n overflow<nsw> : index
  scf.for %i = %c0 to %l step %c1 {
    scf.for %j = %c0 to %m step %c1 {
      scf.for %k = %c0 to %n step %c1 {
        %0 = arith.muli %i, %m : index
        %1 = arith.addi %0, %j : index
        %2 = arith.muli %1, %n : index
        %at = arith.addi %2, %k : index
        %3 = arith.cmpi ult, %at, %size : index
        cf.assert %3, "three dimensions"
      }
    }
  }
  return
}

// CHECK-LABEL: func @signs(
// CHECK: cf.assert {{.*}} "kept: it may wrap"
func.func @signs(%x: i8, %y: i8) {
  %zero = arith.constant 0 : i8
  %square = arith.muli %x, %x overflow<nsw> : i8
  %0 = arith.cmpi sge, %square, %zero : i8
  cf.assert %0, "a square"
  %plain = arith.muli %y, %y : i8
  %1 = arith.cmpi sge, %plain, %zero : i8
  cf.assert %1, "kept: it may wrap"
  return
}
