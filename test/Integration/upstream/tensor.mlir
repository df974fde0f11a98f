// RUN: %like_upstream %s

// What masked vectorization leaves.
// STOCK: --lower-vector-mask
func.func @main() {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %pad = arith.constant 0.5 : f32
  %mask = vector.create_mask %c3 : vector<8xi1>
  %ones = arith.constant dense<[1.0, 2.0, 3.0]> : tensor<3xf32>
  %read = vector.mask %mask { vector.transfer_read %ones[%c0], %pad : tensor<3xf32>, vector<8xf32> }
      : vector<8xi1> -> vector<8xf32>
  %twice = arith.addf %read, %read : vector<8xf32>
  %new = vector.mask %mask { vector.transfer_write %twice, %ones[%c0] : vector<8xf32>, tensor<3xf32> }
      : vector<8xi1> -> tensor<3xf32>
  %after = vector.transfer_read %new[%c0], %pad : tensor<3xf32>, vector<4xf32>
  %before = vector.transfer_read %ones[%c0], %pad : tensor<3xf32>, vector<4xf32>
  vector.print %after : vector<4xf32>
  vector.print %before : vector<4xf32>
  return
}

// -----
// The size of a tile is a value.
// STOCK: --canonicalize --transform-interpreter
func.func private @printMemrefI32(tensor<*xi32>)
func.func @main() {
  %source = arith.constant dense<[[1, 2], [3, 4], [5, 6]]> : tensor<3x2xi32>
  %pad = arith.constant -1 : i32
  %tile = arith.constant 2 : index
  %empty = tensor.empty(%tile, %tile) : tensor<?x2x?xi32>
  %packed = linalg.pack %source padding_value(%pad : i32) inner_dims_pos = [0] inner_tiles = [%tile]
      into %empty : tensor<3x2xi32> -> tensor<?x2x?xi32>
  %any = tensor.cast %packed : tensor<?x2x?xi32> to tensor<*xi32>
  call @printMemrefI32(%any) : (tensor<*xi32>) -> ()
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %pack = transform.structured.match ops{["linalg.pack"]} in %root
        : (!transform.any_op) -> !transform.op<"linalg.pack">
    transform.structured.lower_pack %pack : (!transform.op<"linalg.pack">)
        -> (!transform.op<"tensor.pad">, !transform.op<"tensor.expand_shape">, !transform.op<"linalg.transpose">)
    transform.yield
  }
}

// -----
// An affine loop carries a tensor, beside an atomic update of a buffer.
// STOCK: --lower-affine
func.func @main() {
  %zeros = arith.constant dense<0> : tensor<3xindex>
  %slot = memref.alloca() : memref<i32>
  %one = arith.constant 1 : i32
  memref.store %one, %slot[] : memref<i32>
  %filled = affine.for %i = 0 to 3 iter_args(%old = %zeros) -> tensor<3xindex> {
    %before = memref.generic_atomic_rmw %slot[] : memref<i32> {
    ^bb0(%x: i32):
      %twice = arith.addi %x, %x : i32
      memref.atomic_yield %twice : i32
    }
    %new = tensor.insert %i into %old[%i] : tensor<3xindex>
    affine.yield %new : tensor<3xindex>
  }
  %c2 = arith.constant 2 : index
  %last = tensor.extract %filled[%c2] : tensor<3xindex>
  %power = memref.load %slot[] : memref<i32>
  vector.print %last : index
  vector.print %power : i32
  return
}

// -----
// What upstream's own deallocation leaves.
func.func @main() {
  %a = memref.alloc() : memref<2xf32>
  %b = memref.alloc() : memref<2xf32>
  %true = arith.constant true
  %owned = bufferization.dealloc (%a, %b : memref<2xf32>, memref<2xf32>) if (%true, %true)
      retain (%b : memref<2xf32>)
  vector.print %owned : i1
  return
}
