// A launch takes no stack for good. These would need some megabytes.

// RUN: rm -rf %t && mkdir -p %t
// RUN: %cc -shared -fPIC -I %root/runtime %S/Inputs/cuda_stand_in.c -o %t/libcuda.so.1
// RUN: pare build --target=cuda --stats %s -o %t/program
// RUN: env LD_LIBRARY_PATH=%t %limited prlimit --stack=500000 %t/program 2>&1 >/dev/null | FileCheck %s
// CHECK: kernel launches: 50000

memref.global "private" @a : memref<index> = dense<0>

func.func @main() {
  %c1 = arith.constant 1 : index
  %a = memref.get_global @a : memref<index>
  affine.for %step = 0 to 50000 {
    offload.launch (%i) in (%c1) writes(%a[][] : memref<index>) {
      memref.store %step, %a[] : memref<index>
    }
  }
  return
}
