// RUN: %trap -O0
// RUN: %trap
// RUN: %trap --threads=1
// RUN: %if opencl %{ %trap --target=opencl --offload-threshold=0 --stats %}

// Catches assuming that indirect subscripts are distinct. Counting loses updates without atomics;
// last-writer-wins and a count whose old value is used need the original order even with them.
// LAUNCHES

func.func @histogram(%bins: memref<?xi64>, %keys: memref<?xi64>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c1_i64 = arith.constant 1 : i64
  %size = memref.dim %bins, %c0 : memref<?xi64>
  %n = memref.dim %keys, %c0 : memref<?xi64>
  scf.for %i = %c0 to %n step %c1 {
    %key = memref.load %keys[%i] : memref<?xi64>
    %raw = arith.index_cast %key : i64 to index
    %k = arith.remui %raw, %size : index
    %old = memref.load %bins[%k] : memref<?xi64>
    %new = arith.addi %old, %c1_i64 : i64
    memref.store %new, %bins[%k] : memref<?xi64>
  }
  return
}

func.func @last_seen(%bins: memref<?xi64>, %keys: memref<?xi64>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size = memref.dim %bins, %c0 : memref<?xi64>
  %n = memref.dim %keys, %c0 : memref<?xi64>
  scf.for %i = %c0 to %n step %c1 {
    %key = memref.load %keys[%i] : memref<?xi64>
    %raw = arith.index_cast %key : i64 to index
    %k = arith.remui %raw, %size : index
    %position = arith.index_cast %i : index to i64
    memref.store %position, %bins[%k] : memref<?xi64>
  }
  return
}

func.func @tickets(%bins: memref<?xi64>, %keys: memref<?xi64>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c1_i64 = arith.constant 1 : i64
  %size = memref.dim %bins, %c0 : memref<?xi64>
  %n = memref.dim %keys, %c0 : memref<?xi64>
  scf.for %i = %c0 to %n step %c1 {
    %key = memref.load %keys[%i] : memref<?xi64>
    %raw = arith.index_cast %key : i64 to index
    %k = arith.remui %raw, %size : index
    %old = memref.load %bins[%k] : memref<?xi64>
    %new = arith.addi %old, %c1_i64 : i64
    memref.store %new, %bins[%k] : memref<?xi64>
    memref.store %old, %keys[%i] : memref<?xi64>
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

memref.global @histogram_args : memref<4x2xi64> = dense<[
  [100000, 1], [100000, 7], [100000, 1021], [33, 1021]]>
memref.global @last_seen_args : memref<4x2xi64> = dense<[
  [100000, 1], [100000, 7], [100000, 1021], [33, 1021]]>
memref.global @tickets_args : memref<4x2xi64> = dense<[
  [100000, 1], [100000, 7], [100000, 1021], [33, 1021]]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c7 = arith.constant 7 : index
  %histogram_args = memref.get_global @histogram_args : memref<4x2xi64>
  scf.for %row = %c0 to %c4 step %c1 {
    %n_raw = memref.load %histogram_args[%row, %c0] : memref<4x2xi64>
    %n = arith.index_cast %n_raw : i64 to index
    %size_raw = memref.load %histogram_args[%row, %c1] : memref<4x2xi64>
    %size = arith.index_cast %size_raw : i64 to index
    %bins = func.call @filled(%size, %c1) : (index, index) -> memref<?xi64>
    %keys = func.call @filled(%n, %c7) : (index, index) -> memref<?xi64>
    func.call @histogram(%bins, %keys) : (memref<?xi64>, memref<?xi64>) -> ()
    func.call @report(%bins) : (memref<?xi64>) -> ()
    func.call @report(%keys) : (memref<?xi64>) -> ()
  }

  %last_seen_args = memref.get_global @last_seen_args : memref<4x2xi64>
  scf.for %row = %c0 to %c4 step %c1 {
    %n_raw = memref.load %last_seen_args[%row, %c0] : memref<4x2xi64>
    %n = arith.index_cast %n_raw : i64 to index
    %size_raw = memref.load %last_seen_args[%row, %c1] : memref<4x2xi64>
    %size = arith.index_cast %size_raw : i64 to index
    %bins = func.call @filled(%size, %c1) : (index, index) -> memref<?xi64>
    %keys = func.call @filled(%n, %c7) : (index, index) -> memref<?xi64>
    func.call @last_seen(%bins, %keys) : (memref<?xi64>, memref<?xi64>) -> ()
    func.call @report(%bins) : (memref<?xi64>) -> ()
    func.call @report(%keys) : (memref<?xi64>) -> ()
  }

  %tickets_args = memref.get_global @tickets_args : memref<4x2xi64>
  scf.for %row = %c0 to %c4 step %c1 {
    %n_raw = memref.load %tickets_args[%row, %c0] : memref<4x2xi64>
    %n = arith.index_cast %n_raw : i64 to index
    %size_raw = memref.load %tickets_args[%row, %c1] : memref<4x2xi64>
    %size = arith.index_cast %size_raw : i64 to index
    %bins = func.call @filled(%size, %c1) : (index, index) -> memref<?xi64>
    %keys = func.call @filled(%n, %c7) : (index, index) -> memref<?xi64>
    func.call @tickets(%bins, %keys) : (memref<?xi64>, memref<?xi64>) -> ()
    func.call @report(%bins) : (memref<?xi64>) -> ()
    func.call @report(%keys) : (memref<?xi64>) -> ()
  }
  return
}
