// RUN: %trap -O0
// RUN: %trap
// RUN: %trap --threads=1
// RUN: %if opencl %{ %trap --target=opencl --offload-threshold=0 --stats %}

// Catches assuming that two memref values are two buffers: the same buffer passed as both
// arguments, a load that only looks invariant, and two handles to one global.
// LAUNCHES

func.func @transpose_add(%n: index, %dst: memref<?x?xi64>, %src: memref<?x?xi64>) {
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %n {
      %v = affine.load %src[%j, %i] : memref<?x?xi64>
      %k = arith.index_cast %i : index to i64
      %w = arith.addi %v, %k : i64
      affine.store %w, %dst[%i, %j] : memref<?x?xi64>
    }
  }
  return
}

func.func @add_one_element(%n: index, %dst: memref<?x?xi64>, %src: memref<?x?xi64>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  scf.for %i = %c0 to %n step %c1 {
    scf.for %j = %c0 to %n step %c1 {
      %bias = memref.load %src[%c2, %c3] : memref<?x?xi64>
      %v = memref.load %dst[%i, %j] : memref<?x?xi64>
      %w = arith.addi %v, %bias : i64
      memref.store %w, %dst[%i, %j] : memref<?x?xi64>
    }
  }
  return
}

memref.global @grid : memref<300x300xi64> = dense<0>

func.func @two_handles(%n: index) {
  %dst = memref.get_global @grid : memref<300x300xi64>
  %src = memref.get_global @grid : memref<300x300xi64>
  affine.for %i = 1 to %n {
    affine.for %j = 0 to %n {
      %v = affine.load %src[%i - 1, %j] : memref<300x300xi64>
      %k = arith.index_cast %j : index to i64
      %w = arith.addi %v, %k : i64
      affine.store %w, %dst[%i, %j] : memref<300x300xi64>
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

memref.global @transpose_add_args : memref<3x2xi64> = dense<[[300, 0], [300, 1], [5, 1]]>
memref.global @add_one_element_args : memref<3x2xi64> = dense<[[300, 0], [300, 1], [5, 1]]>
memref.global @two_handles_args : memref<1x1xi64> = dense<[[300]]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c7 = arith.constant 7 : index
  %c300 = arith.constant 300 : index
  %transpose_add_args = memref.get_global @transpose_add_args : memref<3x2xi64>
  scf.for %row = %c0 to %c3 step %c1 {
    %n_raw = memref.load %transpose_add_args[%row, %c0] : memref<3x2xi64>
    %n = arith.index_cast %n_raw : i64 to index
    %same_raw = memref.load %transpose_add_args[%row, %c1] : memref<3x2xi64>
    %same = arith.trunci %same_raw : i64 to i1
    %a = func.call @filled(%n, %n, %c1) : (index, index, index) -> memref<?x?xi64>
    %b = func.call @filled(%n, %n, %c7) : (index, index, index) -> memref<?x?xi64>
    %src = arith.select %same, %a, %b : memref<?x?xi64>
    func.call @transpose_add(%n, %a, %src) : (index, memref<?x?xi64>, memref<?x?xi64>) -> ()
    func.call @report(%a) : (memref<?x?xi64>) -> ()
    func.call @report(%b) : (memref<?x?xi64>) -> ()
  }

  %add_one_element_args = memref.get_global @add_one_element_args : memref<3x2xi64>
  scf.for %row = %c0 to %c3 step %c1 {
    %n_raw = memref.load %add_one_element_args[%row, %c0] : memref<3x2xi64>
    %n = arith.index_cast %n_raw : i64 to index
    %same_raw = memref.load %add_one_element_args[%row, %c1] : memref<3x2xi64>
    %same = arith.trunci %same_raw : i64 to i1
    %a = func.call @filled(%n, %n, %c1) : (index, index, index) -> memref<?x?xi64>
    %b = func.call @filled(%n, %n, %c7) : (index, index, index) -> memref<?x?xi64>
    %src = arith.select %same, %a, %b : memref<?x?xi64>
    func.call @add_one_element(%n, %a, %src) : (index, memref<?x?xi64>, memref<?x?xi64>) -> ()
    func.call @report(%a) : (memref<?x?xi64>) -> ()
    func.call @report(%b) : (memref<?x?xi64>) -> ()
  }

  %two_handles_args = memref.get_global @two_handles_args : memref<1x1xi64>
  scf.for %row = %c0 to %c1 step %c1 {
    %n_raw = memref.load %two_handles_args[%row, %c0] : memref<1x1xi64>
    %n = arith.index_cast %n_raw : i64 to index
    func.call @two_handles(%n) : (index) -> ()
    %grid = memref.get_global @grid : memref<300x300xi64>
    %a = memref.alloc(%c300, %c300) : memref<?x?xi64>
    memref.copy %grid, %a : memref<300x300xi64> to memref<?x?xi64>
    func.call @report(%a) : (memref<?x?xi64>) -> ()
  }
  return
}
