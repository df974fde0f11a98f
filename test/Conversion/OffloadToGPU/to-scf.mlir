// RUN: pare-opt %s --convert-offload-to-scf | FileCheck %s

// CHECK-LABEL: func @nest
// CHECK-SAME: (%[[A:.*]]: memref<?x?xindex>, %[[M:.*]]: index, %[[N:.*]]: index)
// CHECK: %[[SLOT:.*]] = memref.alloc() : memref<index>
// CHECK: scf.for %[[I:.*]] = %c0{{.*}} to %[[M]] step %c1
// CHECK-NEXT: scf.for %[[J:.*]] = %c0{{.*}} to %[[N]] step %c1
// CHECK-NEXT: memref.store %[[I]], %[[SLOT]][]
// CHECK-NEXT: %[[X:.*]] = memref.load %[[SLOT]][]
// CHECK-NEXT: memref.store %[[X]], %[[A]][%[[I]], %[[J]]]
// CHECK-NEXT: }
// CHECK-NEXT: }
// CHECK-NEXT: memref.dealloc %[[SLOT]]
func.func @nest(%a: memref<?x?xindex>, %m: index, %n: index) {
  %c0 = arith.constant 0 : index
  offload.launch (%i, %j) in (%m, %n) writes(%a[%c0, %c0][%m, %n] : memref<?x?xindex>) {
    %slot = memref.alloca() : memref<index>
    memref.store %i, %slot[] : memref<index>
    %x = memref.load %slot[] : memref<index>
    memref.store %x, %a[%i, %j] : memref<?x?xindex>
  }
  return
}

// CHECK-LABEL: func @mirror
// CHECK-SAME: (%[[A:.*]]: memref<f32>, %[[N:.*]]: index, %[[X:.*]]: f32)
// CHECK-NOT: offload
// CHECK: %[[OUTCOME:.*]] = arith.constant 2 : i32
// CHECK-NEXT: call @pare_count_nest(%[[OUTCOME]])
// CHECK-NOT: offload
// CHECK: scf.for
// CHECK-NEXT: %[[OLD:.*]] = memref.load %[[A]][]
// CHECK-NEXT: %[[NEW:.*]] = arith.mulf %[[OLD]], %[[X]]
// CHECK-NEXT: memref.store %[[NEW]], %[[A]][]
// CHECK-NOT: offload
// CHECK: return %true
func.func @mirror(%a: memref<f32>, %n: index, %x: f32) -> i1 {
  offload.tally little_work
  offload.prefetch %a[][] : memref<f32>
  %d = offload.map %a : memref<f32>
  offload.to_device %d[][] : memref<f32>
  offload.launch (%i) in (%n) reads(%d[][] : memref<f32>) writes(%d[][] : memref<f32>) {
    %old = memref.atomic_rmw mulf %x, %d[] : (f32, memref<f32>) -> f32
  }
  offload.unmap %d : memref<f32>
  %has_device = offload.available
  return %has_device : i1
}
