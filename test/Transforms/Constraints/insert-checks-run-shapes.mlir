// RUN: %python %S/Inputs/probe.py program %s > %t.mlir
// RUN: pare build -O0 %t.mlir -o %t.once
// RUN: %limited %python %S/Inputs/probe.py judge %s %t.once
// Checking twice changes no verdict.
// RUN: pare-opt --insert-checks %t.mlir | pare build -O0 - -o %t.twice
// RUN: %limited %python %S/Inputs/probe.py judge %s %t.twice

!any = memref<?xi32, strided<[?], offset: ?>>
!any2 = memref<?x?xi32, strided<[?, ?], offset: ?>>

memref.global @storage : memref<24xi32> = dense<0>

// PASSES: 3 5 | 0 MAX | MAX 0
// FAILS memref.alloc: size is negative: -1 2 | -1 -1
// FAILS memref.alloc: size in bytes overflows: 4294967296 4294967296 | 1152921504606846976 1 | MAX MAX
func.func @alloc(%m: index, %n: index) {
  %a = memref.alloc(%m, %n) : memref<?x2x?xi32>
  memref.dealloc %a : memref<?x2x?xi32>
  return
}

// PASSES: 0 | 5
// FAILS memref.alloca: size is negative: -1
// FAILS memref.alloca: size in bytes overflows: 2305843009213693952
func.func @alloca(%n: index) {
  %a = memref.alloca(%n) : memref<?xf64>
  return
}

// PASSES: 2 | 50
// FAILS memref.realloc: size is negative: -1
// FAILS memref.realloc: size in bytes overflows: MAX
func.func @resize(%n: index) {
  %a = memref.alloc() : memref<4xi32>
  %b = memref.realloc %a(%n) : memref<4xi32> to memref<?xi32>
  memref.dealloc %b : memref<?xi32>
  return
}

// PASSES: 0 | 5
// FAILS rc.array.new: size is negative: -1
// FAILS rc.array.new: size in bytes overflows: 2305843009213693952
func.func @array(%n: index) {
  %zero = arith.constant 0 : i64
  %a = rc.array.new %n, %zero : !rc.array<i64>
  rc.release %a : !rc.array<i64>
  return
}

// PASSES: 0 | 1
// FAILS memref.dim: no such dimension: 2 | -1
func.func @dim(%i: index) {
  %a = memref.alloca() : memref<2x3xi32>
  %n = memref.dim %a, %i : memref<2x3xi32>
  return
}

// PASSES: 3 3 | 0 0
// FAILS memref.copy: sizes differ in dimension 0: 3 4 | 4 3
func.func @copy(%m: index, %n: index) {
  %a = memref.alloca(%m) : memref<?xi32>
  %b = memref.alloca(%n) : memref<?xi32>
  memref.copy %a, %b : memref<?xi32> to memref<?xi32>
  return
}

// PASSES: 0 24 | 20 4 | 24 0
// FAILS memref.subview: view out of bounds: 20 5 | 25 0 | -1 2 | 2 -1 | MAX MAX
func.func @window(%offset: index, %size: index) {
  %a = memref.get_global @storage : memref<24xi32>
  %v = memref.subview %a[%offset] [%size] [1] : memref<24xi32> to memref<?xi32, strided<[1], offset: ?>>
  return
}

// PASSES: 1 12 2 | 23 24 -1 | 5 100 0 | 24 0 7 | 3 1 MAX
// FAILS memref.subview: view out of bounds: 2 12 2 | 22 24 -1 | 24 2 -1 | 0 5 4611686018427387904 | 1 3 MIN
// FAILS memref.subview: size is negative: 5 -1 -1
func.func @strided(%offset: index, %size: index, %stride: index) {
  %a = memref.get_global @storage : memref<24xi32>
  %v = memref.subview %a[%offset] [%size] [%stride] : memref<24xi32> to !any
  return
}

// PASSES: 0 4 | 8 2 | 16 0
// FAILS memref.view: view out of bounds: 0 5 | 12 2 | 17 0 | -4 1 | 0 4611686018427387904
// FAILS memref.view: size is negative: 8 -1
func.func @bytes(%shift: index, %size: index) {
  %a = memref.alloca() : memref<16xi8>
  %v = memref.view %a[%shift][%size] : memref<16xi8> to memref<?xi32>
  return
}

// The offset counts from the start of the buffer, and not of the subview.
// PASSES: 0 4 6 | 18 4 -6 | 99 0 6
// FAILS memref.reinterpret_cast: view out of bounds: 1 4 6 | 17 4 -6 | -1 1 1 | 0 5 4611686018427387904
// FAILS memref.reinterpret_cast: size is negative: 12 -1 6
func.func @reinterpret(%offset: index, %rows: index, %stride: index) {
  %a = memref.get_global @storage : memref<24xi32>
  %part = memref.subview %a[4] [2] [1] : memref<24xi32> to memref<2xi32, strided<[1], offset: 4>>
  %v = memref.reinterpret_cast %part to offset: [%offset], sizes: [%rows, 6], strides: [%stride, 1]
    : memref<2xi32, strided<[1], offset: 4>> to memref<?x6xi32, strided<[?, 1], offset: ?>>
  return
}

func.func private @matrix(%offset: index, %rows: index, %columns: index, %stride: index) -> !any2 {
  %a = memref.get_global @storage : memref<24xi32>
  %v = memref.reinterpret_cast %a to offset: [%offset], sizes: [%rows, %columns], strides: [%stride, 1]
    : memref<24xi32> to memref<?x?xi32, strided<[?, 1], offset: ?>>
  %erased = memref.cast %v : memref<?x?xi32, strided<[?, 1], offset: ?>> to !any2
  return %erased : !any2
}

// PASSES: 0 2 3 3
// FAILS memref.cast: size of dimension 1 differs: 0 2 4 3
// FAILS memref.cast: offset differs: 1 2 3 3
// FAILS memref.cast: stride of dimension 0 differs: 0 2 3 4
func.func @to_static(%offset: index, %rows: index, %columns: index, %stride: index) {
  %a = call @matrix(%offset, %rows, %columns, %stride) : (index, index, index, index) -> !any2
  %v = memref.cast %a : !any2 to memref<2x3xi32>
  return
}

// PASSES: 0 2 3 3 | 0 1 3 9 | 0 2 0 9
// FAILS memref.cast: dimension 0 is not contiguous: 0 2 3 4
func.func @to_identity(%offset: index, %rows: index, %columns: index, %stride: index) {
  %a = call @matrix(%offset, %rows, %columns, %stride) : (index, index, index, index) -> !any2
  %v = memref.cast %a : !any2 to memref<?x?xi32>
  return
}

// PASSES: 1 2 3 3 | 0 1 3 9
// FAILS memref.collapse_shape: dimension 0 is not contiguous: 0 2 3 4 | 0 99 3 0
// FAILS memref.collapse_shape: size overflows: 0 MAX 3 0
func.func @collapse(%offset: index, %rows: index, %columns: index, %stride: index) {
  %a = call @matrix(%offset, %rows, %columns, %stride) : (index, index, index, index) -> !any2
  %v = memref.collapse_shape %a [[0, 1]] : !any2 into !any
  return
}

// PASSES: 0 4
// FAILS memref.cast: rank differs: 1 4
// FAILS memref.cast: size of dimension 0 differs: 0 5
func.func @from_unranked(%which: index, %n: index) {
  %row = memref.alloca(%n) : memref<?xi32>
  %cell = memref.alloca() : memref<i32>
  %first = memref.cast %row : memref<?xi32> to memref<*xi32>
  %second = memref.cast %cell : memref<i32> to memref<*xi32>
  %pick = arith.index_cast %which : index to i1
  %any = arith.select %pick, %second, %first : memref<*xi32>
  %v = memref.cast %any : memref<*xi32> to memref<4xi32>
  return
}

// PASSES: 12 3 4 | 0 0 7
// FAILS memref.expand_shape: sizes do not multiply: 12 3 5 | 0 4294967296 4294967296
// FAILS memref.expand_shape: size is negative: 12 -3 -4
func.func @expand(%n: index, %rows: index, %columns: index) {
  %a = memref.alloca(%n) : memref<?xi32>
  %v = memref.expand_shape %a [[0, 1]] output_shape [%rows, %columns] : memref<?xi32> into memref<?x?xi32>
  return
}

// PASSES: 4 6 | 24 1
// FAILS memref.reshape: number of elements differs: 5 5 | 4611686018427387910 4
// FAILS memref.reshape: size is negative: -4 -6
func.func @reshape(%rows: index, %columns: index) {
  %a = memref.get_global @storage : memref<24xi32>
  %shape = memref.alloca() : memref<2xindex>
  affine.store %rows, %shape[0] : memref<2xindex>
  affine.store %columns, %shape[1] : memref<2xindex>
  %v = memref.reshape %a(%shape) : (memref<24xi32>, memref<2xindex>) -> memref<?x?xi32>
  return
}
