// RUN: pare-opt %s --hoist-checks | FileCheck %s --check-prefix=IR
// DEFINE: %{run} = %exits 3 %limited pare run -O0 --unchecked - 2>&1 | FileCheck %s
// RUN: cat %s | %{run}
// RUN: pare-opt %s --hoist-checks | %{run}

// The write index is never ahead of the read index.
// IR-LABEL: func @compact
//       IR:   scf.for
//   IR-NOT:     cf.assert
//       IR:   scf.for
//       IR:     cf.assert
//       IR:   {pare.final}
func.func @compact(%keep: memref<6xi8>, %n: index, %room: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %count = scf.for %read = %c0 to %n step %c1 iter_args(%write = %c0) -> index {
    %byte = memref.load %keep[%read] : memref<6xi8>
    %kept = arith.trunci %byte : i8 to i1
    %next = scf.if %kept -> index {
      %fits = arith.cmpi ult, %write, %room : index
      cf.assert %fits, "no room"
      %further = arith.addi %write, %c1 : index
      scf.yield %further : index
    } else {
      scf.yield %write : index
    }
    scf.yield %next : index
  }
  return %count : index
}

// The head stays inside the ring if it starts there, which the guard tests.
// IR-LABEL: func @ring
//       IR:   scf.if
//   IR-NOT:     cf.assert
//       IR:   } else {
func.func @ring(%n: index, %start: index, %capacity: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %last = scf.for %i = %c0 to %n step %c1 iter_args(%head = %start) -> index {
    %inside = arith.cmpi ult, %head, %capacity : index
    cf.assert %inside, "outside the ring"
    %further = arith.addi %head, %c1 : index
    %wraps = arith.cmpi eq, %further, %capacity : index
    %next = arith.select %wraps, %c0, %further : index
    scf.yield %next : index
  }
  return %last : index
}

// Nothing bounds a value that doubles.
// IR-LABEL: func @doubling
//   IR-NOT:   pare.final
//       IR:   return
func.func @doubling(%n: index, %limit: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %last = scf.for %i = %c0 to %n step %c1 iter_args(%x = %c1) -> index {
    %inside = arith.cmpi ult, %x, %limit : index
    cf.assert %inside, "too large"
    %next = arith.addi %x, %x : index
    scf.yield %next : index
  }
  return
}

memref.global @keep : memref<6xi8> = dense<[1, 0, 1, 0, 0, 1]>

func.func @main() {
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c6 = arith.constant 6 : index
  %keep = memref.get_global @keep : memref<6xi8>
  // CHECK: 3
  %roomy = func.call @compact(%keep, %c6, %c6) : (memref<6xi8>, index, index) -> index
  vector.print %roomy : index
  // CHECK-NEXT: 3
  %tight = func.call @compact(%keep, %c6, %c3) : (memref<6xi8>, index, index) -> index
  vector.print %tight : index
  // CHECK-NEXT: 1
  %head = func.call @ring(%c6, %c3, %c4) : (index, index, index) -> index
  vector.print %head : index
  // CHECK-NEXT: check failed: outside the ring
  %never = func.call @ring(%c6, %c4, %c4) : (index, index, index) -> index
  return
}
