// A list of ten million cells is built, mapped and freed in a stack of 1 MB.

// RUN: cat %S/Inputs/list.mlir %s > %t.mlir
// RUN: pare build %t.mlir --stats -o %t
// RUN: %limited prlimit --stack=1048576 %t 2>&1 | FileCheck %s --match-full-lines
// RUN: %limited prlimit --stack=1048576 pare run %t.mlir --stats 2>&1 \
// RUN:   | FileCheck %s --match-full-lines

// Without optimization the recursion stays, so the limit is a real one.
// RUN: pare build %t.mlir -O0 -o %t.plain
// RUN: %exits 3 %limited prlimit --stack=1048576 %t.plain 2>&1 | FileCheck %s --check-prefix=PLAIN
// PLAIN: error: stack overflow

func.func private @range(%first: i64, %last: i64) -> !List attributes {rc.implicit} {
  %is_empty = arith.cmpi sgt, %first, %last : i64
  %result = scf.if %is_empty -> !List {
    %nil = rc.new @List::@Nil
    scf.yield %nil : !List
  } else {
    %one = arith.constant 1 : i64
    %second = arith.addi %first, %one : i64
    %rest = func.call @range(%second, %last) : (i64, i64) -> !List
    %xs = rc.new @List::@Cons(%first, %rest : i64, !List)
    scf.yield %xs : !List
  }
  return %result : !List
}

// The first map works in place, and the second on a shared list.
// CHECK:      200000020000000
// CHECK-NEXT: 100000010000000
// CHECK-NEXT: allocations: 20000000
func.func @main() attributes {rc.implicit} {
  %one = arith.constant 1 : i64
  %n = arith.constant 10000000 : i64
  %xs = call @range(%one, %n) : (i64, i64) -> !List
  %ys = call @double(%xs) : (!List) -> !List
  %zs = call @double(%ys) : (!List) -> !List
  call @print_sum(%zs) : (!List) -> ()
  call @print_sum(%ys) : (!List) -> ()
  return
}
