// RUN: %limited %python %S/Inputs/survive.py %s

// EACH M: memref<?x?xf32, 3> | memref<?x?xf32, "far"> | memref<?x?xf32, #gpu.address_space<workgroup>> | memref<0x0xf32> | memref<?x?xf32, strided<[-1, ?], offset: ?>> | memref<4x4xf32, affine_map<(a, b) -> (a floordiv 2, b, a mod 2)>> | memref<?x?xf32, affine_map<(a, b)[s] -> (b * s + a mod 3)>> | memref<4611686018427387904x4611686018427387904xf32> | memref<8x8xf32, strided<[0, 0]>>
func.func @product(%a: $M, %b: $M, %c: $M, %n: index) {
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %n {
      %x = affine.load %a[%i, %j] : $M
      %y = affine.load %b[%j, %i] : $M
      %z = arith.mulf %x, %y : f32
      affine.store %z, %c[%i, %j] : $M
    }
  }
  return
}
func.func @copies(%a: $M, %b: $M, %n: index, %x: f32) {
  affine.for %t = 0 to %n {
    affine.for %i = 0 to %n { affine.store %x, %a[0, %i] : $M }
    memref.copy %a, %b : $M to $M
  }
  return
}

// -----
// Elements that are only moved.
// EACH T: i0 | i1 | i7 | si32 | i128 | f8E4M3FN | f4E2M1FN | tf32 | f80 | complex<f32> | vector<3xi1> | vector<[4]xf32> | vector<f32> | memref<?xf32> | memref<*xf32> | !ptr.ptr<#ptr.generic_space>
func.func @shift(%a: memref<?x$T>, %b: memref<?x$T>, %n: index, %c: i1, %first: $T) -> $T {
  %slot = memref.alloca() : memref<$T>
  %r = affine.for %i = 0 to %n iter_args(%last = %first) -> $T {
    %x = affine.load %a[%i] : memref<?x$T>
    affine.store %last, %b[%i] : memref<?x$T>
    affine.yield %x : $T
  }
  affine.for %i = 0 to %n {
    %x = affine.load %a[%i] : memref<?x$T>
    affine.store %x, %slot[] : memref<$T>
    %y = affine.load %slot[] : memref<$T>
    %z = arith.select %c, %y, %first : $T
    affine.store %z, %b[%i] : memref<?x$T>
  }
  return %r : $T
}

// -----
// INSIDE: %u: memref<*xf32>
%rank = memref.rank %u : memref<*xf32>
%j = memref.dim %u, %i : memref<*xf32>
%v = memref.cast %u : memref<*xf32> to memref<?xf32>
%w = memref.cast %m : memref<?xf32> to memref<*xf32>
memref.copy %u, %w : memref<*xf32> to memref<*xf32>
memref.copy %u, %m : memref<*xf32> to memref<?xf32>
%x = memref.load %v[%rank] : memref<?xf32>
memref.store %x, %m[%i] : memref<?xf32>

// -----
// INSIDE: %u: memref<*xf32>, %shape: memref<?xindex>, %none: memref<0xi32>
%v = memref.reshape %u(%shape) : (memref<*xf32>, memref<?xindex>) -> memref<*xf32>
%s = memref.reshape %u(%none) : (memref<*xf32>, memref<0xi32>) -> memref<f32>
%w = memref.reinterpret_cast %v to offset: [%i], sizes: [%n], strides: [-1] : memref<*xf32> to memref<?xf32, strided<[-1], offset: ?>>
%far = memref.memory_space_cast %u : memref<*xf32> to memref<*xf32, 1>
%j = memref.extract_aligned_pointer_as_index %far : memref<*xf32, 1> -> index
%x = memref.load %s[] : memref<f32>
memref.store %x, %w[%i] : memref<?xf32, strided<[-1], offset: ?>>

// -----
// Nothing to access, and dimensions that do not exist.
// INSIDE:
%e = memref.alloca() : memref<0xf32>
%h = memref.alloc(%n) : memref<0x?xf32>
%f = memref.collapse_shape %h [[0, 1]] : memref<0x?xf32> into memref<?xf32>
%g = memref.expand_shape %e [[0, 1]] output_shape [0, 5] : memref<0xf32> into memref<0x5xf32>
%x = memref.load %g[%i, %i] : memref<0x5xf32>
memref.store %x, %f[%i] : memref<?xf32>
%seven = arith.constant 7 : index
%j = memref.dim %h, %seven : memref<0x?xf32>
memref.dealloc %h : memref<0x?xf32>

// -----
// INSIDE: %bytes: memref<?xi8>
%bits = memref.view %bytes[%i][%n] : memref<?xi8> to memref<?xi1>
%zeros = memref.view %bytes[%i][%n] : memref<?xi8> to memref<?xi0>
%wide = memref.view %bytes[%i][] : memref<?xi8> to memref<2xvector<[2]xindex>>
%nested = memref.view %bytes[%i][] : memref<?xi8> to memref<2xmemref<?xf32>>
"keep.use"(%bits, %zeros, %wide, %nested) : (memref<?xi1>, memref<?xi0>, memref<2xvector<[2]xindex>>, memref<2xmemref<?xf32>>) -> ()

// -----
// INSIDE: %x: f32, %tag: memref<1xi32>, %far: memref<?xf32, 1>
%a = memref.atomic_rmw addf %x, %m[%i] : (f32, memref<?xf32>) -> f32
%b = memref.generic_atomic_rmw %m[%n] : memref<?xf32> {
^bb0(%old: f32):
  %j0 = arith.divsi %n, %i : index
  %new = arith.addf %old, %a : f32
  memref.atomic_yield %new : f32
}
memref.prefetch %m[%i], read, locality<0>, data : memref<?xf32>
memref.dma_start %m[%i], %far[%i], %n, %tag[%i] : memref<?xf32>, memref<?xf32, 1>, memref<1xi32>
memref.dma_wait %tag[%i], %n : memref<1xi32>

// -----
// INSIDE: %o: memref<?xf32>, %s: memref<f32>
%p, %q = memref.distinct_objects %m, %o : memref<?xf32>, memref<?xf32>
%base, %offset, %j, %stride = memref.extract_strided_metadata %p : memref<?xf32> -> memref<f32>, index, index, index
%one = memref.expand_shape %s [] output_shape [1, 1] : memref<f32> into memref<1x1xf32>
%t = memref.transpose %base () -> () : memref<f32> to memref<f32>
%point = memref.subview %q[%i][1][0] : memref<?xf32> to memref<f32, strided<[], offset: ?>>
%x = memref.load %one[%i, %stride] : memref<1x1xf32>
memref.store %x, %point[] : memref<f32, strided<[], offset: ?>>
memref.copy %t, %s : memref<f32> to memref<f32>

// -----
// INSIDE: %mask: vector<[4]xi1>, %at: vector<[4]xindex>, %pad: f32
%v = vector.load %m[%i] : memref<?xf32>, vector<[4]xf32>
%w = vector.maskedload %m[%i], %mask, %v : memref<?xf32>, vector<[4]xi1>, vector<[4]xf32> into vector<[4]xf32>
%g = vector.gather %m[%i][%at], %mask, %w : memref<?xf32>, vector<[4]xindex>, vector<[4]xi1>, vector<[4]xf32> into vector<[4]xf32>
vector.scatter %m[%i][%at], %mask, %g : memref<?xf32>, vector<[4]xindex>, vector<[4]xi1>, vector<[4]xf32>
%r = vector.transfer_read %m[%i], %pad {in_bounds = [true]} : memref<?xf32>, vector<[4]xf32>
vector.transfer_write %r, %m[%n], %mask {in_bounds = [true]} : vector<[4]xf32>, memref<?xf32>
%q = arith.divsi %at, %at : vector<[4]xindex>
%j = vector.extract %q[%i] : index from vector<[4]xindex>

// -----
// Only one op fits into the region of a mask.
// INSIDE: %mask: vector<4xi1>, %pad: f32
%r = vector.mask %mask { vector.transfer_read %m[%i], %pad {in_bounds = [true]} : memref<?xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
vector.mask %mask { vector.transfer_write %r, %m[%n] {in_bounds = [true]} : vector<4xf32>, memref<?xf32> } : vector<4xi1>
%sum = vector.mask %mask { vector.reduction <add>, %r : vector<4xf32> into f32 } : vector<4xi1> -> f32

// -----
// INSIDE: %s: memref<f32>, %rows: memref<?xvector<4xf32>>, %pad: vector<4xf32>, %x: f32
%z = vector.load %s[] : memref<f32>, vector<f32>
vector.store %z, %m[%i] : memref<?xf32>, vector<f32>
%b = vector.transfer_read %s[], %x {in_bounds = [true], permutation_map = affine_map<() -> (0)>} : memref<f32>, vector<4xf32>
%r = vector.transfer_read %rows[%i], %pad {in_bounds = [true]} : memref<?xvector<4xf32>>, vector<2x4xf32>
vector.store %b, %rows[%i] : memref<?xvector<4xf32>>, vector<4xf32>
vector.transfer_write %r, %rows[%n] {in_bounds = [true]} : vector<2x4xf32>, memref<?xvector<4xf32>>

// -----
memref.global "private" @outside : memref<4xindex>
memref.global "private" constant @unset : memref<4xindex> = uninitialized
memref.global "private" constant @lost : memref<4xi64> = dense_resource<__elided__>
memref.global "private" constant @few : memref<4xi64> = sparse<[[1]], [2]>
memref.global "private" constant @none : memref<0xindex> = dense<>
// INSIDE:
%g0 = memref.get_global @outside : memref<4xindex>
%g1 = memref.get_global @unset : memref<4xindex>
%g2 = memref.get_global @lost : memref<4xi64>
%g3 = memref.get_global @few : memref<4xi64>
%g4 = memref.get_global @none : memref<0xindex>
%a = memref.load %g0[%i] : memref<4xindex>
%b = memref.load %g1[%a] : memref<4xindex>
%d = memref.load %g2[%b] : memref<4xi64>
%e = arith.index_cast %d : i64 to index
%f = memref.load %g3[%e] : memref<4xi64>
%g = arith.index_cast %f : i64 to index
%j = memref.load %g4[%g] : memref<0xindex>

// -----
// Buffers that a loop swaps, chooses or grows.
// INSIDE: %o: memref<?xf32>, %x: f32
%r:2 = affine.for %k = 0 to 8 iter_args(%a = %m, %b = %o) -> (memref<?xf32>, memref<?xf32>) {
  %s = arith.select %c, %a, %b : memref<?xf32>
  affine.store %x, %s[%k] : memref<?xf32>
  %g = memref.realloc %a(%n) : memref<?xf32> to memref<?xf32>
  affine.yield %b, %g : memref<?xf32>, memref<?xf32>
}

// -----
// A slot that an unreachable block uses.
func.func @slot(%x: f32) -> f32 {
  %slot = memref.alloca() : memref<f32>
  memref.store %x, %slot[] : memref<f32>
  return %x : f32
^dead:
  %y = memref.load %slot[] : memref<f32>
  %z = arith.addf %z, %y : f32
  memref.store %z, %slot[] : memref<f32>
  cf.br ^dead
}

// -----
// EACH M: memref<4xf32, affine_map<(d) -> (d mod 3)>> | memref<4xf32, strided<[-1], offset: 3>> | memref<4xf32, "far">
// INSIDE: %o: $M, %pad: f32
%u = memref.cast %o : $M to $M
linalg.copy ins(%u : $M) outs(%m : memref<?xf32>)
memref.copy %u, %m : $M to memref<?xf32>
%v = vector.transfer_read %u[%i], %pad : $M, vector<2xf32>
