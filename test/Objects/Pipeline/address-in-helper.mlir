// The array outlives a helper that carries its address round a loop.

// RUN: %limited pare run -O0 --check-rc %s | FileCheck %s --match-full-lines
// RUN: %limited pare run %s | FileCheck %s --match-full-lines
// CHECK: 10000000

!A = !rc.array<i64>
func.func private @sum(%p: !llvm.ptr, %n: index) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %z = arith.constant 0 : i64
  cf.br ^loop(%c0, %p, %z : index, !llvm.ptr, i64)
^loop(%i: index, %q: !llvm.ptr, %s: i64):
  %x = llvm.load %q : !llvm.ptr -> i64
  %t = arith.addi %s, %x : i64
  %next = llvm.getelementptr %q[1] : (!llvm.ptr) -> !llvm.ptr, i64
  %j = arith.addi %i, %c1 : index
  %more = arith.cmpi ult, %j, %n : index
  cf.cond_br %more, ^loop(%j, %next, %t : index, !llvm.ptr, i64), ^done
^done:
  return %t : i64
}
func.func @main() attributes {rc.implicit} {
  %len = arith.constant 10000000 : index
  %one = arith.constant 1 : i64
  %a = rc.array.new %len, %one : !A
  %v = rc.array.view %a : !A
  %i = memref.extract_aligned_pointer_as_index %v : memref<?xi64> -> index
  %w = arith.index_cast %i : index to i64
  %p = llvm.inttoptr %w : i64 to !llvm.ptr
  %s = call @sum(%p, %len) : (!llvm.ptr, index) -> i64
  vector.print %s : i64
  return
}
