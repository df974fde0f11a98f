// Every retain here must go, in structured and in unstructured form.

// RUN: pare-opt --rc-pair %s | FileCheck %s --implicit-check-not=rc.retain --implicit-check-not=rc.release
// RUN: pare-opt --lower-affine --convert-scf-to-cf --rc-pair %s \
// RUN:   | FileCheck %s --implicit-check-not=rc.retain --implicit-check-not=rc.release
// RUN: %compare %s | FileCheck %s --check-prefix=RESULT
// RESULT: retains: {{[1-9][0-9]+}} -> 0

!array = !rc.array<index>
func.func private @roll() -> index

// CHECK-LABEL: func @show
func.func @show(%a: !array) {
  %c0 = arith.constant 0 : index
  rc.retain %a : !array
  %view = rc.array.view %a : !array
  %x = memref.load %view[%c0] : memref<?xindex>
  rc.release %a : !array
  vector.print %x : index
  return
}

// CHECK-LABEL: func @make
func.func @make(%x: index) -> !array {
  %c4 = arith.constant 4 : index
  %a = rc.array.new %c4, %x : !array
  %b, %view = rc.array.mutable_view %a : !array
  rc.retain %b : !array
  rc.release %b : !array
  return %b : !array
}

// Accesses to a parameter, a fresh array, a call's result and a unique array.
// CHECK-LABEL: func @loop_bodies
// CHECK: call @show
// CHECK: call @show
// CHECK-COUNT-3: rc.release
func.func @loop_bodies(%in: !array, %n: index) {
  %c4 = arith.constant 4 : index
  %fresh = rc.array.new %c4, %n : !array
  %result = call @make(%n) : (index) -> !array
  %old = call @make(%n) : (index) -> !array
  %out, %to = rc.array.mutable_view %old : !array
  affine.for %i = 0 to %n {
    rc.retain %in : !array
    rc.retain %out : !array
    %from = rc.array.view %in : !array
    %x = memref.load %from[%i] : memref<?xindex>
    rc.release %in : !array
    %y = func.call @roll() : () -> index
    %sum = arith.addi %x, %y : index
    memref.store %sum, %to[%i] : memref<?xindex>
    rc.release %out : !array
    rc.retain %fresh : !array
    rc.retain %result : !array
    func.call @show(%fresh) : (!array) -> ()
    rc.release %fresh : !array
    rc.release %result : !array
  }
  call @show(%out) : (!array) -> ()
  rc.release %fresh : !array
  rc.release %result : !array
  rc.release %out : !array
  return
}

// Two buffers change places on each trip, and one is updated in place.
// CHECK-LABEL: func @swapped_in_a_loop
// CHECK: call @show
// CHECK: call @show
// CHECK-COUNT-2: rc.release
func.func @swapped_in_a_loop(%a: !array {rc.owned}, %b: !array {rc.owned}, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %p, %q = scf.for %i = %c0 to %n step %c1 iter_args(%x = %a, %y = %b) -> (!array, !array) {
    rc.retain %x : !array
    %z, %view = rc.array.mutable_view %y : !array
    rc.retain %z : !array
    func.call @show(%x) : (!array) -> ()
    rc.release %x : !array
    memref.store %i, %view[%c0] : memref<?xindex>
    rc.release %z : !array
    scf.yield %z, %x : !array, !array
  }
  call @show(%p) : (!array) -> ()
  rc.release %p : !array
  rc.release %q : !array
  return
}

// Two retains match three releases.
// CHECK-LABEL: func @many_to_many
func.func @many_to_many(%a: !array, %c: i1, %n: index) {
  scf.if %c {
    rc.retain %a : !array
    func.call @show(%a) : (!array) -> ()
  } else {
    rc.retain %a : !array
  }
  scf.index_switch %n
  case 0 { rc.release %a : !array
           scf.yield }
  case 1 { rc.release %a : !array
           scf.yield }
  default { rc.release %a : !array }
  return
}

// The pair spans the back edge, and the first and last trips differ.
// CHECK-LABEL: func @across_the_back_edge
func.func @across_the_back_edge(%a: !array, %n: index) {
  rc.retain %a : !array
  affine.for %i = 0 to %n {
    rc.release %a : !array
    func.call @show(%a) : (!array) -> ()
    rc.retain %a : !array
  }
  rc.release %a : !array
  return
}

// One object goes by five names.
// CHECK-LABEL: func @identity
func.func @identity(%a: !array, %c: i1, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  rc.retain %a : !array
  %last:2 = scf.while (%x = %a, %i = %c0) : (!array, index) -> (!array, index) {
    %more = arith.cmpi ult, %i, %n : index
    scf.condition(%more) %x, %i : !array, index
  } do {
  ^body(%y: !array, %i: index):
    %z = arith.select %c, %y, %a : !array
    %next = arith.addi %i, %c1 : index
    scf.yield %z, %next : !array, index
  }
  rc.release %last#0 : !array
  return
}

// CHECK-LABEL: func @irreducible
func.func @irreducible(%a: !array, %c: i1) {
  %c0 = arith.constant 0 : index
  rc.retain %a : !array
  cf.cond_br %c, ^left(%a : !array), ^right(%a : !array)
^left(%x: !array):
  call @show(%x) : (!array) -> ()
  cf.br ^right(%x : !array)
^right(%y: !array):
  %roll = call @roll() : () -> index
  %done = arith.cmpi eq, %roll, %c0 : index
  cf.cond_br %done, ^exit, ^left(%y : !array)
^exit:
  rc.release %y : !array
  return
}

// Neither of the exits that never return has a release, or gains one.
// CHECK-LABEL: func @dead_ends
func.func @dead_ends(%a: !array, %way: i32) {
  rc.retain %a : !array
  cf.switch %way : i32, [default: ^exit, 1: ^endless, 2: ^trap]
^endless:
  %roll = call @roll() : () -> index
  cf.br ^endless
^trap:
  ub.unreachable
^exit:
  rc.release %a : !array
  return
}

// CHECK-LABEL: func @parallel
func.func @parallel(%a: !array, %n: index) {
  rc.retain %a : !array
  affine.parallel (%i) = (0) to (symbol(%n)) {
    rc.retain %a : !array
    %roll = func.call @roll() : () -> index
    func.call @show(%a) : (!array) -> ()
    rc.release %a : !array
  }
  rc.release %a : !array
  return
}

// CHECK-LABEL: func @main
// CHECK: call @show
// CHECK-NEXT: rc.release
func.func @main() {
  %c1 = arith.constant 1 : index
  %safe = arith.constant 0 : i32
  %show = func.constant @show : (!array) -> ()
  %a = call @make(%c1) : (index) -> !array
  affine.for %n = 0 to 4 {
    %odd = arith.index_cast %n : index to i1
    rc.retain %a : !array
    func.call_indirect %show(%a) : (!array) -> ()
    func.call @loop_bodies(%a, %n) : (!array, index) -> ()
    func.call @many_to_many(%a, %odd, %n) : (!array, i1, index) -> ()
    func.call @across_the_back_edge(%a, %n) : (!array, index) -> ()
    func.call @identity(%a, %odd, %n) : (!array, i1, index) -> ()
    func.call @irreducible(%a, %odd) : (!array, i1) -> ()
    func.call @dead_ends(%a, %safe) : (!array, i32) -> ()
    func.call @parallel(%a, %n) : (!array, index) -> ()
    %b = func.call @make(%n) : (index) -> !array
    %c = func.call @make(%c1) : (index) -> !array
    func.call @swapped_in_a_loop(%b, %c, %n) : (!array, !array, index) -> ()
    rc.release %a : !array
  }
  call @show(%a) : (!array) -> ()
  rc.release %a : !array
  return
}
