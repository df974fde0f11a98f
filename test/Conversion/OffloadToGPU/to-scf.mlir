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
