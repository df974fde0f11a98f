// RUN: pare-opt %s --optimize-loops=cpu=x86-64-v3 --cse | FileCheck %s
// RUN: pare-opt %s --optimize-loops="cpu=x86-64-v4 threads=1" \
// RUN:   | FileCheck %s --check-prefix=SERIAL --implicit-check-not=scf.parallel
// RUN: pare-opt %s --optimize-loops -o %t && pare-opt %t --optimize-loops | diff %t -

// Strict floats: each lane keeps its own sum in order. Six rows share the panel.
// CHECK-LABEL: func @product
//  CHECK-SAME:     %[[C:[a-z0-9]+]]: memref<?x?xf64>, %[[A:[a-z0-9]+]]: memref<?x?xf64>, %[[B:[a-z0-9]+]]:
//   CHECK-DAG:   memref.extract_aligned_pointer_as_index %[[B]]
//   CHECK-DAG:   memref.extract_aligned_pointer_as_index %[[C]]
//       CHECK:   scf.if
//       CHECK:     scf.parallel (%{{.*}}, %{{.*}}) =
//       CHECK:       %[[PANEL:.*]] = memref.alloc() {{.*}} : memref<{{[0-9]+}}x8xf64>
//       CHECK:       vector.load %[[B]]
//       CHECK:       vector.store %{{.*}}, %[[PANEL]]
// CHECK-COUNT-6:     vector.load %[[C]]{{.*}} vector<8xf64>
//       CHECK:       :6 = scf.for
//       CHECK:         vector.load %[[PANEL]]
//   CHECK-NOT:         vector.load
//       CHECK:         scf.yield
//       CHECK:       vector.maskedstore %[[C]]
//       CHECK:       memref.dealloc %[[PANEL]]
//       CHECK:     {pare.threaded}
//       CHECK:   } else {
//       CHECK:     affine.for
//       CHECK:     {pare.final}
// SERIAL-LABEL: func @product
//       SERIAL:   vector<32xf64>
func.func @product(%c: memref<?x?xf64>, %a: memref<?x?xf64>, %b: memref<?x?xf64>, %n: index) {
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %n {
      affine.for %k = 0 to %n {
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

// Nothing depends on the operators: a min-plus product in `iter_args` with i32
// counters is blocked too.
// CHECK-LABEL: func @min_plus
//       CHECK:   scf.parallel
//       CHECK:     scf.for {{.*}} -> (vector<16xi32>, vector<16xi32>,
//       CHECK:       arith.minsi {{.*}} : vector<16xi32>
func.func @min_plus(%c: memref<?x?xi32>, %a: memref<?x?xi32>, %b: memref<?x?xi32>, %n: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %far = arith.constant 1000000 : i32
  scf.for %i = %c0 to %n step %c1 : i32 {
    %row = arith.index_cast %i : i32 to index
    scf.for %j = %c0 to %n step %c1 : i32 {
      %column = arith.index_cast %j : i32 to index
      %best = scf.for %k = %c0 to %n step %c1 iter_args(%least = %far) -> i32 : i32 {
        %via = arith.index_cast %k : i32 to index
        %x = memref.load %a[%row, %via] : memref<?x?xi32>
        %y = memref.load %b[%via, %column] : memref<?x?xi32>
        %length = arith.addi %x, %y : i32
        %less = arith.minsi %least, %length : i32
        scf.yield %less : i32
      }
      memref.store %best, %c[%row, %column] : memref<?x?xi32>
    }
  }
  return
}

// The loops are swapped, so that rows are walked.
// CHECK-LABEL: func @by_columns
//       CHECK:   scf.parallel
//       CHECK:     scf.for %[[ROW:[a-z0-9]+]] =
//       CHECK:       scf.for %[[COLUMN:[a-z0-9]+]] =
//       CHECK:         vector.store %{{.*}}[%[[ROW]], %[[COLUMN]]]
func.func @by_columns(%a: memref<?x?xf32>, %x: f32, %n: index) {
  affine.for %j = 0 to %n {
    affine.for %i = 0 to %n {
      affine.store %x, %a[%i, %j] : memref<?x?xf32>
    }
  }
  return
}

// No loop is parallel, but the tiles of a diagonal are.
// CHECK-LABEL: func @wavefront
//       CHECK:   scf.for
//       CHECK:     scf.parallel (%{{[a-z0-9]+}}) =
//   CHECK-NOT:       vector
//       CHECK:   } else {
func.func @wavefront(%a: memref<?x?xi64>, %n: index) {
  affine.for %i = 1 to %n {
    affine.for %j = 1 to %n {
      %up = affine.load %a[%i - 1, %j] : memref<?x?xi64>
      %left = affine.load %a[%i, %j - 1] : memref<?x?xi64>
      %sum = arith.addi %up, %left : i64
      affine.store %sum, %a[%i, %j] : memref<?x?xi64>
    }
  }
  return
}

// The iterations before and after the pivot become parallel loops of their own.
// CHECK-LABEL: func @pivot
//       CHECK:   vector.store
//       CHECK:   memref.store
//       CHECK:   vector.store
//       CHECK:   } else {
func.func @pivot(%a: memref<?xi64>, %p: index, %n: index) {
  affine.for %i = 0 to %n {
    %x = affine.load %a[%i] : memref<?xi64>
    %pivot = affine.load %a[symbol(%p)] : memref<?xi64>
    %sum = arith.addi %x, %pivot : i64
    affine.store %sum, %a[%i] : memref<?xi64>
  }
  return
}

// A stride of zero would make all iterations write one element.
// CHECK-LABEL: func @strided
//       CHECK:   %[[STEP:.*]] = arith.maxsi %strides,
//       CHECK:   arith.cmpi ne, %[[STEP]], %c0
//       CHECK:   scf.parallel
//   CHECK-NOT:   vector
func.func @strided(%a: memref<?xindex, strided<[?]>>, %n: index) {
  affine.for %i = 0 to %n {
    affine.store %i, %a[%i] : memref<?xindex, strided<[?]>>
  }
  return
}

// A lane past the end would divide by zero, and a vector of i1 is packed.
// CHECK-LABEL: func @threads_but_no_vectors
//   CHECK-NOT:   vector
//       CHECK:   {pare.threaded}
//   CHECK-NOT:   vector
//       CHECK:   {pare.threaded}
func.func @threads_but_no_vectors(%a: memref<?xi32>, %flags: memref<?xi1>, %x: i32, %flag: i1,
                                  %n: index) {
  affine.for %i = 0 to %n {
    %divisor = affine.load %a[%i] : memref<?xi32>
    %quotient = arith.divui %x, %divisor : i32
    affine.store %quotient, %a[%i] : memref<?xi32>
  }
  affine.for %i = 0 to %n {
    affine.store %flag, %flags[%i] : memref<?xi1>
  }
  return
}
