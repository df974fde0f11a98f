// A branch on the running maximum that does anything else needs the iterations in order.

// RUN: pare-opt %s --convert-loops-to-offload=threshold=0 -o %t.mlir
// RUN: not grep atomic_rmw %t.mlir
// RUN: %limited pare run -O0 --unchecked %t.mlir | FileCheck %s --match-full-lines
// CHECK: ( 1, 0, 1, 0, 1, 1, 0, 0 )

memref.global "private" constant @a : memref<8xi32> = dense<[3, 1, 4, 1, 5, 9, 2, 6]>
memref.global "private" @records : memref<8xi32> = dense<0>
memref.global "private" @most : memref<i32> = dense<0>

func.func @main() {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i32
  %a = memref.get_global @a : memref<8xi32>
  %records = memref.get_global @records : memref<8xi32>
  %most = memref.get_global @most : memref<i32>
  affine.for %i = 0 to 8 {
    %x = affine.load %a[%i] : memref<8xi32>
    %old = affine.load %most[] : memref<i32>
    %isRecord = arith.cmpi sgt, %x, %old : i32
    %new = scf.if %isRecord -> i32 {
      affine.store %one, %records[%i] : memref<8xi32>
      scf.yield %x : i32
    } else {
      scf.yield %old : i32
    }
    affine.store %new, %most[] : memref<i32>
  }
  %all = vector.load %records[%c0] : memref<8xi32>, vector<8xi32>
  vector.print %all : vector<8xi32>
  return
}
