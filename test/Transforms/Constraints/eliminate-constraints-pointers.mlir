// RUN: pare-opt --split-input-file --eliminate-constraints %s | FileCheck %s --implicit-check-not=cf.assert

// CHECK-LABEL: func @offsets(
// CHECK: cf.assert {{.*}} "given"
// CHECK: cf.assert {{.*}} "kept: no flags"
// CHECK: cf.assert {{.*}} "kept: the index is signed"
func.func @offsets(%p: !llvm.ptr, %q: !llvm.ptr, %i: i64, %n: i64) {
  %0 = llvm.icmp "slt" %i, %n : i64
  cf.assert %0, "given"
  %any = llvm.getelementptr %q[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i32
  %other = llvm.getelementptr %q[%n] : (!llvm.ptr, i64) -> !llvm.ptr, i32
  %1 = llvm.icmp "ult" %any, %other : !llvm.ptr
  cf.assert %1, "kept: no flags"
  %at = llvm.getelementptr inbounds %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i32
  %end = llvm.getelementptr inbounds %p[%n] : (!llvm.ptr, i64) -> !llvm.ptr, i32
  %2 = llvm.icmp "ult" %at, %end : !llvm.ptr
  cf.assert %2, "in order"
  %3 = llvm.icmp "uge" %at, %p : !llvm.ptr
  cf.assert %3, "kept: the index is signed"
  return
}

// CHECK-LABEL: func @addresses(
func.func @addresses(%p: !llvm.ptr, %i: i64) {
  %null = llvm.mlir.zero : !llvm.ptr
  %at = llvm.getelementptr nuw %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  %next = llvm.getelementptr nuw %at[1] : (!llvm.ptr) -> !llvm.ptr, i8
  %0 = llvm.icmp "ne" %next, %null : !llvm.ptr
  cf.assert %0, "above null"
  %high = llvm.ptrtoint %at : !llvm.ptr to i64
  %low = llvm.ptrtoint %p : !llvm.ptr to i64
  %gap = llvm.sub %high, %low : i64
  %1 = llvm.icmp "eq" %gap, %i : i64
  cf.assert %1, "a difference"
  return
}

// Without a data layout, the target decides on padding.
// CHECK-LABEL: func @unknown_padding(
// CHECK: cf.assert {{.*}} "kept"
func.func @unknown_padding(%p: !llvm.ptr) {
  %member = llvm.getelementptr inbounds %p[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i32, i64)>
  %byte = llvm.getelementptr inbounds %p[4] : (!llvm.ptr) -> !llvm.ptr, i8
  %0 = llvm.icmp "eq" %member, %byte : !llvm.ptr
  cf.assert %0, "kept"
  return
}

// -----

module attributes {dlti.dl_spec = #dlti.dl_spec<
    !llvm.ptr = dense<32> : vector<4xi64>,
    !llvm.ptr<1> = dense<[128, 128, 128, 64]> : vector<4xi64>,
    i8 = dense<8> : vector<2xi64>, i16 = dense<16> : vector<2xi64>,
    i32 = dense<32> : vector<2xi64>, i64 = dense<64> : vector<2xi64>>} {

// CHECK-LABEL: func @members(
func.func @members(%p: !llvm.ptr) {
  %member = llvm.getelementptr inbounds %p[1, 1, 2] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i32, array<3 x i64>)>
  %byte = llvm.getelementptr inbounds %p[56] : (!llvm.ptr) -> !llvm.ptr, i8
  %0 = llvm.icmp "eq" %member, %byte : !llvm.ptr
  cf.assert %0, "32 + 8 + 16"
  return
}

// CHECK-LABEL: func @truncated_index(
func.func @truncated_index(%p: !llvm.ptr) {
  %turn = llvm.mlir.constant(4294967296 : i64) : i64
  %same = llvm.getelementptr %p[%turn] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  %0 = llvm.icmp "eq" %same, %p : !llvm.ptr
  cf.assert %0, "addresses have 32 bits"
  return
}

// CHECK-LABEL: func @narrow_index(
// CHECK: cf.assert {{.*}} "kept"
func.func @narrow_index(%p: !llvm.ptr<1>) {
  %next = llvm.getelementptr nuw %p[1] : (!llvm.ptr<1>) -> !llvm.ptr<1>, i8
  %0 = llvm.icmp "ugt" %next, %p : !llvm.ptr<1>
  cf.assert %0, "kept"
  return
}

}
