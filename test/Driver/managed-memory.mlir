// RUN: rm -rf %t && mkdir %t
// RUN: %cc -shared -fPIC -I %root/runtime %root/test/Runtime/Inputs/cuda_stand_in.c -o %t/libcuda.so.1
// DEFINE: %{run} = env LD_LIBRARY_PATH=%t %limited pare run --target=cuda --offload-threshold=0 --stats

// The kernel works on the program's own buffer, and the host waits for it.
// RUN: %{run} --managed-memory %s 2>&1 | FileCheck %s --implicit-check-not=cuMemcpy
//      CHECK: cuMemAllocManaged
//      CHECK: cuLaunchKernel
// CHECK-NEXT: cuCtxSynchronize
// CHECK-NEXT: launched
//      CHECK: cuMemFree_v2
//      CHECK: bytes from device: 0

// A small buffer is copied as usual, and so is any without the option.
// RUN: sed 's/100000/100/' %s | %{run} --managed-memory - 2>&1 \
// RUN:   | FileCheck %s --check-prefix=COPIED --implicit-check-not=Managed
// RUN: %{run} %s 2>&1 | FileCheck %s --check-prefix=COPIED --implicit-check-not=Managed
// COPIED: cuMemcpyDtoH_v2
func.func @fill(%a: memref<100000xindex>) attributes {no_inline} {
  affine.for %i = 0 to 100000 {
    affine.store %i, %a[%i] : memref<100000xindex>
  }
  return
}

func.func @main() {
  %a = memref.alloc() : memref<100000xindex>
  call @fill(%a) : (memref<100000xindex>) -> ()
  vector.print str "launched\n"
  memref.dealloc %a : memref<100000xindex>
  return
}
