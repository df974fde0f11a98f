// A power of a matrix, as a simple front end for a safe functional language
// would emit it: reference-counted arrays, a retain and a release around every
// use, recursion for every loop. `pare` adds a check to every access.

// A square matrix, row after row.
!Matrix = !rc.array<f64>

func.func private @get(%a: !Matrix, %n: index, %i: index, %j: index) -> f64 {
  rc.retain %a : !Matrix
  %elements = rc.array.view %a : !Matrix
  %rows = memref.expand_shape %elements [[0, 1]] output_shape [%n, %n]
      : memref<?xf64> into memref<?x?xf64>
  %x = memref.load %rows[%i, %j] : memref<?x?xf64>
  rc.release %a : !Matrix
  return %x : f64
}

// %sum plus the products of row %i of %a and column %j of %b, from %k on.
func.func private @dot(%a: !Matrix, %b: !Matrix, %n: index,
                       %i: index, %j: index, %k: index, %sum: f64) -> f64 {
  %more = arith.cmpi slt, %k, %n : index
  %result = scf.if %more -> f64 {
    %x = func.call @get(%a, %n, %i, %k) : (!Matrix, index, index, index) -> f64
    %y = func.call @get(%b, %n, %k, %j) : (!Matrix, index, index, index) -> f64
    %product = arith.mulf %x, %y : f64
    %partial = arith.addf %sum, %product : f64
    %one = arith.constant 1 : index
    %next = arith.addi %k, %one : index
    rc.retain %a : !Matrix
    rc.retain %b : !Matrix
    %rest = func.call @dot(%a, %b, %n, %i, %j, %next, %partial)
        : (!Matrix, !Matrix, index, index, index, index, f64) -> f64
    rc.release %b : !Matrix
    rc.release %a : !Matrix
    scf.yield %rest : f64
  } else {
    scf.yield %sum : f64
  }
  return %result : f64
}

// Fills row %i of the product, from column %j on.
func.func private @columns(%out: memref<?x?xf64>, %a: !Matrix, %b: !Matrix,
                           %n: index, %i: index, %j: index) {
  %more = arith.cmpi slt, %j, %n : index
  scf.if %more {
    %first = arith.constant 0 : index
    %zero = arith.constant 0.0 : f64
    rc.retain %a : !Matrix
    rc.retain %b : !Matrix
    %x = func.call @dot(%a, %b, %n, %i, %j, %first, %zero)
        : (!Matrix, !Matrix, index, index, index, index, f64) -> f64
    rc.release %b : !Matrix
    rc.release %a : !Matrix
    memref.store %x, %out[%i, %j] : memref<?x?xf64>
    %one = arith.constant 1 : index
    %next = arith.addi %j, %one : index
    rc.retain %a : !Matrix
    rc.retain %b : !Matrix
    func.call @columns(%out, %a, %b, %n, %i, %next)
        : (memref<?x?xf64>, !Matrix, !Matrix, index, index, index) -> ()
    rc.release %b : !Matrix
    rc.release %a : !Matrix
  }
  return
}

// Fills the product, from row %i on.
func.func private @rows(%out: memref<?x?xf64>, %a: !Matrix, %b: !Matrix,
                        %n: index, %i: index) {
  %more = arith.cmpi slt, %i, %n : index
  scf.if %more {
    %first = arith.constant 0 : index
    rc.retain %a : !Matrix
    rc.retain %b : !Matrix
    func.call @columns(%out, %a, %b, %n, %i, %first)
        : (memref<?x?xf64>, !Matrix, !Matrix, index, index, index) -> ()
    rc.release %b : !Matrix
    rc.release %a : !Matrix
    %one = arith.constant 1 : index
    %next = arith.addi %i, %one : index
    rc.retain %a : !Matrix
    rc.retain %b : !Matrix
    func.call @rows(%out, %a, %b, %n, %next)
        : (memref<?x?xf64>, !Matrix, !Matrix, index, index) -> ()
    rc.release %b : !Matrix
    rc.release %a : !Matrix
  }
  return
}

func.func private @multiply(%a: !Matrix, %b: !Matrix, %n: index) -> !Matrix {
  %first = arith.constant 0 : index
  %zero = arith.constant 0.0 : f64
  %length = arith.muli %n, %n : index
  %fresh = rc.array.new %length, %zero : !Matrix
  %c, %elements = rc.array.mutable_view %fresh : !Matrix
  %out = memref.expand_shape %elements [[0, 1]] output_shape [%n, %n]
      : memref<?xf64> into memref<?x?xf64>
  rc.retain %a : !Matrix
  rc.retain %b : !Matrix
  func.call @rows(%out, %a, %b, %n, %first)
      : (memref<?x?xf64>, !Matrix, !Matrix, index, index) -> ()
  rc.release %b : !Matrix
  rc.release %a : !Matrix
  return %c : !Matrix
}

// %x times %a, %times times over. It takes over the caller's reference to %x.
func.func @power(%x: !Matrix {rc.owned}, %a: !Matrix, %n: index, %times: index)
    -> !Matrix {
  %none = arith.constant 0 : index
  %more = arith.cmpi sgt, %times, %none : index
  %result = scf.if %more -> !Matrix {
    %y = func.call @multiply(%x, %a, %n) : (!Matrix, !Matrix, index) -> !Matrix
    rc.release %x : !Matrix
    %one = arith.constant 1 : index
    %fewer = arith.subi %times, %one : index
    rc.retain %a : !Matrix
    %rest = func.call @power(%y, %a, %n, %fewer)
        : (!Matrix, !Matrix, index, index) -> !Matrix
    rc.release %a : !Matrix
    scf.yield %rest : !Matrix
  } else {
    scf.yield %x : !Matrix
  }
  return %result : !Matrix
}

// Gives the elements from %i up to %end values between -11 and 11.
func.func private @scramble(%elements: memref<?xf64>, %i: index, %end: index) {
  %more = arith.cmpi slt, %i, %end : index
  scf.if %more {
    %c11 = arith.constant 11 : i64
    %c23 = arith.constant 23 : i64
    %position = arith.index_cast %i : index to i64
    %square = arith.muli %position, %position : i64
    %residue = arith.remsi %square, %c23 : i64
    %centred = arith.subi %residue, %c11 : i64
    %x = arith.sitofp %centred : i64 to f64
    memref.store %x, %elements[%i] : memref<?xf64>
    %one = arith.constant 1 : index
    %next = arith.addi %i, %one : index
    func.call @scramble(%elements, %next, %end)
        : (memref<?xf64>, index, index) -> ()
  }
  return
}

// Scrambles the rows of %n elements from element %i on.
func.func private @scramble_rows(%elements: memref<?xf64>, %n: index, %i: index) {
  %first = arith.constant 0 : index
  %length = memref.dim %elements, %first : memref<?xf64>
  %more = arith.cmpi slt, %i, %length : index
  scf.if %more {
    %end = arith.addi %i, %n : index
    func.call @scramble(%elements, %i, %end) : (memref<?xf64>, index, index) -> ()
    func.call @scramble_rows(%elements, %n, %end)
        : (memref<?xf64>, index, index) -> ()
  }
  return
}

// The sum of the bits of the diagonal, from row %i on.
func.func private @hash(%a: !Matrix, %n: index, %i: index) -> i64 {
  %done = arith.cmpi eq, %i, %n : index
  %result = scf.if %done -> i64 {
    %zero = arith.constant 0 : i64
    scf.yield %zero : i64
  } else {
    %x = func.call @get(%a, %n, %i, %i) : (!Matrix, index, index, index) -> f64
    %bits = arith.bitcast %x : f64 to i64
    %one = arith.constant 1 : index
    %next = arith.addi %i, %one : index
    rc.retain %a : !Matrix
    %rest = func.call @hash(%a, %n, %next) : (!Matrix, index, index) -> i64
    rc.release %a : !Matrix
    %sum = arith.addi %bits, %rest : i64
    scf.yield %sum : i64
  }
  return %result : i64
}

func.func @main() {
  %first = arith.constant 0 : index
  %n = arith.constant 300 : index
  %times = arith.constant 3 : index
  %zero = arith.constant 0.0 : f64
  %length = arith.muli %n, %n : index
  %fresh = rc.array.new %length, %zero : !Matrix
  %a, %elements = rc.array.mutable_view %fresh : !Matrix
  func.call @scramble_rows(%elements, %n, %first)
      : (memref<?xf64>, index, index) -> ()

  rc.retain %a : !Matrix
  %p = func.call @power(%a, %a, %n, %times)
      : (!Matrix, !Matrix, index, index) -> !Matrix
  rc.release %a : !Matrix
  %hash = func.call @hash(%p, %n, %first) : (!Matrix, index, index) -> i64
  rc.release %p : !Matrix
  vector.print %hash : i64
  return
}
