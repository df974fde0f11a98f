// What attributes, objects and the interfaces of other dialects promise.
// RUN: pare-opt --eliminate-constraints %s | FileCheck %s --implicit-check-not=cf.assert

llvm.func @digit() -> i8

// CHECK-LABEL: func @ranges(
// CHECK: cf.assert {{.*}} "kept: it may be negative"
// CHECK: cf.assert {{.*}} "kept: it may be ten"
func.func @ranges(%x: i8 {llvm.range = #llvm.constant_range<i8, -3, 10>}, %p: !llvm.ptr {llvm.nonnull}) {
  %ten = llvm.mlir.constant(10 : i8) : i8
  %null = llvm.mlir.zero : !llvm.ptr
  %0 = llvm.icmp "slt" %x, %ten : i8
  cf.assert %0, "an argument"
  %1 = llvm.icmp "ult" %x, %ten : i8
  cf.assert %1, "kept: it may be negative"
  %2 = llvm.icmp "ne" %p, %null : !llvm.ptr
  cf.assert %2, "nonnull"
  %called = llvm.call @digit() : () -> (i8 {llvm.range = #llvm.constant_range<i8, 0, 10>})
  %3 = llvm.icmp "ult" %called, %ten : i8
  cf.assert %3, "a call"
  %loaded = llvm.load %p {pare.md = {range = [0 : i8, 2 : i8, 8 : i8, 11 : i8]}} : !llvm.ptr -> i8
  %4 = llvm.icmp "ule" %loaded, %ten : i8
  cf.assert %4, "a load"
  %5 = llvm.icmp "ult" %loaded, %ten : i8
  cf.assert %5, "kept: it may be ten"
  return
}

llvm.mlir.global internal @table(dense<0> : tensor<8xi32>) : !llvm.array<8 x i32>
llvm.mlir.global weak @replaceable(dense<0> : tensor<8xi32>) : !llvm.array<8 x i32>
llvm.func @calloc(i64, i64) -> !llvm.ptr attributes {pare.attrs = {allocsize = 1 : i64}}

// CHECK-LABEL: func @globals(
// CHECK: cf.assert {{.*}} "kept: the linker may choose a larger one"
func.func @globals(%i: i64, %j: i64, %x: i32) {
  %eight = llvm.mlir.constant(8 : i64) : i64
  %table = llvm.mlir.addressof @table : !llvm.ptr
  %at = llvm.getelementptr inbounds %table[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i32
  llvm.store %x, %at : i32, !llvm.ptr
  %0 = llvm.icmp "ult" %i, %eight : i64
  cf.assert %0, "it was stored to"
  %replaceable = llvm.mlir.addressof @replaceable : !llvm.ptr
  %other = llvm.getelementptr inbounds %replaceable[%j] : (!llvm.ptr, i64) -> !llvm.ptr, i32
  llvm.store %x, %other : i32, !llvm.ptr
  %1 = llvm.icmp "ult" %j, %eight : i64
  cf.assert %1, "kept: the linker may choose a larger one"
  return
}

// CHECK-LABEL: func @allocations(
// CHECK: cf.assert {{.*}} "kept: a volatile store may trap"
func.func @allocations(%i: i64, %j: i64, %x: i8) {
  %eight = llvm.mlir.constant(8 : i64) : i64
  %stack = llvm.alloca %eight x i8 : (i64) -> !llvm.ptr
  %at = llvm.getelementptr inbounds %stack[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  llvm.store volatile %x, %at : i8, !llvm.ptr
  %0 = llvm.icmp "ult" %i, %eight : i64
  cf.assert %0, "kept: a volatile store may trap"
  %heap = llvm.call @calloc(%eight, %eight) : (i64, i64) -> !llvm.ptr
  %word = llvm.getelementptr inbounds %heap[%j] : (!llvm.ptr, i64) -> !llvm.ptr, i64
  %loaded = llvm.load %word : !llvm.ptr -> i64
  %1 = llvm.icmp "ult" %j, %eight : i64
  cf.assert %1, "it was loaded from"
  return
}

// CHECK-LABEL: func @tensors(
// CHECK: cf.assert {{.*}} "kept: those ops may have been hoisted above this"
func.func @tensors(%t: tensor<?xf32>, %n: index, %from: index) {
  %c0 = arith.constant 0 : index
  %slice = tensor.extract_slice %t[%from] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  %empty = tensor.empty(%n) : tensor<?xf32>
  %first = tensor.dim %slice, %c0 : tensor<?xf32>
  %second = tensor.dim %empty, %c0 : tensor<?xf32>
  %0 = arith.cmpi eq, %first, %second : index
  cf.assert %0, "one size"
  %1 = arith.cmpi sge, %n, %c0 : index
  cf.assert %1, "kept: those ops may have been hoisted above this"
  return
}

// CHECK-LABEL: func @threads(
// CHECK: cf.assert {{.*}} "kept"
func.func @threads() {
  %c63 = arith.constant 63 : index
  %c64 = arith.constant 64 : index
  %id = gpu.thread_id x upper_bound 64
  %0 = arith.cmpi ult, %id, %c64 : index
  cf.assert %0, "below the bound"
  %1 = arith.cmpi ult, %id, %c63 : index
  cf.assert %1, "kept"
  return
}
