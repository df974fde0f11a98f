// RUN: pare-opt %s --optimize-loops --remarks-filter=optimize-loops -o /dev/null 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:

!Row = memref<?xf64>

// The stores cost nothing while the additions wait for each other.
// CHECK: remark: {{.*}}Function=sum_in_order{{.*}}each iteration needs a value from the one before
func.func @sum_in_order(%a: !Row, %n: index, %first: f64) -> f64 {
  %sum = affine.for %i = 0 to %n iter_args(%s = %first) -> f64 {
    %x = affine.load %a[%i] : !Row
    %y = arith.mulf %x, %x : f64
    affine.store %y, %a[%i] : !Row
    %next = arith.addf %s, %y : f64
    affine.yield %next : f64
  }
  return %sum : f64
}

// CHECK: remark: {{.*}}Function=sum_of_roots{{.*}}vectorized
func.func @sum_of_roots(%a: !Row, %n: index, %first: f64) -> f64 {
  %sum = affine.for %i = 0 to %n iter_args(%s = %first) -> f64 {
    %x = affine.load %a[%i] : !Row
    %y = math.sqrt %x : f64
    affine.store %y, %a[%i] : !Row
    %next = arith.addf %s, %y : f64
    affine.yield %next : f64
  }
  return %sum : f64
}

// CHECK: remark: {{.*}}Function=sum_in_any_order{{.*}}threaded
func.func @sum_in_any_order(%a: !Row, %n: index, %first: f64) -> f64 {
  %sum = affine.for %i = 0 to %n iter_args(%s = %first) -> f64 {
    %x = affine.load %a[%i] : !Row
    %next = arith.addf %s, %x fastmath<reassoc> : f64
    affine.yield %next : f64
  }
  return %sum : f64
}
