// RUN: pare-opt %s --convert-loops-to-offload=threshold=0 -o %t.mlir
// RUN: pare-opt %t.mlir --canonicalize --cse | FileCheck %s
// RUN: %limited pare run -O0 %s > %t.expected
// RUN: %limited pare run -O0 --unchecked %t.mlir | diff %t.expected -
// RUN: %if opencl %{ %limited pare run -O0 --unchecked --target=opencl %t.mlir | diff %t.expected - %}

// CHECK-LABEL: func @total
//       CHECK:   offload.launch (%{{[a-z0-9]+}}, %{{[a-z0-9]+}}) in
//  CHECK-NEXT:     memref.load
//  CHECK-NEXT:     memref.atomic_rmw addi %{{.*}}, %[[SUM:[a-z0-9_]+]][]
//       CHECK:   memref.load %[[SUM]][]
func.func @total(%a: memref<?x?xi32>, %n: index, %start: i32) -> i32 {
  %all = affine.for %i = 0 to %n iter_args(%outer = %start) -> i32 {
    %row = affine.for %j = 0 to %n iter_args(%sum = %outer) -> i32 {
      %x = affine.load %a[%i, %j] : memref<?x?xi32>
      %next = arith.addi %sum, %x : i32
      affine.yield %next : i32
    }
    affine.yield %row : i32
  }
  return %all : i32
}

// The store of the stencil and the residual are one statement, and each step
// has a residual of its own. Nothing runs on the host in between.
// CHECK-LABEL: func @residual
//       CHECK:   scf.for
//   CHECK-NOT:     memref.{{load|store}}
//       CHECK:     offload.launch (%{{[a-z0-9]+}}) in (%c{{[0-9]+}})
//       CHECK:       memref.store
//  CHECK-NEXT:       arith.subi
//       CHECK:       memref.atomic_rmw maxs
//       CHECK:     offload.launch (%{{[a-z0-9]+}}) in (%c38)
//       CHECK:       arith.addi
func.func @residual(%a: memref<40xi32>, %b: memref<40xi32>, %worst: memref<3xi32>) {
  affine.for %t = 0 to 3 {
    affine.for %i = 1 to 39 {
      %left = affine.load %a[%i - 1] : memref<40xi32>
      %right = affine.load %a[%i + 1] : memref<40xi32>
      %new = arith.xori %left, %right : i32
      affine.store %new, %b[%i] : memref<40xi32>
      %change = arith.subi %new, %left : i32
      %old = affine.load %worst[%t] : memref<3xi32>
      %max = arith.maxsi %old, %change : i32
      affine.store %max, %worst[%t] : memref<3xi32>
    }
    affine.for %i = 1 to 39 {
      %x = affine.load %b[%i] : memref<40xi32>
      %w = affine.load %worst[%t] : memref<3xi32>
      %y = arith.addi %x, %w : i32
      affine.store %y, %a[%i] : memref<40xi32>
    }
  }
  return
}

// CHECK-LABEL: func @any_order
//       CHECK:   offload.launch
//       CHECK:     memref.atomic_rmw addf
func.func @any_order(%a: memref<?xf64>, %n: index) -> f64 {
  %zero = arith.constant 0.0 : f64
  %all = affine.for %i = 0 to %n iter_args(%sum = %zero) -> f64 {
    %x = affine.load %a[%i] : memref<?xf64>
    %next = arith.addf %sum, %x fastmath<reassoc> : f64
    affine.yield %next : f64
  }
  return %all : f64
}

// CHECK-LABEL: func @fixed_order
//   CHECK-NOT:   offload.launch
func.func @fixed_order(%a: memref<?xf64>, %n: index) -> f64 {
  %zero = arith.constant 0.0 : f64
  %all = affine.for %i = 0 to %n iter_args(%sum = %zero) -> f64 {
    %x = affine.load %a[%i] : memref<?xf64>
    %next = arith.addf %sum, %x : f64
    affine.yield %next : f64
  }
  return %all : f64
}

// CHECK-LABEL: func @conditional
//       CHECK:   offload.launch
//   CHECK-DAG:     memref.atomic_rmw addi
//   CHECK-DAG:     memref.atomic_rmw mins
//   CHECK-DAG:     memref.atomic_rmw maxu
//       CHECK:   return
func.func @conditional(%a: memref<40xi32>, %limit: i32) -> (i32, i32, i32) {
  %one = arith.constant 1 : i32
  %all:3 = affine.for %i = 0 to 40 iter_args(%count = %one, %low = %limit, %high = %one) -> (i32, i32, i32) {
    %x = affine.load %a[%i] : memref<40xi32>
    %big = arith.cmpi sgt, %x, %limit : i32
    %counted = scf.if %big -> i32 {
      %more = arith.addi %count, %one overflow<nsw> : i32
      scf.yield %more : i32
    } else {
      scf.yield %count : i32
    }
    %above = arith.cmpi sgt, %low, %x : i32
    %lower = arith.select %above, %x, %low : i32
    %stays = arith.cmpi uge, %high, %x : i32
    %higher = arith.select %stays, %high, %x : i32
    affine.yield %counted, %lower, %higher : i32, i32, i32
  }
  return %all#0, %all#1, %all#2 : i32, i32, i32
}

// The condition looks at the sum.
// CHECK-LABEL: func @saturating
//   CHECK-NOT:   offload.launch
func.func @saturating(%a: memref<40xi32>, %limit: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %all = affine.for %i = 0 to 40 iter_args(%sum = %zero) -> i32 {
    %x = affine.load %a[%i] : memref<40xi32>
    %next = arith.addi %sum, %x : i32
    %fits = arith.cmpi slt, %next, %limit : i32
    %kept = arith.select %fits, %next, %sum : i32
    affine.yield %kept : i32
  }
  return %all : i32
}

// Each partial sum is seen.
// CHECK-LABEL: func @prefixes
//   CHECK-NOT:   offload.launch
func.func @prefixes(%a: memref<40xi32>, %sum: memref<3xi32>) {
  affine.for %i = 0 to 40 {
    %x = affine.load %a[%i] : memref<40xi32>
    %old = affine.load %sum[0] : memref<3xi32>
    %next = arith.addi %old, %x : i32
    affine.store %next, %sum[0] : memref<3xi32>
    %seen = affine.load %sum[0] : memref<3xi32>
    affine.store %seen, %a[%i] : memref<40xi32>
  }
  return
}

// CHECK-LABEL: func @count_and_place
//       CHECK:   memref.atomic_rmw addi {{.*}} : (i64, memref<i64>)
//       CHECK:   memref.atomic_rmw minu {{.*}} : (i64, memref<i64>)
func.func @count_and_place(%a: memref<40xi32>, %limit: i32, %start: index) -> (index, index) {
  %c1 = arith.constant 1 : index
  %none = arith.constant -1 : index
  %found:2 = affine.for %i = 0 to 40 iter_args(%count = %start, %first = %none) -> (index, index) {
    %x = affine.load %a[%i] : memref<40xi32>
    %isOver = arith.cmpi sgt, %x, %limit : i32
    %more = arith.addi %count, %c1 : index
    %counted = arith.select %isOver, %more, %count : index
    %place = arith.select %isOver, %i, %none : index
    %least = arith.minui %first, %place : index
    affine.yield %counted, %least : index, index
  }
  return %found#0, %found#1 : index, index
}

// CHECK-LABEL: func @main
memref.global "private" @matrix : memref<3x3xi32> = dense<[[1, 2, 3], [4, 5, 6], [7, 8, 9]]>
memref.global "private" @floats : memref<4xf64> = dense<[1.0, 2.0, 4.0, 8.0]>
memref.global "private" @worst : memref<3xi32> = dense<[-5, 0, 7]>
memref.global "private" @b : memref<40xi32> = dense<0>
memref.global "private" @a : memref<40xi32> = dense<
  [3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8, 9, 7, 9, 3, 2, 3, 8, 4,
   6, 2, 6, 4, 3, 3, 8, 3, 2, 7, 9, 5, 0, 2, 8, 8, 4, 1, 9, 7]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %seven = arith.constant 7 : i32
  %fixed = memref.get_global @matrix : memref<3x3xi32>
  %matrix = memref.cast %fixed : memref<3x3xi32> to memref<?x?xi32>
  %sum = call @total(%matrix, %c3, %seven) : (memref<?x?xi32>, index, i32) -> i32
  vector.print %sum : i32
  %none = call @total(%matrix, %c0, %seven) : (memref<?x?xi32>, index, i32) -> i32
  vector.print %none : i32

  %four = memref.get_global @floats : memref<4xf64>
  %floats = memref.cast %four : memref<4xf64> to memref<?xf64>
  %exact = call @any_order(%floats, %c3) : (memref<?xf64>, index) -> f64
  vector.print %exact : f64

  %a = memref.get_global @a : memref<40xi32>
  %b = memref.get_global @b : memref<40xi32>
  %worst = memref.get_global @worst : memref<3xi32>
  %found:3 = call @conditional(%a, %seven) : (memref<40xi32>, i32) -> (i32, i32, i32)
  vector.print %found#0 : i32
  vector.print %found#1 : i32
  vector.print %found#2 : i32
  %over:2 = call @count_and_place(%a, %seven, %c3) : (memref<40xi32>, i32, index) -> (index, index)
  vector.print %over#0 : index
  vector.print %over#1 : index
  call @residual(%a, %b, %worst) : (memref<40xi32>, memref<40xi32>, memref<3xi32>) -> ()
  call @prefixes(%a, %worst) : (memref<40xi32>, memref<3xi32>) -> ()
  %values = vector.load %a[%c0] : memref<40xi32>, vector<40xi32>
  vector.print %values : vector<40xi32>
  %residuals = vector.load %worst[%c0] : memref<3xi32>, vector<3xi32>
  vector.print %residuals : vector<3xi32>
  return
}
