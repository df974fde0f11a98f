// What the runtime lacks of mlir-runner's libraries comes from those themselves.

// REQUIRES: mlir-runner
// RUN: %limited pare run %s -L%llvm_lib -lmlir_c_runner_utils | FileCheck %s
// CHECK: ( 1, 2, 3 )

func.func private @stdSortI64(index, memref<?xi64>) attributes {llvm.emit_c_interface}
memref.global "private" @numbers : memref<3xi64> = dense<[3, 1, 2]>

func.func @main() {
  %c3 = arith.constant 3 : index
  %numbers = memref.get_global @numbers : memref<3xi64>
  %any = memref.cast %numbers : memref<3xi64> to memref<?xi64>
  call @stdSortI64(%c3, %any) : (index, memref<?xi64>) -> ()
  %sorted = affine.vector_load %numbers[0] : memref<3xi64>, vector<3xi64>
  vector.print %sorted : vector<3xi64>
  return
}
