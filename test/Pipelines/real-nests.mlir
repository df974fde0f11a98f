// RUN: pare-opt %s --insert-checks --pare-optimize --remarks-filter-passed=optimize-loops \
// RUN:   -o /dev/null 2>&1 | FileCheck %s

// Each of these nests loses its checks, and is then modelled as a whole.

!Grid = memref<?x?xf64>
!Row = memref<?xf64, strided<[1], offset: ?>>

func.func @parallel(%a: !Grid, %y: memref<?xf64>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f64
  // CHECK: :[[@LINE+1]]:{{.*}}Function=parallel{{.*}}threaded
  scf.forall (%j) in (%n) {
    %sum = scf.parallel (%i) = (%c0) to (%n) step (%c1) init (%zero) -> f64 {
      %x = memref.load %a[%i, %j] : !Grid
      scf.reduce(%x : f64) {
      ^bb0(%lhs: f64, %rhs: f64):
        %both = arith.addf %lhs, %rhs : f64
        scf.reduce.return %both : f64
      }
    }
    memref.store %sum, %y[%j] : memref<?xf64>
  }
  return
}

func.func @affine_parallel(%a: !Grid, %b: !Grid, %n: index) {
  // CHECK: :[[@LINE+1]]:{{.*}}Function=affine_parallel{{.*}}vectorized{{.*}}threaded
  affine.parallel (%j, %i) = (0, 0) to (symbol(%n), symbol(%n)) {
    %x = affine.load %a[%i, %j] : !Grid
    affine.store %x, %b[%i, %j] : !Grid
  }
  return
}

func.func @rows(%a: !Grid, %b: !Grid, %n: index, %m: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %one = arith.constant 1.0 : f64
  %half = arith.divui %m, %c2 : index
  // CHECK: :[[@LINE+1]]:{{.*}}Function=rows{{.*}}vectorized{{.*}}threaded
  scf.for %i = %c0 to %n step %c1 {
    %from = memref.subview %a[%i, 0] [1, %m] [1, 1] : !Grid to !Row
    %to = memref.subview %b[%i, 0] [1, %m] [1, 1] : !Grid to !Row
    memref.copy %from, %to : !Row to !Row
    linalg.fill ins(%one : f64) outs(%from : !Row)
    %pairs = memref.expand_shape %to [[0, 1]] output_shape [%half, 2]
        : !Row into memref<?x2xf64, strided<[2, 1], offset: ?>>
    %count = memref.dim %pairs, %c0 : memref<?x2xf64, strided<[2, 1], offset: ?>>
    scf.for %j = %c0 to %count step %c1 {
      %x = memref.load %pairs[%j, %c1] : memref<?x2xf64, strided<[2, 1], offset: ?>>
      %root = math.sqrt %x : f64
      memref.store %root, %pairs[%j, %c0] : memref<?x2xf64, strided<[2, 1], offset: ?>>
    }
  }
  return
}

// A public function, with a branch, a slot, and a store through its argument.
func.func @clamp(%a: !Grid, %i: index, %j: index) {
  %zero = arith.constant 0.0 : f64
  %slot = memref.alloca() : memref<f64>
  %x = memref.load %a[%i, %j] : !Grid
  memref.store %x, %slot[] : memref<f64>
  %isNegative = arith.cmpf olt, %x, %zero : f64
  scf.if %isNegative {
    memref.store %zero, %slot[] : memref<f64>
  }
  %y = memref.load %slot[] : memref<f64>
  memref.store %y, %a[%i, %j] : !Grid
  return
}

func.func @callee(%a: !Grid, %n: index) {
  // CHECK: :[[@LINE+1]]:{{.*}}Function=callee{{.*}}vectorized{{.*}}threaded
  affine.for %j = 0 to %n {
    affine.for %i = 0 to %n {
      func.call @clamp(%a, %i, %j) : (!Grid, index, index) -> ()
    }
  }
  return
}

func.func @flat(%a: memref<?xf64>, %n: index, %lda: index, %x: f64) {
  // CHECK: :[[@LINE+1]]:{{.*}}Function=flat{{.*}}vectorized{{.*}}threaded
  affine.for %j = 0 to %n {
    affine.for %i = 0 to %n {
      affine.store %x, %a[%i * symbol(%lda) + %j] : memref<?xf64>
    }
  }
  return
}
