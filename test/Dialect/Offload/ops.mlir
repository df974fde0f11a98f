// RUN: pare-opt %s | pare-opt | FileCheck %s
// RUN: pare-opt %s --mlir-print-op-generic | pare-opt | FileCheck %s
// RUN: pare-opt %s --emit-bytecode | pare-opt | FileCheck %s

// CHECK-LABEL: func @parts_of_several_ranks
// CHECK-SAME: (%[[A:.*]]: memref<?x?xf64>, %[[S:.*]]: memref<f64>, %[[B:.*]]: memref<?xf64, {{.*}}>, %[[O:.*]]: index, %[[M:.*]]: index, %[[N:.*]]: index)
// CHECK: offload.launch (%[[I:.*]]) in (%[[M]])
// CHECK-SAME: reads(%[[S]][][] : memref<f64>, %[[A]][%[[O]], %[[N]]][%[[M]], %[[O]]] : memref<?x?xf64>)
// CHECK-SAME: writes(%[[B]][%[[O]]][%[[M]]] : memref<?xf64, strided<[2], offset: ?>>) {
// CHECK: memref.store %{{.*}}, %[[B]][%[[I]]]
// CHECK-NEXT: } {note}
func.func @parts_of_several_ranks(%a: memref<?x?xf64>, %s: memref<f64>,
    %b: memref<?xf64, strided<[2], offset: ?>>, %o: index, %m: index, %n: index) {
  offload.launch (%i) in (%m)
      reads(%s[][] : memref<f64>, %a[%o, %n][%m, %o] : memref<?x?xf64>)
      writes(%b[%o][%m] : memref<?xf64, strided<[2], offset: ?>>) {
    %x = memref.load %a[%i, %n] : memref<?x?xf64>
    %y = memref.load %s[] : memref<f64>
    %z = arith.mulf %x, %y : f64
    memref.store %z, %b[%i] : memref<?xf64, strided<[2], offset: ?>>
  } {note}
  return
}

// Neither private memory nor the shape of a buffer needs listing.
// CHECK-LABEL: func @no_parts
// CHECK: offload.launch (%{{.*}}, %{{.*}}, %{{.*}}) in (%{{.*}}, %{{.*}}, %{{.*}}) {
func.func @no_parts(%a: memref<?xf32>, %n: index) {
  offload.launch (%i, %j, %k) in (%n, %n, %n) {
    %c0 = arith.constant 0 : index
    %size = memref.dim %a, %c0 : memref<?xf32>
    %slot = memref.alloca() : memref<index>
    memref.store %size, %slot[] : memref<index>
  }
  return
}

// CHECK-LABEL: func @around_launches
// CHECK: offload.available
// CHECK: offload.tally little_work
// CHECK: offload.prefetch %{{.*}}[%[[O:.*]]][%[[N:.*]]] : memref<?xf32>
// CHECK: offload.prefetch discard %{{.*}}[%[[N]]][%[[O]]] : memref<?xf32>
func.func @around_launches(%a: memref<?xf32>, %o: index, %n: index) -> i1 {
  %has_device = offload.available
  offload.tally little_work
  offload.prefetch %a[%o][%n] : memref<?xf32>
  offload.prefetch discard %a[%n][%o] : memref<?xf32>
  return %has_device : i1
}
