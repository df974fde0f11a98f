// RUN: %trap -O0
// RUN: %trap
// RUN: %trap --threads=1
// RUN: %if opencl %{ %trap --target=opencl --offload-threshold=0 --stats %}

// Catches dropping, repeating or overrunning the last partial tile, rounding a stepped trip count
// down, and exceeding a 65535 grid limit. A margin round the matrix shows any overrun.
// LAUNCHES

func.func @corner(%a: memref<?x?xi64>, %rows: index, %cols: index) {
  %c1_i64 = arith.constant 1 : i64
  affine.for %i = 0 to %rows {
    affine.for %j = 0 to %cols {
      %v = affine.load %a[%i, %j] : memref<?x?xi64>
      %w = arith.addi %v, %c1_i64 : i64
      affine.store %w, %a[%i, %j] : memref<?x?xi64>
    }
  }
  return
}

func.func @stepped(%a: memref<?x?xi64>, %rows: index, %cols: index, %first: index, %step: index) {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c1_i64 = arith.constant 1 : i64
  scf.for %i = %first to %rows step %step {
    scf.for %j = %c2 to %cols step %c3 {
      %v = memref.load %a[%i, %j] : memref<?x?xi64>
      %w = arith.addi %v, %c1_i64 : i64
      memref.store %w, %a[%i, %j] : memref<?x?xi64>
    }
  }
  return
}

// A new matrix of scattered values in [-512, 511].
func.func private @filled(%rows: index, %cols: index, %seed: index) -> memref<?x?xi64> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c16 = arith.constant 16 : index
  %c1023 = arith.constant 1023 : index
  %c2654435761 = arith.constant 2654435761 : index
  %c512_i64 = arith.constant 512 : i64
  %a = memref.alloc(%rows, %cols) : memref<?x?xi64>
  scf.for %i = %c0 to %rows step %c1 {
    scf.for %j = %c0 to %cols step %c1 {
      %start = arith.muli %i, %cols : index
      %flat = arith.addi %start, %j : index
      %key = arith.addi %flat, %seed : index
      %hash = arith.muli %key, %c2654435761 : index
      %high = arith.shrui %hash, %c16 : index
      %bits = arith.andi %high, %c1023 : index
      %wide = arith.index_cast %bits : index to i64
      %v = arith.subi %wide, %c512_i64 : i64
      memref.store %v, %a[%i, %j] : memref<?x?xi64>
    }
  }
  return %a : memref<?x?xi64>
}

// Prints the wrapping sum of each element times its row-major position plus 1, then frees the matrix.
func.func private @report(%a: memref<?x?xi64>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %rows = memref.dim %a, %c0 : memref<?x?xi64>
  %cols = memref.dim %a, %c1 : memref<?x?xi64>
  %r = scf.for %i = %c0 to %rows step %c1 iter_args(%outer = %c0_i64) -> i64 {
    %s = scf.for %j = %c0 to %cols step %c1 iter_args(%sum = %outer) -> i64 {
      %v = memref.load %a[%i, %j] : memref<?x?xi64>
      %start = arith.muli %i, %cols : index
      %flat = arith.addi %start, %j : index
      %position = arith.index_cast %flat : index to i64
      %weight = arith.addi %position, %c1_i64 : i64
      %term = arith.muli %v, %weight : i64
      %next = arith.addi %sum, %term : i64
      scf.yield %next : i64
    }
    scf.yield %s : i64
  }
  vector.print %r : i64
  memref.dealloc %a : memref<?x?xi64>
  return
}

memref.global @corner_args : memref<7x2xi64> = dense<[
  [1, 1], [33, 33], [1, 1021], [1021, 1], [1021, 257], [70001, 1], [1, 70001]]>
memref.global @stepped_args : memref<3x4xi64> = dense<[
  [33, 33, 1, 5], [1021, 1021, 4, 2], [33, 1021, 32, 100]]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c7 = arith.constant 7 : index
  %corner_args = memref.get_global @corner_args : memref<7x2xi64>
  scf.for %row = %c0 to %c7 step %c1 {
    %rows_raw = memref.load %corner_args[%row, %c0] : memref<7x2xi64>
    %rows = arith.index_cast %rows_raw : i64 to index
    %cols_raw = memref.load %corner_args[%row, %c1] : memref<7x2xi64>
    %cols = arith.index_cast %cols_raw : i64 to index
    %height = arith.addi %rows, %c2 : index
    %width = arith.addi %cols, %c2 : index
    %a = func.call @filled(%height, %width, %c1) : (index, index, index) -> memref<?x?xi64>
    func.call @corner(%a, %rows, %cols) : (memref<?x?xi64>, index, index) -> ()
    func.call @report(%a) : (memref<?x?xi64>) -> ()
  }

  %stepped_args = memref.get_global @stepped_args : memref<3x4xi64>
  scf.for %row = %c0 to %c3 step %c1 {
    %rows_raw = memref.load %stepped_args[%row, %c0] : memref<3x4xi64>
    %rows = arith.index_cast %rows_raw : i64 to index
    %cols_raw = memref.load %stepped_args[%row, %c1] : memref<3x4xi64>
    %cols = arith.index_cast %cols_raw : i64 to index
    %first_raw = memref.load %stepped_args[%row, %c2] : memref<3x4xi64>
    %first = arith.index_cast %first_raw : i64 to index
    %step_raw = memref.load %stepped_args[%row, %c3] : memref<3x4xi64>
    %step = arith.index_cast %step_raw : i64 to index
    %height = arith.addi %rows, %c2 : index
    %width = arith.addi %cols, %c2 : index
    %a = func.call @filled(%height, %width, %c1) : (index, index, index) -> memref<?x?xi64>
    func.call @stepped(%a, %rows, %cols, %first, %step)
        : (memref<?x?xi64>, index, index, index, index) -> ()
    func.call @report(%a) : (memref<?x?xi64>) -> ()
  }
  return
}
