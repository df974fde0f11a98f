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
// CHECK: %[[BLOCKS_X:.*]] = arith.minui %{{.*}}, %c2147483647
// CHECK: %[[BLOCKS_Y:.*]] = arith.minui %{{.*}}, %c65535
// CHECK: gpu.launch_func @kernels::@kernel_scale
// CHECK-SAME: blocks in (%[[BLOCKS_X]], %[[BLOCKS_Y]], %c1{{.*}}) threads in (%c32, %c8, %c1
// CHECK-SAME: %[[DEVICE_A]] : {{.*}}, %[[FACTOR]] : f32, {{.*}}%[[DEVICE_B]] :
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

// CHECK-LABEL: func @"odd name.1"
// CHECK: @kernels::@kernel_odd_name_1 blocks
// CHECK: @kernels::@kernel_odd_name_1_0 blocks
func.func @"odd name.1"(%n: index) {
  offload.launch (%i) in (%n) {
    %slot = memref.alloca() : memref<index>
    memref.store %i, %slot[] : memref<index>
  }
  offload.launch (%i) in (%n) {}
  return
}

// The last index runs along x.
// CHECK-LABEL: gpu.func @kernel_scale
// CHECK-SAME: (%[[M:[^:]*]]: index, %[[N:[^:]*]]: index,
// CHECK-SAME: kernel attributes {known_block_size = array<i32: 32, 8, 1>}
// CHECK: gpu.thread_id y
// CHECK: scf.for %[[I:.*]] = %{{.*}} to %[[M]]
// CHECK: %[[BLOCK:.*]] = gpu.block_id x
// CHECK: %[[THREAD:.*]] = gpu.thread_id x
// CHECK: %[[BLOCKS:.*]] = gpu.grid_dim x
// CHECK: %[[BASE:.*]] = arith.muli %[[BLOCK]], %c32
// CHECK: %[[FIRST:.*]] = arith.addi %[[BASE]], %[[THREAD]]
// CHECK: %[[STEP:.*]] = arith.muli %[[BLOCKS]], %c32
// CHECK: scf.for %[[J:.*]] = %[[FIRST]] to %[[N]] step %[[STEP]]
// CHECK: %[[ROW:.*]] = arith.subi %[[I]],
// CHECK: %[[COLUMN:.*]] = arith.subi %[[J]],
// CHECK: memref.load %{{.*}}[%[[ROW]], %[[COLUMN]]]

// CHECK-LABEL: gpu.func @kernel_odd_name_1(
// CHECK-NEXT: memref.alloca
