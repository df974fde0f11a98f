// Two statements sum into one element, and one of them stays on the host, which has no launch to
// combine its updates.

// RUN: pare-opt %s --convert-loops-to-offload=threshold=0 -o %t.mlir
// RUN: FileCheck %s < %t.mlir
// RUN: %limited pare run -O0 %s | FileCheck %s --check-prefix=OUT
// RUN: %limited pare run -O0 --unchecked %t.mlir | FileCheck %s --check-prefix=OUT
// RUN: %if opencl %{ %limited pare run --target=opencl --offload-threshold=0 %s \
// RUN:   | FileCheck %s --check-prefix=OUT %}

!Line = memref<?xindex>

// CHECK-LABEL: func @sums
//       CHECK:   offload.launch
func.func @sums(%n: index, %a: !Line, %chain: !Line, %sum: memref<index>) {
  affine.for %i = 0 to %n {
    %x = affine.load %a[%i] : !Line
    %first = affine.load %sum[] : memref<index>
    %second = arith.addi %first, %x : index
    affine.store %second, %sum[] : memref<index>
    %y = affine.load %chain[%i] : !Line
    %square = arith.muli %y, %y : index
    affine.store %square, %chain[%i + 1] : !Line
    %third = affine.load %sum[] : memref<index>
    %fourth = arith.addi %third, %y : index
    affine.store %fourth, %sum[] : memref<index>
  }
  return
}

memref.global "private" @a : memref<4xindex> = dense<[1000, 2000, 3000, 4000]>
memref.global "private" @chain : memref<5xindex> = dense<2>
memref.global "private" @sum : memref<index> = dense<0>

// OUT: 10278
func.func @main() {
  %n = arith.constant 4 : index
  %a = memref.get_global @a : memref<4xindex>
  %chain = memref.get_global @chain : memref<5xindex>
  %sum = memref.get_global @sum : memref<index>
  %any_a = memref.cast %a : memref<4xindex> to !Line
  %any_chain = memref.cast %chain : memref<5xindex> to !Line
  call @sums(%n, %any_a, %any_chain, %sum) : (index, !Line, !Line, memref<index>) -> ()
  %result = memref.load %sum[] : memref<index>
  vector.print %result : index
  return
}
