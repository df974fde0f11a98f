// RUN: %trap -O0
// RUN: %trap
// RUN: %trap --threads=1
// RUN: %if opencl %{ %trap --target=opencl --offload-threshold=0 --stats %}

// Catches treating a view as dense, row-major or starting at offset 0, and copying back a view's
// whole address span, which overwrites the elements of another view interleaved with it.
// LAUNCHES

func.func @scale(%dst: memref<?x?xi64, strided<[?, ?], offset: ?>>,
                 %src: memref<?x?xi64, strided<[?, ?], offset: ?>>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = memref.dim %dst, %c0 : memref<?x?xi64, strided<[?, ?], offset: ?>>
  %cols = memref.dim %dst, %c1 : memref<?x?xi64, strided<[?, ?], offset: ?>>
  scf.for %i = %c0 to %rows step %c1 {
    scf.for %j = %c0 to %cols step %c1 {
      %v = memref.load %src[%i, %j] : memref<?x?xi64, strided<[?, ?], offset: ?>>
      %twice = arith.addi %v, %v : i64
      %k = arith.index_cast %j : index to i64
      %w = arith.addi %twice, %k : i64
      memref.store %w, %dst[%i, %j] : memref<?x?xi64, strided<[?, ?], offset: ?>>
    }
  }
  return
}

func.func @split(%plus: memref<?x?xi64, strided<[?, ?], offset: ?>>,
                 %minus: memref<?x?xi64, strided<[?, ?], offset: ?>>, %src: memref<?x?xi64>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c0_i64 = arith.constant 0 : i64
  %rows = memref.dim %src, %c0 : memref<?x?xi64>
  %cols = memref.dim %src, %c1 : memref<?x?xi64>
  affine.for %i = 0 to %rows {
    affine.for %j = 0 to %cols {
      %v = affine.load %src[%i, %j] : memref<?x?xi64>
      %neg = arith.subi %c0_i64, %v : i64
      affine.store %v, %plus[%i, %j] : memref<?x?xi64, strided<[?, ?], offset: ?>>
      affine.store %neg, %minus[%i, %j] : memref<?x?xi64, strided<[?, ?], offset: ?>>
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

memref.global @scale_args : memref<5x4xi64> = dense<[
  [300, 0, 1, 1], [300, 11, 2, 1], [300, 5, 1, 2], [33, 600, 1, 1], [33, 3, 19, 7]]>
memref.global @split_args : memref<2x1xi64> = dense<[[1], [300]]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c5 = arith.constant 5 : index
  %c7 = arith.constant 7 : index
  %c640 = arith.constant 640 : index
  %scale_args = memref.get_global @scale_args : memref<5x4xi64>
  scf.for %row = %c0 to %c5 step %c1 {
    %n_raw = memref.load %scale_args[%row, %c0] : memref<5x4xi64>
    %n = arith.index_cast %n_raw : i64 to index
    %start_raw = memref.load %scale_args[%row, %c1] : memref<5x4xi64>
    %start = arith.index_cast %start_raw : i64 to index
    %down_raw = memref.load %scale_args[%row, %c2] : memref<5x4xi64>
    %down = arith.index_cast %down_raw : i64 to index
    %across_raw = memref.load %scale_args[%row, %c3] : memref<5x4xi64>
    %across = arith.index_cast %across_raw : i64 to index
    %a = func.call @filled(%c640, %c640, %c1) : (index, index, index) -> memref<?x?xi64>
    %b = func.call @filled(%c640, %c640, %c7) : (index, index, index) -> memref<?x?xi64>
    %dst = memref.subview %a[%start, %start] [%n, %n] [%down, %across]
        : memref<?x?xi64> to memref<?x?xi64, strided<[?, ?], offset: ?>>
    %flipped = memref.transpose %b (i, j) -> (j, i)
        : memref<?x?xi64> to memref<?x?xi64, strided<[1, ?]>>
    %src = memref.cast %flipped
        : memref<?x?xi64, strided<[1, ?]>> to memref<?x?xi64, strided<[?, ?], offset: ?>>
    func.call @scale(%dst, %src)
        : (memref<?x?xi64, strided<[?, ?], offset: ?>>, memref<?x?xi64, strided<[?, ?], offset: ?>>) -> ()
    func.call @report(%a) : (memref<?x?xi64>) -> ()
    func.call @report(%b) : (memref<?x?xi64>) -> ()
  }

  %split_args = memref.get_global @split_args : memref<2x1xi64>
  scf.for %row = %c0 to %c2 step %c1 {
    %n_raw = memref.load %split_args[%row, %c0] : memref<2x1xi64>
    %n = arith.index_cast %n_raw : i64 to index
    %width = arith.addi %n, %n : index
    %a = func.call @filled(%n, %width, %c1) : (index, index, index) -> memref<?x?xi64>
    %b = func.call @filled(%n, %n, %c7) : (index, index, index) -> memref<?x?xi64>
    %even = memref.subview %a[%c0, %c0] [%n, %n] [%c1, %c2]
        : memref<?x?xi64> to memref<?x?xi64, strided<[?, ?], offset: ?>>
    %odd = memref.subview %a[%c0, %c1] [%n, %n] [%c1, %c2]
        : memref<?x?xi64> to memref<?x?xi64, strided<[?, ?], offset: ?>>
    func.call @split(%even, %odd, %b)
        : (memref<?x?xi64, strided<[?, ?], offset: ?>>, memref<?x?xi64, strided<[?, ?], offset: ?>>,
           memref<?x?xi64>) -> ()
    func.call @report(%a) : (memref<?x?xi64>) -> ()
    func.call @report(%b) : (memref<?x?xi64>) -> ()
  }
  return
}
