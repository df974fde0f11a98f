// Loads after the call, stack slots and `byval` arguments, 10^8 deep. N is the depth.

// An inserted check would be a second one, or would overtake a write.
// RUN: %limited sh %S/Inputs/deep.sh %s %t --unchecked | FileCheck %s --match-full-lines

memref.global constant @table : memref<4xi64> = dense<[10, 20, 30, 41]>
memref.global @levels : memref<i64> = dense<0>
memref.global @bonus : memref<i64> = dense<3>

func.func @twice(%x: i64) -> i64 {
  %sum = arith.addi %x, %x : i64
  return %sum : i64
}

// A load, a pure call and a division follow the call, which writes another
// global: N * (2 * 3 / 2), after N + 1 levels.
func.func @overtaking(%n: i32, %divisor: i64) -> i64 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %levels = memref.get_global @levels : memref<i64>
  %old = memref.load %levels[] : memref<i64>
  %new = arith.addi %old, %one : i64
  memref.store %new, %levels[] : memref<i64>
  %done = arith.cmpi eq, %n, %c0 : i32
  cf.cond_br %done, ^exit(%zero : i64), ^step
^step:
  %next = arith.subi %n, %c1 : i32
  %rest = call @overtaking(%next, %divisor) : (i32, i64) -> i64
  %bonus = memref.get_global @bonus : memref<i64>
  %x = memref.load %bonus[] : memref<i64>
  %doubled = call @twice(%x) : (i64) -> i64
  %term = arith.divui %doubled, %divisor : i64
  %sum = arith.addi %rest, %term : i64
  cf.br ^exit(%sum : i64)
^exit(%r: i64):
  return %r : i64
}

// A checked load follows the call: 101 for every four levels.
func.func @checked(%n: index, %a: memref<4xi64>) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0 : i64
  %done = arith.cmpi eq, %n, %c0 : index
  cf.cond_br %done, ^exit(%zero : i64), ^step
^step:
  %next = arith.subi %n, %c1 : index
  %rest = call @checked(%next, %a) : (index, memref<4xi64>) -> i64
  %i = arith.andi %n, %c3 : index
  %inside = arith.cmpi ult, %i, %c4 : index
  cf.assert %inside, "out of bounds"
  %x = memref.load %a[%i] : memref<4xi64>
  %sum = arith.addi %rest, %x : i64
  cf.br ^exit(%sum : i64)
^exit(%r: i64):
  return %r : i64
}

llvm.func @put(%p: !llvm.ptr, %x: i64) {
  llvm.store %x, %p : i64, !llvm.ptr
  llvm.return
}

// Each level reads its own slot after the call: N (N + 1) / 2.
llvm.func @lent_slot(%n: i64) -> i64 {
  %c0 = llvm.mlir.constant(0 : i64) : i64
  %c1 = llvm.mlir.constant(1 : i64) : i64
  %done = llvm.icmp "eq" %n, %c0 : i64
  llvm.cond_br %done, ^base, ^step
^step:
  %slot = llvm.alloca %c1 x i64 : (i64) -> !llvm.ptr
  llvm.call @put(%slot, %n) : (!llvm.ptr, i64) -> ()
  %next = llvm.sub %n, %c1 : i64
  %rest = llvm.call @lent_slot(%next) : (i64) -> i64
  %x = llvm.load %slot : !llvm.ptr -> i64
  %sum = llvm.add %rest, %x : i64
  llvm.return %sum : i64
^base:
  llvm.return %c0 : i64
}

// Each level adds 1 to its copy of p and swaps the two. From p = 0 and
// q = 1000, the new values sum to 1 + ... + N / 2 twice, and 1000 * N / 2.
llvm.func @by_value(%n: i64, %p: !llvm.ptr {llvm.byval = i64}, %q: !llvm.ptr {llvm.byval = i64}) -> i64 {
  %c0 = llvm.mlir.constant(0 : i64) : i64
  %c1 = llvm.mlir.constant(1 : i64) : i64
  %done = llvm.icmp "eq" %n, %c0 : i64
  llvm.cond_br %done, ^base, ^step
^step:
  %old = llvm.load %p : !llvm.ptr -> i64
  %new = llvm.add %old, %c1 : i64
  llvm.store %new, %p : i64, !llvm.ptr
  %next = llvm.sub %n, %c1 : i64
  %rest = llvm.call @by_value(%next, %q, %p) : (i64, !llvm.ptr {llvm.byval = i64}, !llvm.ptr {llvm.byval = i64}) -> i64
  %sum = llvm.add %rest, %new : i64
  llvm.return %sum : i64
^base:
  llvm.return %c0 : i64
}

func.func @main() {
  %depth = arith.constant 100000000 : i64
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %c2 = arith.constant 2 : i64
  %c1000 = arith.constant 1000 : i64
  // CHECK:      300000000
  // CHECK-NEXT: 100000001
  %narrow = arith.trunci %depth : i64 to i32
  %terms = call @overtaking(%narrow, %c2) : (i32, i64) -> i64
  vector.print %terms : i64
  %levels = memref.get_global @levels : memref<i64>
  %count = memref.load %levels[] : memref<i64>
  vector.print %count : i64
  // CHECK-NEXT: 2525000000
  %index = arith.index_cast %depth : i64 to index
  %table = memref.get_global @table : memref<4xi64>
  %elements = call @checked(%index, %table) : (index, memref<4xi64>) -> i64
  vector.print %elements : i64
  // CHECK-NEXT: 5000000050000000
  %slots = llvm.call @lent_slot(%depth) : (i64) -> i64
  vector.print %slots : i64
  // CHECK-NEXT: 2500050050000000
  // CHECK-NEXT: 0
  %p = llvm.alloca %c1 x i64 : (i64) -> !llvm.ptr
  %q = llvm.alloca %c1 x i64 : (i64) -> !llvm.ptr
  llvm.store %c0, %p : i64, !llvm.ptr
  llvm.store %c1000, %q : i64, !llvm.ptr
  %copies = llvm.call @by_value(%depth, %p, %q) : (i64, !llvm.ptr {llvm.byval = i64}, !llvm.ptr {llvm.byval = i64}) -> i64
  vector.print %copies : i64
  %untouched = llvm.load %p : !llvm.ptr -> i64
  vector.print %untouched : i64
  return
}
