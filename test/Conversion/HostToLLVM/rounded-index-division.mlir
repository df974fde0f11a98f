// RUN: %limited pare run -O0 --unchecked %s | FileCheck %s

// Upstream's lowering would also divide the least index by -1, which traps.
// CHECK: -9223372036854775807
// CHECK-NEXT: -9223372036854775807
func.func @divide(%n: index, %m: index) {
  %up = index.ceildivs %n, %m
  %down = index.floordivs %n, %m
  %signed_up = index.casts %up : index to i64
  %signed_down = index.casts %down : index to i64
  vector.print %signed_up : i64
  vector.print %signed_down : i64
  return
}

func.func @main() {
  %greatest = index.constant 9223372036854775807
  %minus_one = index.constant -1
  call @divide(%greatest, %minus_one) : (index, index) -> ()
  return
}
