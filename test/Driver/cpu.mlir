// REQUIRES: x86_64
// DEFINE: %{assembly} = pare build %s --emit=asm -o -
// RUN: %{assembly} --cpu=skylake-avx512 | FileCheck %s --check-prefixes=CHECK,AVX512
// RUN: %{assembly} --cpu=x86-64-v3 | FileCheck %s --check-prefixes=CHECK,AVX2

// LLVM's vectorizer prefers 256 bits on the first CPU. Explicit vectors get 512.
// CHECK-LABEL: {{^}}wide:
// AVX512: vaddpd {{.*}}zmm
// AVX2: vaddpd {{.*}}ymm
func.func @wide(%buffer: memref<32xf64>) {
  %c0 = arith.constant 0 : index
  %x = vector.load %buffer[%c0] : memref<32xf64>, vector<32xf64>
  %y = arith.addf %x, %x : vector<32xf64>
  vector.store %y, %buffer[%c0] : memref<32xf64>, vector<32xf64>
  return
}

// CHECK-LABEL: {{^}}exact:
// CHECK: vmulsd
// CHECK-NEXT: vaddsd
func.func @exact(%a: f64, %b: f64, %c: f64) -> f64 {
  %product = arith.mulf %a, %b : f64
  %sum = arith.addf %product, %c : f64
  return %sum : f64
}

// CHECK-LABEL: {{^}}fused:
// CHECK: vfmadd
func.func @fused(%a: f64, %b: f64, %c: f64) -> f64 {
  %product = arith.mulf %a, %b fastmath<contract> : f64
  %sum = arith.addf %product, %c fastmath<contract> : f64
  return %sum : f64
}

// RUN: %exits 1 %{assembly} --cpu=i686 2>&1 | FileCheck %s --check-prefix=NARROW
// NARROW: pare: error: 'i686' is not a 64-bit CPU

// No machine has both of these instruction sets.
// RUN: (pare run %S/Inputs/hello.mlir --cpu=bdver2 && pare run %S/Inputs/hello.mlir --cpu=x86-64-v4 \
// RUN:   || echo "status $?") 2>&1 | FileCheck %s --check-prefix=FOREIGN
// FOREIGN: pare: error: cannot run code for '{{.*}}': this machine lacks
// FOREIGN-NEXT: status 1
