// RUN: pare-opt %s --pare-optimize | FileCheck %s --check-prefix=IR
// RUN: %exits 3 %limited pare run -O0 %s 2>&1 | FileCheck %s
// RUN: %exits 3 %limited pare run %s 2>&1 | FileCheck %s

!Array = !rc.array<index>

// Takes over the array, and copies it only to write.
func.func private @set_if_odd(%a: !Array {rc.owned}, %i: index) -> !Array {
  %odd = arith.index_cast %i : index to i1
  cf.cond_br %odd, ^write, ^skip
^write:
  %b, %view = rc.array.mutable_view %a : !Array
  memref.store %i, %view[%i] : memref<?xindex>
  return %b : !Array
^skip:
  return %a : !Array
}

// IR-LABEL: func @set_odd
//   IR-NOT:   call
//       IR:   scf.execute_region -> !rc.array
func.func @set_odd(%a: !Array) -> !Array {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = rc.array.length %a : !Array
  rc.retain %a : !Array
  %last = scf.for %i = %c0 to %n step %c1 iter_args(%b = %a) -> !Array {
    %next = func.call @set_if_odd(%b, %i) : (!Array, index) -> !Array
    scf.yield %next : !Array
  }
  return %last : !Array
}

func.func private @unwrap(%ok: i1, %x: index) -> (f32, index) {
  cf.cond_br %ok, ^some, ^none
^some:
  %one = arith.constant 1.0 : f32
  return %one, %x : f32, index
^none:
  cf.assert %ok, "nothing to unwrap"
  ub.unreachable
}

func.func private @fail(%ok: i1) -> (f32, index) {
  cf.assert %ok, "gave up"
  ub.unreachable
}

// Folding leaves the one callee a block without a yield, and the other has one.
// IR-LABEL: func @never_returns
//       IR:   ub.unreachable
//       IR:   call @fail
func.func @never_returns(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %false = arith.constant false
  scf.for %i = %c0 to %n step %c1 {
    %x:2 = func.call @unwrap(%false, %i) : (i1, index) -> (f32, index)
    vector.print %x#0 : f32
    %y:2 = func.call @fail(%false) : (i1) -> (f32, index)
    vector.print %y#1 : index
  }
  return
}

func.func @show(%a: !Array) {
  %c3 = arith.constant 3 : index
  %view = rc.array.view %a : !Array
  %x = memref.load %view[%c3] : memref<?xindex>
  vector.print %x : index
  return
}

func.func @main() {
  %c4 = arith.constant 4 : index
  %a = rc.array.new %c4, %c4 : !Array
  %b = call @set_odd(%a) : (!Array) -> !Array
  // CHECK: 4
  // CHECK-NEXT: 3
  call @show(%a) : (!Array) -> ()
  call @show(%b) : (!Array) -> ()
  rc.release %a : !Array
  rc.release %b : !Array
  // CHECK-NEXT: check failed: nothing to unwrap
  call @never_returns(%c4) : (index) -> ()
  return
}
