// RUN: pare-opt %s --hoist-checks | FileCheck %s --check-prefix=IR
// RUN: pare-opt %s --hoist-checks=max-ops=0 | sed -f %S/Inputs/count-checks.sed \
// RUN:   | %limited pare run -O0 --unchecked - | FileCheck %s --check-prefixes=CHECK,BEFORE
// RUN: pare-opt %s --hoist-checks | sed -f %S/Inputs/count-checks.sed \
// RUN:   | %limited pare run -O0 --unchecked - | FileCheck %s --check-prefixes=CHECK,AFTER

memref.global @counts : memref<2xindex> = dense<0>

// Stands in for a check, and counts it as failed or as passed.
func.func @count(%ok: i1) {
  %c1 = arith.constant 1 : index
  %counts = memref.get_global @counts : memref<2xindex>
  %slot = arith.index_castui %ok : i1 to index
  %before = memref.load %counts[%slot] : memref<2xindex>
  %after = arith.addi %before, %c1 : index
  memref.store %after, %counts[%slot] : memref<2xindex>
  return
}

// Prints the checks that failed, then those that passed.
func.func @report() {
  %c0 = arith.constant 0 : index
  %counts = memref.get_global @counts : memref<2xindex>
  affine.for %slot = 0 to 2 {
    %count = affine.load %counts[%slot] : memref<2xindex>
    vector.print %count : index
    affine.store %c0, %counts[%slot] : memref<2xindex>
  }
  return
}

// `(i + 1) * n + j - 1` and `j * m + i` share one guard ahead of both loops.
// IR-LABEL: func @rows_and_columns
//   IR-NOT:   scf.for
//       IR:   scf.if
//  IR-NEXT:     scf.for
//   IR-NOT:     {{cf.assert|scf.if}}
//       IR:   } else {
func.func @rows_and_columns(%m: index, %n: index, %size: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %m step %c1 {
    scf.for %j = %c0 to %n step %c1 {
      %down = arith.addi %i, %c1 : index
      %row = arith.muli %down, %n : index
      %below = arith.addi %row, %j : index
      %left = arith.subi %below, %c1 : index
      %has_left = arith.cmpi ult, %left, %size : index
      cf.assert %has_left, "row"
      %column = arith.muli %j, %m : index
      %mirrored = arith.addi %column, %i : index
      %has_mirror = arith.cmpi ult, %mirrored, %size : index
      cf.assert %has_mirror, "column"
    }
  }
  return
}

// As `arith` ops, the quotient would leave the load without a valid symbol.
// IR-LABEL: func @quotient
//       IR:   affine.apply
//   IR-NOT:   arith.divsi
//       IR:   affine.load
func.func @quotient(%a: memref<?xindex>, %n: index, %k: index) {
  %c1 = arith.constant 1 : index
  affine.for %i = 0 to %n {
    %quotient = affine.apply affine_map<()[n, k] -> (n floordiv k)>()[%n, %k]
    %offset = arith.addi %quotient, %c1 : index
    %inside = arith.cmpi ult, %i, %k : index
    cf.assert %inside, "inside"
    %x = affine.load %a[%i + symbol(%offset)] : memref<?xindex>
    vector.print %x : index
  }
  return
}

// `(i * n + j) * n + k`: a product of a product.
// IR-LABEL: func @cube
//   IR-NOT:   scf.for
//       IR:   scf.if
//   IR-NOT:     {{cf.assert|scf.if}}
//       IR:   } else {
func.func @cube(%n: index, %size: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    scf.for %j = %c0 to %n step %c1 {
      scf.for %k = %c0 to %n step %c1 {
        %plane = arith.muli %i, %n : index
        %line = arith.addi %plane, %j : index
        %row = arith.muli %line, %n : index
        %at = arith.addi %row, %k : index
        %inside = arith.cmpi ult, %at, %size : index
        cf.assert %inside, "cube"
      }
    }
  }
  return
}

// IR-LABEL: func @stride
//       IR:   scf.if
//   IR-NOT:     cf.assert
//       IR:   } else {
func.func @stride(%count: index, %first: index, %stride: index, %size: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %count step %c1 iter_args(%at = %first) -> index {
    %inside = arith.cmpi ult, %at, %size : index
    cf.assert %inside, "stride"
    %next = arith.addi %at, %stride : index
    scf.yield %next : index
  }
  return
}

// The product is computed in the first row too, but checked only in the others.
// IR-LABEL: func @row_above
//       IR:   scf.if
//   IR-NOT:     cf.assert
//       IR:   } else {
func.func @row_above(%m: index, %n: index, %size: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %m step %c1 {
    %up = arith.subi %i, %c1 : index
    %row = arith.muli %up, %n : index
    %has_row = arith.cmpi sgt, %i, %c0 : index
    scf.if %has_row {
      %inside = arith.cmpi ult, %row, %size : index
      cf.assert %inside, "above"
    }
  }
  return
}

// Neither factor is fixed, so the ends of the range bound nothing.
// IR-LABEL: func @parabola
//   IR-NOT:   scf.if
//       IR:   cf.assert
func.func @parabola(%n: index, %size: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %rest = arith.subi %n, %i : index
    %at = arith.muli %i, %rest : index
    %inside = arith.cmpi ult, %at, %size : index
    cf.assert %inside, "parabola"
  }
  return
}

// IR-LABEL: func @main
func.func @main() {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c5 = arith.constant 5 : index
  %c12 = arith.constant 12 : index
  %c14 = arith.constant 14 : index
  %c15 = arith.constant 15 : index
  %c63 = arith.constant 63 : index
  %c64 = arith.constant 64 : index
  %back = arith.constant -3 : index
  %quarter = arith.constant 0x4000000000000000 : index

  // Each guard holds for the least size that is enough, and not for one less.
  // BEFORE: {{^0[[:space:]]88$}}
  //  AFTER: {{^0[[:space:]]0$}}
  func.call @rows_and_columns(%c3, %c4, %c15) : (index, index, index) -> ()
  func.call @cube(%c4, %c64) : (index, index) -> ()
  func.call @report() : () -> ()
  // CHECK-NEXT: {{^2[[:space:]]86$}}
  func.call @rows_and_columns(%c3, %c4, %c14) : (index, index, index) -> ()
  func.call @cube(%c4, %c63) : (index, index) -> ()
  func.call @report() : () -> ()

  // BEFORE-NEXT: {{^0[[:space:]]8$}}
  //  AFTER-NEXT: {{^0[[:space:]]0$}}
  func.call @stride(%c5, %c12, %back, %c14) : (index, index, index, index) -> ()
  func.call @row_above(%c4, %c5, %c12) : (index, index, index) -> ()
  func.call @report() : () -> ()

  // The last subscript wraps round to the first.
  // CHECK-NEXT: {{^3[[:space:]]2$}}
  func.call @stride(%c5, %c0, %quarter, %c14) : (index, index, index, index) -> ()
  func.call @report() : () -> ()
  return
}
