// RUN: pare-opt %s --inline --canonicalize --cse | FileCheck %s

// CHECK-LABEL: func @empty_grids
// CHECK-NEXT: return
func.func @empty_grids(%a: memref<?xindex>, %n: index) {
  %c0 = arith.constant 0 : index
  %negative = arith.constant -3 : index
  offload.launch (%i, %j) in (%n, %c0) writes(%a[%c0][%n] : memref<?xindex>) {
    memref.store %j, %a[%i] : memref<?xindex>
  }
  offload.launch (%i) in (%negative) writes(%a[%c0][%n] : memref<?xindex>) {
    memref.store %i, %a[%i] : memref<?xindex>
  }
  return
}

// CHECK-LABEL: func @writes_nothing
// CHECK-NEXT: return
func.func @writes_nothing(%a: memref<?xindex>, %o: index, %n: index) {
  offload.launch (%i) in (%n) reads(%a[%o][%n] : memref<?xindex>) {
    %x = memref.load %a[%i] : memref<?xindex>
  }
  return
}

func.func private @iota(%a: memref<?xindex>, %n: index) {
  %c0 = arith.constant 0 : index
  offload.launch (%i) in (%n) writes(%a[%c0][%n] : memref<?xindex>) {
    memref.store %i, %a[%i] : memref<?xindex>
  }
  return
}

// The list follows the store through the cast, and the two loads stay apart.
// CHECK-LABEL: func @inlined_through_a_cast
// CHECK-SAME: %[[A:.*]]: memref<8xindex>
// CHECK-NEXT: arith.constant
// CHECK-NEXT: memref.load
// CHECK-NEXT: offload.launch {{.*}} writes(%[[A]][
// CHECK-NEXT: memref.store %{{.*}}, %[[A]][
// CHECK: memref.load
func.func @inlined_through_a_cast(%a: memref<8xindex>, %n: index) -> (index, index) {
  %before = memref.load %a[%n] : memref<8xindex>
  %cast = memref.cast %a : memref<8xindex> to memref<?xindex>
  call @iota(%cast, %n) : (memref<?xindex>, index) -> ()
  %after = memref.load %a[%n] : memref<8xindex>
  return %before, %after : index, index
}
