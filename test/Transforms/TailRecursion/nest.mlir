// Three nested recursions become three nested loops, and nothing else.

// RUN: pare-opt %s --eliminate-tail-recursion --inline --canonicalize \
// RUN:   | FileCheck %s --implicit-check-not=scf.if --implicit-check-not=scf.while \
// RUN:     --implicit-check-not=call --implicit-check-not=scf.for --implicit-check-not=arith.max

// CHECK-LABEL: func.func @product(
// CHECK-SAME:    %[[A:[a-z0-9]+]]: memref<?x?xi64>, %[[B:[a-z0-9]+]]: memref<?x?xi64>, %[[C:[a-z0-9]+]]: memref<?x?xi64>)
// CHECK:         %[[M:.+]] = memref.dim %[[C]], %c0
// CHECK-NEXT:    scf.for %[[I:.+]] = %c0 to %[[M]] step %c1 {
// CHECK-NEXT:      %[[N:.+]] = memref.dim %[[C]], %c1
// CHECK-NEXT:      scf.for %[[J:.+]] = %c0 to %[[N]] step %c1 {
// CHECK-NEXT:        %[[P:.+]] = memref.dim %[[A]], %c1
// CHECK-NEXT:        %[[DOT:.+]] = scf.for %[[K:.+]] = %c0 to %[[P]] step %c1 iter_args(%[[SUM:.+]] = %c0_i64)
// CHECK-NEXT:          memref.dim %[[B]], %c0
// CHECK-NEXT:          arith.cmpi ult, %[[K]]
// CHECK-NEXT:          cf.assert
// CHECK-NEXT:          memref.load %[[A]][%[[I]], %[[K]]]
// CHECK-NEXT:          memref.load %[[B]][%[[K]], %[[J]]]
// CHECK-NEXT:          %[[TERM:.+]] = arith.muli
// CHECK-NEXT:          %[[NEXT:.+]] = arith.addi %[[SUM]], %[[TERM]]
// CHECK-NEXT:          scf.yield %[[NEXT]]
// CHECK-NEXT:        }
// CHECK-NEXT:        memref.store %[[DOT]], %[[C]][%[[I]], %[[J]]]
// CHECK-NEXT:      }
// CHECK-NEXT:    }
// CHECK-NEXT:    return
func.func @product(%a: memref<?x?xi64>, %b: memref<?x?xi64>, %c: memref<?x?xi64>) {
  %c0 = arith.constant 0 : index
  call @rows(%a, %b, %c, %c0) : (memref<?x?xi64>, memref<?x?xi64>, memref<?x?xi64>, index) -> ()
  return
}

func.func private @rows(%a: memref<?x?xi64>, %b: memref<?x?xi64>, %c: memref<?x?xi64>, %i: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.dim %c, %c0 : memref<?x?xi64>
  %more = arith.cmpi ult, %i, %m : index
  scf.if %more {
    func.call @columns(%a, %b, %c, %i, %c0) : (memref<?x?xi64>, memref<?x?xi64>, memref<?x?xi64>, index, index) -> ()
    %next = arith.addi %i, %c1 : index
    func.call @rows(%a, %b, %c, %next) : (memref<?x?xi64>, memref<?x?xi64>, memref<?x?xi64>, index) -> ()
  }
  return
}

func.func private @columns(%a: memref<?x?xi64>, %b: memref<?x?xi64>, %c: memref<?x?xi64>, %i: index, %j: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %c, %c1 : memref<?x?xi64>
  %done = arith.cmpi sge, %j, %n : index
  cf.cond_br %done, ^base, ^step
^base:
  return
^step:
  %x = call @dot(%a, %b, %i, %j, %c0) : (memref<?x?xi64>, memref<?x?xi64>, index, index, index) -> i64
  memref.store %x, %c[%i, %j] : memref<?x?xi64>
  %next = arith.addi %j, %c1 : index
  call @columns(%a, %b, %c, %i, %next) : (memref<?x?xi64>, memref<?x?xi64>, memref<?x?xi64>, index, index) -> ()
  return
}

func.func private @dot(%a: memref<?x?xi64>, %b: memref<?x?xi64>, %i: index, %j: index, %k: index) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i64
  %p = memref.dim %a, %c1 : memref<?x?xi64>
  %done = arith.cmpi eq, %k, %p : index
  %r = scf.if %done -> i64 {
    scf.yield %zero : i64
  } else {
    %height = memref.dim %b, %c0 : memref<?x?xi64>
    %inside = arith.cmpi ult, %k, %height : index
    cf.assert %inside, "row out of bounds"
    %x = memref.load %a[%i, %k] : memref<?x?xi64>
    %y = memref.load %b[%k, %j] : memref<?x?xi64>
    %next = arith.addi %k, %c1 : index
    %rest = func.call @dot(%a, %b, %i, %j, %next) : (memref<?x?xi64>, memref<?x?xi64>, index, index, index) -> i64
    %term = arith.muli %x, %y : i64
    %sum = arith.addi %term, %rest : i64
    scf.yield %sum : i64
  }
  return %r : i64
}

// The same over counted arrays, where the result is handed on from call to call.

// CHECK-LABEL: func.func @counted_product(
// CHECK-SAME:    %[[A:[a-z0-9]+]]: !rc.array<f64>, %[[C:[a-z0-9]+]]: !rc.array<f64> {rc.owned}, %[[N:[a-z0-9]+]]: index)
// CHECK:         %[[ALL:.+]] = scf.for %{{.+}} = %c0 to %[[N]] step %c1 iter_args(%[[OUTER:.+]] = %[[C]])
// CHECK-NEXT:      %[[ROW:.+]] = scf.for %{{.+}} = %c0 to %[[N]] step %c1 iter_args(%[[INNER:.+]] = %[[OUTER]])
// CHECK:             scf.for %{{.+}} = %c0 to %[[N]] step %c1 iter_args(%{{[a-z0-9]+}} = %cst) -> (f64)
// CHECK:               cf.assert
// CHECK:               arith.addf
// CHECK:             %[[UNIQUE:.+]], %{{.+}} = rc.array.mutable_view %[[INNER]]
// CHECK:             scf.yield %[[UNIQUE]]
// CHECK:           scf.yield %[[ROW]]
// CHECK:         return %[[ALL]]
func.func @counted_product(%a: !rc.array<f64>, %c: !rc.array<f64> {rc.owned}, %n: index) -> !rc.array<f64> {
  %c0 = arith.constant 0 : index
  %r = call @counted_rows(%a, %c, %n, %c0) : (!rc.array<f64>, !rc.array<f64>, index, index) -> !rc.array<f64>
  return %r : !rc.array<f64>
}

func.func private @counted_rows(%a: !rc.array<f64>, %c: !rc.array<f64> {rc.owned}, %n: index, %i: index) -> !rc.array<f64> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %more = arith.cmpi slt, %i, %n : index
  %r = scf.if %more -> !rc.array<f64> {
    %filled = func.call @counted_columns(%a, %c, %n, %i, %c0) : (!rc.array<f64>, !rc.array<f64>, index, index, index) -> !rc.array<f64>
    %next = arith.addi %i, %c1 : index
    %rest = func.call @counted_rows(%a, %filled, %n, %next) : (!rc.array<f64>, !rc.array<f64>, index, index) -> !rc.array<f64>
    scf.yield %rest : !rc.array<f64>
  } else {
    scf.yield %c : !rc.array<f64>
  }
  return %r : !rc.array<f64>
}

func.func private @counted_columns(%a: !rc.array<f64>, %c: !rc.array<f64> {rc.owned}, %n: index, %i: index, %j: index) -> !rc.array<f64> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f64
  %done = arith.cmpi sle, %n, %j : index
  %r = scf.if %done -> !rc.array<f64> {
    scf.yield %c : !rc.array<f64>
  } else {
    %x = func.call @counted_dot(%a, %n, %i, %c0, %zero) : (!rc.array<f64>, index, index, index, f64) -> f64
    %unique, %view = rc.array.mutable_view %c : !rc.array<f64>
    %row = arith.muli %i, %n : index
    %at = arith.addi %row, %j : index
    memref.store %x, %view[%at] : memref<?xf64>
    %next = arith.addi %j, %c1 : index
    %rest = func.call @counted_columns(%a, %unique, %n, %i, %next) : (!rc.array<f64>, !rc.array<f64>, index, index, index) -> !rc.array<f64>
    scf.yield %rest : !rc.array<f64>
  }
  return %r : !rc.array<f64>
}

func.func private @counted_dot(%a: !rc.array<f64>, %n: index, %i: index, %k: index, %sum: f64) -> f64 {
  %c1 = arith.constant 1 : index
  %more = arith.cmpi slt, %k, %n : index
  %r = scf.if %more -> f64 {
    %row = arith.muli %i, %n : index
    %at = arith.addi %row, %k : index
    %length = rc.array.length %a : !rc.array<f64>
    %inside = arith.cmpi ult, %at, %length : index
    cf.assert %inside, "out of bounds"
    %view = rc.array.view %a : !rc.array<f64>
    %x = memref.load %view[%at] : memref<?xf64>
    %total = arith.addf %sum, %x : f64
    %next = arith.addi %k, %c1 : index
    %rest = func.call @counted_dot(%a, %n, %i, %next, %total) : (!rc.array<f64>, index, index, index, f64) -> f64
    scf.yield %rest : f64
  } else {
    scf.yield %sum : f64
  }
  return %r : f64
}
