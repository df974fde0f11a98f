// RUN: rm -rf %t && mkdir -p %t/driver %t/none
// RUN: %cc -shared -fPIC -I %root/runtime %root/test/Runtime/Inputs/cuda_stand_in.c -o %t/driver/libcuda.so.1
// RUN: env CUDA_ROOT=%t/none pare build --target=auto --offload-threshold=0 --stats %s -o %t/program
// DEFINE: %{driver} = env LD_LIBRARY_PATH=%t/driver OCL_ICD_VENDORS=%t/none
// DEFINE: %{run} = %limited %t/program 2>&1 | grep -v '^cu[A-Z]' | FileCheck %s

// CUDA comes first. Its stand-in runs no kernel.
// RUN: %{driver} %{run} --check-prefix=DEVICE -D#CUDA=1 -D#OPENCL=0
//  RESULT-NOT: {{.}}
//      RESULT: {{^}}198
// RESULT-NEXT: allocations:
//      DEVICE: kernel launches: 2
//      DEVICE: cuda devices: [[#CUDA]]
// DEVICE-NEXT: opencl devices: [[#OPENCL]]
// DEVICE-NEXT: nests on device: 1
// DEVICE-NEXT: nests on host without device: 0

// Whatever keeps a device from being used leaves the work to the host, silently.
// RUN: %{driver} FAIL=cuInit STATUS=100 %{run} --check-prefixes=RESULT,HOST
// RUN: %{driver} SM=7 %{run} --check-prefixes=RESULT,HOST
// RUN: %{driver} FAIL=cuModuleLoadDataEx %{run} --check-prefixes=RESULT,HOST
// RUN: %{driver} PARE_DEVICE=cpu %{run} --check-prefixes=RESULT,HOST
//        HOST: kernel launches: 0
//        HOST: cuda devices: 0
//   HOST-NEXT: opencl devices: 0
//   HOST-NEXT: nests on device: 0
//   HOST-NEXT: nests on host without device: 1

// An OpenCL device that is no GPU has to be asked for.
// RUN: %if opencl %{ env PARE_DEVICE=opencl:0 %{run} --check-prefixes=RESULT,DEVICE -D#CUDA=0 -D#OPENCL=1 %}
// RUN: %if opencl %{ env LD_LIBRARY_PATH=%t/driver SM=7 OCL_ICD_VENDORS=pocl.icd \
// RUN:   %{run} --check-prefixes=RESULT,HOST %}

// DEFINE: %{fails} = %exits 1 %limited %t/program 2>&1 | FileCheck %s --check-prefix=FAIL
// RUN: %{driver} PARE_DEVICE=cuda FAIL=cuInit STATUS=100 %{fails} -DM="no CUDA device"
// RUN: %{driver} PARE_DEVICE=cuda:x %{fails} -DM="PARE_DEVICE takes cpu, cuda, cuda:N, opencl or opencl:N, not 'cuda:x'"
// FAIL: error: [[M]]

// Without libdevice, there is no PTX of a kernel that needs it.
// RUN: sed 's/math.absf/math.round/' %s | env CUDA_ROOT=%t/none pare build - -o %t/program \
// RUN:   --target=auto --offload-threshold=0 --stats --remarks=pare-to-llvm 2>&1 | FileCheck %s --check-prefix=REMARK
// RUN: %{driver} %{run} --check-prefixes=RESULT,HOST
// RUN: %{driver} PARE_DEVICE=cuda %{fails} -DM="this program has no kernels for cuda"
// REMARK: the program will not use CUDA: 'roundf' needs CUDA's libdevice

// Only the function that launches by hand needs two versions.
// RUN: pare-opt %s --pare-optimize='target=auto offload-threshold=0' --pare-to-llvm=target=auto \
// RUN:   | FileCheck %s --check-prefix=VERSIONS --implicit-check-not=fill.host
// VERSIONS: llvm.func internal @local.double.host
func.func @fill(%a: memref<100xf32>) attributes {no_inline} {
  affine.for %i = 0 to 100 {
    %n = arith.index_cast %i : index to i32
    %x = arith.sitofp %n : i32 to f32
    affine.store %x, %a[%i] : memref<100xf32>
  }
  return
}

func.func @double(%a: memref<100xf32>) -> f32 attributes {no_inline} {
  %c0 = arith.constant 0 : index
  %n = arith.constant 100 : index
  offload.launch (%i) in (%n) reads(%a[%c0][%n] : memref<100xf32>) writes(%a[%c0][%n] : memref<100xf32>) {
    %x = memref.load %a[%i] : memref<100xf32>
    %y = math.absf %x : f32
    %sum = arith.addf %x, %y : f32
    memref.store %sum, %a[%i] : memref<100xf32>
  }
  %last = affine.load %a[99] : memref<100xf32>
  return %last : f32
}

func.func @main() {
  %a = memref.alloca() : memref<100xf32>
  call @fill(%a) : (memref<100xf32>) -> ()
  %last = call @double(%a) : (memref<100xf32>) -> f32
  vector.print %last : f32
  return
}
