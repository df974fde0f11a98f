// RUN: pare-opt %s --convert-loops-to-offload=threshold=0 --canonicalize --cse \
// RUN:   --remarks-filter=.*offload 2> %t.remarks | FileCheck %s
// RUN: FileCheck %s --check-prefix=REMARK < %t.remarks

// The three statements are one kernel, whose result never goes to the device.
// CHECK-LABEL: func @scaled_product
//       CHECK:   offload.prefetch discard %arg0
//       CHECK:   offload.launch
//   CHECK-NOT:       %arg0
//  CHECK-SAME:       writes(%arg0
//  CHECK-NEXT:     scf.for {{.*}} iter_args
//       CHECK:       scf.yield
//  CHECK-NEXT:     }
//  CHECK-NEXT:     arith.mulf
//  CHECK-NEXT:     memref.store
//   CHECK-NOT:   offload.launch
func.func @scaled_product(%c: memref<?x?xf32>, %a: memref<?x?xf32>, %n: index, %m: index, %s: f32) {
  %zero = arith.constant 0.0 : f32
  // REMARK: kernel 1 has the loops at lines ([[@LINE+1]], [[@LINE+2]]) for a grid; each point runs those at ([[@LINE+3]]); it joins 3 statements
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %n {
      %all = affine.for %k = 0 to %m iter_args(%sum = %zero) -> f32 {
        %x = affine.load %a[%k, %j] : memref<?x?xf32>
        %next = arith.addf %sum, %x : f32
        affine.yield %next : f32
      }
      %scaled = arith.mulf %all, %s : f32
      affine.store %scaled, %c[%i, %j] : memref<?x?xf32>
    }
  }
  return
}

// A point needs its neighbour's result, and the edge of %b keeps its values.
// CHECK-LABEL: func @not_fused
//   CHECK-NOT:   discard %arg0
//       CHECK:   offload.prefetch %arg0[%c0][%c100]
//       CHECK:   offload.launch
//       CHECK:   offload.launch
//       CHECK:   } else {
func.func @not_fused(%b: memref<100xf32>, %c: memref<100xf32>, %x: f32) {
  affine.for %i = 1 to 100 {
    affine.store %x, %b[%i] : memref<100xf32>
    %y = affine.load %b[%i - 1] : memref<100xf32>
    affine.store %y, %c[%i] : memref<100xf32>
  }
  return
}

// The pivot stays on the device. The update lists a block, a column and a row.
// CHECK-LABEL: func @factor
//       CHECK:   offload.prefetch %arg0
//       CHECK:   scf.for
//  CHECK-NEXT:     offload.launch (%{{[a-z0-9]+}}) in (%c1)
//       CHECK:       math.sqrt
//       CHECK:     offload.launch (%{{[a-z0-9]+}}, %{{[a-z0-9]+}}) in
//  CHECK-SAME:         reads(%arg0{{[^:]*}}: memref<?x?xf64>, %arg0{{[^:]*}}: memref<?x?xf64>, %arg0
func.func @factor(%a: memref<?x?xf64>, %n: index) {
  // REMARK: mapping.mlir:[[@LINE+1]]:{{.*}}the loop stays on the host: the load at line {{[0-9]+}} must wait for the store at line
  affine.for %k = 0 to %n {
    %d = affine.load %a[%k, %k] : memref<?x?xf64>
    %root = math.sqrt %d : f64
    affine.store %root, %a[%k, %k] : memref<?x?xf64>
    affine.for %i = affine_map<(k) -> (k + 1)>(%k) to %n {
      %x = affine.load %a[%i, %k] : memref<?x?xf64>
      %p = affine.load %a[%k, %k] : memref<?x?xf64>
      %q = arith.divf %x, %p : f64
      affine.store %q, %a[%i, %k] : memref<?x?xf64>
    }
    affine.for %i = affine_map<(k) -> (k + 1)>(%k) to %n {
      affine.for %j = affine_map<(k) -> (k + 1)>(%k) to %n {
        %x = affine.load %a[%i, %k] : memref<?x?xf64>
        %y = affine.load %a[%k, %j] : memref<?x?xf64>
        %old = affine.load %a[%i, %j] : memref<?x?xf64>
        %term = arith.mulf %x, %y : f64
        %new = arith.subf %old, %term : f64
        affine.store %new, %a[%i, %j] : memref<?x?xf64>
      }
    }
  }
  return
}

// CHECK-LABEL: func @wavefront
//       CHECK:   scf.for
//       CHECK:     offload.launch (%{{[a-z0-9]+}}) in
func.func @wavefront(%a: memref<?x?xf32>, %n: index) {
  // REMARK: a wavefront of the loops at lines ([[@LINE+1]], [[@LINE+2]]) stays on the host
  affine.for %i = 1 to %n {
    affine.for %j = 1 to %n {
      %up = affine.load %a[%i - 1, %j] : memref<?x?xf32>
      %left = affine.load %a[%i, %j - 1] : memref<?x?xf32>
      %sum = arith.addf %up, %left : f32
      affine.store %sum, %a[%i, %j] : memref<?x?xf32>
    }
  }
  return
}

// The two indices that share loads come last, and the others share the first.
// CHECK-LABEL: func @batches
//       CHECK:   offload.launch (%{{[a-z0-9]+}}, %{{[a-z0-9]+}}, %{{[a-z0-9]+}}) in
//       CHECK:     arith.remui
func.func @batches(%c: memref<?x?x?x?xf32>, %a: memref<?x?x?x?xf32>, %b: memref<?x?x?x?xf32>, %n: index) {
  // REMARK: the loops at lines ([[@LINE+2]] x [[@LINE+3]], [[@LINE+1]], [[@LINE+4]]) for a grid
  affine.for %i = 0 to %n {
    affine.for %p = 0 to %n {
      affine.for %q = 0 to %n {
        affine.for %j = 0 to %n {
          affine.for %k = 0 to %n {
            %x = affine.load %a[%p, %q, %i, %k] : memref<?x?x?x?xf32>
            %y = affine.load %b[%p, %q, %k, %j] : memref<?x?x?x?xf32>
            %old = affine.load %c[%p, %q, %i, %j] : memref<?x?x?x?xf32>
            %term = arith.mulf %x, %y : f32
            %new = arith.addf %old, %term : f32
            affine.store %new, %c[%p, %q, %i, %j] : memref<?x?x?x?xf32>
          }
        }
      }
    }
  }
  return
}

// Three channels would not fill a block.
// CHECK-LABEL: func @channels
//       CHECK:   offload.launch (%{{[a-z0-9]+}}, %{{[a-z0-9]+}}) in (%c50, %c192)
func.func @channels(%image: memref<50x64x3xi8>, %x: i8) {
  scf.forall (%i, %j, %c) in (50, 64, 3) {
    memref.store %x, %image[%i, %j, %c] : memref<50x64x3xi8>
  }
  return
}

// A subscript from data covers its dimension, and may miss any element.
// CHECK-LABEL: func @scatter
//   CHECK-NOT:   discard
//       CHECK:   offload.launch {{.*}} writes(%arg0[%c0, %c0][%c10, %c70]
func.func @scatter(%a: memref<20x70xf32>, %places: memref<10xindex>, %x: f32) {
  affine.for %i = 0 to 10 {
    %j = affine.load %places[%i] : memref<10xindex>
    memref.store %x, %a[%i, %j] : memref<20x70xf32>
  }
  return
}

// Two rows far apart are prefetched only if they are much of the buffer.
// CHECK-LABEL: func @far_rows
//   CHECK-NOT:   offload.prefetch
//       CHECK:   offload.launch
func.func @far_rows(%a: memref<1000x1000xf32>) {
  affine.for %t = 0 to 10 {
    affine.for %j = 0 to 1000 {
      %x = affine.load %a[0, %j] : memref<1000x1000xf32>
      affine.store %x, %a[999, %j] : memref<1000x1000xf32>
    }
    affine.for %j = 0 to 1000 {
      %x = affine.load %a[999, 999 - %j] : memref<1000x1000xf32>
      affine.store %x, %a[0, %j] : memref<1000x1000xf32>
    }
  }
  return
}
