// RUN: pare-opt %s --convert-offload-to-gpu=tune=false | FileCheck %s

// CHECK: module attributes {gpu.container_module}

// Both buffers go to the device, and only the written one gets dirty.
// CHECK-LABEL: func @scale
// CHECK-SAME: (%[[A:.*]]: memref<?x?xf32>, %[[B:.*]]: memref<?x?xf32>, %[[FACTOR:.*]]: f32, %[[M:.*]]: index, %[[N:.*]]: index)
// CHECK: %[[SMALLEST:.*]] = arith.minsi %[[M]], %[[N]]
// CHECK: %[[HAS_POINT:.*]] = arith.cmpi sgt, %[[SMALLEST]], %c0
// CHECK: scf.if %[[HAS_POINT]]
// CHECK: %[[HOST_A:.*]] = memref.cast %[[A]]
// CHECK: call @offload.reset.2d.f32(%[[HOST_A]], %[[STATE_A:[^,]*]], %[[SLOT_A:[^,)]*]])
// CHECK: %[[HOST_B:.*]] = memref.cast %[[B]]
// CHECK: call @offload.reset.2d.f32(%[[HOST_B]], %[[STATE_B:[^,]*]], %[[SLOT_B:[^,)]*]])
// CHECK: call @offload.to_device.2d.f32(%{{[^,]*}}, %[[STATE_A]],
// CHECK: call @offload.to_device.2d.f32(%{{[^,]*}}, %[[STATE_B]],
// CHECK: %[[DEVICE_A:.*]] = memref.load %[[SLOT_A]][]
// CHECK: %[[DEVICE_B:.*]] = memref.load %[[SLOT_B]][]
// CHECK: gpu.launch_func @kernels::@kernel_scale
// CHECK-SAME: %[[DEVICE_A]] : {{.*}}%[[DEVICE_B]] :
// CHECK-NOT: call
// CHECK: call @offload.mark_dirty.2d.f32(%{{[^,]*}}, %[[STATE_B]],
// CHECK-NOT: mark_dirty
// CHECK-COUNT-2: call @offload.evict.2d.f32
func.func @scale(%a: memref<?x?xf32>, %b: memref<?x?xf32>, %factor: f32, %m: index, %n: index) {
  %c0 = arith.constant 0 : index
  offload.launch (%i, %j) in (%m, %n)
      reads(%a[%c0, %c0][%m, %n] : memref<?x?xf32>)
      writes(%b[%c0, %c0][%m, %n] : memref<?x?xf32>) {
    %x = memref.load %a[%i, %j] : memref<?x?xf32>
    %y = arith.mulf %x, %factor : f32
    memref.store %y, %b[%i, %j] : memref<?x?xf32>
  }
  return
}

// Each alloca is outside the loop, though the mirror is made inside.
// CHECK-LABEL: func @sums
// CHECK-COUNT-2: memref.alloca
// CHECK-NOT: memref.alloca
// CHECK: affine.for
// CHECK-NOT: memref.alloca
// CHECK: gpu.launch_func
// CHECK: call @offload.discard.1d.i32
func.func @sums(%x: i32) {
  %n = arith.constant 1000 : index
  affine.for %t = 0 to 9 {
    %sum = memref.alloc() : memref<i32>
    offload.launch (%i) in (%n) reads(%sum[][] : memref<i32>) writes(%sum[][] : memref<i32>) {
      %old = memref.atomic_rmw addi %x, %sum[] : (i32, memref<i32>) -> i32
    }
    memref.dealloc %sum : memref<i32>
  }
  return
}

// A kernel counts from the window's origin.
// CHECK-LABEL: gpu.func @kernel_scale
// CHECK: %[[ROW:.*]] = arith.subi
// CHECK-NEXT: %[[COLUMN:.*]] = arith.subi
// CHECK: memref.load %{{.*}}[%[[ROW]], %[[COLUMN]]]
