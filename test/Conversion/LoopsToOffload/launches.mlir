// RUN: pare-opt %s --convert-loops-to-offload=threshold=2000 --canonicalize --cse | FileCheck %s
// RUN: pare-opt %s --convert-loops-to-offload=threshold=2000 --remarks-filter-missed=.*offload -o /dev/null 2>&1 \
// RUN:   | FileCheck %s --check-prefix=REMARK

// The contiguous loop is last in the grid, and each thread does one sum.
// CHECK-LABEL: func @product
//  CHECK-SAME:     %[[C:[a-z0-9]+]]: memref<?x?xf64>, %[[A:[a-z0-9]+]]: memref<?x?xf64>, %[[B:[a-z0-9]+]]:
//       CHECK:   scf.if
//       CHECK:     offload.launch (%[[I:[a-z0-9]+]], %[[J:[a-z0-9]+]]) in
//  CHECK-SAME:         reads(%[[A]]{{.*}}, %[[B]]{{.*}}, %[[C]]{{.*}}) writes(%[[C]]
//       CHECK:       scf.for
//  CHECK-SAME:           iter_args
//   CHECK-NOT:         memref.store
//       CHECK:         scf.yield
//       CHECK:       memref.store %{{.*}}, %[[C]][%[[I]], %[[J]]]
//       CHECK:   } else {
//       CHECK:     affine.for
//   CHECK-NOT:     pare.final
//       CHECK:   return
func.func @product(%c: memref<?x?xf64>, %a: memref<?x?xf64>, %b: memref<?x?xf64>, %n: index) {
  affine.for %j = 0 to %n {
    affine.for %k = 0 to %n {
      affine.for %i = 0 to %n {
        %x = affine.load %a[%i, %k] : memref<?x?xf64>
        %y = affine.load %b[%k, %j] : memref<?x?xf64>
        %sum = affine.load %c[%i, %j] : memref<?x?xf64>
        %product = arith.mulf %x, %y : f64
        %next = arith.addf %sum, %product : f64
        affine.store %next, %c[%i, %j] : memref<?x?xf64>
      }
    }
  }
  return
}

// Time stays on the host, and each launch lists just what it touches.
// CHECK-LABEL: func @steps
//  CHECK-SAME:     %[[A:[a-z0-9]+]]: memref<?xf32>, %[[B:[a-z0-9]+]]:
//       CHECK:   scf.for
//       CHECK:     offload.launch {{.*}} reads(%[[A]][%c9][%c992] {{.*}}) writes(%[[B]][%c10][%c990]
//       CHECK:     offload.launch {{.*}} reads(%[[B]][%c10][%c990] {{.*}}) writes(%[[A]][%c10][%c990]
func.func @steps(%a: memref<?xf32>, %b: memref<?xf32>) {
  affine.for %t = 0 to 10000 {
    affine.for %i = 10 to 1000 {
      %left = affine.load %a[%i - 1] : memref<?xf32>
      %right = affine.load %a[%i + 1] : memref<?xf32>
      %sum = arith.addf %left, %right : f32
      affine.store %sum, %b[%i] : memref<?xf32>
    }
    affine.for %i = 10 to 1000 {
      %x = affine.load %b[%i] : memref<?xf32>
      affine.store %x, %a[%i] : memref<?xf32>
    }
  }
  return
}

// CHECK-LABEL: func @refusals
//   CHECK-NOT:   offload.launch
func.func @refusals(%a: memref<?xf64>, %long: memref<?xf80>, %n: index, %ok: i1, %x: f64) {
  // REMARK: it has no parallel loop
  affine.for %i = 1 to %n {
    %previous = affine.load %a[%i - 1] : memref<?xf64>
    affine.store %previous, %a[%i] : memref<?xf64>
  }
  // REMARK: a check remains in the loop
  affine.for %i = 0 to %n {
    cf.assert %ok, "not on a device"
    affine.store %x, %a[%i] : memref<?xf64>
  }
  // REMARK: it has too little work
  affine.for %i = 0 to 1000 {
    affine.store %x, %a[%i] : memref<?xf64>
  }
  // REMARK: it computes with f80, a type that devices lack
  affine.for %i = 0 to %n {
    %y = affine.load %long[%i] : memref<?xf80>
    %z = arith.addf %y, %y : f80
    affine.store %z, %long[%i] : memref<?xf80>
  }
  return
}
