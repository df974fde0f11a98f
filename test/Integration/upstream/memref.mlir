// RUN: %like_upstream %s

// Copies that are strided, reversed, of no rank and of nothing.
func.func private @printMemrefI32(memref<*xi32>)
memref.global "private" @grid : memref<3x4xi32> = dense<[[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]]>
func.func @main() {
  %grid = memref.get_global @grid : memref<3x4xi32>
  %turned = memref.alloc() {alignment = 128} : memref<4x3xi32>
  %view = memref.transpose %turned (i, j) -> (j, i) : memref<4x3xi32> to memref<3x4xi32, strided<[1, 3]>>
  memref.copy %grid, %view : memref<3x4xi32> to memref<3x4xi32, strided<[1, 3]>>
  %any_turned = memref.cast %turned : memref<4x3xi32> to memref<*xi32>
  call @printMemrefI32(%any_turned) : (memref<*xi32>) -> ()
  %backward = memref.reinterpret_cast %grid to offset: [11], sizes: [4, 3], strides: [-3, -1] : memref<3x4xi32> to memref<4x3xi32, strided<[-3, -1], offset: 11>>
  memref.copy %backward, %turned : memref<4x3xi32, strided<[-3, -1], offset: 11>> to memref<4x3xi32>
  call @printMemrefI32(%any_turned) : (memref<*xi32>) -> ()
  %cell = memref.subview %grid[1, 2][1, 1][1, 1] : memref<3x4xi32> to memref<i32, strided<[], offset: 6>>
  %slot = memref.alloca() : memref<i32>
  memref.copy %cell, %slot : memref<i32, strided<[], offset: 6>> to memref<i32>
  %any_slot = memref.cast %slot : memref<i32> to memref<*xi32>
  call @printMemrefI32(%any_slot) : (memref<*xi32>) -> ()
  %none = memref.subview %grid[0, 0][0, 2][1, 2] : memref<3x4xi32> to memref<0x2xi32, strided<[4, 2]>>
  %empty = memref.alloc() : memref<0x2xi32>
  memref.copy %none, %empty : memref<0x2xi32, strided<[4, 2]>> to memref<0x2xi32>
  %other = memref.alloca() : memref<4x3xi32>
  %any_other = memref.cast %other : memref<4x3xi32> to memref<*xi32>
  memref.copy %any_turned, %any_other : memref<*xi32> to memref<*xi32>
  call @printMemrefI32(%any_other) : (memref<*xi32>) -> ()
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %backward : memref<4x3xi32, strided<[-3, -1], offset: 11>> -> memref<i32>, index, index, index, index, index
  vector.print %offset : index
  vector.print %strides#0 : index
  %address = memref.extract_aligned_pointer_as_index %turned : memref<4x3xi32> -> index
  %low = affine.apply affine_map<(a) -> (a mod 128)>(%address)
  vector.print %low : index
  memref.dealloc %turned : memref<4x3xi32>
  return
}

// -----
// Unranked memrefs through calls and loops.
func.func private @printMemrefI32(memref<*xi32>)
memref.global "private" @grid : memref<3x4xi32> = dense<[[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]]>
func.func @both(%m: memref<3x4xi32>) -> (memref<*xi32>, memref<*xi32>) {
  %row = memref.subview %m[1, 0][1, 4][1, 1] : memref<3x4xi32> to memref<4xi32, strided<[1], offset: 4>>
  %a = memref.cast %m : memref<3x4xi32> to memref<*xi32>
  %b = memref.cast %row : memref<4xi32, strided<[1], offset: 4>> to memref<*xi32>
  return %a, %b : memref<*xi32>, memref<*xi32>
}
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %grid = memref.get_global @grid : memref<3x4xi32>
  %a, %b = call @both(%grid) : (memref<3x4xi32>) -> (memref<*xi32>, memref<*xi32>)
  %last:2 = scf.for %i = %c0 to %c3 step %c1 iter_args(%p = %a, %q = %b) -> (memref<*xi32>, memref<*xi32>) {
    %rank = memref.rank %p : memref<*xi32>
    %inner = arith.subi %rank, %c1 : index
    %size = memref.dim %p, %inner : memref<*xi32>
    vector.print %size : index
    scf.yield %q, %p : memref<*xi32>, memref<*xi32>
  }
  call @printMemrefI32(%last#0) : (memref<*xi32>) -> ()
  %shape = memref.get_global @shape : memref<3xindex>
  %cube = memref.reshape %grid(%shape) : (memref<3x4xi32>, memref<3xindex>) -> memref<?x?x?xi32>
  %any_cube = memref.cast %cube : memref<?x?x?xi32> to memref<*xi32>
  call @printMemrefI32(%any_cube) : (memref<*xi32>) -> ()
  %some = memref.cast %shape : memref<3xindex> to memref<?xindex>
  %unknown = memref.reshape %a(%some) : (memref<*xi32>, memref<?xindex>) -> memref<*xi32>
  call @printMemrefI32(%unknown) : (memref<*xi32>) -> ()
  return
}
memref.global "private" constant @shape : memref<3xindex> = dense<[2, 3, 2]>

// -----
// An unranked memref that is given a rank.
func.func private @printMemrefI32(memref<*xi32>)
memref.global "private" @grid : memref<3x4xi32> = dense<[[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]]>
func.func @main() {
  %grid = memref.get_global @grid : memref<3x4xi32>
  %any = memref.cast %grid : memref<3x4xi32> to memref<*xi32>
  %wide = memref.reinterpret_cast %any to offset: [0], sizes: [2, 6], strides: [6, 1] : memref<*xi32> to memref<2x6xi32>
  %any_wide = memref.cast %wide : memref<2x6xi32> to memref<*xi32>
  call @printMemrefI32(%any_wide) : (memref<*xi32>) -> ()
  return
}

// -----
// Growth, atomics, memory spaces and memrefs of memrefs.
func.func private @printMemrefI32(memref<*xi32>)
memref.global "private" @grid : memref<3x4xi32> = dense<[[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]]>
func.func @main() {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %seven = arith.constant 7 : i32
  %short = memref.alloc(%c2) : memref<?xi32>
  linalg.fill ins(%seven : i32) outs(%short : memref<?xi32>)
  %long = memref.realloc %short(%c4) : memref<?xi32> to memref<?xi32>
  affine.parallel (%i) = (2) to (4) { affine.store %seven, %long[%i] : memref<?xi32> }
  %old = memref.atomic_rmw addi %seven, %long[%c0] : (i32, memref<?xi32>) -> i32
  %new = memref.generic_atomic_rmw %long[%c2] : memref<?xi32> {
  ^bb0(%x: i32):
    %y = arith.muli %x, %old : i32
    memref.atomic_yield %y : i32
  }
  vector.print %new : i32
  %table = memref.alloca() : memref<1xmemref<?xi32>>
  memref.store %long, %table[%c0] : memref<1xmemref<?xi32>>
  memref.alloca_scope {
    %found = memref.load %table[%c0] : memref<1xmemref<?xi32>>
    %aligned = memref.assume_alignment %found, 4 : memref<?xi32>
    memref.prefetch %aligned[%c0], read, locality<3>, data : memref<?xi32>
    %far = memref.memory_space_cast %aligned : memref<?xi32> to memref<?xi32, 1>
    %x = memref.load %far[%c2] : memref<?xi32, 1>
    vector.print %x : i32
  }
  %square = memref.expand_shape %long [[0, 1]] output_shape [%c2, 2] : memref<?xi32> into memref<?x2xi32>
  %any_square = memref.cast %square : memref<?x2xi32> to memref<*xi32>
  call @printMemrefI32(%any_square) : (memref<*xi32>) -> ()
  memref.dealloc %long : memref<?xi32>
  return
}

// -----
// A buffer that is no tensor's.
func.func private @printMemrefI32(memref<*xi32>)
memref.global "private" @grid : memref<3x4xi32> = dense<[[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]]>
func.func @main() {
  %grid = memref.get_global @grid : memref<3x4xi32>
  %twin = bufferization.clone %grid : memref<3x4xi32> to memref<3x4xi32>
  %any_twin = memref.cast %twin : memref<3x4xi32> to memref<*xi32>
  call @printMemrefI32(%any_twin) : (memref<*xi32>) -> ()
  memref.dealloc %twin : memref<3x4xi32>
  return
}

// -----
// A layout that has no strides.
// STOCK: --normalize-memrefs
!Tiled = memref<6xindex, affine_map<(i) -> (i mod 2, i floordiv 2)>>
func.func private @fill(%m: !Tiled) {
  affine.for %i = 0 to 6 { affine.store %i, %m[%i] : !Tiled }
  return
}
func.func @main() {
  %m = memref.alloc() : !Tiled
  call @fill(%m) : (!Tiled) -> ()
  affine.for %i = 0 to 6 {
    %x = affine.load %m[5 - %i] : !Tiled
    vector.print %x : index
  }
  return
}
