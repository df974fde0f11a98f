// Inlining ahead of the counts leaves the verdict on pare.tailrec as it is.

// RUN: %limited pare run -O0 --check-rc %s | FileCheck %s --match-full-lines
// RUN: %limited pare run %s | FileCheck %s --match-full-lines
// CHECK: 15524175



llvm.func @shorten(%x: i64) -> i64 attributes {sym_visibility = "private", will_return, no_unwind} {
  %zero = llvm.mlir.constant(0 : i64) : i64
  %eight = llvm.mlir.constant(8 : i64) : i64
  llvm.br ^loop(%x : i64)
^loop(%rest: i64):
  %next = llvm.lshr %rest, %eight : i64
  %last = llvm.icmp "eq" %next, %zero : i64
  llvm.cond_br %last, ^done, ^loop(%next : i64)
^done:
  llvm.return %rest : i64
}

func.func @same(%x: i64) -> i64 {
  return %x : i64
}

func.func private @sum(%n: i64) -> i64 attributes {rc.implicit} {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %byte = llvm.call @shorten(%n) : (i64) -> i64
  %more = arith.cmpi sgt, %n, %zero : i64
  cf.cond_br %more, ^recur, ^done
^recur:
  %next = arith.subi %n, %one : i64
  %rest = call @sum(%next) : (i64) -> i64
  %term = call @same(%byte) : (i64) -> i64
  %total = arith.addi %rest, %term : i64
  return %total : i64
^done:
  return %zero : i64
}

func.func private @marked(%n: i64) -> i64 attributes {pare.tailrec} {
  %total = call @sum(%n) : (i64) -> i64
  return %total : i64
}

func.func @main() {
  %depth = arith.constant 1000000 : i64
  %total = call @marked(%depth) : (i64) -> i64
  vector.print %total : i64
  return
}
