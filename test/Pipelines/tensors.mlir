// RUN: %limited pare run -O0 %s | FileCheck %s
// RUN: %limited pare run %s | FileCheck %s
// RUN: pare-opt %s --pare-optimize --remarks-filter-passed=optimize-loops -o /dev/null 2>&1 \
// RUN:   | FileCheck %s --check-prefix=REMARK

// Every buffer is freed, and once.
// UNSUPPORTED: sanitizer
// RUN: pare build %s --threads=1 --emit=obj -o %t.o
// RUN: %cc %t.o %S/Inputs/count_buffers.c %pare_lib/libPareRuntime.a -lm -o %t \
// RUN:   -Wl,--wrap=_mlir_memref_to_llvm_alloc,--wrap=_mlir_memref_to_llvm_free
// RUN: %limited %t | FileCheck %s --check-prefixes=CHECK,COUNT

!Matrix = tensor<?x?xf32>

// REMARK: Function=product{{.*}}tiled{{.*}}vectorized
func.func @product(%a: !Matrix, %b: !Matrix, %n: index) -> !Matrix {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty(%n, %n) : !Matrix
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !Matrix) -> !Matrix
  %c = linalg.matmul ins(%a, %b : !Matrix, !Matrix) outs(%zeros : !Matrix) -> !Matrix
  return %c : !Matrix
}

// These buffers are the program's own: neither copied nor freed for it.
func.func @pass_on(%cell: memref<f32>, %t: !Matrix) -> (memref<f32>, !Matrix) {
  %doubled = arith.addf %t, %t : !Matrix
  return %cell, %doubled : memref<f32>, !Matrix
}

func.func @make_cell() -> memref<f32> {
  %cell = memref.alloc() : memref<f32>
  return %cell : memref<f32>
}

func.func private @printMemrefF32(tensor<*xf32>)

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %n = arith.constant 40 : index
  %upper = tensor.generate %n, %n {
  ^bb0(%i: index, %j: index):
    %isSet = arith.cmpi ule, %i, %j : index
    %x = arith.uitofp %isSet : i1 to f32
    tensor.yield %x : f32
  } : !Matrix
  %cube = scf.for %k = %c0 to %c2 step %c1 iter_args(%power = %upper) -> !Matrix {
    %next = func.call @product(%power, %upper, %n) : (!Matrix, !Matrix, index) -> !Matrix
    scf.yield %next : !Matrix
  }

  %cell = func.call @make_cell() : () -> memref<f32>
  %same, %doubled = func.call @pass_on(%cell, %cube) : (memref<f32>, !Matrix) -> (memref<f32>, !Matrix)
  %last = arith.subi %n, %c1 : index
  %corner = tensor.extract %cube[%c0, %last] : !Matrix
  memref.store %corner, %same[] : memref<f32>
  %seen = memref.load %cell[] : memref<f32>
  // CHECK: 820
  vector.print %seen : f32
  memref.dealloc %cell : memref<f32>

  %part = tensor.extract_slice %doubled[0, 0] [2, 3] [1, 1] : !Matrix to tensor<2x3xf32>
  %any = tensor.cast %part : tensor<2x3xf32> to tensor<*xf32>
  //      CHECK: [2, 6, 12]
  // CHECK-NEXT: [0, 2, 6]
  func.call @printMemrefF32(%any) : (tensor<*xf32>) -> ()

  %even = arith.constant dense<3.0> : tensor<4xf32>
  %shares = linalg.softmax dimension(0) ins(%even : tensor<4xf32>) outs(%even : tensor<4xf32>) -> tensor<4xf32>
  %share = tensor.extract %shares[%c1] : tensor<4xf32>
  // CHECK: 0.25
  vector.print %share : f32
  // COUNT: {{[1-9][0-9]*}} allocated, 0 left
  return
}
