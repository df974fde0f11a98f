// RUN: pare-opt %s | pare-opt | FileCheck %s
// RUN: pare-opt %s --mlir-print-op-generic | pare-opt | FileCheck %s
// Nothing that upstream's clean-up does may lose a transfer.
// RUN: pare-opt %s --canonicalize --cse | FileCheck %s

!Grid = memref<?x?xf32>

// CHECK-LABEL: func @all
// CHECK-SAME: (%[[A:.*]]: memref<?x?xf32>, %[[S:.*]]: memref<f32>, %[[I:.*]]: index, %[[N:.*]]: index)
func.func @all(%a: !Grid, %s: memref<f32>, %i: index, %n: index) {
  // CHECK-NEXT: %[[D:.*]] = offload.map %[[A]] :
  %d = offload.map %a : !Grid
  // CHECK-NEXT: %[[E:.*]] = offload.map implicit %[[S]] :
  %e = offload.map implicit %s : memref<f32>
  // CHECK-NEXT: offload.to_device %[[D]][%[[I]], %[[N]]][%[[N]], %[[I]]], %[[D]][%[[N]], %[[N]]][%[[I]], %[[I]]] :
  offload.to_device %d[%i, %n][%n, %i], %d[%n, %n][%i, %i] : !Grid
  // CHECK-NEXT: offload.to_device discard %[[E]][][] :
  offload.to_device discard %e[][] : memref<f32>
  // CHECK-NEXT: offload.to_host %[[D]] :
  offload.to_host %d : !Grid
  // CHECK-NEXT: offload.to_host %[[D]][%[[I]], %[[I]]][%[[N]], %[[N]]] :
  offload.to_host %d[%i, %i][%n, %n] : !Grid
  // CHECK-NEXT: offload.update %[[D]][%[[I]], %[[I]]][%[[N]], %[[N]]] :
  offload.update %d[%i, %i][%n, %n] : !Grid
  // CHECK-NEXT: offload.evict %[[D]] :
  offload.evict %d : !Grid
  // CHECK-NEXT: offload.unmap discard %[[E]] :
  offload.unmap discard %e : memref<f32>
  // CHECK-NEXT: offload.unmap %[[D]] :
  offload.unmap %d : !Grid
  return
}

// CHECK-LABEL: func @tests
// CHECK: offload.overlap %{{.*}}, %{{.*}} : memref<?x?xf32>, memref<3xi8>
// CHECK: offload.same %{{.*}}, %{{.*}} : memref<?x?xf32>
func.func @tests(%a: !Grid, %b: !Grid, %c: memref<3xi8>) -> (i1, i1) {
  %overlap = offload.overlap %a, %c : !Grid, memref<3xi8>
  %same = offload.same %a, %b : !Grid
  return %overlap, %same : i1, i1
}

// CHECK-LABEL: func @two_exits
// CHECK-COUNT-2: offload.unmap
func.func @two_exits(%a: !Grid, %which: i1) -> i1 {
  %d = offload.map %a : !Grid
  cf.cond_br %which, ^keep, ^drop
^keep:
  offload.unmap %d : !Grid
  return %which : i1
^drop:
  offload.unmap discard %d : !Grid
  return %which : i1
}
