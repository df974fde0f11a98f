// RUN: %like_upstream %s

func.func private @printMemrefF32(tensor<*xf32> {bufferization.access = "read"})
func.func @main() {
  %a = arith.constant dense<[[1.0, -2.0, 3.0], [0.5, 4.0, -1.0]]> : tensor<2x3xf32>
  %v = arith.constant dense<[2.0, 1.0, -3.0]> : tensor<3xf32>
  %zero = arith.constant 0.0 : f32
  %e32 = tensor.empty() : tensor<3x2xf32>
  %t = linalg.transpose ins(%a : tensor<2x3xf32>) outs(%e32 : tensor<3x2xf32>) permutation = [1, 0]
  %e22 = tensor.empty() : tensor<2x2xf32>
  %z22 = linalg.fill ins(%zero : f32) outs(%e22 : tensor<2x2xf32>) -> tensor<2x2xf32>
  %product = linalg.matmul ins(%a, %t : tensor<2x3xf32>, tensor<3x2xf32>) outs(%z22 : tensor<2x2xf32>) -> tensor<2x2xf32>
  %any_product = tensor.cast %product : tensor<2x2xf32> to tensor<*xf32>
  call @printMemrefF32(%any_product) : (tensor<*xf32>) -> ()
  %again = linalg.contract indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> (i, j)>] ins(%a, %a : tensor<2x3xf32>, tensor<2x3xf32>) outs(%product : tensor<2x2xf32>) -> tensor<2x2xf32>
  %any_again = tensor.cast %again : tensor<2x2xf32> to tensor<*xf32>
  call @printMemrefF32(%any_again) : (tensor<*xf32>) -> ()
  %ones = arith.constant dense<1.0> : tensor<2xf32>
  %column = linalg.matvec ins(%a, %v : tensor<2x3xf32>, tensor<3xf32>) outs(%ones : tensor<2xf32>) -> tensor<2xf32>
  %row = linalg.vecmat ins(%column, %a : tensor<2xf32>, tensor<2x3xf32>) outs(%v : tensor<3xf32>) -> tensor<3xf32>
  %seed = tensor.from_elements %zero : tensor<f32>
  %dot = linalg.dot ins(%row, %v : tensor<3xf32>, tensor<3xf32>) outs(%seed : tensor<f32>) -> tensor<f32>
  %scalar = tensor.extract %dot[] : tensor<f32>
  vector.print %scalar : f32
  %wide = linalg.broadcast ins(%v : tensor<3xf32>) outs(%a : tensor<2x3xf32>) dimensions = [0]
  %mapped = linalg.map {arith.subf} ins(%a, %wide : tensor<2x3xf32>, tensor<2x3xf32>) outs(%a : tensor<2x3xf32>)
  %larger = linalg.max ins(%mapped, %a : tensor<2x3xf32>, tensor<2x3xf32>) outs(%a : tensor<2x3xf32>) -> tensor<2x3xf32>
  %grown = linalg.elementwise kind=#linalg.elementwise_kind<exp> ins(%larger : tensor<2x3xf32>) outs(%a : tensor<2x3xf32>) -> tensor<2x3xf32>
  %squared = arith.mulf %grown, %grown : tensor<2x3xf32>
  %sums = linalg.reduce {arith.addf} ins(%squared : tensor<2x3xf32>) outs(%ones : tensor<2xf32>) dimensions = [1]
  %any_sums = tensor.cast %sums : tensor<2xf32> to tensor<*xf32>
  call @printMemrefF32(%any_sums) : (tensor<*xf32>) -> ()
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %tiled, %loop = transform.structured.tile_using_for %op tile_sizes [2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----
func.func private @printMemrefF32(tensor<*xf32>)
func.func @main() {
  %low = arith.constant -4.0 : f64
  %high = arith.constant 4.0 : f64
  %seed = arith.constant 11 : i32
  %blank = tensor.empty() : tensor<6x10xf32>
  %noise = linalg.fill_rng_2d ins(%low, %high, %seed : f64, f64, i32) outs(%blank : tensor<6x10xf32>) -> tensor<6x10xf32>
  %image = tensor.expand_shape %noise [[0, 1], [2, 3]] output_shape [1, 6, 5, 2] : tensor<6x10xf32> into tensor<1x6x5x2xf32>
  %filter = arith.constant dense<[[[[1.0], [2.0]], [[-1.0], [0.5]]], [[[3.0], [0.0]], [[1.0], [-2.0]]]]> : tensor<2x2x2x1xf32>
  %out = arith.constant dense<0.0> : tensor<1x3x3x1xf32>
  %conv = linalg.conv_2d_nhwc_hwcf {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>} ins(%image, %filter : tensor<1x6x5x2xf32>, tensor<2x2x2x1xf32>) outs(%out : tensor<1x3x3x1xf32>) -> tensor<1x3x3x1xf32>
  %any_conv = tensor.cast %conv : tensor<1x3x3x1xf32> to tensor<*xf32>
  call @printMemrefF32(%any_conv) : (tensor<*xf32>) -> ()
  %window = tensor.empty() : tensor<2x2xf32>
  %floor = arith.constant dense<-9.0> : tensor<1x3x2x2xf32>
  %pooled = linalg.pooling_nhwc_max {strides = dense<2> : tensor<2xi64>} ins(%image, %window : tensor<1x6x5x2xf32>, tensor<2x2xf32>) outs(%floor : tensor<1x3x2x2xf32>) -> tensor<1x3x2x2xf32>
  %taps = tensor.collapse_shape %filter [[0], [1], [2, 3]] : tensor<2x2x2x1xf32> into tensor<2x2x2xf32>
  %depthwise = linalg.depthwise_conv_2d_nhwc_hwc {strides = dense<2> : tensor<2xi64>} ins(%image, %taps : tensor<1x6x5x2xf32>, tensor<2x2x2xf32>) outs(%pooled : tensor<1x3x2x2xf32>) -> tensor<1x3x2x2xf32>
  %any_depthwise = tensor.cast %depthwise : tensor<1x3x2x2xf32> to tensor<*xf32>
  call @printMemrefF32(%any_depthwise) : (tensor<*xf32>) -> ()
  %batches = linalg.batch_matmul ins(%taps, %taps : tensor<2x2x2xf32>, tensor<2x2x2xf32>) outs(%taps : tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
  %any_batches = tensor.cast %batches : tensor<2x2x2xf32> to tensor<*xf32>
  call @printMemrefF32(%any_batches) : (tensor<*xf32>) -> ()
  return
}

// -----
func.func private @printMemrefF32(tensor<*xf32> {bufferization.access = "read"})
func.func @grow(%t: tensor<?x?xf32>, %by: index) -> tensor<?x?xf32> {
  %padded = tensor.pad %t low[%by, 0] high[0, %by] {
  ^bb0(%i: index, %j: index):
    %k = arith.index_cast %j : index to i32
    %x = arith.sitofp %k : i32 to f32
    tensor.yield %x : f32
  } : tensor<?x?xf32> to tensor<?x?xf32>
  return %padded : tensor<?x?xf32>
}
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %half = arith.constant 0.5 : f32
  %ramp = tensor.generate %c2, %c3 {
  ^bb0(%i: index, %j: index):
    %n = affine.apply affine_map<(i, j) -> (10 * i + j)>(%i, %j)
    %k = arith.index_cast %n : index to i32
    %x = arith.sitofp %k : i32 to f32
    tensor.yield %x : f32
  } : tensor<?x?xf32>
  %padded = call @grow(%ramp, %c1) : (tensor<?x?xf32>, index) -> tensor<?x?xf32>
  %row = tensor.extract_slice %padded[2, 0][1, 2][1, 2] : tensor<?x?xf32> to tensor<2xf32>
  %patched = tensor.insert_slice %row into %padded[0, 3][2, 1][2, 1] : tensor<2xf32> into tensor<?x?xf32>
  %any_patched = tensor.cast %patched : tensor<?x?xf32> to tensor<*xf32>
  call @printMemrefF32(%any_patched) : (tensor<*xf32>) -> ()
  %halves = tensor.splat %half : tensor<4xf32>
  %joined = tensor.concat dim(0) %row, %halves : (tensor<2xf32>, tensor<4xf32>) -> tensor<6xf32>
  %swapped:2 = scf.for %i = %c0 to %c3 step %c1 iter_args(%p = %joined, %q = %joined) -> (tensor<6xf32>, tensor<6xf32>) {
    %x = tensor.extract %p[%i] : tensor<6xf32>
    %y = arith.addf %x, %half : f32
    %r = tensor.insert %y into %p[%i] : tensor<6xf32>
    scf.yield %r, %q : tensor<6xf32>, tensor<6xf32>
  }
  %shape = tensor.from_elements %c3, %c2 : tensor<2xindex>
  %folded = tensor.reshape %swapped#0(%shape) : (tensor<6xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  %any_folded = tensor.cast %folded : tensor<?x?xf32> to tensor<*xf32>
  call @printMemrefF32(%any_folded) : (tensor<*xf32>) -> ()
  %rank = tensor.rank %any_folded : tensor<*xf32>
  vector.print %rank : index
  %shared = scf.forall (%i) in (3) shared_outs(%o = %swapped#1) -> tensor<6xf32> {
    %piece = tensor.extract_slice %halves[%i][1][1] : tensor<4xf32> to tensor<1xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %piece into %o[%i][1][1] : tensor<1xf32> into tensor<6xf32>
    }
  }
  %any_shared = tensor.cast %shared : tensor<6xf32> to tensor<*xf32>
  call @printMemrefF32(%any_shared) : (tensor<*xf32>) -> ()
  %read = vector.transfer_read %shared[%c3], %half : tensor<6xf32>, vector<4xf32>
  %written = vector.transfer_write %read, %halves[%c1] : vector<4xf32>, tensor<4xf32>
  %any_written = tensor.cast %written : tensor<4xf32> to tensor<*xf32>
  call @printMemrefF32(%any_written) : (tensor<*xf32>) -> ()
  return
}

// -----
// A function that returns part of what it takes, and tensors that meet memrefs.
func.func private @printMemrefF32(tensor<*xf32>)
func.func private @tail(%t: tensor<4xf32>) -> tensor<2xf32> {
  %s = tensor.extract_slice %t[1][2][2] : tensor<4xf32> to tensor<2xf32>
  return %s : tensor<2xf32>
}
func.func @main() {
  %t = arith.constant dense<[1.0, 2.0, 3.0, 4.0]> : tensor<4xf32>
  %copy = bufferization.alloc_tensor() copy(%t) : tensor<4xf32>
  %part = call @tail(%copy) : (tensor<4xf32>) -> tensor<2xf32>
  %buffer = memref.alloc() : memref<2xf32>
  bufferization.materialize_in_destination %part in writable %buffer : (tensor<2xf32>, memref<2xf32>) -> ()
  %back = bufferization.to_tensor %buffer restrict : memref<2xf32> to tensor<2xf32>
  %any_back = tensor.cast %back : tensor<2xf32> to tensor<*xf32>
  call @printMemrefF32(%any_back) : (tensor<*xf32>) -> ()
  memref.dealloc %buffer : memref<2xf32>
  return
}

// -----
// Upstream's programs free their tensors.
func.func private @printMemrefF32(tensor<*xf32>)
func.func @main() {
  %x = arith.constant 3.0 : f32
  %fresh = bufferization.alloc_tensor() : tensor<2xf32>
  %filled = linalg.fill ins(%x : f32) outs(%fresh : tensor<2xf32>) -> tensor<2xf32>
  %any_filled = tensor.cast %filled : tensor<2xf32> to tensor<*xf32>
  call @printMemrefF32(%any_filled) : (tensor<*xf32>) -> ()
  bufferization.dealloc_tensor %filled : tensor<2xf32>
  return
}

// -----
// Printing and checks beside tensors.
func.func @main() {
  %t = arith.constant dense<[1, 2]> : tensor<2xi32>
  %c1 = arith.constant 1 : index
  %u = arith.addi %t, %t : tensor<2xi32>
  %x = tensor.extract %u[%c1] : tensor<2xi32>
  %four = arith.constant 4 : i32
  %ok = arith.cmpi eq, %x, %four : i32
  cf.assert %ok, "twice two"
  vector.print str "checked\n"
  return
}

// -----
// A call in the `llvm` dialect beside tensors.
llvm.func @printI64(i64)
func.func @main() {
  %t = arith.constant dense<[1, 2]> : tensor<2xi64>
  %c1 = arith.constant 1 : index
  %u = arith.addi %t, %t : tensor<2xi64>
  %x = tensor.extract %u[%c1] : tensor<2xi64>
  llvm.call @printI64(%x) : (i64) -> ()
  return
}

// -----
// STOCK: --transform-interpreter
func.func private @printMemrefF32(tensor<*xf32> {bufferization.access = "read"})
func.func @main() {
  %a = arith.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0], [7.0, 8.0, 9.0]]> : tensor<3x3xf32>
  %pad = arith.constant -1.0 : f32
  %tiles = tensor.empty() : tensor<2x2x2x2xf32>
  %packed = linalg.pack %a padding_value(%pad : f32) inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %tiles : tensor<3x3xf32> -> tensor<2x2x2x2xf32>
  %any_packed = tensor.cast %packed : tensor<2x2x2x2xf32> to tensor<*xf32>
  call @printMemrefF32(%any_packed) : (tensor<*xf32>) -> ()
  %plain = tensor.empty() : tensor<3x3xf32>
  %unpacked = linalg.unpack %packed inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %plain : tensor<2x2x2x2xf32> -> tensor<3x3xf32>
  %any_unpacked = tensor.cast %unpacked : tensor<3x3xf32> to tensor<*xf32>
  call @printMemrefF32(%any_unpacked) : (tensor<*xf32>) -> ()
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %pack = transform.structured.match ops{["linalg.pack"]} in %root : (!transform.any_op) -> !transform.op<"linalg.pack">
    %a:3 = transform.structured.lower_pack %pack : (!transform.op<"linalg.pack">) -> (!transform.op<"tensor.pad">, !transform.op<"tensor.expand_shape">, !transform.op<"linalg.transpose">)
    %unpack = transform.structured.match ops{["linalg.unpack"]} in %root : (!transform.any_op) -> !transform.op<"linalg.unpack">
    %b:4 = transform.structured.lower_unpack %unpack : (!transform.op<"linalg.unpack">) -> (!transform.op<"tensor.empty">, !transform.op<"linalg.transpose">, !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">)
    transform.yield
  }
}

// -----
// Named ops on views of raw bytes, large enough to be tiled.
func.func private @printMemrefI32(memref<*xi32>)
func.func @main() {
  %c0 = arith.constant 0 : index
  %n = arith.constant 37 : index
  %bytes = memref.alloc() : memref<1369xi8>
  %a = memref.view %bytes[%c0][%n, %n] : memref<1369xi8> to memref<?x?xi8>
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} outs(%a : memref<?x?xi8>) {
  ^bb0(%old: i8):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %k = affine.apply affine_map<(i, j) -> (7 * i + j mod 5)>(%i, %j)
    %x = arith.index_cast %k : index to i8
    linalg.yield %x : i8
  }
  %zero = arith.constant 0 : i32
  %shift = arith.constant 3 : i32
  %c = memref.alloc(%n, %n) : memref<?x?xi32>
  linalg.fill ins(%zero : i32) outs(%c : memref<?x?xi32>)
  linalg.matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%a, %a : memref<?x?xi8>, memref<?x?xi8>) outs(%c : memref<?x?xi32>)
  linalg.quantized_matmul ins(%a, %a, %shift, %zero : memref<?x?xi8>, memref<?x?xi8>, i32, i32) outs(%c : memref<?x?xi32>)
  %corner = memref.subview %c[30, 1][3, 4][3, 9] : memref<?x?xi32> to memref<3x4xi32, strided<[?, 9], offset: ?>>
  %small = memref.alloca() : memref<3x4xi32>
  linalg.copy ins(%corner : memref<3x4xi32, strided<[?, 9], offset: ?>>) outs(%small : memref<3x4xi32>)
  %out = memref.alloca() : memref<5x5xi32>
  linalg.fill ins(%zero : i32) outs(%out : memref<5x5xi32>)
  linalg.conv_2d ins(%a, %small : memref<?x?xi8>, memref<3x4xi32>) outs(%out : memref<5x5xi32>)
  %any_out = memref.cast %out : memref<5x5xi32> to memref<*xi32>
  call @printMemrefI32(%any_out) : (memref<*xi32>) -> ()
  memref.dealloc %c : memref<?x?xi32>
  memref.dealloc %bytes : memref<1369xi8>
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %tiled, %loop = transform.structured.tile_using_for %op tile_sizes [2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----
// The buffer of a constant.
func.func private @printMemrefI32(memref<*xi32>)
func.func @main() {
  %t = arith.constant dense<[3, 4]> : tensor<2xi32>
  %m = bufferization.to_buffer %t : tensor<2xi32> to memref<2xi32>
  %any = memref.cast %m : memref<2xi32> to memref<*xi32>
  call @printMemrefI32(%any) : (memref<*xi32>) -> ()
  return
}

// -----
// A slice that is printed in place shows its offset and strides.
func.func private @printMemrefF32(tensor<*xf32>)
func.func @main() {
  %t = arith.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>
  %u = arith.addf %t, %t : tensor<2x3xf32>
  %s = tensor.extract_slice %u[0, 1][2, 2][1, 1] : tensor<2x3xf32> to tensor<2x2xf32>
  %any = tensor.cast %s : tensor<2x2xf32> to tensor<*xf32>
  call @printMemrefF32(%any) : (tensor<*xf32>) -> ()
  return
}

// -----
// A constant goes through an unranked parameter.
func.func private @printMemrefF32(memref<*xf32>)
func.func @show(%t: tensor<*xf32>) {
  %m = bufferization.to_buffer %t read_only : tensor<*xf32> to memref<*xf32>
  call @printMemrefF32(%m) : (memref<*xf32>) -> ()
  return
}
func.func @main() {
  %t = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %any = tensor.cast %t : tensor<2xf32> to tensor<*xf32>
  call @show(%any) : (tensor<*xf32>) -> ()
  return
}

// -----
// A public function prints its parameter, with a printer that is not known to only read.
func.func private @printMemrefF32(tensor<*xf32>)
func.func @show(%t: tensor<2xf32>) {
  %any = tensor.cast %t : tensor<2xf32> to tensor<*xf32>
  call @printMemrefF32(%any) : (tensor<*xf32>) -> ()
  return
}
func.func @main() {
  %t = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  call @show(%t) : (tensor<2xf32>) -> ()
  return
}

// -----
// Tensors through a `while`, an `if` and a recursion.
func.func private @double(%t: tensor<2xi32>, %n: i32) -> tensor<2xi32> {
  %one = arith.constant 1 : i32
  %more = arith.cmpi sge, %n, %one : i32
  %r = scf.if %more -> tensor<2xi32> {
    %u = arith.addi %t, %t : tensor<2xi32>
    %less = arith.subi %n, %one : i32
    %v = func.call @double(%u, %less) : (tensor<2xi32>, i32) -> tensor<2xi32>
    scf.yield %v : tensor<2xi32>
  } else {
    scf.yield %t : tensor<2xi32>
  }
  return %r : tensor<2xi32>
}
func.func @main() {
  %c1 = arith.constant 1 : index
  %limit = arith.constant 5 : i32
  %t = arith.constant dense<[1, 2]> : tensor<2xi32>
  %w = scf.while (%u = %t) : (tensor<2xi32>) -> tensor<2xi32> {
    %x = tensor.extract %u[%c1] : tensor<2xi32>
    %more = arith.cmpi slt, %x, %limit : i32
    scf.condition(%more) %u : tensor<2xi32>
  } do {
  ^bb0(%u: tensor<2xi32>):
    %x = tensor.extract %u[%c1] : tensor<2xi32>
    %y = arith.addi %x, %x : i32
    %v = tensor.insert %y into %u[%c1] : tensor<2xi32>
    scf.yield %v : tensor<2xi32>
  }
  %d = call @double(%w, %limit) : (tensor<2xi32>, i32) -> tensor<2xi32>
  %x = tensor.extract %d[%c1] : tensor<2xi32>
  vector.print %x : i32
  return
}

// -----
// A memref that the program frees, seen as a tensor.
func.func private @rtclock() -> f64
func.func private @printFlops(f64)
func.func private @make(%n: index, %x: f32) -> memref<?xf32> {
  %m = memref.alloc(%n) : memref<?xf32>
  linalg.fill ins(%x : f32) outs(%m : memref<?xf32>)
  return %m : memref<?xf32>
}
func.func @main() {
  %c0 = arith.constant 0 : index
  %n = arith.constant 3 : index
  %x = arith.constant 1.5 : f32
  %start = call @rtclock() : () -> f64
  %m = call @make(%n, %x) : (index, f32) -> memref<?xf32>
  %t = bufferization.to_tensor %m restrict writable : memref<?xf32> to tensor<?xf32>
  %u = math.sqrt %t : tensor<?xf32>
  %v = vector.transfer_read %u[%c0], %x : tensor<?xf32>, vector<4xf32>
  vector.print %v : vector<4xf32>
  memref.dealloc %m : memref<?xf32>
  call @printFlops(%start) : (f64) -> ()
  return
}

// -----
// STOCK: --transform-interpreter
func.func @main() {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 0.0 : f32
  %t = arith.constant dense<[[1.0, 2.0], [0.0, -3.0]]> : tensor<2x2xf32>
  %e = tensor.empty() : tensor<2x2xf32>
  %s = linalg.softmax dimension(1) ins(%t : tensor<2x2xf32>) outs(%e : tensor<2x2xf32>) -> tensor<2x2xf32>
  %v = vector.transfer_read %s[%c0, %c0], %pad : tensor<2x2xf32>, vector<2x2xf32>
  vector.print %v : vector<2x2xf32>
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.softmax"]} in %root : (!transform.any_op) -> !transform.any_op
    %parts = transform.structured.decompose_interface %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----
// Weights that lie in the file's resources.
func.func @main() {
  %c1 = arith.constant 1 : index
  %t = arith.constant dense_resource<weights> : tensor<2xi32>
  %x = tensor.extract %t[%c1] : tensor<2xi32>
  vector.print %x : i32
  return
}
{-# dialect_resources: {builtin: {weights: "0x040000000500000006000000"}} #-}
