// These functions cannot share a loop.

// RUN: pare-opt %s -o %t.before
// RUN: pare-opt %s --eliminate-tail-recursion=mark-tail-calls=false -o %t.after \
// RUN:   --remarks-filter=eliminate-tail-recursion 2>&1 | FileCheck %s
// RUN: diff %t.before %t.after

// CHECK: Function=prints {{.*}}'vector.print' follows it
func.func @prints(%x: i8) {
  call @jumps(%x) : (i8) -> ()
  vector.print %x : i8
  return
}

// CHECK: Function=jumps {{.*}}no chain of tail calls leads back from @prints
func.func @jumps(%x: i8) {
  call @prints(%x) : (i8) -> ()
  return
}

// CHECK: Function=takes_second {{.*}}result 0 of the function comes from result 1 of the call
func.func @takes_second() -> i8 {
  %r:2 = call @gives_two() : () -> (i8, i8)
  return %r#1 : i8
}

func.func @gives_two() -> (i8, i8) {
  %zero = arith.constant 0 : i8
  %r = call @takes_second() : () -> i8
  return %r, %zero : i8, i8
}

// CHECK: Function=wide {{.*}}@wide and @narrow differ in their kind or attributes
llvm.func @wide() attributes {target_features = #llvm.target_features<["+avx2"]>} {
  llvm.call @narrow() : () -> ()
  llvm.return
}

llvm.func @narrow() {
  llvm.call @wide() : () -> ()
  llvm.return
}

llvm.func @personality(...) -> i32

// CHECK: Function=catches {{.*}}@catches and @passes differ in their kind or attributes
llvm.func @catches() attributes {personality = @personality} {
  llvm.call @passes() : () -> ()
  llvm.return
}

llvm.func @passes() {
  llvm.call @catches() : () -> ()
  llvm.return
}

// CHECK: Function=strong {{.*}}the linker may replace @replaceable
llvm.func @strong() {
  llvm.call @replaceable() : () -> ()
  llvm.return
}

llvm.func weak @replaceable() {
  llvm.call @strong() : () -> ()
  llvm.return
}

llvm.func @elsewhere(i1)

// CHECK: Function=leaves {{.*}}another call is marked musttail
llvm.func @leaves(%more: i1) {
  llvm.cond_br %more, ^step, ^base
^step:
  llvm.call @comes_back(%more) : (i1) -> ()
  llvm.return
^base:
  llvm.call musttail @elsewhere(%more) : (i1) -> ()
  llvm.return
}

llvm.func @comes_back(%more: i1) {
  llvm.call @leaves(%more) : (i1) -> ()
  llvm.return
}
