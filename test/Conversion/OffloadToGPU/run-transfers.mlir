// The loops on the host and the device print the same.
// RUN: %limited pare run -O0 %s > %t.host
// RUN: FileCheck %s < %t.host
// RUN: pare-opt %s --convert-offload-to-gpu > %t.gpu
// RUN: %if opencl %{ %limited pare run -O0 --target=opencl %s | diff %t.host - %}

// Stock MLIR takes the output all the way down.
// RUN: mlir-opt %t.gpu --lower-affine --gpu-lower-to-nvvm-pipeline="cubin-chip=sm_80 cubin-features=+ptx80 cubin-format=isa" \
// RUN:   | FileCheck %s --check-prefix=STOCK --implicit-check-not=memref. --implicit-check-not=unrealized
// RUN: mlir-opt %t.gpu --pass-pipeline="builtin.module(expand-strided-metadata,lower-affine,convert-scf-to-cf, \
// RUN:   gpu.module(convert-gpu-to-rocdl{chipset=gfx90a},reconcile-unrealized-casts),gpu-to-llvm,reconcile-unrealized-casts)" \
// RUN:   | FileCheck %s --check-prefix=ROCDL --implicit-check-not=memref. --implicit-check-not=unrealized
// ROCDL: gpu.launch_func
// ROCDL: rocdl.workitem.id.x
// ROCDL: llvm.call @mgpuMemcpy
// STOCK: gpu.launch_func
// STOCK: gpu.binary @kernels
// STOCK: llvm.call @mgpuMemcpy

!Line = memref<12xi32>
!View = memref<6xi32, strided<[?], offset: ?>>

func.func @count(%line: !Line) {
  %values = arith.constant dense<[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]> : vector<12xi32>
  %c0 = arith.constant 0 : index
  vector.store %values, %line[%c0] : !Line, vector<12xi32>
  return
}

func.func @show(%line: !Line) {
  %c0 = arith.constant 0 : index
  %values = vector.load %line[%c0] : !Line, vector<12xi32>
  vector.print %values : vector<12xi32>
  func.call @count(%line) : (!Line) -> ()
  return
}

// Negates %line[%first + 2 * i] for i < %n, and claims to touch the given box.
func.func @negate(%line: !Line, %first: index, %n: index, %offset: index, %size: index) {
  %c2 = arith.constant 2 : index
  %zero = arith.constant 0 : i32
  offload.launch (%i) in (%n)
      reads(%line[%offset][%size] : !Line) writes(%line[%offset][%size] : !Line) {
    %distance = arith.muli %i, %c2 : index
    %at = arith.addi %first, %distance : index
    %x = memref.load %line[%at] : !Line
    %y = arith.subi %zero, %x : i32
    memref.store %y, %line[%at] : !Line
  }
  func.call @show(%line) : (!Line) -> ()
  return
}

// Doubles six elements of %line into six others, through strided views.
func.func @double(%line: !Line, %from: index, %from_step: index, %to: index, %to_step: index) {
  %c0 = arith.constant 0 : index
  %c6 = arith.constant 6 : index
  %a = memref.reinterpret_cast %line to offset: [%from], sizes: [6], strides: [%from_step] : !Line to !View
  %b = memref.reinterpret_cast %line to offset: [%to], sizes: [6], strides: [%to_step] : !Line to !View
  offload.launch (%i) in (%c6) reads(%a[%c0][%c6] : !View) writes(%b[%c0][%c6] : !View) {
    %x = memref.load %a[%i] : !View
    %y = arith.addi %x, %x : i32
    memref.store %y, %b[%i] : !View
  }
  func.call @show(%line) : (!Line) -> ()
  return
}

// Copies %line[8] to the first of two written parts, and never stores the second.
func.func @several_parts(%line: !Line, %spare_size: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c5 = arith.constant 5 : index
  %c8 = arith.constant 8 : index
  %cast = memref.cast %line : !Line to memref<?xi32>
  offload.launch (%i) in (%c1) reads(%cast[%c8][%c1] : memref<?xi32>)
      writes(%line[%c5][%c2] : !Line, %line[%c0][%spare_size] : !Line) {
    %x = memref.load %line[%c8] : !Line
    memref.store %x, %cast[%c5] : memref<?xi32>
  }
  func.call @show(%line) : (!Line) -> ()
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c5 = arith.constant 5 : index
  %c11 = arith.constant 11 : index
  %minus2 = arith.constant -2 : index
  %max = arith.constant 9223372036854775807 : index
  %min = arith.constant -9223372036854775808 : index
  %line = memref.alloca() : !Line
  call @count(%line) : (!Line) -> ()

  // What the body skips in the box keeps its value.
  // CHECK: ( 0, 1, 2, -3, 4, -5, 6, -7, 8, 9, 10, 11 )
  call @negate(%line, %c3, %c3, %c3, %c5) : (!Line, index, index, index, index) -> ()

  // An empty grid moves and launches nothing.
  // CHECK-NEXT: ( 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11 )
  call @negate(%line, %c3, %c0, %c3, %c5) : (!Line, index, index, index, index) -> ()
  // CHECK-NEXT: ( 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11 )
  call @negate(%line, %c3, %min, %min, %min) : (!Line, index, index, index, index) -> ()

  // A box is cut off at both ends of the buffer, even if its end overflows.
  // CHECK-NEXT: ( 0, 1, -2, 3, 4, 5, 6, 7, 8, 9, 10, 11 )
  call @negate(%line, %c0, %c2, %minus2, %c5) : (!Line, index, index, index, index) -> ()
  // CHECK-NEXT: ( 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, -11 )
  call @negate(%line, %c11, %c1, %c5, %max) : (!Line, index, index, index, index) -> ()

  // Interleaved views, the second time with one reversed.
  // CHECK-NEXT: ( 2, 1, 6, 3, 10, 5, 14, 7, 18, 9, 22, 11 )
  call @double(%line, %c1, %c2, %c0, %c2) : (!Line, index, index, index, index) -> ()
  // CHECK-NEXT: ( 0, 20, 2, 16, 4, 12, 6, 8, 8, 4, 10, 0 )
  call @double(%line, %c0, %c2, %c11, %minus2) : (!Line, index, index, index, index) -> ()

  // The gaps between parts keep their values.
  // CHECK-NEXT: ( 0, 1, 2, 3, 4, 8, 6, 7, 8, 9, 10, 11 )
  call @several_parts(%line, %c2) : (!Line, index) -> ()
  // One of the parts is empty.
  // CHECK-NEXT: ( 0, 1, 2, 3, 4, 8, 6, 7, 8, 9, 10, 11 )
  call @several_parts(%line, %minus2) : (!Line, index) -> ()
  return
}
