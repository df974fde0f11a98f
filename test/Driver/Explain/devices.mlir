// RUN: pare explain --target=cuda --offload-threshold=0 %s | FileCheck %s --implicit-check-not="'offload."

func.func private @report(index)

// The loop around the launches is no news to the pass for the CPU.
// CHECK: affine.for %i
// CHECK-NEXT: done by convert-loops-to-offload: the nest was offloaded
func.func @steps(%a: memref<1000xindex>) {
  affine.for %step = 0 to 10 {
    affine.for %i = 0 to 1000 {
      affine.store %step, %a[%i] : memref<1000xindex>
    }
    func.call @report(%step) : (index) -> ()
  }
  return
}

// CHECK: %x = memref.load
// CHECK: missed by convert-loops-to-offload: the nest stays as it is: a check remains in the loop
func.func @gather(%to: memref<1000xf32>, %from: memref<?xf32>, %places: memref<1000xindex>) {
  affine.for %i = 0 to 1000 {
    %place = affine.load %places[%i] : memref<1000xindex>
    %x = memref.load %from[%place] : memref<?xf32>
    affine.store %x, %to[%i] : memref<1000xf32>
  }
  return
}
