// RUN: pare-opt %s --optimize-loops | %limited pare run -O0 - | FileCheck %s

// A step of -1 is so in all 128 bits.
func.func @count_down(%y: memref<?xi64>, %start: i128) -> i128 {
  %c0 = arith.constant 0 : i128
  %c1 = arith.constant 1 : i128
  %n = arith.constant 9000 : i128
  %end = scf.for %i = %c0 to %n step %c1 iter_args(%at = %start) -> i128 : i128 {
    %slot = arith.index_cast %i : i128 to index
    %x = arith.trunci %i : i128 to i64
    memref.store %x, %y[%slot] : memref<?xi64>
    %next = arith.subi %at, %c1 : i128
    scf.yield %next : i128
  }
  return %end : i128
}

func.func @main() {
  %n = arith.constant 9000 : index
  %y = memref.alloc(%n) : memref<?xi64>
  %start = arith.constant 0 : i128
  %end = call @count_down(%y, %start) : (memref<?xi64>, i128) -> i128
  %expected = arith.constant -9000 : i128
  %is_right = arith.cmpi eq, %end, %expected : i128
  // CHECK: {{^}}1
  vector.print %is_right : i1
  return
}
