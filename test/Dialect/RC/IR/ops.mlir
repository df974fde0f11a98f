// RUN: pare-opt %s | pare-opt --mlir-print-op-generic | pare-opt | FileCheck %s

func.func private @lend(memref<?xf64>)

// CHECK-LABEL: func @syntax(%{{.*}}: !rc.array<f64> {rc.owned},
func.func @syntax(%a: !rc.array<f64> {rc.owned}, %x: f64) {
  // CHECK: rc.retain %{{.*}} : !rc.array<f64>
  rc.retain %a : !rc.array<f64>
  // CHECK: rc.array.length %{{.*}} : !rc.array<f64>
  %n = rc.array.length %a : !rc.array<f64>
  // CHECK: rc.array.new %{{.*}}, %{{.*}} : !rc.array<f64>
  %b = rc.array.new %n, %x : !rc.array<f64>
  // CHECK: rc.array.view %{{.*}} : !rc.array<f64>
  %in = rc.array.view %a : !rc.array<f64>
  // CHECK: rc.array.mutable_view %{{.*}} {unshared} : !rc.array<f64>
  %c, %out = rc.array.mutable_view %b {unshared} : !rc.array<f64>

  // A read-only view may be copied from and lent.
  %from, %to = memref.distinct_objects %in, %out : memref<?xf64>, memref<?xf64>
  memref.copy %from, %to : memref<?xf64> to memref<?xf64>
  call @lend(%in) : (memref<?xf64>) -> ()

  // CHECK: rc.release precise %{{.*}} : !rc.array<f64>
  rc.release precise %c : !rc.array<f64>
  // CHECK: rc.release %{{.*}} : !rc.array<f64>
  rc.release %a : !rc.array<f64>
  rc.release %a : !rc.array<f64>
  return
}
