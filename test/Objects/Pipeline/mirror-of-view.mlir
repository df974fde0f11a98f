// Counts that are placed after the transfers keep an array until its mirror is written back.

// RUN: %limited pare run -O0 %s | FileCheck %s
// RUN: pare-opt %s --convert-loops-to-offload=threshold=0 --place-transfers -o %t.mlir
// RUN: pare-opt %t.mlir --rc-insert --rc-verify | FileCheck %s --check-prefix=IR
// RUN: %limited pare run -O0 --unchecked %t.mlir | FileCheck %s

// CHECK: 7
// IR: offload.map
// IR-NOT: rc.release
// IR: offload.unmap
// IR-NEXT: rc.release

// The array is so large that freeing it unmaps it.
func.func @fill(%n: index, %x: i64) attributes {no_inline, rc.implicit} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i64
  %a = rc.array.new %n, %zero : !rc.array<i64>
  %unique, %view = rc.array.mutable_view %a : !rc.array<i64>
  scf.for %i = %c0 to %n step %c1 {
    memref.store %x, %view[%i] : memref<?xi64>
  }
  vector.print %x : i64
  return
}

func.func @main() attributes {rc.implicit} {
  %n = arith.constant 5000000 : index
  %x = arith.constant 7 : i64
  call @fill(%n, %x) : (index, i64) -> ()
  return
}
