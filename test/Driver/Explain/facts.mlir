// RUN: pare explain %s | FileCheck %s

// CHECK-LABEL: %upper =
// CHECK:         could not prove %k < dim(%x, 0); it depends on %byte, which is loaded from memory at line [[@LINE+2]]{{$}}
func.func @upper(%x: memref<?xi32>, %p: memref<i8>) -> i32 {
  %byte = memref.load %p[] : memref<i8>
  %k = arith.index_castui %byte : i8 to index
  %upper = memref.load %x[%k] : memref<?xi32>
  return %upper : i32
}

// CHECK-LABEL: %lower =
// CHECK:         could not prove 0 <= %k; it depends on %pair#1, which comes from a call at line [[@LINE+4]]{{$}}
func.func private @source() -> (index, index)
func.func @lower(%x: memref<8xi32>) -> i32 {
  %c7 = arith.constant 7 : index
  %pair:2 = call @source() : () -> (index, index)
  %k = arith.minsi %pair#1, %c7 : index
  %lower = memref.load %x[%k] : memref<8xi32>
  return %lower : i32
}

// CHECK-LABEL: kept: three things
// CHECK-DAG:     could not prove %b != 0;
// CHECK-DAG:     could not prove %b <=u %a or %flag;
// CHECK-NOT:     could not prove
func.func @conjuncts(%a: i32, %b: i32, %flag: i1) {
  %zero = arith.constant 0 : i32
  %positive = arith.cmpi sgt, %a, %zero : i32
  scf.if %positive {
    %known = arith.cmpi ne, %a, %zero : i32
    %open = arith.cmpi ne, %b, %zero : i32
    %ordered = arith.cmpi uge, %a, %b : i32
    %either = arith.ori %ordered, %flag : i1
    %two = arith.andi %known, %open : i1
    %three = arith.andi %two, %either : i1
    cf.assert %three, "three things"
  }
  return
}

// The arithmetic that a check adds has no name, and not that of the access.
// CHECK-LABEL: %strided =
// CHECK:         could not prove 0 <= %i * 2 - 1 < dim(%x, 0);
func.func @affine(%x: memref<?xi32>, %i: index) -> i32 {
  %strided = affine.load %x[symbol(%i) * 2 - 1] : memref<?xi32>
  return %strided : i32
}

// CHECK-LABEL: %refuted =
// CHECK:         it fails whenever it is reached: %past < dim(%x, 0) is false
func.func @refuted(%x: memref<?xi32>, %extra: i8) -> i32 {
  %c0 = arith.constant 0 : index
  %small = memref.dim %x, %c0 : memref<?xi32>
  %some = arith.index_castui %extra : i8 to index
  %past = arith.maxsi %small, %some : index
  %refuted = memref.load %x[%past] : memref<?xi32>
  return %refuted : i32
}

// CHECK-LABEL: %lanes =
// CHECK:         could not prove in each lane %i + <lane> <u dim(%x, 0) or not %mask;
func.func @masked(%x: memref<?xf32>, %i: index, %mask: vector<4xi1>, %rest: vector<4xf32>)
    -> vector<4xf32> {
  %lanes = vector.maskedload %x[%i], %mask, %rest
      : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return %lanes : vector<4xf32>
}
