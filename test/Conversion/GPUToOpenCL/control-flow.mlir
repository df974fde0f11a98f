// RUN: %limited pare run -O0 --unchecked %s | FileCheck %s
// RUN: %if opencl %{ %limited pare run -O0 --unchecked --target=opencl %s | FileCheck %s %}
// RUN: pare build -O0 --unchecked --target=cuda --emit=ptx %s -o %t.ptx
// RUN: %if ptxas %{ ptxas -arch=sm_80 %t.ptx -o %t.cubin %}

// CHECK: [1,   10,   0,   4,   55,   3,   0]
// CHECK: [2,   20,   1,   8,   55,   3,   1]
// CHECK: [1,   30,   7,   12,   55,   3,   2]
func.func private @printMemrefI64(memref<*xi64>)

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c7 = arith.constant 7 : index
  %out = memref.alloca() : memref<3x7xi64>
  offload.launch (%i) in (%c3) writes(%out[%c0, %c0][%c3, %c7] : memref<3x7xi64>) {
    %zero = arith.constant 0 : i64
    %one = arith.constant 1 : i64
    %two = arith.constant 2 : i64
    %n = arith.index_cast %i : index to i64

    // A branch swaps its block's arguments.
    %swapped = scf.execute_region -> i64 {
      cf.br ^loop(%one, %two, %n : i64, i64, i64)
    ^loop(%a: i64, %b: i64, %left: i64):
      %less = arith.subi %left, %one : i64
      cf.switch %left : i64, [default: ^loop(%b, %a, %less : i64, i64, i64), 0: ^done]
    ^done:
      scf.yield %a : i64
    }
    memref.store %swapped, %out[%i, %c0] : memref<3x7xi64>

    // The cases differ only in their high halves.
    %c32 = arith.constant 32 : index
    %key = arith.shli %i, %c32 : index
    %chosen = scf.index_switch %key -> i64
    case 0 {
      %ten = arith.constant 10 : i64
      scf.yield %ten : i64
    }
    case 4294967296 {
      %twenty = arith.constant 20 : i64
      scf.yield %twenty : i64
    }
    default {
      %thirty = arith.constant 30 : i64
      scf.yield %thirty : i64
    }
    memref.store %chosen, %out[%i, %c1] : memref<3x7xi64>

    %start = arith.addi %n, %one : i64
    %collatz:2 = scf.while (%x = %start, %steps = %zero) : (i64, i64) -> (i64, i64) {
      %goes_on = arith.cmpi ne, %x, %one : i64
      scf.condition(%goes_on) %x, %steps : i64, i64
    } do {
    ^bb0(%x: i64, %steps: i64):
      %is_odd = arith.trunci %x : i64 to i1
      %next = scf.if %is_odd -> i64 {
        %three = arith.constant 3 : i64
        %triple = arith.muli %x, %three : i64
        %up = arith.addi %triple, %one : i64
        scf.yield %up : i64
      } else {
        %down = arith.divui %x, %two : i64
        scf.yield %down : i64
      }
      %more = arith.addi %steps, %one : i64
      scf.yield %next, %more : i64, i64
    }
    %c2 = arith.constant 2 : index
    memref.store %collatz#1, %out[%i, %c2] : memref<3x7xi64>

    // These bounds lie on both sides of the sign bit.
    %low = arith.constant 126 : i8
    %high = arith.constant 130 : i8
    %step = arith.constant 1 : i8
    %sum = scf.for unsigned %k = %low to %high step %step iter_args(%so_far = %zero) -> i64 : i8 {
      %more = arith.addi %so_far, %start : i64
      scf.yield %more : i64
    }
    memref.store %sum, %out[%i, %c3] : memref<3x7xi64>

    %fibonacci:2 = affine.for %k = 0 to 10 iter_args(%a = %zero, %b = %one) -> (i64, i64) {
      %c = arith.addi %a, %b : i64
      affine.yield %b, %c : i64, i64
    }
    %c4 = arith.constant 4 : index
    memref.store %fibonacci#0, %out[%i, %c4] : memref<3x7xi64>

    %private = memref.alloca() : memref<3x2xi24>
    %rows = memref.dim %private, %c0 : memref<3x2xi24>
    %size = arith.index_cast %rows : index to i64
    %c5 = arith.constant 5 : index
    scf.forall (%k) in (1) {
      memref.store %size, %out[%i, %c5] : memref<3x7xi64>
    }
    %narrow = arith.trunci %n : i64 to i24
    memref.store %narrow, %private[%i, %c1] : memref<3x2xi24>
    %again = memref.load %private[%i, %c1] : memref<3x2xi24>
    %wide = arith.extsi %again : i24 to i64
    %c6 = arith.constant 6 : index
    memref.store %wide, %out[%i, %c6] : memref<3x7xi64>
  }
  %any = memref.cast %out : memref<3x7xi64> to memref<*xi64>
  call @printMemrefI64(%any) : (memref<*xi64>) -> ()
  return
}
