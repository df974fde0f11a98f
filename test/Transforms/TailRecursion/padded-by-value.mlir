// A `byval` copy includes what LLVM pads. MLIR takes this type to have 12 bytes.

// RUN: pare-opt %s --eliminate-tail-recursion -o %t.mlir
// RUN: FileCheck %s --check-prefix=LOOP < %t.mlir
// RUN: %limited pare run -O0 %s | FileCheck %s
// RUN: %limited pare run -O0 %t.mlir | FileCheck %s
// LOOP-COUNT-1: llvm.call {{.*}}@bump
// LOOP-NOT: llvm.call {{.*}}@bump
// CHECK: 500000000001

!pair = !llvm.struct<(i32, i64)>
llvm.func @bump(%p: !llvm.ptr {llvm.byval = !pair}, %n: i64) -> i64 {
  %z = llvm.mlir.constant(0 : i64) : i64
  %one = llvm.mlir.constant(1 : i64) : i64
  %s = llvm.alloca %one x !pair : (i64) -> !llvm.ptr
  %q = llvm.getelementptr %p[0, 1] : (!llvm.ptr) -> !llvm.ptr, !pair
  %v = llvm.load %q : !llvm.ptr -> i64
  %d = llvm.icmp "eq" %n, %z : i64
  llvm.cond_br %d, ^done, ^rec
^done:
  llvm.return %v : i64
^rec:
  %w = llvm.add %v, %one : i64
  %t = llvm.getelementptr %s[0, 1] : (!llvm.ptr) -> !llvm.ptr, !pair
  llvm.store %w, %t : i64, !llvm.ptr
  %m = llvm.sub %n, %one : i64
  %r = llvm.call @bump(%s, %m) : (!llvm.ptr {llvm.byval = !pair}, i64) -> i64
  llvm.return %r : i64
}
func.func @main() {
  %one = llvm.mlir.constant(1 : i64) : i64
  %big = llvm.mlir.constant(500000000000 : i64) : i64
  %s = llvm.alloca %one x !pair : (i64) -> !llvm.ptr
  %t = llvm.getelementptr %s[0, 1] : (!llvm.ptr) -> !llvm.ptr, !pair
  llvm.store %big, %t : i64, !llvm.ptr
  %r = llvm.call @bump(%s, %one) : (!llvm.ptr {llvm.byval = !pair}, i64) -> i64
  vector.print %r : i64
  return
}
