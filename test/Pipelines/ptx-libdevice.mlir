// REQUIRES: libdevice, ptxas
// RUN: pare build --target=cuda --emit=ptx %s -o %t.ptx
// RUN: FileCheck %s --implicit-check-not=.extern < %t.ptx
// RUN: ptxas -arch=sm_80 %t.ptx -o %t.cubin

// CHECK: .entry kernel_exponential
// CHECK: ex2.approx
func.func @exponential(%a: memref<?xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  offload.launch (%i) in (%n) reads(%a[%c0][%n] : memref<?xf32>) writes(%a[%c0][%n] : memref<?xf32>) {
    %x = memref.load %a[%i] : memref<?xf32>
    %y = math.exp %x : f32
    memref.store %y, %a[%i] : memref<?xf32>
  }
  return
}
