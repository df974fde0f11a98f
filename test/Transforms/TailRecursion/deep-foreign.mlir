// A foreign object's release follows the call, 10^8 deep. Each object is
// released once.

// RUN: %limited sh %S/Inputs/deep.sh %s %t | FileCheck %s --match-full-lines

#arc = #rc.runtime<{release = @release}, arc = true>

// An object is a number, and its release adds that to the total.
llvm.mlir.global internal @total(0 : i64) : i64

llvm.func @make(%n: i64) -> !llvm.ptr {
  %object = llvm.inttoptr %n : i64 to !llvm.ptr
  llvm.return %object : !llvm.ptr
}

llvm.func @release(%object: !llvm.ptr) {
  %total = llvm.mlir.addressof @total : !llvm.ptr
  %n = llvm.ptrtoint %object : !llvm.ptr to i64
  %old = llvm.load %total : !llvm.ptr -> i64
  %new = llvm.add %old, %n : i64
  llvm.store %new, %total : i64, !llvm.ptr
  llvm.return
}

llvm.func @countdown(%n: i64) {
  %c0 = llvm.mlir.constant(0 : i64) : i64
  %c1 = llvm.mlir.constant(1 : i64) : i64
  %done = llvm.icmp "eq" %n, %c0 : i64
  llvm.cond_br %done, ^exit, ^step
^step:
  %object = llvm.call @make(%n) : (i64) -> !llvm.ptr
  %next = llvm.sub %n, %c1 : i64
  llvm.call @countdown(%next) : (i64) -> ()
  rc.release %object {runtime = #arc} : !llvm.ptr
  llvm.br ^exit
^exit:
  llvm.return
}

func.func @main() {
  %depth = arith.constant 100000000 : i64
  llvm.call @countdown(%depth) : (i64) -> ()
  // CHECK: 5000000050000000
  %total = llvm.mlir.addressof @total : !llvm.ptr
  %sum = llvm.load %total : !llvm.ptr -> i64
  vector.print %sum : i64
  return
}
