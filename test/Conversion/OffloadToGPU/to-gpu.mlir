// RUN: pare-opt %s --convert-offload-to-gpu --remarks-filter=convert-offload-to-gpu 2> %t.remarks \
// RUN:   | FileCheck %s
// RUN: FileCheck %s --check-prefix=REMARK < %t.remarks

// CHECK: module attributes {gpu.container_module}

// Both buffers go to the device, and only the written one comes back.
// CHECK-LABEL: func @scale
// CHECK-SAME: (%[[A:.*]]: memref<?x?xf32>, %[[B:.*]]: memref<?x?xf32>, %[[FACTOR:.*]]: f32, %[[M:.*]]: index, %[[N:.*]]: index)
// CHECK: %[[SMALLEST:.*]] = arith.minsi %[[M]], %[[N]]
// CHECK: %[[HAS_POINT:.*]] = arith.cmpi sgt, %[[SMALLEST]], %c0
// CHECK: scf.if %[[HAS_POINT]]
// CHECK: %[[STAGED_A:.*]] = memref.alloc
// CHECK: memref.load %[[A]]
// CHECK: %[[STAGED_B:.*]] = memref.alloc
// CHECK: memref.load %[[B]]
// CHECK: %[[T0:.*]] = gpu.wait async
// CHECK: %[[DEVICE_A:.*]], %[[T1:.*]] = gpu.alloc async [%[[T0]]]
// CHECK: %[[T2:.*]] = gpu.memcpy async [%[[T1]]] %[[DEVICE_A]], %[[STAGED_A]]
// CHECK: %[[DEVICE_B:.*]], %[[T3:.*]] = gpu.alloc async [%[[T2]]]
// CHECK: %[[T4:.*]] = gpu.memcpy async [%[[T3]]] %[[DEVICE_B]], %[[STAGED_B]]
// CHECK: %[[BLOCKS_X:.*]] = arith.minui %{{.*}}, %c2147483647
// CHECK: %[[BLOCKS_Y:.*]] = arith.minui %{{.*}}, %c65535
// CHECK: %[[T5:.*]] = gpu.launch_func async [%[[T4]]] @kernels::@kernel_scale
// CHECK-SAME: blocks in (%[[BLOCKS_X]], %[[BLOCKS_Y]], %c1{{.*}}) threads in (%c32, %c8, %c1
// CHECK-SAME: args(%[[M]] : index, %[[N]] : index, %[[DEVICE_A]] : {{.*}}, %[[FACTOR]] : f32, %[[DEVICE_B]] :
// CHECK-NEXT: %[[T6:.*]] = gpu.dealloc async [%[[T5]]] %[[DEVICE_A]]
// CHECK-NEXT: %[[T7:.*]] = gpu.memcpy async [%[[T6]]] %[[STAGED_B]], %[[DEVICE_B]]
// CHECK-NEXT: %[[T8:.*]] = gpu.dealloc async [%[[T7]]] %[[DEVICE_B]]
// CHECK-NEXT: gpu.wait [%[[T8]]]
// CHECK-NEXT: memref.dealloc %[[STAGED_A]]
// CHECK: memref.store %{{.*}}, %[[B]]
// CHECK: memref.dealloc %[[STAGED_B]]
func.func @scale(%a: memref<?x?xf32>, %b: memref<?x?xf32>, %factor: f32, %m: index, %n: index) {
  %c0 = arith.constant 0 : index
  // REMARK: to-gpu.mlir:[[#@LINE+1]]:3: remark: {{.*}}the launch runs as kernel_scale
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
// CHECK-SAME: (%[[M:[^:]*]]: index, %[[N:[^:]*]]: index, %[[A:[^:]*]]: memref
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
// CHECK: memref.load %[[A]][%[[I]], %[[J]]]

// CHECK-LABEL: gpu.func @kernel_odd_name_1(
// CHECK-NEXT: memref.alloca
