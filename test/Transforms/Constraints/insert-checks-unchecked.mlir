// RUN: pare-opt --allow-unregistered-dialect --insert-checks --remarks-filter=insert-checks %s -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:
// RUN: not grep cf.assert %t

func.func @opaque_accesses(%a: memref<?xf32>, %p: !llvm.ptr, %x: f32) {
  // CHECK: remark: {{.*}}linalg.fill is left unchecked
  linalg.fill ins(%x : f32) outs(%a : memref<?xf32>)
  // CHECK: remark: {{.*}}llvm.store is left unchecked
  llvm.store %x, %p : f32, !llvm.ptr
  // CHECK: remark: {{.*}}other.poke is left unchecked
  "other.poke"(%a) : (memref<?xf32>) -> ()
  // Neither of these is an access.
  func.call @opaque_accesses(%a, %p, %x) : (memref<?xf32>, !llvm.ptr, f32) -> ()
  memref.dealloc %a : memref<?xf32>
  return
}

func.func @unknown_extents(%any: memref<*xf32>, %t: tensor<4xi32>) {
  // CHECK: remark: {{.*}}memref.copy is left unchecked: it is unranked
  memref.copy %any, %any : memref<*xf32> to memref<*xf32>
  // CHECK: remark: {{.*}}memref.reinterpret_cast is left unchecked: the extent
  %v = memref.reinterpret_cast %any to offset: [0], sizes: [4], strides: [1] : memref<*xf32> to memref<4xf32>
  // CHECK: remark: {{.*}}arith.divui is left unchecked: it divides tensors
  %q = arith.divui %t, %t : tensor<4xi32>
  return
}

func.func @restricted_regions(%a: memref<?xi32>, %cell: memref<i32>, %n: index) {
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)
             threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    // CHECK: remark: {{.*}}memref.load is left unchecked: it is device code
    %x = memref.load %a[%tx] : memref<?xi32>
    gpu.terminator
  }
  %old = memref.generic_atomic_rmw %cell[] : memref<i32> {
  ^bb0(%x: i32):
    // CHECK: remark: {{.*}}arith.divui is left unchecked: its region
    %y = arith.divui %x, %x : i32
    memref.atomic_yield %y : i32
  }
  "other.region"() ({
    // CHECK: remark: {{.*}}memref.load is left unchecked: its region
    %x = memref.load %a[%n] : memref<?xi32>
  }) : () -> ()
  return
}

// A module is a graph region.
// CHECK: remark: {{.*}}arith.divui is left unchecked: its region
%cycle = arith.divui %cycle, %cycle : i32
