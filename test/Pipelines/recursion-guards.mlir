// The guard of an inner recursion is tested ahead of the loop around it, if it can be.

// RUN: pare-opt %s --pare-optimize=threads=1 | FileCheck %s --check-prefix=IR
// RUN: %limited pare run %s | FileCheck %s
// RUN: %limited pare run -O0 %s | FileCheck %s

func.func private @count(%i: i8, %n: i8) -> i64 {
  %one = arith.constant 1 : i8
  %done = arith.cmpi eq, %i, %n : i8
  %r = scf.if %done -> i64 {
    %zero = arith.constant 0 : i64
    scf.yield %zero : i64
  } else {
    %next = arith.addi %i, %one : i8
    %rest = func.call @count(%next, %n) : (i8, i8) -> i64
    %wide = arith.extui %i : i8 to i64
    %sum = arith.addi %rest, %wide : i64
    scf.yield %sum : i64
  }
  return %r : i64
}

// IR-LABEL: func @same_limit
// IR:      %[[HOLDS:.+]] = llvm.freeze
// IR-NEXT: scf.if %[[HOLDS]]
// IR-NEXT:   scf.for
// IR-NOT:      scf.while
// IR:      } else {
// IR:          scf.while
func.func @same_limit(%times: index, %n: i8) attributes {no_inline} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %first = arith.constant 0 : i8
  scf.for %t = %c0 to %times step %c1 {
    %sum = func.call @count(%first, %n) : (i8, i8) -> i64
    vector.print %sum : i64
  }
  return
}

// IR-LABEL: func @loaded_limit
// IR-NOT: llvm.freeze
// IR:     scf.for
// IR:       scf.if
// IR:         scf.while
func.func @loaded_limit(%times: index, %limits: memref<?xi8>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %first = arith.constant 0 : i8
  scf.for %t = %c0 to %times step %c1 {
    %n = memref.load %limits[%t] : memref<?xi8>
    %sum = func.call @count(%first, %n) : (i8, i8) -> i64
    vector.print %sum : i64
  }
  return
}

// The second counter wraps on its way from 0 to 200.
// CHECK-COUNT-2: {{^}}45{{$}}
// CHECK-COUNT-2: {{^}}19900{{$}}
func.func @main() {
  %c2 = arith.constant 2 : index
  %near = arith.constant 10 : i8
  %far = arith.constant 200 : i8
  call @same_limit(%c2, %near) : (index, i8) -> ()
  call @same_limit(%c2, %far) : (index, i8) -> ()
  return
}
