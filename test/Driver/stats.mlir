// RUN: %limited pare run -O0 --stats %s 2>&1 | FileCheck %s --match-full-lines
// RUN: pare build -O0 --stats %s -o %t && %limited %t 2>&1 | FileCheck %s --match-full-lines
// RUN: %exits 3 %limited pare run -O0 --stats --entry=failing %s 2>&1 | FileCheck %s --match-full-lines
// RUN: %limited pare run -O0 %s 2>&1 | count 1

// CHECK: done
// CHECK: allocations: 1
// CHECK-NEXT: retains: 2
// CHECK-NEXT: releases: 3
// CHECK-NEXT: kernel launches: 0
// CHECK-NEXT: bytes to device: 0
// CHECK-NEXT: bytes from device: 0
func.func @main() {
  %length = arith.constant 4 : index
  %zero = arith.constant 0 : i64
  %array = rc.array.new %length, %zero : !rc.array<i64>
  rc.retain %array : !rc.array<i64>
  rc.retain %array : !rc.array<i64>
  rc.release %array : !rc.array<i64>
  rc.release %array : !rc.array<i64>
  rc.release %array : !rc.array<i64>
  vector.print str "done\n"
  return
}

func.func @failing() {
  call @main() : () -> ()
  %false = arith.constant false
  cf.assert %false, "stop"
  return
}
