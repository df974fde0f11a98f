// RUN: pare-opt %s --insert-checks --hoist-checks --canonicalize --cse \
// RUN:   --convert-loops-to-offload="count optional-device" --canonicalize | FileCheck %s
// RUN: pare-opt %s --convert-loops-to-offload --optimize-loops --remarks-filter='.*(offload|loops)' \
// RUN:   -o /dev/null 2>&1 | FileCheck %s --check-prefix=REMARK

// CHECK-LABEL: func @copy
//       CHECK:   offload.available
//   CHECK-DAG:   offload.tally device
//   CHECK-DAG:   offload.tally no_device
//   CHECK-DAG:   offload.tally range
//   CHECK-DAG:   offload.tally little_work
//   CHECK-DAG:   offload.tally overlap
//       CHECK:   return
// REMARK: the nest was offloaded in 1 kernel, used if there are 4000000 statement instances, 31250 for each launch and 976 at a time
func.func @copy(%a: memref<?xf32>, %b: memref<?xf32>, %n: index) {
  affine.for %i = 0 to %n {
    %x = affine.load %a[%i] : memref<?xf32>
    affine.store %x, %b[%i] : memref<?xf32>
  }
  return
}

// CHECK-LABEL: func @checked
//       CHECK:   offload.tally check
//  CHECK-NEXT:   affine.for
//       CHECK:     cf.assert
func.func @checked(%a: memref<?xf32>, %n: index, %x: f32) {
  affine.for %i = 0 to %n {
    affine.store %x, %a[%i] : memref<?xf32>
  }
  return
}

// CHECK-LABEL: func @short_launches
//   CHECK-NOT:   offload
// REMARK: it has too little work for each launch, or too little of it is parallel
func.func @short_launches(%a: memref<100000x2000xf32>) {
  affine.for %t = 1 to 100000 {
    affine.for %i = 1 to 1999 {
      %left = affine.load %a[%t - 1, %i - 1] : memref<100000x2000xf32>
      %right = affine.load %a[%t - 1, %i + 1] : memref<100000x2000xf32>
      %sum = arith.addf %left, %right : f32
      affine.store %sum, %a[%t, %i] : memref<100000x2000xf32>
    }
  }
  return
}

// CHECK-LABEL: func @few_points
//   CHECK-NOT:   offload
// REMARK: it has too little work for each launch, or too little of it is parallel
func.func @few_points(%a: memref<8x1000000xf32>) {
  affine.for %i = 0 to 8 {
    affine.for %j = 1 to 1000000 {
      %x = affine.load %a[%i, %j - 1] : memref<8x1000000xf32>
      %y = arith.mulf %x, %x : f32
      affine.store %y, %a[%i, %j] : memref<8x1000000xf32>
    }
  }
  return
}

// The fallback of neighbours is fused as it is without a device.
// CHECK-LABEL: func @neighbours
//       CHECK:   offload.launch
//   CHECK-NOT:   offload.launch
// REMARK: the nest was fused
func.func @neighbours(%a: memref<?x?xf32>, %b: memref<?x?xf32>, %c: memref<?x?xf32>, %n: index) {
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %n {
      %x = affine.load %a[%i, %j] : memref<?x?xf32>
      affine.store %x, %b[%i, %j] : memref<?x?xf32>
    }
  }
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %n {
      %x = affine.load %b[%i, %j] : memref<?x?xf32>
      affine.store %x, %c[%i, %j] : memref<?x?xf32>
    }
  }
  return
}
