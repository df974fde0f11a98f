// REQUIRES: opencl
// RUN: %limited %exits 3 pare run --target=opencl %s 2>&1 | FileCheck %s

!Block = memref<3x4x5x6xi16>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c9 = arith.constant 9 : index
  %one = arith.constant 1 : i16
  %a = memref.alloca() : !Block
  linalg.fill ins(%one : i16) outs(%a : !Block)
  %d = offload.map %a : !Block
  offload.to_device %d[%c1, %c0, %c0, %c0][%c9, %c9, %c9, %c9] : !Block
  %seven = arith.constant 7 : i16
  memref.store %seven, %a[%c2, %c1, %c2, %c1] : !Block
  offload.update %d[%c2, %c1, %c2, %c1][%c1, %c1, %c1, %c1] : !Block
  offload.launch (%i) in (%c2)
      reads(%d[%c1, %c1, %c2, %c1][%c2, %c1, %c1, %c1] : !Block)
      writes(%d[%c1, %c1, %c2, %c1][%c2, %c1, %c1, %c1] : !Block) {
    %at = arith.addi %i, %c1 : index
    %x = memref.load %d[%at, %c1, %c2, %c1] : !Block
    %y = arith.addi %x, %x : i16
    memref.store %y, %d[%at, %c1, %c2, %c1] : !Block
  }
  offload.to_host %d : !Block
  // CHECK: {{^}}2{{$}}
  // CHECK-NEXT: {{^}}14{{$}}
  %x = memref.load %a[%c1, %c1, %c2, %c1] : !Block
  %y = memref.load %a[%c2, %c1, %c2, %c1] : !Block
  vector.print %x : i16
  vector.print %y : i16
  // CHECK-NEXT: run-by-hand.mlir:[[#@LINE+1]]:3: error: check failed: a launch lists a part that is not on the device
  offload.launch (%i) in (%c1) writes(%d[%c0, %c0, %c0, %c0][%c1, %c1, %c1, %c1] : !Block) {
    memref.store %one, %d[%c0, %c0, %c0, %c0] : !Block
  }
  offload.unmap %d : !Block
  return
}
