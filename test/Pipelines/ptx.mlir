// No CUDA installation is needed for any of this.
// RUN: mkdir -p %t.empty
// RUN: env CUDA_ROOT=%t.empty pare build --target=cuda --emit=ptx %s -o - 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=.extern --implicit-check-not=error
// RUN: pare-opt %s --pare-to-llvm=target=cuda > %t.mlir
// RUN: FileCheck %s --check-prefix=HOST < %t.mlir
// RUN: mlir-translate --mlir-to-llvmir %t.mlir | FileCheck %s --check-prefix=LLVM

// CHECK: .target sm_80

// HOST: gpu.launch_func {{.*}}@kernels::@kernel_strict
// HOST: gpu.binary @kernels {{.*}}.entry kernel_strict
// HOST: llvm.call @mgpuMemcpy
// LLVM: call void @mgpuLaunchKernel

// Without `.rn`, ptxas would be free to fuse the two.
// CHECK-LABEL: .entry kernel_strict
// CHECK-NOT: fma
// CHECK: mul.rn.f64
// CHECK-NOT: fma
// CHECK: add.rn.f64
// CHECK-NOT: fma
func.func @strict(%a: memref<?xf64>, %x: f64, %y: f64, %n: index) {
  %c0 = arith.constant 0 : index
  offload.launch (%i) in (%n) reads(%a[%c0][%n] : memref<?xf64>) writes(%a[%c0][%n] : memref<?xf64>) {
    %old = memref.load %a[%i] : memref<?xf64>
    %product = arith.mulf %old, %x : f64
    %sum = arith.addf %product, %y : f64
    memref.store %sum, %a[%i] : memref<?xf64>
  }
  return
}

// CHECK-LABEL: .entry kernel_contracted
// CHECK: fma.rn.f64
func.func @contracted(%a: memref<?xf64>, %x: f64, %y: f64, %n: index) {
  %c0 = arith.constant 0 : index
  offload.launch (%i) in (%n) reads(%a[%c0][%n] : memref<?xf64>) writes(%a[%c0][%n] : memref<?xf64>) {
    %old = memref.load %a[%i] : memref<?xf64>
    %product = arith.mulf %old, %x fastmath<contract> : f64
    %sum = arith.addf %product, %y fastmath<contract> : f64
    memref.store %sum, %a[%i] : memref<?xf64>
  }
  return
}

// One flag is not enough, and ptxas fuses only two ops that both lack `.rn`.
// CHECK-LABEL: .entry kernel_half_contracted
// CHECK-NOT: fma
// CHECK: add.rn.f64
// CHECK: mul.rn.f64
// CHECK-NOT: fma
func.func @half_contracted(%a: memref<?xf64>, %x: f64, %y: f64, %n: index) {
  %c0 = arith.constant 0 : index
  offload.launch (%i) in (%n) reads(%a[%c0][%n] : memref<?xf64>) writes(%a[%c0][%n] : memref<?xf64>) {
    %old = memref.load %a[%i] : memref<?xf64>
    %free_product = arith.mulf %old, %x fastmath<contract> : f64
    %sum = arith.addf %free_product, %y : f64
    %product = arith.mulf %sum, %x : f64
    %free_sum = arith.addf %product, %y fastmath<contract> : f64
    memref.store %free_sum, %a[%i] : memref<?xf64>
  }
  return
}

// These round as the host does, and keep subnormal numbers.
// CHECK-LABEL: .entry kernel_exact_math
// CHECK: abs.f32
// CHECK: sqrt.rn.f32
// CHECK: div.rn.f32
func.func @exact_math(%a: memref<?xf32>, %x: f32, %n: index) {
  %c0 = arith.constant 0 : index
  offload.launch (%i) in (%n) reads(%a[%c0][%n] : memref<?xf32>) writes(%a[%c0][%n] : memref<?xf32>) {
    %old = memref.load %a[%i] : memref<?xf32>
    %size = math.absf %old : f32
    %root = math.sqrt %size : f32
    %ratio = arith.divf %root, %x : f32
    memref.store %ratio, %a[%i] : memref<?xf32>
  }
  return
}

// What the bounds of generated loops consist of, and odd integers.
// CHECK-LABEL: .entry kernel_integers
func.func @integers(%a: memref<?x?xi128>, %flag: i1, %narrow: i24, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  offload.launch (%i) in (%n) writes(%a[%c0, %c0][%n, %n] : memref<?x?xi128>) {
    %low = arith.floordivsi %i, %n : index
    %rounded = arith.ceildivsi %n, %i : index
    %high = affine.min affine_map<()[a, b] -> (a, b floordiv 3)>()[%rounded, %n]
    scf.for %j = %low to %high step %c1 {
      scf.if %flag {
        %x = arith.index_cast %j : index to i128
        %zeros = math.ctlz %narrow : i24
        %wide = arith.extsi %zeros : i24 to i128
        %y = arith.divsi %x, %wide : i128
        memref.store %y, %a[%i, %j] : memref<?x?xi128>
      }
    }
  }
  return
}
