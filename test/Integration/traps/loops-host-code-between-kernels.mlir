// RUN: %trap -O0
// RUN: %trap
// RUN: %trap --threads=1
// RUN: %if opencl %{ %trap --target=opencl --offload-threshold=0 --stats %}

// Catches keeping an array on the device, or fusing two loops, across host code that reads or
// writes it: a load, a store, a call, a copy, a store through a view, or buffers that swap every
// round.
// LAUNCHES

func.func private @poke(%a: memref<?xi64>) {
  %c2 = arith.constant 2 : index
  %c1000_i64 = arith.constant 1000 : i64
  %v = memref.load %a[%c2] : memref<?xi64>
  %w = arith.addi %v, %c1000_i64 : i64
  memref.store %w, %a[%c2] : memref<?xi64>
  return
}

func.func @rounds(%a: memref<?xi64>, %b: memref<?xi64>, %steps: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %c3_i64 = arith.constant 3 : i64
  %n = memref.dim %a, %c0 : memref<?xi64>
  scf.for %t = %c0 to %steps step %c1 {
    %round = arith.index_cast %t : index to i64
    scf.for %i = %c0 to %n step %c1 {
      %v = memref.load %a[%i] : memref<?xi64>
      %scaled = arith.muli %v, %c3_i64 : i64
      %w = arith.addi %scaled, %round : i64
      memref.store %w, %b[%i] : memref<?xi64>
    }
    %sample = memref.load %b[%t] : memref<?xi64>
    vector.print %sample : i64
    %slot = arith.addi %t, %c5 : index
    memref.store %sample, %a[%slot] : memref<?xi64>
    func.call @poke(%b) : (memref<?xi64>) -> ()
    %last = arith.subi %n, %c1 : index
    scf.for %i = %c0 to %n step %c1 {
      %mirror = arith.subi %last, %i : index
      %x = memref.load %a[%i] : memref<?xi64>
      %y = memref.load %b[%mirror] : memref<?xi64>
      %w = arith.addi %x, %y : i64
      memref.store %w, %a[%i] : memref<?xi64>
    }
  }
  return
}

func.func @copy_between(%a: memref<?xi64>, %b: memref<?xi64>) {
  %c0 = arith.constant 0 : index
  %cm1_i64 = arith.constant -1 : i64
  %c7_i64 = arith.constant 7 : i64
  %n = memref.dim %a, %c0 : memref<?xi64>
  %one = memref.subview %a[3] [1] [1] : memref<?xi64> to memref<i64, strided<[], offset: 3>>
  affine.for %i = 0 to %n {
    %v = affine.load %a[%i] : memref<?xi64>
    %w = arith.addi %v, %c7_i64 : i64
    affine.store %w, %a[%i] : memref<?xi64>
  }
  memref.copy %a, %b : memref<?xi64> to memref<?xi64>
  memref.store %cm1_i64, %one[] : memref<i64, strided<[], offset: 3>>
  affine.for %i = 0 to %n {
    %x = affine.load %a[%i] : memref<?xi64>
    %y = affine.load %b[%i] : memref<?xi64>
    %w = arith.muli %x, %y : i64
    affine.store %w, %a[%i] : memref<?xi64>
  }
  return
}

func.func @swapping(%a: memref<?xi64>, %b: memref<?xi64>, %steps: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3_i64 = arith.constant 3 : i64
  %n = memref.dim %a, %c0 : memref<?xi64>
  %last = arith.subi %n, %c1 : index
  %r:2 = scf.for %t = %c0 to %steps step %c1
      iter_args(%src = %a, %dst = %b) -> (memref<?xi64>, memref<?xi64>) {
    scf.for %i = %c0 to %n step %c1 {
      %mirror = arith.subi %last, %i : index
      %v = memref.load %src[%mirror] : memref<?xi64>
      %w = arith.muli %v, %c3_i64 : i64
      memref.store %w, %dst[%i] : memref<?xi64>
    }
    %round = arith.index_cast %t : index to i64
    memref.store %round, %dst[%c0] : memref<?xi64>
    scf.yield %dst, %src : memref<?xi64>, memref<?xi64>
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

memref.global @rounds_args : memref<4x2xi64> = dense<[
  [100000, 3], [100000, 0], [100000, 1], [33, 2]]>
memref.global @copy_between_args : memref<2x1xi64> = dense<[[33], [100000]]>
memref.global @swapping_args : memref<3x2xi64> = dense<[[100000, 3], [100000, 4], [1, 1]]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c7 = arith.constant 7 : index
  %rounds_args = memref.get_global @rounds_args : memref<4x2xi64>
  scf.for %row = %c0 to %c4 step %c1 {
    %n_raw = memref.load %rounds_args[%row, %c0] : memref<4x2xi64>
    %n = arith.index_cast %n_raw : i64 to index
    %steps_raw = memref.load %rounds_args[%row, %c1] : memref<4x2xi64>
    %steps = arith.index_cast %steps_raw : i64 to index
    %a = func.call @filled(%n, %c1) : (index, index) -> memref<?xi64>
    %b = func.call @filled(%n, %c7) : (index, index) -> memref<?xi64>
    func.call @rounds(%a, %b, %steps) : (memref<?xi64>, memref<?xi64>, index) -> ()
    func.call @report(%a) : (memref<?xi64>) -> ()
    func.call @report(%b) : (memref<?xi64>) -> ()
  }

  %copy_between_args = memref.get_global @copy_between_args : memref<2x1xi64>
  scf.for %row = %c0 to %c2 step %c1 {
    %n_raw = memref.load %copy_between_args[%row, %c0] : memref<2x1xi64>
    %n = arith.index_cast %n_raw : i64 to index
    %a = func.call @filled(%n, %c1) : (index, index) -> memref<?xi64>
    %b = func.call @filled(%n, %c7) : (index, index) -> memref<?xi64>
    func.call @copy_between(%a, %b) : (memref<?xi64>, memref<?xi64>) -> ()
    func.call @report(%a) : (memref<?xi64>) -> ()
    func.call @report(%b) : (memref<?xi64>) -> ()
  }

  %swapping_args = memref.get_global @swapping_args : memref<3x2xi64>
  scf.for %row = %c0 to %c3 step %c1 {
    %n_raw = memref.load %swapping_args[%row, %c0] : memref<3x2xi64>
    %n = arith.index_cast %n_raw : i64 to index
    %steps_raw = memref.load %swapping_args[%row, %c1] : memref<3x2xi64>
    %steps = arith.index_cast %steps_raw : i64 to index
    %a = func.call @filled(%n, %c1) : (index, index) -> memref<?xi64>
    %b = func.call @filled(%n, %c7) : (index, index) -> memref<?xi64>
    func.call @swapping(%a, %b, %steps) : (memref<?xi64>, memref<?xi64>, index) -> ()
    func.call @report(%a) : (memref<?xi64>) -> ()
    func.call @report(%b) : (memref<?xi64>) -> ()
  }
  return
}
