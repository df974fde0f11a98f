// The choice between a function's versions for the host and the device takes no stack.

// RUN: env PARE_DEVICE=cpu %limited pare run --target=auto -O0 %s | FileCheck %s
// RUN: env PARE_DEVICE=cpu %limited pare run --target=auto %s | FileCheck %s
// CHECK: 3

func.func @wait(%left: index, %a: memref<4xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %goes_on = arith.cmpi ne, %left, %c0 : index
  cf.cond_br %goes_on, ^step, ^done
^step:
  %fewer = arith.subi %left, %c1 : index
  call @wait(%fewer, %a) {pare.musttail} : (index, memref<4xindex>) -> ()
  return
^done:
  offload.launch (%i) in (%c4) writes(%a[%c0][%c4] : memref<4xindex>) {
    memref.store %i, %a[%i] : memref<4xindex>
  }
  return
}

func.func @main() {
  %a = memref.alloca() : memref<4xindex>
  %depth = arith.constant 10000000 : index
  call @wait(%depth, %a) : (index, memref<4xindex>) -> ()
  %x = affine.load %a[3] : memref<4xindex>
  vector.print %x : index
  return
}
