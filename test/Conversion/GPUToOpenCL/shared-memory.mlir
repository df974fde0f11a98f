// RUN: pare build -O0 --unchecked --target=opencl --emit=opencl %s -o - | FileCheck %s
// RUN: pare build -O0 --unchecked --target=cuda --emit=ptx %s -o %t.ptx
// RUN: FileCheck %s --check-prefix=PTX < %t.ptx
// RUN: %if ptxas %{ ptxas -arch=sm_80 %t.ptx -o %t.cubin %}
// RUN: %if opencl %{ %limited pare run -O0 --unchecked --target=opencl %s | FileCheck %s --check-prefix=OUT %}

// A callee comes before its caller, and loses its name.
// CHECK-NOT: #error
//     CHECK: int32_t callee1(int32_t
//     CHECK: void callee0(int32_t {{v[0-9]+}}, int32_t* {{v[0-9]+}}, float* {{v[0-9]+}})
//     CHECK: reqd_work_group_size(4, 1, 1){{.*}} __kernel void reverse({{.*}}__global uint* restrict
//     CHECK:   __local uint {{v[0-9]+}}[4];
//     CHECK:   barrier(CLK_LOCAL_MEM_FENCE
//     CHECK:   for (int32_t

// PTX: .shared .align 16 .b8 {{.*}}[16];
// PTX: bar.sync

// OUT: 84
// OUT-NEXT: 20
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @reverse(%a: memref<?xi32> {llvm.noalias}, %times: i32)
        workgroup(%tile: memref<2x2xi32, #gpu.address_space<workgroup>> {llvm.align = 16 : i64})
        kernel attributes {known_block_size = array<i32: 4, 1, 1>} {
      %c1 = arith.constant 1 : index
      %c2 = arith.constant 2 : index
      %zero = arith.constant 0 : i32
      %one = arith.constant 1 : i32
      %i = gpu.thread_id x
      %row = arith.divui %i, %c2 : index
      %column = arith.remui %i, %c2 : index
      %x = memref.load %a[%i] : memref<?xi32>
      memref.store %x, %tile[%row, %column] : memref<2x2xi32, #gpu.address_space<workgroup>>
      gpu.barrier
      %other_row = arith.subi %c1, %row : index
      %other_column = arith.subi %c1, %column : index
      %y = memref.load %tile[%other_row, %other_column] : memref<2x2xi32, #gpu.address_space<workgroup>>
      %sum = scf.for %k = %zero to %times step %one iter_args(%so_far = %zero) -> i32 : i32 {
        %twice, %same = func.call @"f();\0A#error"(%y) : (i32) -> (i32, f32)
        %once = arith.fptosi %same : f32 to i32
        %more = arith.addi %so_far, %twice : i32
        %next = arith.subi %more, %once : i32
        scf.yield %next : i32
      }
      %twenty = arith.constant 20 : i32
      %result = arith.maxsi %sum, %twenty : i32
      memref.store %result, %a[%i] : memref<?xi32>
      gpu.return
    }

    func.func private @"f();\0A#error"(%x: i32) -> (i32, f32) {
      %twice = func.call @barrier(%x) : (i32) -> i32
      %same = arith.sitofp %x : i32 to f32
      return %twice, %same : i32, f32
    }

    func.func private @barrier(%x: i32) -> i32 {
      %twice = arith.addi %x, %x : i32
      return %twice : i32
    }
  }

  memref.global "private" @values : memref<4xi32> = dense<[1, 2, 3, 28]>

  func.func @main() {
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %three = arith.constant 3 : i32
    %fixed = memref.get_global @values : memref<4xi32>
    %host = memref.cast %fixed : memref<4xi32> to memref<?xi32>
    %start = gpu.wait async
    %device, %made = gpu.alloc async [%start] (%c4) : memref<?xi32>
    %sent = gpu.memcpy async [%made] %device, %host : memref<?xi32>, memref<?xi32>
    gpu.wait [%sent]
    gpu.launch_func @kernels::@reverse blocks in (%c1, %c1, %c1) threads in (%c4, %c1, %c1)
        args(%device : memref<?xi32>, %three : i32)
    %again = gpu.wait async
    %back = gpu.memcpy async [%again] %host, %device : memref<?xi32>, memref<?xi32>
    gpu.wait [%back]
    %first = affine.load %fixed[0] : memref<4xi32>
    %last = affine.load %fixed[3] : memref<4xi32>
    vector.print %first : i32
    vector.print %last : i32
    return
  }
}
