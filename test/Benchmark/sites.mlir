// RUN: pare build -O0 --unchecked --emit=llvm %s -o - \
// RUN:   | env PYTHONPATH=%root/bench %python -B %S/Inputs/sites.py \
// RUN:   | FileCheck %s --match-full-lines

func.func @kernel(%data: memref<?xindex>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %row = arith.cmpi ne, %i, %n : index
    // CHECK-DAG: [[@LINE+1]] outer not loaded
    cf.assert %row, "row"
    scf.for %j = %c0 to %n step %c1 iter_args(%count = %c0) -> index {
      %x = memref.load %data[%j] : memref<?xindex>
      %sum = arith.addi %x, %j : index
      %bin = arith.cmpi ult, %sum, %n : index
      // CHECK-DAG: [[@LINE+1]] inner loaded
      cf.assert %bin, "bin"

      // The data only steers the count.
      %room = arith.cmpi ult, %count, %n : index
      // CHECK-DAG: [[@LINE+1]] inner not loaded
      cf.assert %room, "room"

      // A check on data does not hide one that was merged with it.
      %both = arith.andi %bin, %room : i1
      // CHECK-DAG: [[@LINE+1]] inner not loaded
      cf.assert %both, "both"

      %more = arith.addi %count, %c1 : index
      %next = arith.select %bin, %more, %count : index
      scf.yield %next : index
    }
  }
  return
}
