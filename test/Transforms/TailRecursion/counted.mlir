// RUN: pare-opt %s --eliminate-tail-recursion --canonicalize --cse \
// RUN:   | FileCheck %s --implicit-check-not=call --implicit-check-not=scf.while --implicit-check-not=scf.if
// RUN: pare-opt %s --eliminate-tail-recursion --remarks-filter=eliminate-tail-recursion -o /dev/null 2>&1 \
// RUN:   | FileCheck %s --check-prefix=REMARK
// RUN: pare-opt %s --eliminate-tail-recursion --mlir-print-debuginfo --mlir-print-local-scope \
// RUN:   | FileCheck %s --check-prefix=LOC

// What precedes the exit test runs in each iteration, and once more with the final counter.
// CHECK-LABEL: func @prefix_and_base(
// CHECK-SAME:    %[[START:[^ :]+]]: i32, %[[N:[^ :]+]]: i32)
// CHECK:         scf.for %[[I:[^ :]+]] = %[[START]] to %[[N]] step %c1_i32 : i32 {
// CHECK-NEXT:      vector.print %[[I]]
// CHECK-NEXT:    }
// CHECK-NEXT:    %[[END:[^ :]+]] = arith.maxsi %[[START]], %[[N]]
// CHECK-NEXT:    vector.print %[[END]]
// CHECK-NEXT:    return %[[END]]
// REMARK: Function=prefix_and_base {{.*}}became the next iteration of a loop
// REMARK: Function=prefix_and_base {{.*}}became a counted loop"
// LOC:      vector.print {{.*}} loc("print")
// LOC:      } loc("test")
func.func @prefix_and_base(%i: i32, %n: i32) -> i32 {
  %c1 = arith.constant 1 : i32
  vector.print %i : i32 loc("print")
  %more = arith.cmpi slt, %i, %n : i32
  %r = scf.if %more -> i32 {
    %next = arith.addi %i, %c1 : i32
    %rest = func.call @prefix_and_base(%next, %n) : (i32, i32) -> i32
    scf.yield %rest : i32
  } else {
    scf.yield %i : i32
  } loc("test")
  return %r : i32
}

// CHECK-LABEL: func @downwards(
// CHECK-SAME:    %[[A:[^ :]+]]: memref<?xi64>, %[[N:[^ :]+]]: index)
// CHECK:         %[[R:[^ :]+]] = scf.for %[[K:[^ :]+]] = %c0 to %[[N]] step %c1 iter_args(%{{[a-z0-9]+}} = %c0_i64)
// CHECK-NEXT:      %[[LEFT:[^ :]+]] = arith.subi %[[N]], %[[K]] : index
// CHECK-NEXT:      %[[AT:[^ :]+]] = arith.subi %[[LEFT]], %c1
// CHECK-NEXT:      memref.load %[[A]][%[[AT]]]
// CHECK:         return %[[R]]
func.func @downwards(%a: memref<?xi64>, %n: index) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i64
  %done = arith.cmpi sle, %n, %c0 : index
  cf.cond_br %done, ^exit(%zero : i64), ^step
^step:
  %at = arith.subi %n, %c1 : index
  %x = memref.load %a[%at] : memref<?xi64>
  %rest = call @downwards(%a, %at) : (memref<?xi64>, index) -> i64
  %sum = arith.addi %rest, %x : i64
  cf.br ^exit(%sum : i64)
^exit(%r: i64):
  return %r : i64
}

// CHECK-LABEL: func @second_counter(
// CHECK-SAME:    %[[A:[^ :]+]]: memref<?xindex>, %[[START:[^ :]+]]: index, %[[J:[^ :]+]]: index, %[[N:[^ :]+]]: index)
// CHECK:         scf.for %[[I:[^ :]+]] = %[[START]] to %[[N]] step %c1 {
// CHECK-NEXT:      %[[TRIPS:[^ :]+]] = arith.subi %[[I]], %[[START]]
// CHECK-NEXT:      %[[MOVED:[^ :]+]] = arith.muli %[[TRIPS]], %c3
// CHECK-NEXT:      %[[AT:[^ :]+]] = arith.addi %[[J]], %[[MOVED]]
// CHECK-NEXT:      memref.store %[[I]], %[[A]][%[[AT]]]
func.func @second_counter(%a: memref<?xindex>, %i: index, %j: index, %n: index) {
  %c1 = index.constant 1
  %c3 = index.constant 3
  %true = arith.constant true
  %done = index.cmp sge(%i, %n)
  %more = arith.xori %done, %true : i1
  scf.if %more {
    memref.store %i, %a[%j] : memref<?xindex>
    %i1 = index.add %i, %c1
    %j3 = index.add %j, %c3
    func.call @second_counter(%a, %i1, %j3, %n) : (memref<?xindex>, index, index, index) -> ()
  }
  return
}

// CHECK-LABEL: func @tests_the_next(
// CHECK-SAME:    %[[START:[^ :]+]]: i64, %[[N:[^ :]+]]: i64)
// CHECK:         %[[FIRST:[^ :]+]] = arith.addi %[[START]], %c1_i64
// CHECK:         scf.for %[[T:[^ :]+]] = %[[FIRST]] to %[[N]] step %c1_i64
// CHECK-NEXT:      %[[I:[^ :]+]] = arith.addi %[[T]], %c-1_i64
// CHECK-NEXT:      vector.print %[[I]]
func.func @tests_the_next(%i: i64, %n: i64) {
  %c1 = arith.constant 1 : i64
  %next = arith.addi %i, %c1 : i64
  %more = arith.cmpi slt, %next, %n : i64
  scf.if %more {
    vector.print %i : i64
    func.call @tests_the_next(%next, %n) : (i64, i64) -> ()
  }
  return
}

// The division is the first thing that the function does, once its check has passed.
// CHECK-LABEL: func @checked_limit(
// CHECK:         cf.assert
// CHECK-NEXT:    %[[LIMIT:[^ :]+]] = arith.divui
// CHECK-NEXT:    scf.for %{{.+}} to %[[LIMIT]] step
func.func @checked_limit(%i: i64, %n: i64, %parts: i64) {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %nonzero = arith.cmpi ne, %parts, %c0 : i64
  cf.assert %nonzero, "division by zero"
  %limit = arith.divui %n, %parts : i64
  %more = arith.cmpi slt, %i, %limit : i64
  scf.if %more {
    vector.print %i : i64
    %next = arith.addi %i, %c1 : i64
    func.call @checked_limit(%next, %n, %parts) : (i64, i64, i64) -> ()
  }
  return
}

// Here the first print must come before the check can fail.
// CHECK-LABEL: func @check_after_effect(
// CHECK-NOT:     cf.assert
// CHECK:         scf.for
// CHECK-NEXT:      vector.print
// CHECK-NEXT:      cf.assert
func.func @check_after_effect(%i: i64, %n: i64, %fine: i1) {
  %c1 = arith.constant 1 : i64
  vector.print %i : i64
  cf.assert %fine, "not fine"
  %more = arith.cmpi slt, %i, %n : i64
  scf.if %more {
    %next = arith.addi %i, %c1 : i64
    func.call @check_after_effect(%next, %n, %fine) : (i64, i64, i1) -> ()
  }
  return
}

// CHECK-LABEL: func @written_array_keeps_its_length(
// CHECK-SAME:    %[[A:[^ :]+]]: !rc.array<index> {rc.owned}, %[[START:[^ :]+]]: index,
// CHECK:         %[[N:[^ :]+]] = rc.array.length %[[A]]
// CHECK-NEXT:    scf.for %[[I:[^ :]+]] = %[[START]] to %[[N]] step %c1 iter_args(%[[OLD:[^ :]+]] = %[[A]])
// CHECK-NEXT:      scf.if
// CHECK-NEXT:      rc.array.mutable_view %[[OLD]]
// CHECK-NEXT:      arith.cmpi ult, %[[I]], %[[N]]
func.func @written_array_keeps_its_length(%a: !rc.array<index> {rc.owned}, %i: index, %wanted: i1) -> !rc.array<index> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = rc.array.length %a : !rc.array<index>
  %more = arith.cmpi slt, %i, %n : index
  %r = scf.if %more -> !rc.array<index> {
    %new = scf.if %wanted -> !rc.array<index> {
      %unique, %view = rc.array.mutable_view %a : !rc.array<index>
      %size = memref.dim %view, %c0 : memref<?xindex>
      %inside = arith.cmpi ult, %i, %size : index
      cf.assert %inside, "out of bounds"
      memref.store %i, %view[%i] : memref<?xindex>
      scf.yield %unique : !rc.array<index>
    } else {
      scf.yield %a : !rc.array<index>
    }
    %next = arith.addi %i, %c1 : index
    %rest = func.call @written_array_keeps_its_length(%new, %next, %wanted) : (!rc.array<index>, index, i1) -> !rc.array<index>
    scf.yield %rest : !rc.array<index>
  } else {
    scf.yield %a : !rc.array<index>
  }
  return %r : !rc.array<index>
}

// CHECK-LABEL: func @promised_not_to_wrap(
// CHECK:         scf.for %{{.+}} step %c4_i32
func.func @promised_not_to_wrap(%i: i32, %n: i32) {
  %c4 = arith.constant 4 : i32
  %more = arith.cmpi slt, %i, %n : i32
  scf.if %more {
    vector.print %i : i32
    %next = arith.addi %i, %c4 overflow<nsw> : i32
    func.call @promised_not_to_wrap(%next, %n) : (i32, i32) -> ()
  }
  return
}

// CHECK-LABEL: func @may_overshoot(
// CHECK-SAME:    %[[START:[^ :]+]]: i32, %[[N:[^ :]+]]: i32)
// CHECK:         %[[END:[^ :]+]] = arith.addi %[[N]], %c1_i32
// CHECK-NEXT:    %[[SAFE:[^ :]+]] = arith.cmpi sle, %[[N]], %c2147483643_i32
// CHECK-NEXT:    scf.if %[[SAFE]] {
// CHECK-NEXT:      scf.for %{{.+}} = %[[START]] to %[[END]] step %c4_i32
// CHECK:         } else {
// CHECK-NEXT:      scf.while
// REMARK: Function=may_overshoot {{.*}}counted loop, behind a guard
func.func @may_overshoot(%i: i32, %n: i32) {
  %c4 = arith.constant 4 : i32
  %more = arith.cmpi sle, %i, %n : i32
  scf.if %more {
    vector.print %i : i32
    %next = arith.addi %i, %c4 : i32
    func.call @may_overshoot(%next, %n) : (i32, i32) -> ()
  }
  return
}

// CHECK-LABEL: func @may_miss_the_limit(
// CHECK-SAME:    %[[START:[^ :]+]]: i32, %[[N:[^ :]+]]: i32)
// CHECK:         %[[BELOW:[^ :]+]] = arith.cmpi sle, %[[START]], %[[N]]
// CHECK-NEXT:    %[[DISTANCE:[^ :]+]] = arith.subi %[[N]], %[[START]]
// CHECK-NEXT:    %[[REST:[^ :]+]] = arith.remui %[[DISTANCE]], %c3_i32
// CHECK-NEXT:    %[[HITS:[^ :]+]] = arith.cmpi eq, %[[REST]], %c0_i32
// CHECK-NEXT:    %[[SAFE:[^ :]+]] = arith.andi %[[BELOW]], %[[HITS]]
// CHECK-NEXT:    scf.if %[[SAFE]] {
// CHECK-NEXT:      scf.for %{{.+}} = %[[START]] to %[[N]] step %c3_i32
// CHECK:           scf.while
func.func @may_miss_the_limit(%i: i32, %n: i32) {
  %c3 = arith.constant 3 : i32
  %more = arith.cmpi ne, %i, %n : i32
  scf.if %more {
    vector.print %i : i32
    %next = arith.addi %i, %c3 : i32
    func.call @may_miss_the_limit(%next, %n) : (i32, i32) -> ()
  }
  return
}

// CHECK-LABEL: func @narrow(
// CHECK-SAME:    %[[START:[^ :]+]]: i8)
// CHECK:         %[[WIDE:[^ :]+]] = arith.extsi %[[START]] : i8 to i32
// CHECK-NEXT:    scf.for %[[I:[^ :]+]] = %[[WIDE]] to %c127_i32 step %c1_i32
// CHECK-NEXT:      arith.trunci %[[I]] : i32 to i8
func.func @narrow(%i: i8) {
  %c1 = arith.constant 1 : i8
  %limit = arith.constant 127 : i8
  %more = arith.cmpi slt, %i, %limit : i8
  scf.if %more {
    vector.print %i : i8
    %next = arith.addi %i, %c1 : i8
    func.call @narrow(%next) : (i8) -> ()
  }
  return
}

// CHECK-LABEL: func @ends_by_wrapping(
// CHECK:         scf.while
// REMARK: Function=ends_by_wrapping {{.*}}its counter moves away from the limit
func.func @ends_by_wrapping(%i: i8, %n: i8) {
  %c1 = arith.constant 1 : i8
  %more = arith.cmpi sgt, %i, %n : i8
  scf.if %more {
    vector.print %i : i8
    %next = arith.addi %i, %c1 : i8
    func.call @ends_by_wrapping(%next, %n) : (i8, i8) -> ()
  }
  return
}

// CHECK-LABEL: func @unsigned_beyond_signed(
// CHECK:         scf.while
// REMARK: Function=unsigned_beyond_signed {{.*}}may leave the range of a signed loop
func.func @unsigned_beyond_signed(%i: i8) {
  %c1 = arith.constant 1 : i8
  %limit = arith.constant 200 : i8
  %more = arith.cmpi ult, %i, %limit : i8
  scf.if %more {
    vector.print %i : i8
    %next = arith.addi %i, %c1 : i8
    func.call @unsigned_beyond_signed(%next) : (i8) -> ()
  }
  return
}

// CHECK-LABEL: func @limit_in_memory(
// CHECK:         scf.while
// CHECK-NEXT:      memref.load
// REMARK: Function=limit_in_memory {{.*}}its limit may change
func.func @limit_in_memory(%i: i8, %cell: memref<i8>) {
  %c1 = arith.constant 1 : i8
  %n = memref.load %cell[] : memref<i8>
  %more = arith.cmpi slt, %i, %n : i8
  scf.if %more {
    memref.store %i, %cell[] : memref<i8>
    %next = arith.addi %i, %c1 : i8
    func.call @limit_in_memory(%next, %cell) : (i8, memref<i8>) -> ()
  }
  return
}

// CHECK-LABEL: func @array_is_replaced(
// CHECK:         scf.while
// CHECK-NEXT:      rc.array.length
func.func @array_is_replaced(%a: !rc.array<i8>, %other: !rc.array<i8>, %i: index) {
  %c1 = arith.constant 1 : index
  %n = rc.array.length %a : !rc.array<i8>
  %more = arith.cmpi slt, %i, %n : index
  scf.if %more {
    vector.print %i : index
    %next = arith.addi %i, %c1 : index
    func.call @array_is_replaced(%other, %a, %next) : (!rc.array<i8>, !rc.array<i8>, index) -> ()
  }
  return
}
