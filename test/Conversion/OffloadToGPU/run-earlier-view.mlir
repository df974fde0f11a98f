// A view from before a loop still shows the array that the loop did not copy.

// RUN: %limited pare run -O0 %s | FileCheck %s --match-full-lines
// RUN: %if opencl %{ %limited pare run --target=opencl --offload-threshold=0 %s \
// RUN:   | FileCheck %s --match-full-lines %}
// CHECK: 7

!A = !rc.array<i32>
!V = memref<?xi32>

func.func @f(%x: !A {rc.owned}, %steps: index) attributes {no_inline} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = rc.array.length %x : !A
  %old = rc.array.view %x : !A
  rc.retain %x : !A
  %r:2 = scf.for %t = %c0 to %steps step %c1 iter_args(%a = %x, %b = %x) -> (!A, !A) {
    %from = rc.array.view %a : !A
    %u, %to = rc.array.mutable_view %b : !A
    scf.for %i = %c0 to %n step %c1 {
      %v = memref.load %from[%i] : !V
      %w = arith.addi %v, %v : i32
      memref.store %w, %to[%i] : !V
    }
    scf.yield %u, %a : !A, !A
  }
  %y = memref.load %old[%c0] : !V
  vector.print %y : i32
  rc.release %r#0 : !A
  rc.release %r#1 : !A
  return
}

func.func @main() {
  %c1 = arith.constant 1 : index
  %n = arith.constant 100 : index
  %k = arith.constant 7 : i32
  %x = rc.array.new %n, %k : !A
  call @f(%x, %c1) : (!A, index) -> ()
  return
}
