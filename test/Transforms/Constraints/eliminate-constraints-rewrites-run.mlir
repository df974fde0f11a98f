// The rewrites keep the results for every pair of bytes.
// RUN: pare-opt --eliminate-constraints %s -o %t.after
// RUN: FileCheck %s < %t.after
// RUN: %limited pare run -O0 %s > %t.expected
// RUN: count 256 < %t.expected
// RUN: %limited pare run -O0 %t.after | diff %t.expected -
// RUN: %limited pare run %t.after | diff %t.expected -

// CHECK-LABEL: func @ordered(
// CHECK-NOT: llvm.intr.u
// CHECK: llvm.intr.smin
// CHECK: ssub.with.overflow
func.func @ordered(%x: i8, %y: i8) -> i8 {
  %less = llvm.icmp "ult" %x, %y : i8
  %result = scf.if %less -> i8 {
    %least = llvm.intr.umin(%y, %x) : (i8, i8) -> i8
    %gap = llvm.intr.usub.sat(%y, %least) : (i8, i8) -> i8
    %order = llvm.intr.ucmp(%x, %y) : (i8, i8) -> i8
    %unsigned = "llvm.intr.uadd.with.overflow"(%gap, %x) : (i8, i8) -> !llvm.struct<(i8, i1)>
    %sum = llvm.extractvalue %unsigned[0] : !llvm.struct<(i8, i1)>
    %carry = llvm.extractvalue %unsigned[1] : !llvm.struct<(i8, i1)>
    %lowest = llvm.intr.smin(%x, %y) : (i8, i8) -> i8
    %signed = "llvm.intr.ssub.with.overflow"(%y, %x) : (i8, i8) -> !llvm.struct<(i8, i1)>
    %wrapped = llvm.extractvalue %signed[1] : !llvm.struct<(i8, i1)>
    %either = llvm.or %carry, %wrapped : i1
    %chosen = llvm.select %either, %gap, %lowest : i1, i8
    %0 = llvm.add %sum, %order : i8
    %1 = llvm.xor %0, %chosen : i8
    scf.yield %1 : i8
  } else {
    %weak = llvm.icmp "ule" %x, %y : i8
    %equal = llvm.icmp "eq" %x, %y : i8
    %both = llvm.and %weak, %equal : i1
    %gap = llvm.sub %x, %y : i8
    %0 = llvm.select %both, %x, %gap : i1, i8
    scf.yield %0 : i8
  }
  return %result : i8
}

// CHECK-LABEL: func @middle(
// CHECK-NOT: cf.assert
// CHECK: return
func.func @middle(%m: i8, %n: i8) -> i8 {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %size, %high = arith.mului_extended %m, %n : i8
  %fits = arith.cmpi eq, %high, %zero : i8
  %rows = arith.cmpi ugt, %m, %zero : i8
  %columns = arith.cmpi ugt, %n, %zero : i8
  %some = arith.andi %rows, %columns : i1
  %valid = arith.andi %fits, %some : i1
  %result = scf.if %valid -> i8 {
    %i = arith.shrui %m, %one : i8
    %j = arith.shrui %n, %one : i8
    %row = arith.muli %i, %n : i8
    %at = arith.addi %row, %j : i8
    %inside = arith.cmpi ult, %at, %size : i8
    cf.assert %inside, "outside"
    scf.yield %at : i8
  } else {
    scf.yield %high : i8
  }
  return %result : i8
}

func.func @main() {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %c31 = arith.constant 31 : i64
  %c256 = arith.constant 256 : i64
  scf.for %i = %c0 to %c256 step %c1 : i64 {
    %digest = scf.for %j = %c0 to %c256 step %c1 iter_args(%old = %c0) -> i64 : i64 {
      %x = arith.trunci %i : i64 to i8
      %y = arith.trunci %j : i64 to i8
      %first = func.call @ordered(%x, %y) : (i8, i8) -> i8
      %second = func.call @middle(%x, %y) : (i8, i8) -> i8
      %both = arith.addi %first, %second : i8
      %wide = arith.extui %both : i8 to i64
      %scaled = arith.muli %old, %c31 : i64
      %new = arith.addi %scaled, %wide : i64
      scf.yield %new : i64
    }
    vector.print %digest : i64
  }
  return
}
