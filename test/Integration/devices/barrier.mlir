// REQUIRES: opencl, oclgrind

// Oclgrind finds no race in a tiled product, and finds one if a barrier is gone. It reports on
// standard error, and not in its status.

// RUN: pare-opt %s --insert-checks --pare-optimize="target=opencl offload-threshold=0 threads=1" \
// RUN:   --convert-offload-to-gpu -o %t.mlir
// DEFINE: %{grind} = %limited oclgrind --data-races pare run -O0 --unchecked --target=opencl
// RUN: %{grind} %t.mlir 2>&1 | FileCheck %s --match-full-lines --implicit-check-not={{.}}
// CHECK: 40

// Nor has the kernel with the largest tiles, which is otherwise for far larger grids.
// RUN: sed 's/constant 2097152 : index/constant 1 : index/' %t.mlir > %t.large.mlir
// RUN: not cmp -s %t.mlir %t.large.mlir
// RUN: %{grind} %t.large.mlir 2>&1 | FileCheck %s --match-full-lines --implicit-check-not={{.}}

// Each kernel has one barrier before it reads its tiles, and one before it overwrites them. The
// first report closes the pipe, which spares Oclgrind minutes of further ones.
// DEFINE: %{races} = { %{grind} %t.racy.mlir 2>&1 || true; } | grep -m1 'data race at local memory'
// RUN: awk '/gpu.func/ { n = 0 } !/gpu.barrier/ || ++n != 1' %t.mlir > %t.racy.mlir
// RUN: %{races}
// RUN: awk '/gpu.func/ { n = 0 } !/gpu.barrier/ || ++n != 2' %t.mlir > %t.racy.mlir
// RUN: %{races}

func.func @product(%m: index, %n: index, %depth: index, %c: memref<?x?xi32>,
                   %a: memref<?x?xi32>, %b: memref<?x?xi32>) {
  affine.for %i = 0 to %m {
    affine.for %j = 0 to %n {
      affine.for %k = 0 to %depth {
        %x = affine.load %a[%i, %k] : memref<?x?xi32>
        %y = affine.load %b[%k, %j] : memref<?x?xi32>
        %sum = affine.load %c[%i, %j] : memref<?x?xi32>
        %term = arith.muli %x, %y : i32
        %next = arith.addi %sum, %term : i32
        affine.store %next, %c[%i, %j] : memref<?x?xi32>
      }
    }
  }
  return
}

memref.global "private" @a : memref<17x20xi32> = dense<1>
memref.global "private" @b : memref<20x128xi32> = dense<2>
memref.global "private" @c : memref<17x128xi32> = dense<0>

func.func @main() {
  %m = arith.constant 17 : index
  %n = arith.constant 128 : index
  %depth = arith.constant 20 : index
  %last = arith.constant 16 : index
  %0 = memref.get_global @a : memref<17x20xi32>
  %1 = memref.get_global @b : memref<20x128xi32>
  %2 = memref.get_global @c : memref<17x128xi32>
  %a = memref.cast %0 : memref<17x20xi32> to memref<?x?xi32>
  %b = memref.cast %1 : memref<20x128xi32> to memref<?x?xi32>
  %c = memref.cast %2 : memref<17x128xi32> to memref<?x?xi32>
  func.call @product(%m, %n, %depth, %c, %a, %b)
      : (index, index, index, memref<?x?xi32>, memref<?x?xi32>, memref<?x?xi32>) -> ()
  %corner = memref.load %c[%last, %last] : memref<?x?xi32>
  vector.print %corner : i32
  return
}
