// The release after the call stays there, since the call has the array's address.

// RUN: %limited pare run -O0 --check-rc %s | FileCheck %s --match-full-lines
// RUN: %limited pare run %s | FileCheck %s --match-full-lines
// CHECK: 2
// CHECK-NEXT: 2
// CHECK-NEXT: 1

!A = !rc.array<i64>
func.func private @go(%p: !llvm.ptr, %n: i64) attributes {rc.implicit} {
  %z = arith.constant 0 : i64
  %o = arith.constant 1 : i64
  %len = arith.constant 10000000 : index
  %x = llvm.load %p : !llvm.ptr -> i64
  vector.print %x : i64
  %more = arith.cmpi ne, %n, %z : i64
  scf.if %more {
    %a = rc.array.new %len, %n : !A
    %v = rc.array.view %a : !A
    %i = memref.extract_aligned_pointer_as_index %v : memref<?xi64> -> index
    %w = arith.index_cast %i : index to i64
    %q = llvm.inttoptr %w : i64 to !llvm.ptr
    %m = arith.subi %n, %o : i64
    func.call @go(%q, %m) : (!llvm.ptr, i64) -> ()
  }
  return
}
func.func @main() {
  %n = arith.constant 2 : i64
  %p = llvm.alloca %n x i64 : (i64) -> !llvm.ptr
  llvm.store %n, %p : i64, !llvm.ptr
  call @go(%p, %n) : (!llvm.ptr, i64) -> ()
  return
}
