// RUN: pare build --target=opencl --emit=opencl %s -o - | FileCheck %s
// RUN: sed 's/f32/f128/g' %s | %exits 1 pare build --target=opencl --emit=opencl - -o - 2>&1 \
// RUN:   | FileCheck %s --check-prefix=WIDE
// RUN: %if opencl %{ %limited pare run --target=opencl %s | FileCheck %s --check-prefix=OUT %}

// A scalar travels in eight bytes. Only what the flags allow is fused.
//      CHECK: #pragma OPENCL FP_CONTRACT OFF
//      CHECK: __kernel void kernel_aZ{{[0-9A-Za-z_]+}}(
//      CHECK:   float [[PRIVATE:v[0-9]+]][2];
//      CHECK:   as_float(
//      CHECK:   get_group_id(0)
//      CHECK:   fma(
//  CHECK-NOT:   fma(
//      CHECK:   SQRT_F32(
//      CHECK:   STORE([[PRIVATE]],
// WIDE: <stdin>:{{[0-9]+}}:{{[0-9]+}}: error: cannot lower '{{.*}}' of {{.*}}f128{{.*}} to OpenCL C
func.func @"a\22;b}"(%a: memref<3xf32>, %x: f32, %flag: i1) attributes {no_inline} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  offload.launch (%i) in (%c3) reads(%a[%c0][%c3] : memref<3xf32>) writes(%a[%c0][%c3] : memref<3xf32>) {
    %pair = memref.alloca() : memref<2xf32>
    %old = memref.load %a[%i] : memref<3xf32>
    %product = arith.mulf %old, %x fastmath<contract> : f32
    %fused = arith.addf %product, %x fastmath<contract> : f32
    %square = arith.mulf %fused, %fused : f32
    %sum = arith.addf %square, %old : f32
    %root = math.sqrt %sum : f32
    memref.store %root, %pair[%c0] : memref<2xf32>
    memref.store %old, %pair[%c1] : memref<2xf32>
    %which = arith.index_castui %flag : i1 to index
    %new = memref.load %pair[%which] : memref<2xf32>
    memref.store %new, %a[%i] : memref<3xf32>
  }
  return
}

memref.global "private" @values : memref<3xf32> = dense<[0.0, 1.0, 3.0]>

// OUT: 2
// OUT-NEXT: 8.18535
func.func @main() {
  %a = memref.get_global @values : memref<3xf32>
  %two = arith.constant 2.0 : f32
  %false = arith.constant false
  func.call @"a\22;b}"(%a, %two, %false) : (memref<3xf32>, f32, i1) -> ()
  %first = affine.load %a[0] : memref<3xf32>
  %last = affine.load %a[2] : memref<3xf32>
  vector.print %first : f32
  vector.print %last : f32
  return
}
