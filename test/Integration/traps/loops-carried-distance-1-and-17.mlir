// RUN: %trap -O0
// RUN: %trap
// RUN: %trap --threads=1
// RUN: %if opencl %{ %trap --target=opencl --offload-threshold=0 --stats %}

// Catches missing a loop-carried dependence: of distance 1, of distance 17 (beyond a small window),
// or of a distance known only at run time, which may point either way or be harmless.
// LAUNCHES

func.func @distance_1(%a: memref<?xi64>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3_i64 = arith.constant 3 : i64
  %n = memref.dim %a, %c0 : memref<?xi64>
  scf.for %i = %c1 to %n step %c1 {
    %k = arith.subi %i, %c1 : index
    %other = memref.load %a[%k] : memref<?xi64>
    %own = memref.load %a[%i] : memref<?xi64>
    %scaled = arith.muli %other, %c3_i64 : i64
    %w = arith.addi %scaled, %own : i64
    memref.store %w, %a[%i] : memref<?xi64>
  }
  return
}

func.func @distance_17(%a: memref<?xi64>) {
  %c0 = arith.constant 0 : index
  %c3_i64 = arith.constant 3 : i64
  %n = memref.dim %a, %c0 : memref<?xi64>
  affine.for %i = 17 to %n {
    %other = affine.load %a[%i - 17] : memref<?xi64>
    %own = affine.load %a[%i] : memref<?xi64>
    %scaled = arith.muli %other, %c3_i64 : i64
    %w = arith.addi %scaled, %own : i64
    affine.store %w, %a[%i] : memref<?xi64>
  }
  return
}

func.func @distance_any(%a: memref<?xi64>, %n: index, %d: index) {
  %c3_i64 = arith.constant 3 : i64
  affine.for %i = 32 to %n {
    %other = affine.load %a[%i + symbol(%d)] : memref<?xi64>
    %own = affine.load %a[%i] : memref<?xi64>
    %scaled = arith.muli %other, %c3_i64 : i64
    %w = arith.addi %scaled, %own : i64
    affine.store %w, %a[%i] : memref<?xi64>
  }
  return
}

// A new buffer of scattered values in [-512, 511].
func.func private @filled(%n: index, %seed: index) -> memref<?xi64> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c16 = arith.constant 16 : index
  %c1023 = arith.constant 1023 : index
  %c2654435761 = arith.constant 2654435761 : index
  %c512_i64 = arith.constant 512 : i64
  %a = memref.alloc(%n) : memref<?xi64>
  scf.for %i = %c0 to %n step %c1 {
    %key = arith.addi %i, %seed : index
    %hash = arith.muli %key, %c2654435761 : index
    %high = arith.shrui %hash, %c16 : index
    %bits = arith.andi %high, %c1023 : index
    %wide = arith.index_cast %bits : index to i64
    %v = arith.subi %wide, %c512_i64 : i64
    memref.store %v, %a[%i] : memref<?xi64>
  }
  return %a : memref<?xi64>
}

// Prints the wrapping sum of a[i] * (i + 1), then frees the buffer.
func.func private @report(%a: memref<?xi64>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %n = memref.dim %a, %c0 : memref<?xi64>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %c0_i64) -> i64 {
    %v = memref.load %a[%i] : memref<?xi64>
    %position = arith.index_cast %i : index to i64
    %weight = arith.addi %position, %c1_i64 : i64
    %term = arith.muli %v, %weight : i64
    %next = arith.addi %sum, %term : i64
    scf.yield %next : i64
  }
  vector.print %r : i64
  memref.dealloc %a : memref<?xi64>
  return
}

memref.global @distance_1_args : memref<3x1xi64> = dense<[[1], [3], [100000]]>
memref.global @distance_17_args : memref<4x1xi64> = dense<[[17], [34], [35], [100000]]>
memref.global @distance_any_args : memref<6x2xi64> = dense<[
  [100000, 0], [100000, 100000], [100000, -1], [100000, 1], [100000, -17], [100000, 17]]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c6 = arith.constant 6 : index
  %c200064 = arith.constant 200064 : index
  %distance_1_args = memref.get_global @distance_1_args : memref<3x1xi64>
  scf.for %row = %c0 to %c3 step %c1 {
    %n_raw = memref.load %distance_1_args[%row, %c0] : memref<3x1xi64>
    %n = arith.index_cast %n_raw : i64 to index
    %a = func.call @filled(%n, %c1) : (index, index) -> memref<?xi64>
    func.call @distance_1(%a) : (memref<?xi64>) -> ()
    func.call @report(%a) : (memref<?xi64>) -> ()
  }

  %distance_17_args = memref.get_global @distance_17_args : memref<4x1xi64>
  scf.for %row = %c0 to %c4 step %c1 {
    %n_raw = memref.load %distance_17_args[%row, %c0] : memref<4x1xi64>
    %n = arith.index_cast %n_raw : i64 to index
    %a = func.call @filled(%n, %c1) : (index, index) -> memref<?xi64>
    func.call @distance_17(%a) : (memref<?xi64>) -> ()
    func.call @report(%a) : (memref<?xi64>) -> ()
  }

  %distance_any_args = memref.get_global @distance_any_args : memref<6x2xi64>
  scf.for %row = %c0 to %c6 step %c1 {
    %n_raw = memref.load %distance_any_args[%row, %c0] : memref<6x2xi64>
    %n = arith.index_cast %n_raw : i64 to index
    %d_raw = memref.load %distance_any_args[%row, %c1] : memref<6x2xi64>
    %d = arith.index_cast %d_raw : i64 to index
    %a = func.call @filled(%c200064, %c1) : (index, index) -> memref<?xi64>
    func.call @distance_any(%a, %n, %d) : (memref<?xi64>, index, index) -> ()
    func.call @report(%a) : (memref<?xi64>) -> ()
  }
  return
}
