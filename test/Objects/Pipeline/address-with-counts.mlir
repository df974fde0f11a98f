// Written counts are not placed anew where an address is in use.

// RUN: %limited pare run -O0 --check-rc %s | FileCheck %s --match-full-lines
// RUN: %limited pare run %s | FileCheck %s --match-full-lines
// CHECK: 10000000
// CHECK-NEXT: 7
// CHECK-NEXT: 7
// CHECK-NEXT: 7
// CHECK-NEXT: 7

func.func private @peek(%a: !rc.array<i64> {rc.owned}) attributes {no_inline} {
  %n = rc.array.length %a : !rc.array<i64>
  vector.print %n : index
  rc.release %a : !rc.array<i64>
  return
}
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 4 : index
  %big = arith.constant 10000000 : index
  %x = arith.constant 7 : i64
  %a = rc.array.new %big, %x : !rc.array<i64>
  rc.retain %a : !rc.array<i64>
  call @peek(%a) : (!rc.array<i64>) -> ()
  %v = rc.array.view %a : !rc.array<i64>
  %i = memref.extract_aligned_pointer_as_index %v : memref<?xi64> -> index
  %w = arith.index_cast %i : index to i64
  %p = llvm.inttoptr %w : i64 to !llvm.ptr
  cf.br ^loop(%c0, %p : index, !llvm.ptr)
^loop(%k: index, %q: !llvm.ptr):
  %e = llvm.load %q : !llvm.ptr -> i64
  vector.print %e : i64
  %next = llvm.getelementptr %q[1] : (!llvm.ptr) -> !llvm.ptr, i64
  %k1 = arith.addi %k, %c1 : index
  %more = arith.cmpi ult, %k1, %n : index
  cf.cond_br %more, ^loop(%k1, %next : index, !llvm.ptr), ^done
^done:
  rc.release %a : !rc.array<i64>
  return
}
