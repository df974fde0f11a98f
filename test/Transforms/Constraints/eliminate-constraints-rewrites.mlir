// RUN: pare-opt --eliminate-constraints --remarks-filter=eliminate-constraints %s 2> %t | FileCheck %s
// RUN: FileCheck %s --check-prefix=REMARK < %t
// RUN: pare-opt --eliminate-constraints=add-flags=false %s | FileCheck %s --check-prefix=PLAIN

llvm.func @use(i1)

// CHECK-LABEL: func @branch_to_trap(
// CHECK: %[[FIRST:.*]] = llvm.icmp "ult"
// CHECK: llvm.cond_br %[[FIRST]]
// CHECK: %[[FALSE:.*]] = llvm.mlir.constant(false)
// CHECK: llvm.cond_br %[[FALSE]]
// REMARK: [Missed] CheckKept {{.*}}Function=branch_to_trap
// REMARK: [Passed] CheckRemoved {{.*}}Function=branch_to_trap
llvm.func @branch_to_trap(%i: i64, %n: i64) {
  %0 = llvm.icmp "ult" %i, %n : i64
  llvm.cond_br %0, ^inside, ^trap
^inside:
  %1 = llvm.icmp "ugt" %i, %n : i64
  llvm.cond_br %1, ^trap, ^done
^done:
  llvm.return
^trap:
  llvm.intr.trap
  llvm.unreachable
}

// CHECK-LABEL: func @successor_operands(
// CHECK: llvm.icmp "ult"
// CHECK: %[[TRUE:.*]] = llvm.mlir.constant(true)
// CHECK: %[[WEAK:.*]] = llvm.icmp "ule"
// CHECK: llvm.cond_br %{{.*}}, ^bb1(%[[TRUE]] : i1), ^bb2(%[[WEAK]] : i1)
llvm.func @successor_operands(%x: i8, %y: i8) -> i1 {
  %strict = llvm.icmp "ult" %x, %y : i8
  %weak = llvm.icmp "ule" %x, %y : i8
  llvm.cond_br %strict, ^less(%weak : i1), ^other(%weak : i1)
^less(%a: i1):
  llvm.br ^other(%strict : i1)
^other(%b: i1):
  llvm.return %b : i1
}

// CHECK-LABEL: func @siblings(
// CHECK: %[[STRICT:.*]] = llvm.icmp "ult"
// CHECK: %[[WEAK:.*]] = llvm.icmp "ule"
// CHECK: %[[SAME:.*]] = llvm.icmp "ugt"
// CHECK-NOT: %[[WEAK]]
// CHECK: llvm.and %{{.*}}, %[[STRICT]]
// CHECK-NOT: %[[STRICT]]
// CHECK: llvm.or %{{.*}}, %[[WEAK]]
// Only one of two equal operands goes.
// CHECK-NOT: %[[SAME]]
// CHECK: llvm.and %[[STRICT]],
// An arm may be poison where the condition is false.
// CHECK: llvm.select %[[WEAK]], %[[STRICT]]
// CHECK: llvm.or disjoint %[[STRICT]], %[[WEAK]]
llvm.func @siblings(%x: i8, %y: i8) {
  %false = llvm.mlir.constant(false) : i1
  %strict = llvm.icmp "ult" %x, %y : i8
  %weak = llvm.icmp "ule" %x, %y : i8
  %same = llvm.icmp "ugt" %y, %x : i8
  %0 = llvm.and %weak, %strict : i1
  %1 = llvm.or %strict, %weak : i1
  %2 = llvm.and %strict, %same : i1
  %3 = llvm.select %weak, %strict, %false : i1, i1
  %4 = llvm.or disjoint %strict, %weak : i1
  llvm.call @use(%same) : (i1) -> ()
  llvm.return
}

// CHECK-LABEL: func @later_assumption(
// CHECK: %[[TRUE:.*]] = llvm.mlir.constant(true)
// CHECK: %[[WEAK:.*]] = llvm.icmp "ule"
// The call may not return.
// CHECK: llvm.call @use(%[[WEAK]])
// CHECK: llvm.zext %[[TRUE]]
// CHECK: %[[STRICT:.*]] = llvm.icmp "ult"
// CHECK: %[[BOTH:.*]] = llvm.and %[[STRICT]], %arg2
// CHECK: llvm.intr.assume %[[BOTH]]
llvm.func @later_assumption(%x: i8, %y: i8, %other: i1) -> i8 {
  %weak = llvm.icmp "ule" %x, %y : i8
  llvm.call @use(%weak) : (i1) -> ()
  %number = llvm.zext %weak : i1 to i8
  %strict = llvm.icmp "ult" %x, %y : i8
  %both = llvm.and %strict, %other : i1
  llvm.intr.assume %both : i1
  llvm.return %number : i8
}

// CHECK-LABEL: func @choices(
// CHECK-SAME: %[[X:.*]]: i8, %[[Y:.*]]: i8)
// CHECK: %[[SIGNED:.*]] = arith.minsi
// CHECK: %[[LESS:.*]] = llvm.mlir.constant(-1 : i2)
// CHECK: %[[ORDER:.*]] = llvm.intr.scmp
// CHECK: return %[[X]], %[[Y]], %[[SIGNED]], %[[LESS]], %[[ORDER]]
func.func @choices(%x: i8, %y: i8) -> (i8, i8, i8, i2, i2) {
  %given = arith.cmpi ult, %x, %y : i8
  cf.assert %given, "given"
  %0 = arith.minui %y, %x : i8
  %1 = llvm.intr.umax(%x, %y) : (i8, i8) -> i8
  %2 = arith.minsi %x, %y : i8
  %3 = llvm.intr.ucmp(%x, %y) : (i8, i8) -> i2
  %4 = llvm.intr.scmp(%x, %y) : (i8, i8) -> i2
  return %0, %1, %2, %3, %4 : i8, i8, i8, i2, i2
}

// CHECK-LABEL: func @overflow(
// CHECK-SAME: %[[X:.*]]: i8, %[[Y:.*]]: i8)
// CHECK: %[[GAP:.*]] = llvm.sub %[[Y]], %[[X]] overflow<nuw>
// CHECK: %[[ZERO:.*]] = llvm.mlir.constant(0 : i8)
// CHECK: %[[CHECKED:.*]] = llvm.sub %[[Y]], %[[X]] overflow<nuw>
// CHECK-NOT: usub.with.overflow
// CHECK: ssub.with.overflow
// CHECK: %[[NEXT:.*]] = arith.addi %[[X]], %{{[^ ]*}} : i8
// CHECK: return %[[GAP]], %[[ZERO]], %[[CHECKED]], %{{.*}}, %[[NEXT]]
func.func @overflow(%x: i8, %y: i8) -> (i8, i8, i8, i1, i8) {
  %one = arith.constant 1 : i8
  %given = arith.cmpi ult, %x, %y : i8
  cf.assert %given, "given"
  %0 = llvm.intr.usub.sat(%y, %x) : (i8, i8) -> i8
  %1 = llvm.intr.usub.sat(%x, %y) : (i8, i8) -> i8
  %unsigned = "llvm.intr.usub.with.overflow"(%y, %x) : (i8, i8) -> !llvm.struct<(i8, i1)>
  %2 = llvm.extractvalue %unsigned[0] : !llvm.struct<(i8, i1)>
  %signed = "llvm.intr.ssub.with.overflow"(%y, %x) : (i8, i8) -> !llvm.struct<(i8, i1)>
  %3 = llvm.extractvalue %signed[1] : !llvm.struct<(i8, i1)>
  %4, %carry = arith.addui_extended %x, %one : i8, i1
  return %0, %1, %2, %3, %4 : i8, i8, i8, i1, i8
}

// CHECK-LABEL: func @flags(
// The check comes too late for the first sum.
// CHECK: arith.addi %{{.*}}, %{{[^ ]*}} : i8
// CHECK: cf.assert
// CHECK: arith.addi {{.*}} overflow<nsw, nuw> : i8
// CHECK: llvm.mul {{.*}} overflow<nuw> : i8
// CHECK: llvm.sub {{.*}} overflow<nsw> : i8
// CHECK: arith.shli %{{.*}}, %{{[^ ]*}} : i8
// PLAIN-LABEL: func @flags(
// PLAIN-NOT: overflow<
func.func @flags(%x: i8) -> (i8, i8, i8, i8, i8) {
  %two = arith.constant 2 : i8
  %limit = arith.constant 100 : i8
  %0 = arith.addi %x, %two : i8
  %given = arith.cmpi ult, %x, %limit : i8
  cf.assert %given, "given"
  %1 = arith.addi %x, %two : i8
  %2 = llvm.mul %x, %two : i8
  %3 = llvm.sub %x, %two : i8
  %4 = arith.shli %x, %two : i8
  return %0, %1, %2, %3, %4 : i8, i8, i8, i8, i8
}
