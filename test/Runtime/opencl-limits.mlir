// REQUIRES: opencl
// RUN: rm -rf %t && mkdir %t
// RUN: %cc -shared -fPIC %S/Inputs/poor_opencl.c -o %t/poor.so
// RUN: %cc -shared -x c /dev/null -o %t/libcuda.so.1
// RUN: pare build --target=opencl %s -o %t/named
// RUN: pare build --target=auto --stats %s -o %t/auto
// RUN: sed 's/f32/f64/g' %s | pare build --target=opencl - -o %t/doubles
// DEFINE: %{poor} = %limited env LD_PRELOAD=%t/poor.so LD_LIBRARY_PATH=%t
// DEFINE: %{says} = 2>&1 | FileCheck %s
// CHECK: [[M]]

// RUN: %{poor} DOUBLE=0 %exits 1 %t/doubles %{says} -DM="error: the OpenCL device has no f64"
// RUN: %{poor} SINGLE=0x80 %t/named %{says} -DM="warning: the OpenCL device flushes subnormal f32"
// RUN: %{poor} SINGLE=1 DOUBLE=0 %t/named %{says} -DM="warning: the OpenCL device does not round f32 quotients"

// Doubles make up for a poor division.
// RUN: %{poor} SINGLE=1 %t/named 2>&1 | FileCheck %s --implicit-check-not={{.}} -DM=0.333333

// Left to choose, a program takes a GPU only if it gives the host's results.
// RUN: %{poor} %t/auto %{says} -DM="opencl devices: 1"
// RUN: %{poor} SINGLE=0x80 %t/auto %{says} -DM="opencl devices: 0" --implicit-check-not=warning

// RUN: %limited env PARE_DEVICE=opencl:99 %exits 1 %t/named %{says} -DM="error: no OpenCL device 99"
// RUN: pare build -O0 --unchecked --target=opencl %root/test/Conversion/GPUToOpenCL/shared-memory.mlir -o %t/tiled
// RUN: %if oclgrind %{ %exits 1 %limited oclgrind --max-wgsize 2 %t/tiled %{says} \
// RUN:   -DM="error: the OpenCL device cannot run a work-group of 4 x 1 x 1" %}
// RUN: %if oclgrind %{ %exits 1 %limited oclgrind --local-mem-size 8 %t/tiled %{says} \
// RUN:   -DM="error: the OpenCL device has 8 bytes of local memory, and reverse needs 16" %}

// RUN: %limited env PARE_DEVICE_TIMING=1 %t/named 2>&1 | FileCheck %s --check-prefix=TIME
//      TIME: {{^}}kernel nanoseconds: {{[1-9][0-9]*$}}
// TIME-NEXT: {{^}}transfer nanoseconds: {{[1-9][0-9]*$}}
memref.global "private" @values : memref<2xf32> = dense<[2.0, 3.0]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %one = arith.constant 1.0 : f32
  %a = memref.get_global @values : memref<2xf32>
  offload.launch (%i) in (%c2) reads(%a[%c0][%c2] : memref<2xf32>) writes(%a[%c0][%c2] : memref<2xf32>) {
    %x = memref.load %a[%i] : memref<2xf32>
    %y = arith.divf %one, %x : f32
    memref.store %y, %a[%i] : memref<2xf32>
  }
  %last = affine.load %a[1] : memref<2xf32>
  vector.print %last : f32
  return
}
