// RUN: pare-opt %s --optimize-loops="min-thread-work=1" -o %t.mlir
// RUN: FileCheck %s < %t.mlir
// RUN: %limited pare run -O0 %s | FileCheck %s --check-prefix=OUT
// RUN: %limited pare run -O0 --unchecked --threads=3 %t.mlir | FileCheck %s --check-prefix=OUT

// Each strip has a sum of its own, which may overflow where the whole does not.
// CHECK-LABEL: func @difference
//       CHECK:   scf.parallel
//       CHECK:     %[[PART:.*]] = scf.for
//       CHECK:       arith.subi %{{[0-9a-z]+}}, %{{[0-9a-z]+}} : i32
//       CHECK:     memref.atomic_rmw addi %[[PART]]
func.func @difference(%a: memref<?xi32>, %n: index) -> i32 {
  %start = arith.constant 7 : i32
  %result = affine.for %i = 0 to %n iter_args(%sum = %start) -> i32 {
    %x = affine.load %a[%i] : memref<?xi32>
    %next = arith.subi %sum, %x overflow<nsw> : i32
    affine.yield %next : i32
  }
  return %result : i32
}

// CHECK-LABEL: func @largest
//       CHECK:   memref.atomic_rmw maxs
func.func @largest(%a: memref<?xi32>, %n: index) -> i32 {
  %start = arith.constant -5 : i32
  %result = affine.for %i = 0 to %n iter_args(%most = %start) -> i32 {
    %x = affine.load %a[%i] : memref<?xi32>
    %next = arith.maxsi %x, %most : i32
    affine.yield %next : i32
  }
  return %result : i32
}

// A part starts from the negative zero, so a sum of those keeps its sign.
// CHECK-LABEL: func @reassociated
//       CHECK:   memref.atomic_rmw addf
func.func @reassociated(%a: memref<?xi32>, %n: index, %scale: f64) -> f64 {
  %start = arith.constant -0.0 : f64
  %result = affine.for %i = 0 to %n iter_args(%sum = %start) -> f64 {
    %x = affine.load %a[%i] : memref<?xi32>
    %float = arith.sitofp %x : i32 to f64
    %term = arith.mulf %float, %scale : f64
    %next = arith.addf %sum, %term fastmath<reassoc> : f64
    affine.yield %next : f64
  }
  return %result : f64
}

// No lowering multiplies floats atomically.
// CHECK-LABEL: func @product
//   CHECK-NOT:   memref.atomic_rmw
//       CHECK:   return
func.func @product(%n: index, %factor: f64) -> f64 {
  %start = arith.constant 3.0 : f64
  %result = affine.for %i = 0 to %n iter_args(%product = %start) -> f64 {
    %next = arith.mulf %product, %factor fastmath<reassoc> : f64
    affine.yield %next : f64
  }
  return %result : f64
}

// Strict floats, an alternating sum, and a sum whose steps are stored.
// CHECK-LABEL: func @in_order
//   CHECK-NOT:   scf.parallel
//       CHECK:   return
func.func @in_order(%a: memref<?xi32>, %n: index) -> (f64, i32, i32) {
  %none = arith.constant 0.0 : f64
  %zero = arith.constant 0 : i32
  %strict = affine.for %i = 0 to %n iter_args(%sum = %none) -> f64 {
    %x = affine.load %a[%i] : memref<?xi32>
    %float = arith.sitofp %x : i32 to f64
    %next = arith.addf %sum, %float : f64
    affine.yield %next : f64
  }
  %alternating = affine.for %i = 0 to %n iter_args(%sum = %zero) -> i32 {
    %x = affine.load %a[%i] : memref<?xi32>
    %next = arith.subi %x, %sum : i32
    affine.yield %next : i32
  }
  %prefix = affine.for %i = 0 to %n iter_args(%sum = %zero) -> i32 {
    %x = affine.load %a[%i] : memref<?xi32>
    %next = arith.addi %sum, %x : i32
    affine.store %next, %a[%i] : memref<?xi32>
    affine.yield %next : i32
  }
  return %strict, %alternating, %prefix : f64, i32, i32
}

// CHECK-LABEL: func @main
func.func @main() {
  %n = arith.constant 20001 : index
  %a = memref.alloc(%n) : memref<?xi32>
  affine.for %i = 0 to %n {
    %x = arith.index_cast %i : index to i32
    affine.store %x, %a[%i] : memref<?xi32>
  }
  // OUT: -200009993
  %difference = func.call @difference(%a, %n) : (memref<?xi32>, index) -> i32
  vector.print %difference : i32
  // OUT-NEXT: 20000
  %largest = func.call @largest(%a, %n) : (memref<?xi32>, index) -> i32
  vector.print %largest : i32
  // OUT-NEXT: 100005000
  %half = arith.constant 0.5 : f64
  %sum = func.call @reassociated(%a, %n, %half) : (memref<?xi32>, index, f64) -> f64
  %whole = arith.fptosi %sum : f64 to i64
  vector.print %whole : i64
  // OUT-NEXT: -0
  %negative = arith.constant -0.0 : f64
  %zero = func.call @reassociated(%a, %n, %negative) : (memref<?xi32>, index, f64) -> f64
  vector.print %zero : f64
  // OUT-NEXT: -3
  %flip = arith.constant -1.0 : f64
  %product = func.call @product(%n, %flip) : (index, f64) -> f64
  vector.print %product : f64
  // OUT-NEXT: 2.0001e+08
  // OUT-NEXT: 10000
  // OUT-NEXT: 200010000
  %r:3 = func.call @in_order(%a, %n) : (memref<?xi32>, index) -> (f64, i32, i32)
  vector.print %r#0 : f64
  vector.print %r#1 : i32
  vector.print %r#2 : i32
  memref.dealloc %a : memref<?xi32>
  return
}
