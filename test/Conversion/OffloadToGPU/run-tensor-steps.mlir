// A time loop on tensors, whose steps end in a copy into a slice, keeps its
// state on the device.
// REQUIRES: opencl
// RUN: %limited pare run -O0 %s > %t.host
// RUN: %limited pare run --target=opencl --offload-threshold=0 --stats %s 2> %t.stats | diff %t.host -
// RUN: FileCheck %s --match-full-lines < %t.stats
// CHECK: bytes to device: 6400
// CHECK: bytes from device: 6400

!Grid = tensor<?x?xi32>
func.func private @labs(i64) -> i64

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c31 = arith.constant 31 : i32
  %side = arith.constant 40 : i64
  %unknown = call @labs(%side) : (i64) -> i64
  %n = arith.index_cast %unknown : i64 to index
  %m = arith.subi %n, %c2 : index
  %a = memref.alloc(%n, %n) : memref<?x?xi32>
  scf.for %i = %c0 to %n step %c1 iter_args(%first = %c31) -> i32 {
    %last = scf.for %j = %c0 to %n step %c1 iter_args(%x = %first) -> i32 {
      memref.store %x, %a[%i, %j] : memref<?x?xi32>
      %y = arith.muli %x, %c31 : i32
      scf.yield %y : i32
    }
    scf.yield %last : i32
  }

  %start = bufferization.to_tensor %a restrict writable : memref<?x?xi32> to !Grid
  %end = scf.for %t = %c0 to %m step %c1 iter_args(%x = %start) -> !Grid {
    %above = tensor.extract_slice %x[0, 1][%m, %m][1, 1] : !Grid to !Grid
    %below = tensor.extract_slice %x[2, 0][%m, %m][1, 1] : !Grid to !Grid
    %empty = tensor.empty(%m, %m) : !Grid
    %sum = linalg.add ins(%above, %below : !Grid, !Grid) outs(%empty : !Grid) -> !Grid
    %y = tensor.insert_slice %sum into %x[1, 1][%m, %m][1, 1] : !Grid into !Grid
    scf.yield %y : !Grid
  }
  scf.for %i = %c0 to %n step %c1 {
    scf.for %j = %c0 to %n step %c1 {
      %x = tensor.extract %end[%i, %j] : !Grid
      vector.print %x : i32
    }
  }
  return
}
