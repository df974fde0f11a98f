// RUN: %python %S/Inputs/probe.py program %s > %t.mlir
// RUN: pare build -O0 %t.mlir -o %t.once
// RUN: %limited %python %S/Inputs/probe.py judge %s %t.once
// Checking twice changes no verdict.
// RUN: pare-opt --insert-checks %t.mlir | pare build -O0 - -o %t.twice
// RUN: %limited %python %S/Inputs/probe.py judge %s %t.twice

memref.global @storage : memref<4x8xi32> = dense<0>

func.func private @grid() -> memref<?x?xi32> {
  %static = memref.get_global @storage : memref<4x8xi32>
  %grid = memref.cast %static : memref<4x8xi32> to memref<?x?xi32>
  return %grid : memref<?x?xi32>
}

// The lanes that are set in the low four bits of %bits.
func.func private @lanes(%bits: index) -> vector<4xi1> {
  %places = arith.constant dense<[1, 2, 4, 8]> : vector<4xindex>
  %all = vector.broadcast %bits : index to vector<4xindex>
  %chosen = arith.andi %all, %places : vector<4xindex>
  %mask = arith.cmpi eq, %chosen, %places : vector<4xindex>
  return %mask : vector<4xi1>
}

// PASSES: 0 0 | 3 7
// FAILS memref.load: index out of bounds in dimension 0: 4 0 | -1 0 | MIN 0
// FAILS memref.load: index out of bounds in dimension 1: 0 8 | 1 -1
func.func @load(%i: index, %j: index) {
  %a = call @grid() : () -> memref<?x?xi32>
  %x = memref.load %a[%i, %j] : memref<?x?xi32>
  return
}

// PASSES: 0 0 | 3 7
// FAILS memref.store: index out of bounds in dimension 0: 4 0 | -1 0 | MIN 0
// FAILS memref.store: index out of bounds in dimension 1: 0 8 | 1 -1
func.func @store(%i: index, %j: index) {
  %a = call @grid() : () -> memref<?x?xi32>
  %one = arith.constant 1 : i32
  memref.store %one, %a[%i, %j] : memref<?x?xi32>
  return
}

// PASSES: 0 0 | 3 7
// FAILS memref.atomic_rmw: index out of bounds in dimension 0: 4 0 | -1 0 | MIN 0
// FAILS memref.atomic_rmw: index out of bounds in dimension 1: 0 8 | 1 -1
func.func @atomic(%i: index, %j: index) {
  %a = call @grid() : () -> memref<?x?xi32>
  %one = arith.constant 1 : i32
  %x = memref.atomic_rmw addi %one, %a[%i, %j] : (i32, memref<?x?xi32>) -> i32
  return
}

// PASSES: 0 0 | 3 7
// FAILS memref.generic_atomic_rmw: index out of bounds in dimension 0: 4 0 | -1 0 | MIN 0
// FAILS memref.generic_atomic_rmw: index out of bounds in dimension 1: 0 8 | 1 -1
func.func @generic_atomic(%i: index, %j: index) {
  %a = call @grid() : () -> memref<?x?xi32>
  %x = memref.generic_atomic_rmw %a[%i, %j] : memref<?x?xi32> {
  ^bb0(%old: i32):
    memref.atomic_yield %old : i32
  }
  return
}

// PASSES: -1 0 | 2 15
// FAILS affine.load: index out of bounds in dimension 0: 3 0 | -2 0
// FAILS affine.load: index out of bounds in dimension 1: 0 16 | 0 -1
func.func @affine_load(%i: index, %j: index) {
  %a = call @grid() : () -> memref<?x?xi32>
  %x = affine.load %a[%i + 1, %j floordiv 2] : memref<?x?xi32>
  return
}

// PASSES: 3 -1 | 0 100
// FAILS affine.store: index out of bounds in dimension 0: 4 0
func.func @affine_store(%i: index, %j: index) {
  %a = call @grid() : () -> memref<?x?xi32>
  %one = arith.constant 1 : i32
  affine.store %one, %a[%i, %j mod 8] : memref<?x?xi32>
  return
}

// PASSES: 0 0 | 3 4
// FAILS affine.vector_load: index out of bounds in dimension 0: 4 0
// FAILS affine.vector_load: index out of bounds in dimension 1: 0 5 | 0 -1 | 0 -3 | 0 MAX
func.func @affine_vector_load(%i: index, %j: index) {
  %a = call @grid() : () -> memref<?x?xi32>
  %x = affine.vector_load %a[%i, %j] : memref<?x?xi32>, vector<4xi32>
  return
}

// PASSES: 0 0 | 3 4
// FAILS affine.vector_store: index out of bounds in dimension 0: 4 0
// FAILS affine.vector_store: index out of bounds in dimension 1: 0 5 | 0 -1 | 0 -3 | 0 MAX
func.func @affine_vector_store(%i: index, %j: index) {
  %a = call @grid() : () -> memref<?x?xi32>
  %ones = arith.constant dense<1> : vector<4xi32>
  affine.vector_store %ones, %a[%i, %j] : memref<?x?xi32>, vector<4xi32>
  return
}

// PASSES: 0 0 | 3 4
// FAILS vector.load: index out of bounds in dimension 0: 4 0
// FAILS vector.load: index out of bounds in dimension 1: 0 5 | 0 -1 | 0 -3 | 0 MAX
func.func @vector_load(%i: index, %j: index) {
  %a = call @grid() : () -> memref<?x?xi32>
  %x = vector.load %a[%i, %j] : memref<?x?xi32>, vector<4xi32>
  return
}

// PASSES: 0 0 | 3 4
// FAILS vector.store: index out of bounds in dimension 0: 4 0
// FAILS vector.store: index out of bounds in dimension 1: 0 5 | 0 -1 | 0 -3 | 0 MAX
func.func @vector_store(%i: index, %j: index) {
  %a = call @grid() : () -> memref<?x?xi32>
  %ones = arith.constant dense<1> : vector<4xi32>
  vector.store %ones, %a[%i, %j] : memref<?x?xi32>, vector<4xi32>
  return
}

// PASSES: 0 0 | 3 4
// FAILS vector.transfer_write: index out of bounds in dimension 0: 4 0
// FAILS vector.transfer_write: index out of bounds in dimension 1: 0 5 | 0 -1 | 0 -3 | 0 MAX
func.func @transfer_in_bounds(%i: index, %j: index) {
  %a = call @grid() : () -> memref<?x?xi32>
  %ones = arith.constant dense<1> : vector<4xi32>
  vector.transfer_write %ones, %a[%i, %j] {in_bounds = [true]} : vector<4xi32>, memref<?x?xi32>
  return
}

// PASSES: 3 6 | 0 100
// FAILS vector.transfer_read: index out of bounds in dimension 0: 4 0
// FAILS vector.transfer_read: index out of bounds in dimension 1: 0 -1
func.func @transfer_clipped(%i: index, %j: index) {
  %a = call @grid() : () -> memref<?x?xi32>
  %one = arith.constant 1 : i32
  %x = vector.transfer_read %a[%i, %j], %one : memref<?x?xi32>, vector<4xi32>
  return
}

// PASSES: 2 4 15 | 2 6 3
// FAILS vector.transfer_read: index out of bounds in dimension 0: 3 0 1
// FAILS vector.transfer_read: index out of bounds in dimension 1: 0 5 15 | 0 6 4
func.func @transfer_transposed(%i: index, %j: index, %bits: index) {
  %a = call @grid() : () -> memref<?x?xi32>
  %one = arith.constant 1 : i32
  %mask = call @lanes(%bits) : (index) -> vector<4xi1>
  %rows = vector.broadcast %mask : vector<4xi1> to vector<2x4xi1>
  %x = vector.transfer_read %a[%i, %j], %one, %rows
    {in_bounds = [true, true], permutation_map = affine_map<(d0, d1) -> (d1, d0)>}
    : memref<?x?xi32>, vector<4x2xi32>
  return
}

// PASSES: 3 4 15 | 3 6 3 | 1 -2 12 | 9 99 0
// FAILS vector.maskedload: index out of bounds in dimension 0: 4 0 1
// FAILS vector.maskedload: index out of bounds in dimension 1: 0 6 4 | 1 -2 2 | 0 MAX 2
func.func @masked_load(%i: index, %j: index, %bits: index) {
  %a = call @grid() : () -> memref<?x?xi32>
  %ones = arith.constant dense<1> : vector<4xi32>
  %mask = call @lanes(%bits) : (index) -> vector<4xi1>
  %x = vector.maskedload %a[%i, %j], %mask, %ones : memref<?x?xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  return
}

// PASSES: 3 4 15 | 3 6 3 | 1 -2 12 | 9 99 0
// FAILS vector.maskedstore: index out of bounds in dimension 0: 4 0 1
// FAILS vector.maskedstore: index out of bounds in dimension 1: 0 6 4 | 1 -2 2 | 0 MAX 2
func.func @masked_store(%i: index, %j: index, %bits: index) {
  %a = call @grid() : () -> memref<?x?xi32>
  %ones = arith.constant dense<1> : vector<4xi32>
  %mask = call @lanes(%bits) : (index) -> vector<4xi1>
  vector.maskedstore %a[%i, %j], %mask, %ones : memref<?x?xi32>, vector<4xi1>, vector<4xi32>
  return
}

// PASSES: 3 2 7 | 0 4 7 | 0 5 4 | 0 -100 8 | 9 99 0
// FAILS vector.gather: index out of bounds in dimension 0: 4 0 1 | 0 1 2 | 3 5 4 | 0 0 8
func.func @gather(%i: index, %j: index, %bits: index) {
  %a = call @grid() : () -> memref<?x?xi32>
  %ones = arith.constant dense<1> : vector<4xi32>
  %mask = call @lanes(%bits) : (index) -> vector<4xi1>
  %offsets = arith.constant dense<[0, -2, 3, 100]> : vector<4xi8>
  %x = vector.gather %a[%i, %j][%offsets], %mask, %ones
    : memref<?x?xi32>, vector<4xi8>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  return
}

// PASSES: 3 2 7 | 0 4 7 | 0 5 4 | 0 -100 8 | 9 99 0
// FAILS vector.scatter: index out of bounds in dimension 0: 4 0 1 | 0 1 2 | 3 5 4 | 0 0 8
func.func @scatter(%i: index, %j: index, %bits: index) {
  %a = call @grid() : () -> memref<?x?xi32>
  %ones = arith.constant dense<1> : vector<4xi32>
  %mask = call @lanes(%bits) : (index) -> vector<4xi1>
  %offsets = arith.constant dense<[0, -2, 3, 100]> : vector<4xi8>
  vector.scatter %a[%i, %j][%offsets], %mask, %ones
    : memref<?x?xi32>, vector<4xi8>, vector<4xi1>, vector<4xi32>
  return
}

// PASSES: 3 4 15 | 3 6 10 | 9 99 0
// FAILS vector.expandload: index out of bounds in dimension 0: 4 0 1
// FAILS vector.expandload: index out of bounds in dimension 1: 0 6 11 | 0 -1 8
func.func @expand_load(%i: index, %j: index, %bits: index) {
  %a = call @grid() : () -> memref<?x?xi32>
  %ones = arith.constant dense<1> : vector<4xi32>
  %mask = call @lanes(%bits) : (index) -> vector<4xi1>
  %x = vector.expandload %a[%i, %j], %mask, %ones : memref<?x?xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  return
}

// PASSES: 3 4 15 | 3 6 10 | 9 99 0
// FAILS vector.compressstore: index out of bounds in dimension 0: 4 0 1
// FAILS vector.compressstore: index out of bounds in dimension 1: 0 6 11 | 0 -1 8
func.func @compress_store(%i: index, %j: index, %bits: index) {
  %a = call @grid() : () -> memref<?x?xi32>
  %ones = arith.constant dense<1> : vector<4xi32>
  %mask = call @lanes(%bits) : (index) -> vector<4xi1>
  vector.compressstore %a[%i, %j], %mask, %ones : memref<?x?xi32>, vector<4xi1>, vector<4xi32>
  return
}

// PASSES: 0 | 3
// FAILS vector.extract: index out of bounds in dimension 0: 4 | -1
func.func @extract(%i: index) {
  %ones = arith.constant dense<1> : vector<4xi32>
  %x = vector.extract %ones[%i] : i32 from vector<4xi32>
  return
}

// PASSES: 0 | 3
// FAILS vector.insert: index out of bounds in dimension 0: 4 | -1
func.func @insert(%i: index) {
  %ones = arith.constant dense<1> : vector<4xi32>
  %two = arith.constant 2 : i32
  %x = vector.insert %two, %ones[%i] : i32 into vector<4xi32>
  return
}
