// No data waits on the device for the end of a function that a marked call leaves.

// REQUIRES: opencl
// RUN: %limited pare run --target=opencl --offload-threshold=0 --stats %s 2>&1 | FileCheck %s
// CHECK: 3
// CHECK: kernel launches: 3

func.func @count(%a: memref<64xi32>, %left: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %goes_on = arith.cmpi ne, %left, %c0 : index
  cf.cond_br %goes_on, ^step, ^done
^step:
  affine.for %i = 0 to 64 {
    %old = affine.load %a[%i] : memref<64xi32>
    %new = arith.addi %old, %one : i32
    affine.store %new, %a[%i] : memref<64xi32>
  }
  %fewer = arith.subi %left, %c1 : index
  call @count(%a, %fewer) {pare.musttail} : (memref<64xi32>, index) -> ()
  return
^done:
  return
}

memref.global "private" @zeros : memref<64xi32> = dense<0>

func.func @main() {
  %c3 = arith.constant 3 : index
  %a = memref.get_global @zeros : memref<64xi32>
  call @count(%a, %c3) : (memref<64xi32>, index) -> ()
  %x = affine.load %a[63] : memref<64xi32>
  vector.print %x : i32
  return
}
