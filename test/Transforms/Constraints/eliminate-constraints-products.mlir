// RUN: pare-opt --eliminate-constraints %s | FileCheck %s --implicit-check-not=cf.assert

// CHECK-LABEL: func @flagged(
// CHECK: cf.assert {{.*}} "given row"
// CHECK: cf.assert {{.*}} "given column"
// CHECK: cf.assert {{.*}} "kept: the next row"
func.func @flagged(%i: i6, %j: i6, %m: i6, %n: i6) {
  %0 = arith.cmpi ult, %i, %m : i6
  cf.assert %0, "given row"
  %1 = arith.cmpi ult, %j, %n : i6
  cf.assert %1, "given column"
  %size = arith.muli %m, %n overflow<nuw> : i6
  %row = arith.muli %i, %n : i6
  %at = arith.addi %row, %j : i6
  %2 = arith.cmpi ult, %at, %size : i6
  cf.assert %2, "row-major"
  %column = arith.muli %j, %m : i6
  %across = arith.addi %column, %i : i6
  %3 = arith.cmpi ult, %across, %size : i6
  cf.assert %3, "column-major"
  %below = arith.addi %at, %n : i6
  %4 = arith.cmpi ult, %below, %size : i6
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
func.func @checked(%i: i6, %j: i6, %m: i6, %n: i6) {
  %true = llvm.mlir.constant(true) : i1
  %pair = "llvm.intr.umul.with.overflow"(%m, %n) : (i6, i6) -> !llvm.struct<(i6, i1)>
  %size = llvm.extractvalue %pair[0] : !llvm.struct<(i6, i1)>
  %wrapped = llvm.extractvalue %pair[1] : !llvm.struct<(i6, i1)>
  %fits = llvm.xor %wrapped, %true : i1
  cf.assert %fits, "given size"
  %0 = llvm.icmp "ult" %i, %m : i6
  cf.assert %0, "given row"
  %1 = llvm.icmp "ult" %j, %n : i6
  cf.assert %1, "given column"
  %row = llvm.mul %i, %n : i6
  %at = llvm.add %row, %j : i6
  %2 = llvm.icmp "ult" %at, %size : i6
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
  %a = memref.alloc(%size) : memref<?xf32>
  %length = memref.dim %a, %c0 : memref<?xf32>
  scf.for %i = %c0 to %m step %c1 {
    scf.for %j = %c0 to %n step %c1 {
      %row = arith.muli %i, %n : index
      %at = arith.addi %row, %j : index
      %0 = arith.cmpi ult, %at, %length : index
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
func.func @bounded(%m: i7, %n: i7) {
  %c0 = arith.constant 0 : i7
  %c1 = arith.constant 1 : i7
  %c2 = arith.constant 2 : i7
  %limit = arith.constant 8 : i7
  %0 = arith.cmpi ult, %m, %limit : i7
  cf.assert %0, "given rows"
  %1 = arith.cmpi ult, %n, %limit : i7
  cf.assert %1, "given columns"
  %size = arith.muli %m, %n : i7
  %end = arith.subi %m, %c2 : i7
  scf.for %i = %c0 to %end step %c1 : i7 {
    scf.for %j = %c0 to %n step %c1 : i7 {
      %below = arith.addi %i, %c2 : i7
      %row = arith.muli %below, %n : i7
      %at = arith.addi %row, %j : i7
      %2 = arith.cmpi ult, %at, %size : i7
      cf.assert %2, "two rows down"
      %right = arith.addi %at, %c1 : i7
      %3 = arith.cmpi ult, %right, %size : i7
      cf.assert %3, "kept: one more"
    }
  }
  return
}

// CHECK-LABEL: func @cube(
func.func @cube(%l: i5, %m: i5, %n: i5) {
  %c0 = arith.constant 0 : i5
  %c1 = arith.constant 1 : i5
  %plane = arith.muli %l, %m overflow<nsw> : i5
  %size = arith.muli %plane, %n overflow<nsw> : i5
  scf.for %i = %c0 to %l step %c1 : i5 {
    scf.for %j = %c0 to %m step %c1 : i5 {
      scf.for %k = %c0 to %n step %c1 : i5 {
        %0 = arith.muli %i, %m : i5
        %1 = arith.addi %0, %j : i5
        %2 = arith.muli %1, %n : i5
        %at = arith.addi %2, %k : i5
        %3 = arith.cmpi ult, %at, %size : i5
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
