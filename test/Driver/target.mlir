// DEFINE: %{cuda} = pare build %s --target=cuda -o -
// RUN: %{cuda} --emit=ptx --offload-threshold=0 | FileCheck %s --check-prefix=KERNEL
// RUN: %{cuda} --emit=ptx --offload-threshold=1000 | FileCheck %s --check-prefix=NONE

// On the CPU, the launch runs on the host.
// RUN: %{cuda} --emit=mlir --offload-threshold=0 > %t.mlir
// RUN: FileCheck %s --check-prefix=LAUNCH < %t.mlir
// RUN: %limited pare run -O0 %t.mlir | FileCheck %s

// KERNEL: .entry
// NONE: .target
// NONE-NOT: .entry
// LAUNCH: offload.launch
func.func @fill(%buffer: memref<100xindex>) attributes {no_inline} {
  affine.for %i = 0 to 100 {
    affine.store %i, %buffer[%i] : memref<100xindex>
  }
  return
}

// CHECK: {{^}}99
func.func @main() {
  %buffer = memref.alloca() : memref<100xindex>
  call @fill(%buffer) : (memref<100xindex>) -> ()
  %last = affine.load %buffer[99] : memref<100xindex>
  vector.print %last : index
  return
}

// RUN: pare explain --target=cuda --offload-threshold=0 %s | FileCheck %s --check-prefix=EXPLAIN
//      EXPLAIN: target.mlir:{{[0-9]+}}: affine.for %i = 0 to 100
// EXPLAIN-NEXT: done by convert-loops-to-offload
// EXPLAIN-NEXT: done by convert-offload-to-gpu: a kernel
