// RUN: %trap -O0
// RUN: %trap
// RUN: %trap --threads=1
// RUN: %if opencl %{ %trap --target=opencl --offload-threshold=0 --stats %}

// Catches launching work for an empty range (two negative extents multiply to a positive one, and
// hi - lo can wrap), reading negative bounds as unsigned, and skipping an outer loop's own work
// because the inner loop is empty.
// LAUNCHES

func.func @box(%a: memref<?x?xi64>, %top: index, %bottom: index, %left: index, %right: index) {
  %c1 = arith.constant 1 : index
  %c150 = arith.constant 150 : index
  %c1_i64 = arith.constant 1 : i64
  scf.for %y = %top to %bottom step %c1 {
    scf.for %x = %left to %right step %c1 {
      %i = arith.addi %y, %c150 : index
      %j = arith.addi %x, %c150 : index
      %v = memref.load %a[%i, %j] : memref<?x?xi64>
      %w = arith.addi %v, %c1_i64 : i64
      memref.store %w, %a[%i, %j] : memref<?x?xi64>
    }
  }
  return
}

func.func @row_heads(%a: memref<?x?xi64>, %rows: index, %cols: index) {
  %c1_i64 = arith.constant 1 : i64
  affine.for %i = 0 to %rows {
    %head = arith.index_cast %i : index to i64
    affine.store %head, %a[%i, 0] : memref<?x?xi64>
    affine.for %j = 0 to %cols {
      %v = affine.load %a[%i, %j] : memref<?x?xi64>
      %w = arith.addi %v, %c1_i64 : i64
      affine.store %w, %a[%i, %j] : memref<?x?xi64>
    }
  }
  return
}

func.func @whole(%a: memref<?x?xi64>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c1_i64 = arith.constant 1 : i64
  %rows = memref.dim %a, %c0 : memref<?x?xi64>
  %cols = memref.dim %a, %c1 : memref<?x?xi64>
  scf.for %i = %c0 to %rows step %c1 {
    scf.for %j = %c0 to %cols step %c1 {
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

memref.global @box_args : memref<7x4xi64> = dense<[
  [-150, 150, -150, 150], [0, 0, -150, 150], [-150, 150, 7, 7], [150, -150, -150, 150],
  [150, -150, 150, -150], [9223372036854775807, -9223372036854775509, -150, 150], [-9, -8, -5, -2]]>
memref.global @row_heads_args : memref<5x2xi64> = dense<[
  [300, 300], [300, 0], [300, -5], [0, 300], [-300, -300]]>
memref.global @whole_args : memref<4x2xi64> = dense<[[300, 300], [0, 300], [100000, 0], [0, 0]]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c5 = arith.constant 5 : index
  %c7 = arith.constant 7 : index
  %c300 = arith.constant 300 : index
  %box_args = memref.get_global @box_args : memref<7x4xi64>
  scf.for %row = %c0 to %c7 step %c1 {
    %top_raw = memref.load %box_args[%row, %c0] : memref<7x4xi64>
    %top = arith.index_cast %top_raw : i64 to index
    %bottom_raw = memref.load %box_args[%row, %c1] : memref<7x4xi64>
    %bottom = arith.index_cast %bottom_raw : i64 to index
    %left_raw = memref.load %box_args[%row, %c2] : memref<7x4xi64>
    %left = arith.index_cast %left_raw : i64 to index
    %right_raw = memref.load %box_args[%row, %c3] : memref<7x4xi64>
    %right = arith.index_cast %right_raw : i64 to index
    %a = func.call @filled(%c300, %c300, %c1) : (index, index, index) -> memref<?x?xi64>
    func.call @box(%a, %top, %bottom, %left, %right)
        : (memref<?x?xi64>, index, index, index, index) -> ()
    func.call @report(%a) : (memref<?x?xi64>) -> ()
  }

  %row_heads_args = memref.get_global @row_heads_args : memref<5x2xi64>
  scf.for %row = %c0 to %c5 step %c1 {
    %rows_raw = memref.load %row_heads_args[%row, %c0] : memref<5x2xi64>
    %rows = arith.index_cast %rows_raw : i64 to index
    %cols_raw = memref.load %row_heads_args[%row, %c1] : memref<5x2xi64>
    %cols = arith.index_cast %cols_raw : i64 to index
    %a = func.call @filled(%c300, %c300, %c1) : (index, index, index) -> memref<?x?xi64>
    func.call @row_heads(%a, %rows, %cols) : (memref<?x?xi64>, index, index) -> ()
    func.call @report(%a) : (memref<?x?xi64>) -> ()
  }

  %whole_args = memref.get_global @whole_args : memref<4x2xi64>
  scf.for %row = %c0 to %c4 step %c1 {
    %rows_raw = memref.load %whole_args[%row, %c0] : memref<4x2xi64>
    %rows = arith.index_cast %rows_raw : i64 to index
    %cols_raw = memref.load %whole_args[%row, %c1] : memref<4x2xi64>
    %cols = arith.index_cast %cols_raw : i64 to index
    %a = func.call @filled(%rows, %cols, %c1) : (index, index, index) -> memref<?x?xi64>
    func.call @whole(%a) : (memref<?x?xi64>) -> ()
    func.call @report(%a) : (memref<?x?xi64>) -> ()
  }
  return
}
