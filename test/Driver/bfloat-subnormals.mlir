// REQUIRES: x86_64
// These processors have an instruction that rounds to bf16, and flushes subnormal numbers.
// RUN: pare build %s --cpu=znver4 --emit=asm -o - | FileCheck %s --implicit-check-not=vcvtneps2bf16
// RUN: pare build %s --cpu=sierraforest --emit=asm -o - | FileCheck %s --implicit-check-not=vcvtneps2bf16
// CHECK: __truncsfbf2
func.func @narrow(%x: f32) -> bf16 {
  %y = arith.truncf %x : f32 to bf16
  return %y : bf16
}
