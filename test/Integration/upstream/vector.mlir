// RUN: %like_upstream %s

// Moving lanes.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %x = arith.constant -7.0 : f32
  %v = arith.constant dense<[1.0, -2.0, 3.5, 4.0]> : vector<4xf32>
  %m = arith.constant dense<[[1.0, 2.0, 3.0, 4.0], [5.0, 6.0, 7.0, 8.0]]> : vector<2x4xf32>
  %spread = vector.broadcast %v : vector<4xf32> to vector<2x1x4xf32>
  vector.print %spread : vector<2x1x4xf32>
  %turned = vector.transpose %m, [1, 0] : vector<2x4xf32> to vector<4x2xf32>
  vector.print %turned : vector<4x2xf32>
  %flat = vector.shape_cast %turned : vector<4x2xf32> to vector<8xf32>
  vector.print %flat : vector<8xf32>
  %mixed = vector.shuffle %v, %flat [5, 0, 11] : vector<4xf32>, vector<8xf32>
  vector.print %mixed : vector<3xf32>
  %woven = vector.interleave %m, %m : vector<2x4xf32> -> vector<2x8xf32>
  vector.print %woven : vector<2x8xf32>
  %even, %odd = vector.deinterleave %flat : vector<8xf32> -> vector<4xf32>
  %put = vector.insert %odd, %m[0] : vector<4xf32> into vector<2x4xf32>
  vector.print %put : vector<2x4xf32>
  %lane = vector.extract %put[1, %c3] : f32 from vector<2x4xf32>
  vector.print %lane : f32
  %cut = vector.extract_strided_slice %m {offsets = [0, 1], sizes = [2, 2], strides = [1, 1]} : vector<2x4xf32> to vector<2x2xf32>
  vector.print %cut : vector<2x2xf32>
  %pasted = vector.insert_strided_slice %cut, %m {offsets = [0, 2], strides = [1, 1]} : vector<2x2xf32> into vector<2x4xf32>
  vector.print %pasted : vector<2x4xf32>
  %bits = vector.bitcast %m : vector<2x4xf32> to vector<2x8xi16>
  vector.print %bits : vector<2x8xi16>
  %parts:4 = vector.to_elements %cut : vector<2x2xf32>
  %built = vector.from_elements %parts#3, %x : vector<2x1xf32>
  vector.print %built : vector<2x1xf32>
  %steps = vector.step : vector<5xindex>
  vector.print %steps : vector<5xindex>
  %point = vector.broadcast %x : f32 to vector<f32>
  vector.print %point : vector<f32>
  %fixed = vector.constant_mask [1, 2] : vector<2x3xi1>
  vector.print %fixed : vector<2x3xi1>
  %made = vector.create_mask %c3, %c3 : vector<2x4xi1>
  vector.print %made : vector<2x4xi1>
  %chosen = arith.select %made, %m, %put : vector<2x4xi1>, vector<2x4xf32>
  vector.print %chosen : vector<2x4xf32>
  %nibbles = arith.constant dense<[-8, 7, -1]> : vector<3xi4>
  vector.print %nibbles : vector<3xi4>
  %unsigned = vector.bitcast %nibbles : vector<3xi4> to vector<3xui4>
  vector.print %unsigned : vector<3xui4>
  %halves = arith.truncf %v : vector<4xf32> to vector<4xf16>
  vector.print %halves : vector<4xf16>
  %brains = arith.truncf %v : vector<4xf32> to vector<4xbf16>
  vector.print %brains : vector<4xbf16>
  vector.print punctuation <open>
  vector.print %x : f32 punctuation <close>
  return
}

// -----
// Products and reductions.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %x = arith.constant -7.0 : f32
  %v = arith.constant dense<[1.0, -2.0, 3.5, 4.0]> : vector<4xf32>
  %m = arith.constant dense<[[1.0, 2.0, 3.0, 4.0], [5.0, 6.0, 7.0, 8.0]]> : vector<2x4xf32>
  %mask = vector.create_mask %c3 : vector<4xi1>
  %fused = vector.fma %m, %m, %m : vector<2x4xf32>
  vector.print %fused : vector<2x4xf32>
  %outer = vector.outerproduct %v, %v : vector<4xf32>, vector<4xf32>
  vector.print %outer : vector<4x4xf32>
  %axpy = vector.outerproduct %v, %x, %v {kind = #vector.kind<maxnumf>} : vector<4xf32>, f32
  vector.print %axpy : vector<4xf32>
  %product = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]} %m, %outer, %m : vector<2x4xf32>, vector<4x4xf32> into vector<2x4xf32>
  vector.print %product : vector<2x4xf32>
  %total = vector.reduction <mul>, %v, %x : vector<4xf32> into f32
  vector.print %total : f32
  %least = vector.mask %mask { vector.reduction <minimumf>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
  vector.print %least : f32
  %columns = vector.multi_reduction <add>, %m, %v [0] : vector<2x4xf32> to vector<4xf32>
  vector.print %columns : vector<4xf32>
  %all = vector.multi_reduction <maxnumf>, %m, %x [0, 1] : vector<2x4xf32> to f32
  vector.print %all : f32
  %whole = arith.fptosi %v : vector<4xf32> to vector<4xi32>
  %parity = vector.reduction <xor>, %whole : vector<4xi32> into i32
  vector.print %parity : i32
  %largest = vector.reduction <maxui>, %whole : vector<4xi32> into i32
  vector.print %largest : i32
  %any = vector.reduction <or>, %mask : vector<4xi1> into i1
  vector.print %any : i1
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_contraction lowering_strategy = "outerproduct"
    } : !transform.any_op
    transform.yield
  }
}

// -----
// STOCK: --transform-interpreter
func.func @main() {
  %m = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  %first = arith.constant dense<10> : vector<2xi32>
  %sums, %last = vector.scan <add>, %m, %first {inclusive = false, reduction_dim = 1} : vector<2x3xi32>, vector<2xi32>
  vector.print %sums : vector<2x3xi32>
  vector.print %last : vector<2xi32>
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f { transform.apply_patterns.vector.lower_scan } : !transform.any_op
    transform.yield
  }
}

// -----
// Transfers that overhang, turn and repeat.
memref.global "private" @grid : memref<3x4xf32> = dense<[[1.0, 2.0, 3.0, 4.0], [5.0, 6.0, 7.0, 8.0], [9.0, 10.0, 11.0, 12.0]]>
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %x = arith.constant -7.0 : f32
  %v = arith.constant dense<[1.0, -2.0, 3.5, 4.0]> : vector<4xf32>
  %m = arith.constant dense<[[1.0, 2.0, 3.0, 4.0], [5.0, 6.0, 7.0, 8.0]]> : vector<2x4xf32>
  %grid = memref.get_global @grid : memref<3x4xf32>
  %mask = arith.constant dense<[true, false, true, true]> : vector<4xi1>
  %edge = vector.transfer_read %grid[%c1, %c3], %x : memref<3x4xf32>, vector<2x4xf32>
  vector.print %edge : vector<2x4xf32>
  %column = vector.transfer_read %grid[%c0, %c1], %x, %mask {permutation_map = affine_map<(i, j) -> (i)>} : memref<3x4xf32>, vector<4xf32>
  vector.print %column : vector<4xf32>
  %turned = vector.transfer_read %grid[%c0, %c1], %x {permutation_map = affine_map<(i, j) -> (j, i)>} : memref<3x4xf32>, vector<2x4xf32>
  vector.print %turned : vector<2x4xf32>
  %repeated = vector.transfer_read %grid[%c1, %c1], %x {in_bounds = [true, false], permutation_map = affine_map<(i, j) -> (0, j)>} : memref<3x4xf32>, vector<2x4xf32>
  vector.print %repeated : vector<2x4xf32>
  %masked = vector.mask %mask { vector.transfer_read %grid[%c1, %c0], %x : memref<3x4xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  vector.print %masked : vector<4xf32>
  %point = vector.transfer_read %grid[%c1, %c1], %x : memref<3x4xf32>, vector<f32>
  vector.print %point : vector<f32>
  vector.transfer_write %m, %grid[%c1, %c3] {permutation_map = affine_map<(i, j) -> (j, i)>} : vector<2x4xf32>, memref<3x4xf32>
  vector.transfer_write %v, %grid[%c0, %c1], %mask : vector<4xf32>, memref<3x4xf32>
  %after = vector.transfer_read %grid[%c0, %c0], %x : memref<3x4xf32>, vector<4x5xf32>
  vector.print %after : vector<4x5xf32>
  return
}

// -----
// Lanes that are off may be out of bounds.
memref.global "private" @grid : memref<3x4xf32> = dense<[[1.0, 2.0, 3.0, 4.0], [5.0, 6.0, 7.0, 8.0], [9.0, 10.0, 11.0, 12.0]]>
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %x = arith.constant -7.0 : f32
  %v = arith.constant dense<[1.0, -2.0, 3.5, 4.0]> : vector<4xf32>
  %m = arith.constant dense<[[1.0, 2.0, 3.0, 4.0], [5.0, 6.0, 7.0, 8.0]]> : vector<2x4xf32>
  %grid = memref.get_global @grid : memref<3x4xf32>
  %flat = memref.collapse_shape %grid [[0, 1]] : memref<3x4xf32> into memref<12xf32>
  %c9 = arith.constant 9 : index
  %mask = arith.constant dense<[true, false, true, false]> : vector<4xi1>
  %at = arith.constant dense<[8, 99, 0, -50]> : vector<4xi32>
  %loaded = vector.maskedload %flat[%c9], %mask, %v : memref<12xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.print %loaded : vector<4xf32>
  %expanded = vector.expandload %flat[%c9], %mask, %v : memref<12xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.print %expanded : vector<4xf32>
  %gathered = vector.gather %flat[%c3][%at], %mask, %v : memref<12xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.print %gathered : vector<4xf32>
  vector.scatter %flat[%c0][%at], %mask, %v : memref<12xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
  vector.compressstore %flat[%c9], %mask, %gathered : memref<12xf32>, vector<4xi1>, vector<4xf32>
  vector.maskedstore %flat[%c1], %mask, %loaded : memref<12xf32>, vector<4xi1>, vector<4xf32>
  %row = affine.vector_load %grid[2, 0] : memref<3x4xf32>, vector<4xf32>
  vector.store %row, %grid[%c1, %c0] : memref<3x4xf32>, vector<4xf32>
  %after = vector.load %flat[%c0] : memref<12xf32>, vector<12xf32>
  vector.print %after : vector<12xf32>
  return
}

// -----
// A gather whose offsets go past the end of a row.
memref.global "private" @grid : memref<3x4xf32> = dense<[[1.0, 2.0, 3.0, 4.0], [5.0, 6.0, 7.0, 8.0], [9.0, 10.0, 11.0, 12.0]]>
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %x = arith.constant -7.0 : f32
  %v = arith.constant dense<[1.0, -2.0, 3.5, 4.0]> : vector<4xf32>
  %m = arith.constant dense<[[1.0, 2.0, 3.0, 4.0], [5.0, 6.0, 7.0, 8.0]]> : vector<2x4xf32>
  %grid = memref.get_global @grid : memref<3x4xf32>
  %mask = vector.constant_mask [4] : vector<4xi1>
  %at = arith.constant dense<[0, 5, 10, 11]> : vector<4xi32>
  %gathered = vector.gather %grid[%c0, %c0][%at], %mask, %v : memref<3x4xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.print %gathered : vector<4xf32>
  return
}

// -----
// A memref seen as one vector.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %x = arith.constant -7.0 : f32
  %v = arith.constant dense<[1.0, -2.0, 3.5, 4.0]> : vector<4xf32>
  %m = arith.constant dense<[[1.0, 2.0, 3.0, 4.0], [5.0, 6.0, 7.0, 8.0]]> : vector<2x4xf32>
  %grid = memref.alloca() {alignment = 64} : memref<2x4xf32>
  %one = vector.type_cast %grid : memref<2x4xf32> to memref<vector<2x4xf32>>
  memref.store %m, %one[] : memref<vector<2x4xf32>>
  %element = memref.load %grid[%c1, %c3] : memref<2x4xf32>
  vector.print %element : f32
  return
}

// -----
// A transfer of many rows.
func.func @main() {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %m = memref.alloc() : memref<5x6x7xi32>
  linalg.fill ins(%two : i32) outs(%m : memref<5x6x7xi32>)
  %v = vector.transfer_read %m[%c0, %c0, %c0], %pad : memref<5x6x7xi32>, vector<6x7x8xi32>
  %row = vector.extract %v[4, 5] : vector<8xi32> from vector<6x7x8xi32>
  vector.print %row : vector<8xi32>
  return
}

// -----
// Rows of vectors, and a masked write of two dimensions.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %ones = arith.constant dense<1> : vector<2xi32>
  %rows = memref.alloca() : memref<3xvector<2xi32>>
  affine.for %i = 0 to 3 { affine.store %ones, %rows[%i] : memref<3xvector<2xi32>> }
  %row = vector.load %rows[%c1] : memref<3xvector<2xi32>>, vector<2xi32>
  vector.print %row : vector<2xi32>
  %zero = arith.constant 0 : i32
  %m = memref.alloca() : memref<2x3xi32>
  linalg.fill ins(%zero : i32) outs(%m : memref<2x3xi32>)
  %mask = vector.create_mask %c1, %c2 : vector<4x4xi1>
  %sevens = arith.constant dense<7> : vector<4x4xi32>
  vector.mask %mask { vector.transfer_write %sevens, %m[%c1, %c1] {in_bounds = [true, true]} : vector<4x4xi32>, memref<2x3xi32> } : vector<4x4xi1>
  %all = vector.transfer_read %m[%c0, %c0], %zero : memref<2x3xi32>, vector<2x3xi32>
  vector.print %all : vector<2x3xi32>
  %flat = memref.collapse_shape %m [[0, 1]] : memref<2x3xi32> into memref<6xi32>
  %at = arith.constant dense<[[4, 0], [5, 1]]> : vector<2x2xindex>
  %on = vector.constant_mask [2, 1] : vector<2x2xi1>
  %other = arith.constant dense<9> : vector<2x2xi32>
  %some = vector.gather %flat[%c0][%at], %on, %other : memref<6xi32>, vector<2x2xindex>, vector<2x2xi1>, vector<2x2xi32> into vector<2x2xi32>
  vector.print %some : vector<2x2xi32>
  return
}

// -----
// Elementwise ops on vectors of two dimensions, and of none.
func.func @apply(%x: vector<2x2xf32>, %n: vector<2x2xi32>, %p: vector<f64>, %h: f16, %b: bf16) {
  %tan = math.tan %x : vector<2x2xf32>
  vector.print %tan : vector<2x2xf32>
  %erf = math.erf %x : vector<2x2xf32>
  vector.print %erf : vector<2x2xf32>
  %cbrt = math.cbrt %x : vector<2x2xf32>
  vector.print %cbrt : vector<2x2xf32>
  %powers = math.ipowi %n, %n : vector<2x2xi32>
  vector.print %powers : vector<2x2xi32>
  %raised = math.fpowi %x, %n : vector<2x2xf32>, vector<2x2xi32>
  vector.print %raised : vector<2x2xf32>
  %root = math.sqrt %p : vector<f64>
  vector.print %root : vector<f64>
  %half = math.erf %h : f16
  vector.print %half : f16
  %brain = arith.mulf %b, %b : bf16
  vector.print %brain : bf16
  return
}
func.func @main() {
  %x = arith.constant dense<[[0.5, -1.0], [8.0, 0.25]]> : vector<2x2xf32>
  %n = arith.constant dense<[[0, 1], [-2, 3]]> : vector<2x2xi32>
  %p = arith.constant dense<2.0> : vector<f64>
  %h = arith.constant 0.5 : f16
  %b = arith.constant 1.1 : bf16
  call @apply(%x, %n, %p, %h, %b) : (vector<2x2xf32>, vector<2x2xi32>, vector<f64>, f16, bf16) -> ()
  return
}

// -----
// Bit casts of constants between lanes of odd widths, which LLVM would fold wrongly.
func.func private @repack(%v: vector<2x8xi32>) {
  %narrow = arith.trunci %v : vector<2x8xi32> to vector<2x8xi3>
  %bytes = vector.bitcast %narrow : vector<2x8xi3> to vector<2x3xi8>
  vector.print %bytes : vector<2x3xi8>
  %flat = vector.shape_cast %bytes : vector<2x3xi8> to vector<6xi8>
  %wide = vector.bitcast %flat : vector<6xi8> to vector<2xi24>
  vector.print %wide : vector<2xi24>
  %halves = vector.bitcast %wide : vector<2xi24> to vector<3xf16>
  vector.print %halves : vector<3xf16>
  return
}
func.func @main() {
  %v = arith.constant dense<[[7, 6, 5, 4, 3, 2, 1, 0], [1, 2, 3, 5, 0, 7, 7, 2]]> : vector<2x8xi32>
  call @repack(%v) : (vector<2x8xi32>) -> ()
  return
}
