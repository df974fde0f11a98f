// Any function-like op can become a loop, but only func's and llvm's are merged.

// RUN: pare-opt %s --eliminate-tail-recursion --remarks-filter=eliminate-tail-recursion -o %t 2>&1 \
// RUN:   | FileCheck %s --check-prefix=WHY
// RUN: FileCheck %s < %t

// CHECK-LABEL: emitc.func @spin(
// CHECK-NOT:     call
// CHECK:         scf.while
// CHECK-NOT:     call
emitc.func @spin(%a: i32, %b: i32) -> i32 {
  %r = emitc.call @spin(%b, %a) : (i32, i32) -> i32
  emitc.return %r : i32
}

// CHECK-LABEL: emitc.func @ping(
// CHECK-NEXT:    call @pong
// WHY-COUNT-2: a 'emitc.func' cannot be merged with another function
emitc.func @ping() {
  emitc.call @pong() : () -> ()
  emitc.return
}

emitc.func @pong() {
  emitc.call @ping() : () -> ()
  emitc.return
}
