// RUN: %trap -O0
// RUN: %trap
// RUN: %trap --threads=1
// RUN: %if opencl %{ %trap --target=opencl --offload-threshold=0 --stats %}

// Catches failing early or with the wrong message when two checks in a loop are both doomed, and
// taking a limit for invariant when the loop lowers it through another argument.
// FAILS: limit has shrunk

func.func @drain(%n: i64, %capacity: i64, %limit: memref<i64>, %counter: memref<i64>) {
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  scf.for %i = %c0_i64 to %n step %c1_i64 : i64 {
    vector.print %i : i64
    %has_room = arith.cmpi slt, %i, %capacity : i64
    cf.assert %has_room, "capacity exceeded"
    %current = memref.load %limit[] : memref<i64>
    %below = arith.cmpi slt, %i, %current : i64
    cf.assert %below, "limit has shrunk"
    %count = memref.load %counter[] : memref<i64>
    %fewer = arith.subi %count, %c1_i64 : i64
    memref.store %fewer, %counter[] : memref<i64>
  }
  return
}

memref.global @drain_args : memref<5x4xi64> = dense<[
  [3, 8, 20, 0], [3, 8, 20, 1], [8, 8, 8, 0], [10, 8, 10, 1], [1, 8, 8, 0]]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c5 = arith.constant 5 : index
  %drain_args = memref.get_global @drain_args : memref<5x4xi64>
  scf.for %row = %c0 to %c5 step %c1 {
    %n = memref.load %drain_args[%row, %c0] : memref<5x4xi64>
    %capacity = memref.load %drain_args[%row, %c1] : memref<5x4xi64>
    %start = memref.load %drain_args[%row, %c2] : memref<5x4xi64>
    %shared_raw = memref.load %drain_args[%row, %c3] : memref<5x4xi64>
    %shared = arith.trunci %shared_raw : i64 to i1
    %limit = memref.alloc() : memref<i64>
    %other = memref.alloc() : memref<i64>
    memref.store %start, %limit[] : memref<i64>
    memref.store %start, %other[] : memref<i64>
    %counter = arith.select %shared, %limit, %other : memref<i64>
    func.call @drain(%n, %capacity, %limit, %counter) : (i64, i64, memref<i64>, memref<i64>) -> ()
    %left = memref.load %counter[] : memref<i64>
    vector.print %left : i64
    memref.dealloc %limit : memref<i64>
    memref.dealloc %other : memref<i64>
  }
  return
}
