// RUN: pare-opt --eliminate-constraints %s | FileCheck %s --implicit-check-not=cf.assert

// CHECK-LABEL: func @flags(
// CHECK: cf.assert {{.*}} "kept: the wrong flag"
func.func @flags(%x: i8, %y: i8, %z: i8) {
  %one = llvm.mlir.constant(1 : i8) : i8
  %less = llvm.sub %x, %y overflow<nuw> : i8
  %0 = llvm.icmp "ule" %less, %x : i8
  cf.assert %0, "nuw"
  %other = llvm.sub %x, %z overflow<nsw> : i8
  %1 = llvm.icmp "ule" %other, %x : i8
  cf.assert %1, "kept: the wrong flag"
  %twice = llvm.shl %z, %one overflow<nuw> : i8
  %2 = llvm.icmp "uge" %twice, %z : i8
  cf.assert %2, "by a constant"
  %more = llvm.shl %z, %y overflow<nuw> : i8
  %3 = llvm.icmp "uge" %more, %z : i8
  cf.assert %3, "by a variable"
  return
}

// CHECK-LABEL: func @disjoint(
// CHECK: cf.assert {{.*}} "kept: the bit may be set"
func.func @disjoint(%x: i8, %y: i8) {
  %one = llvm.mlir.constant(1 : i8) : i8
  %sum = llvm.or disjoint %x, %one : i8
  %0 = llvm.icmp "sgt" %sum, %x : i8
  cf.assert %0, "a sum"
  %plain = llvm.or %y, %one : i8
  %1 = llvm.icmp "sgt" %plain, %y : i8
  cf.assert %1, "kept: the bit may be set"
  return
}

// CHECK-LABEL: func @exact(
// CHECK: cf.assert {{.*}} "kept: rounded"
func.func @exact(%x: i8, %y: i8) {
  %one = llvm.mlir.constant(1 : i8) : i8
  %half = llvm.lshr exact %x, %one : i8
  %whole = llvm.add %half, %half : i8
  %0 = llvm.icmp "eq" %whole, %x : i8
  cf.assert %0, "nothing is lost"
  %rounded = llvm.lshr %y, %one : i8
  %even = llvm.add %rounded, %rounded : i8
  %1 = llvm.icmp "eq" %even, %y : i8
  cf.assert %1, "kept: rounded"
  return
}

// CHECK-LABEL: func @casts(
// CHECK: cf.assert {{.*}} "kept: any byte"
// CHECK: cf.assert {{.*}} "given"
func.func @casts(%x: i8, %y: i8, %wide: i32) {
  %zero = llvm.mlir.constant(0 : i8) : i8
  %limit = llvm.mlir.constant(128 : i32) : i32
  %natural = llvm.zext nneg %x : i8 to i32
  %0 = llvm.icmp "ult" %natural, %limit : i32
  cf.assert %0, "nneg"
  %any = llvm.zext %y : i8 to i32
  %1 = llvm.icmp "ult" %any, %limit : i32
  cf.assert %1, "kept: any byte"
  %narrow = llvm.trunc %wide overflow<nuw> : i32 to i8
  %2 = llvm.icmp "sge" %narrow, %zero : i8
  cf.assert %2, "given"
  %3 = llvm.icmp "ult" %wide, %limit : i32
  cf.assert %3, "through the truncation"
  return
}

// CHECK-LABEL: func @same_sign(
// CHECK: cf.assert {{.*}} "given with the flag"
// CHECK: cf.assert {{.*}} "given without"
// CHECK: cf.assert {{.*}} "kept: signs may differ"
func.func @same_sign(%x: i8, %y: i8, %z: i8) {
  %0 = llvm.icmp "ult" %x, %y {pare.samesign} : i8
  cf.assert %0, "given with the flag"
  %1 = llvm.icmp "slt" %x, %y : i8
  cf.assert %1, "either reading"
  %2 = llvm.icmp "ult" %x, %z : i8
  cf.assert %2, "given without"
  %3 = llvm.icmp "slt" %x, %z : i8
  cf.assert %3, "kept: signs may differ"
  return
}

// CHECK-LABEL: func @sign_bits(
// CHECK: cf.assert {{.*}} "given"
// CHECK: cf.assert {{.*}} "kept: the other may have it"
func.func @sign_bits(%x: i8, %y: i8, %z: i8) {
  %zero = llvm.mlir.constant(0 : i8) : i8
  %any = llvm.or %x, %y : i8
  %0 = llvm.icmp "sge" %any, %zero : i8
  cf.assert %0, "given"
  %1 = llvm.icmp "sge" %y, %zero : i8
  cf.assert %1, "neither has the bit"
  %all = llvm.and %x, %z : i8
  %2 = llvm.icmp "sge" %all, %zero : i8
  cf.assert %2, "one lacks it"
  %3 = llvm.icmp "sge" %z, %zero : i8
  cf.assert %3, "kept: the other may have it"
  return
}

// CHECK-LABEL: func @intrinsics(
// CHECK: cf.assert {{.*}} "kept: -128"
func.func @intrinsics(%x: i8, %y: i8, %z: i8) {
  %zero = llvm.mlir.constant(0 : i8) : i8
  %size = "llvm.intr.abs"(%x) <{is_int_min_poison = true}> : (i8) -> i8
  %0 = llvm.icmp "sge" %size, %zero : i8
  cf.assert %0, "no smallest number"
  %wraps = "llvm.intr.abs"(%y) <{is_int_min_poison = false}> : (i8) -> i8
  %1 = llvm.icmp "sge" %wraps, %zero : i8
  cf.assert %1, "kept: -128"
  %sum = llvm.intr.uadd.sat(%x, %z) : (i8, i8) -> i8
  %2 = llvm.icmp "uge" %sum, %z : i8
  cf.assert %2, "saturates"
  %rest = llvm.urem %x, %z : i8
  %3 = llvm.icmp "ult" %rest, %z : i8
  cf.assert %3, "a remainder"
  return
}

// CHECK-LABEL: func @overflow_bit(
// CHECK: cf.assert {{.*}} "given"
// CHECK: cf.assert {{.*}} "kept: signed"
func.func @overflow_bit(%x: i8, %y: i8) {
  %true = llvm.mlir.constant(true) : i1
  %pair = "llvm.intr.uadd.with.overflow"(%x, %y) : (i8, i8) -> !llvm.struct<(i8, i1)>
  %sum = llvm.extractvalue %pair[0] : !llvm.struct<(i8, i1)>
  %wrapped = llvm.extractvalue %pair[1] : !llvm.struct<(i8, i1)>
  %fits = llvm.xor %wrapped, %true : i1
  cf.assert %fits, "given"
  %0 = llvm.icmp "uge" %sum, %x : i8
  cf.assert %0, "unsigned"
  %1 = llvm.icmp "sge" %sum, %x : i8
  cf.assert %1, "kept: signed"
  return
}

// CHECK-LABEL: func @unused_poison(
// CHECK: cf.assert {{.*}} "kept"
func.func @unused_poison(%x: i8, %y: i8) {
  %unused = llvm.sub %x, %y overflow<nuw> : i8
  %0 = llvm.icmp "uge" %x, %y : i8
  cf.assert %0, "kept"
  return
}

// CHECK-LABEL: func @frozen_poison(
// CHECK: cf.assert {{.*}} "kept"
func.func @frozen_poison(%x: i8 {llvm.noundef}, %y: i8) {
  %sum = llvm.add %x, %y overflow<nuw> : i8
  %frozen = llvm.freeze %sum : i8
  %0 = llvm.icmp "uge" %frozen, %x : i8
  cf.assert %0, "kept"
  return
}

// CHECK-LABEL: func @hidden_poison(
// CHECK: cf.assert {{.*}} "given by a select"
// CHECK: cf.assert {{.*}} "kept"
func.func @hidden_poison(%x: i8, %y: i8, %z: i8, %early: i1) {
  %true = llvm.mlir.constant(true) : i1
  %gap = llvm.sub %x, %y overflow<nuw> : i8
  %small = llvm.icmp "ult" %gap, %z : i8
  %either = llvm.select %early, %true, %small : i1, i1
  cf.assert %either, "given by a select"
  %0 = llvm.icmp "uge" %x, %y : i8
  cf.assert %0, "kept"
  return
}

// CHECK-LABEL: func @spread_poison(
// CHECK: cf.assert {{.*}} "given by an or"
func.func @spread_poison(%x: i8, %y: i8, %z: i8, %early: i1) {
  %gap = llvm.sub %x, %y overflow<nuw> : i8
  %small = llvm.icmp "ult" %gap, %z : i8
  %either = llvm.or %early, %small : i1
  cf.assert %either, "given by an or"
  %0 = llvm.icmp "uge" %x, %y : i8
  cf.assert %0, "it was not poison"
  return
}

// CHECK-LABEL: func @undef(
// CHECK: cf.assert {{.*}} "kept"
func.func @undef(%x: i8) {
  %undef = llvm.mlir.undef : i8
  %varies = llvm.add %x, %undef : i8
  %0 = llvm.icmp "eq" %varies, %varies : i8
  cf.assert %0, "kept"
  return
}

// CHECK-LABEL: func @wide(
// CHECK: cf.assert {{.*}} "given"
func.func @wide(%x: i256, %y: i256) {
  %huge = arith.constant 0x10000000000000000000000000000000001 : i256
  %left = arith.muli %x, %huge overflow<nuw> : i256
  %right = arith.muli %y, %huge overflow<nuw> : i256
  %0 = arith.cmpi ult, %x, %y : i256
  cf.assert %0, "given"
  %1 = arith.cmpi ult, %left, %right : i256
  cf.assert %1, "scaled"
  return
}

// CHECK-LABEL: func @multiples(
// CHECK: cf.assert {{.*}} "given"
// CHECK: cf.assert {{.*}} "kept: the next may not"
func.func @multiples(%x: i16, %y: i16) {
  %two = arith.constant 2 : i16
  %three = arith.constant 3 : i16
  %four = arith.constant 4 : i16
  %left = arith.shli %x, %two : i16
  %right = arith.shli %y, %two : i16
  %0 = arith.cmpi ult, %left, %right : i16
  cf.assert %0, "given"
  %last = arith.addi %left, %three : i16
  %1 = arith.cmpi ult, %last, %right : i16
  cf.assert %1, "a whole group fits"
  %next = arith.addi %left, %four : i16
  %2 = arith.cmpi ult, %next, %right : i16
  cf.assert %2, "kept: the next may not"
  return
}
