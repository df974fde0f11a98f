// A recursive call must be last in its branch after pairing.

// RUN: pare-opt --rc-pair %s | FileCheck %s --implicit-check-not=rc.retain --implicit-check-not=rc.release
// RUN: %compare %s | FileCheck %s --check-prefix=RESULT
// RUN: %compare %s --convert-scf-to-cf | FileCheck %s --check-prefix=RESULT
// RESULT: retains: {{[1-9][0-9]+}} -> 0

!array = !rc.array<i64>

func.func @element(%a: !array, %i: index) -> i64 {
  rc.retain %a : !array
  %view = rc.array.view %a : !array
  %x = memref.load %view[%i] : memref<?xi64>
  rc.release %a : !array
  return %x : i64
}

// CHECK-LABEL: func @borrowed
func.func @borrowed(%a: !array, %i: index) -> i64 {
  rc.retain %a : !array
  %n = rc.array.length %a : !array
  rc.release %a : !array
  %more = arith.cmpi ult, %i, %n : index
  %sum = scf.if %more -> i64 {
    rc.retain %a : !array
    %x = func.call @element(%a, %i) : (!array, index) -> i64
    rc.release %a : !array
    %c1 = arith.constant 1 : index
    %next = arith.addi %i, %c1 : index
    rc.retain %a : !array
    %rest = func.call @borrowed(%a, %next) : (!array, index) -> i64
    rc.release %a : !array
    %total = arith.addi %x, %rest : i64
    scf.yield %total : i64
  } else {
    %zero = arith.constant 0 : i64
    scf.yield %zero : i64
  }
  return %sum : i64
}

// The one release after the branches ends up in the two that do not recurse.
// CHECK-LABEL: func @owned
// CHECK:      scf.if
// CHECK:        scf.if
// CHECK-NEXT:     rc.release
// CHECK:        else
// CHECK:          call @owned
// CHECK-NEXT:     scf.yield
// CHECK:      else
// CHECK-NEXT:   rc.release
func.func @owned(%a: !array {rc.owned}, %i: index, %sum: i64) -> i64 {
  %n = rc.array.length %a : !array
  %more = arith.cmpi ult, %i, %n : index
  %result = scf.if %more -> i64 {
    rc.retain %a : !array
    %x = func.call @element(%a, %i) : (!array, index) -> i64
    rc.release %a : !array
    %limit = arith.constant 20 : i64
    %enough = arith.cmpi sgt, %sum, %limit : i64
    %inner = scf.if %enough -> i64 {
      scf.yield %sum : i64
    } else {
      %c1 = arith.constant 1 : index
      %next = arith.addi %i, %c1 : index
      %total = arith.addi %sum, %x : i64
      rc.retain %a : !array
      %rest = func.call @owned(%a, %next, %total) : (!array, index, i64) -> i64
      scf.yield %rest : i64
    }
    scf.yield %inner : i64
  } else {
    scf.yield %sum : i64
  }
  rc.release %a : !array
  return %result : i64
}

// CHECK-LABEL: func @no_else
// CHECK:        call @no_else
// CHECK-NEXT: } else {
// CHECK-NEXT:   rc.release
// CHECK-NEXT:   rc.release
func.func @no_else(%a: !array {rc.owned}, %b: !array {rc.owned}, %n: index) {
  affine.if affine_set<()[n] : (n >= 1)>()[%n] {
    %next = affine.apply affine_map<()[n] -> (n - 1)>()[%n]
    rc.retain %b : !array
    rc.retain %a : !array
    func.call @no_else(%b, %a, %next) : (!array, !array, index) -> ()
  }
  rc.release %a : !array
  rc.release %b : !array
  return
}

// CHECK-LABEL: func @critical_edge
// CHECK:      cf.cond_br %{{.*}}, ^[[SPLIT:.*]](%{{.*}} : index), ^
// CHECK:        call @critical_edge
// CHECK-NEXT:   cf.br
// CHECK:      ^[[SPLIT]](
// CHECK-NEXT:   rc.release
func.func @critical_edge(%a: !array {rc.owned}, %n: index) -> index {
  %c1 = arith.constant 1 : index
  %done = arith.cmpi ule, %n, %c1 : index
  cf.cond_br %done, ^exit(%n : index), ^recurse
^recurse:
  %next = arith.subi %n, %c1 : index
  rc.retain %a : !array
  %rest = call @critical_edge(%a, %next) : (!array, index) -> index
  cf.br ^exit(%rest : index)
^exit(%result: index):
  rc.release %a : !array
  return %result : index
}

// The array is handed down and back, or exchanged for a new one.
// CHECK-LABEL: func @threaded
// CHECK:      case 1
// CHECK:        rc.array.new
// CHECK-NEXT:   rc.release
func.func @threaded(%a: !array {rc.owned}, %n: index) -> !array {
  %c1 = arith.constant 1 : index
  %result = scf.index_switch %n -> !array
  case 0 {
    rc.retain %a : !array
    scf.yield %a : !array
  }
  case 1 {
    %filler = arith.constant 7 : i64
    %fresh = rc.array.new %c1, %filler : !array
    scf.yield %fresh : !array
  }
  default {
    %c2 = arith.constant 2 : index
    %next = arith.subi %n, %c2 : index
    rc.retain %a : !array
    %rest = func.call @threaded(%a, %next) : (!array, index) -> !array
    scf.yield %rest : !array
  }
  rc.release %a : !array
  return %result : !array
}

// CHECK-LABEL: func @main
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %zero = arith.constant 0 : i64
  %five = arith.constant 5 : i64
  scf.for %n = %c0 to %c8 step %c1 {
    %a = rc.array.new %n, %five : !array
    %all = func.call @borrowed(%a, %c0) : (!array, index) -> i64
    vector.print %all : i64
    %some = func.call @owned(%a, %c0, %zero) : (!array, index, i64) -> i64
    vector.print %some : i64

    %b = rc.array.new %n, %five : !array
    %c = rc.array.new %n, %five : !array
    %d = func.call @threaded(%c, %n) : (!array, index) -> !array
    %length = rc.array.length %d : !array
    vector.print %length : index
    func.call @no_else(%b, %d, %n) : (!array, !array, index) -> ()

    %e = rc.array.new %n, %five : !array
    %last = func.call @critical_edge(%e, %n) : (!array, index) -> index
    vector.print %last : index
  }
  return
}
