// RUN: %trap -O0
// RUN: %trap
// RUN: %trap --threads=1
// RUN: %if opencl %{ %trap --target=opencl --offload-threshold=0 --stats %}

// Catches skipping the copy to the device for an array that is only written, then copying all of it
// back although some elements were never stored, and sizing a copy from a read without its guard.
// LAUNCHES

func.func @keep_above(%dst: memref<?xi64>, %src: memref<?xi64>, %k: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %dst, %c0 : memref<?xi64>
  %floor = arith.index_cast %k : index to i64
  scf.for %i = %c0 to %n step %c1 {
    %v = memref.load %src[%i] : memref<?xi64>
    %above = arith.cmpi sgt, %v, %floor : i64
    scf.if %above {
      memref.store %v, %dst[%i] : memref<?xi64>
    }
  }
  return
}

func.func @every_third(%dst: memref<?xi64>, %src: memref<?xi64>, %k: index) {
  %c0 = arith.constant 0 : index
  %n = memref.dim %dst, %c0 : memref<?xi64>
  affine.for %i = %k to %n step 3 {
    %v = affine.load %src[%i] : memref<?xi64>
    affine.store %v, %dst[%i] : memref<?xi64>
  }
  return
}

func.func @shift_in_range(%dst: memref<?xi64>, %src: memref<?xi64>, %k: index) {
  %c0 = arith.constant 0 : index
  %n = memref.dim %dst, %c0 : memref<?xi64>
  affine.for %i = 0 to %n {
    affine.if affine_set<(i)[k, n] : (i + k >= 0, n - 1 - i - k >= 0)>(%i)[%k, %n] {
      %v = affine.load %src[%i + symbol(%k)] : memref<?xi64>
      affine.store %v, %dst[%i] : memref<?xi64>
    }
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

memref.global @keep_above_args : memref<4x2xi64> = dense<[
  [100000, 0], [100000, 510], [100000, 9999], [33, -9999]]>
memref.global @every_third_args : memref<3x2xi64> = dense<[[300000, 0], [300000, 1021], [33, 40]]>
memref.global @shift_in_range_args : memref<4x2xi64> = dense<[
  [100000, 1], [100000, -1021], [100000, 1099511627776], [33, 0]]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c7 = arith.constant 7 : index
  %keep_above_args = memref.get_global @keep_above_args : memref<4x2xi64>
  scf.for %row = %c0 to %c4 step %c1 {
    %n_raw = memref.load %keep_above_args[%row, %c0] : memref<4x2xi64>
    %n = arith.index_cast %n_raw : i64 to index
    %k_raw = memref.load %keep_above_args[%row, %c1] : memref<4x2xi64>
    %k = arith.index_cast %k_raw : i64 to index
    %dst = func.call @filled(%n, %c1) : (index, index) -> memref<?xi64>
    %src = func.call @filled(%n, %c7) : (index, index) -> memref<?xi64>
    func.call @keep_above(%dst, %src, %k) : (memref<?xi64>, memref<?xi64>, index) -> ()
    func.call @report(%dst) : (memref<?xi64>) -> ()
    func.call @report(%src) : (memref<?xi64>) -> ()
  }

  %every_third_args = memref.get_global @every_third_args : memref<3x2xi64>
  scf.for %row = %c0 to %c3 step %c1 {
    %n_raw = memref.load %every_third_args[%row, %c0] : memref<3x2xi64>
    %n = arith.index_cast %n_raw : i64 to index
    %k_raw = memref.load %every_third_args[%row, %c1] : memref<3x2xi64>
    %k = arith.index_cast %k_raw : i64 to index
    %dst = func.call @filled(%n, %c1) : (index, index) -> memref<?xi64>
    %src = func.call @filled(%n, %c7) : (index, index) -> memref<?xi64>
    func.call @every_third(%dst, %src, %k) : (memref<?xi64>, memref<?xi64>, index) -> ()
    func.call @report(%dst) : (memref<?xi64>) -> ()
    func.call @report(%src) : (memref<?xi64>) -> ()
  }

  %shift_in_range_args = memref.get_global @shift_in_range_args : memref<4x2xi64>
  scf.for %row = %c0 to %c4 step %c1 {
    %n_raw = memref.load %shift_in_range_args[%row, %c0] : memref<4x2xi64>
    %n = arith.index_cast %n_raw : i64 to index
    %k_raw = memref.load %shift_in_range_args[%row, %c1] : memref<4x2xi64>
    %k = arith.index_cast %k_raw : i64 to index
    %dst = func.call @filled(%n, %c1) : (index, index) -> memref<?xi64>
    %src = func.call @filled(%n, %c7) : (index, index) -> memref<?xi64>
    func.call @shift_in_range(%dst, %src, %k) : (memref<?xi64>, memref<?xi64>, index) -> ()
    func.call @report(%dst) : (memref<?xi64>) -> ()
    func.call @report(%src) : (memref<?xi64>) -> ()
  }
  return
}
