// RUN: %like_upstream %s

func.func private @printMemrefF32(memref<*xf32>)
func.func private @printMemrefF64(memref<*xf64>)
func.func private @printMemrefI32(memref<*xi32>)
func.func private @printMemrefI64(memref<*xi64>)
func.func private @printMemrefInd(memref<*xindex>)
func.func private @printMemrefC32(memref<*xcomplex<f32>>)
func.func private @printMemrefI8(memref<*xi8>) attributes {llvm.emit_c_interface}
func.func private @printMemrefI16(memref<*xi16>) attributes {llvm.emit_c_interface}
func.func private @printMemrefF16(memref<*xf16>) attributes {llvm.emit_c_interface}
func.func private @printMemrefBF16(memref<*xbf16>) attributes {llvm.emit_c_interface}
func.func private @printMemrefC64(memref<*xcomplex<f64>>) attributes {llvm.emit_c_interface}
func.func private @printMemrefShapeF32(memref<*xf32>) attributes {llvm.emit_c_interface}
memref.global constant @f32 : memref<2x1x3xf32> = dense<[[[1.5, -0.0, 1.0e20]], [[0x7F800000, 0x7FC00000, 1.0e-7]]]>
memref.global constant @f64 : memref<f64> = dense<123456789.125>
memref.global constant @i32 : memref<2x1xi32> = dense<[[7], [-8]]>
memref.global constant @i64 : memref<2xi64> = dense<[-9223372036854775808, 9]>
memref.global constant @index : memref<2xindex> = dense<[-1, 9]>
memref.global constant @c32 : memref<2xcomplex<f32>> = dense<[(1.0, -2.5), (0.0, 1.0e9)]>
memref.global constant @i8 : memref<3xi8> = dense<[80, 97, 48]>
memref.global constant @i16 : memref<1x1x2x2xi16> = dense<[[[[-300, 2], [3, 4]]]]>
memref.global constant @f16 : memref<2xf16> = dense<[0.1, 65504.0]>
memref.global constant @bf16 : memref<2xbf16> = dense<[0.1, -3.0e38]>
memref.global constant @c64 : memref<1x1xcomplex<f64>> = dense<(0.25, 7.0)>
func.func @main() {
  %f32 = memref.get_global @f32 : memref<2x1x3xf32>
  %any_f32 = memref.cast %f32 : memref<2x1x3xf32> to memref<*xf32>
  call @printMemrefF32(%any_f32) : (memref<*xf32>) -> ()
  %f64 = memref.get_global @f64 : memref<f64>
  %any_f64 = memref.cast %f64 : memref<f64> to memref<*xf64>
  call @printMemrefF64(%any_f64) : (memref<*xf64>) -> ()
  %i32 = memref.get_global @i32 : memref<2x1xi32>
  %any_i32 = memref.cast %i32 : memref<2x1xi32> to memref<*xi32>
  call @printMemrefI32(%any_i32) : (memref<*xi32>) -> ()
  %i64 = memref.get_global @i64 : memref<2xi64>
  %any_i64 = memref.cast %i64 : memref<2xi64> to memref<*xi64>
  call @printMemrefI64(%any_i64) : (memref<*xi64>) -> ()
  %index = memref.get_global @index : memref<2xindex>
  %any_index = memref.cast %index : memref<2xindex> to memref<*xindex>
  call @printMemrefInd(%any_index) : (memref<*xindex>) -> ()
  %c32 = memref.get_global @c32 : memref<2xcomplex<f32>>
  %any_c32 = memref.cast %c32 : memref<2xcomplex<f32>> to memref<*xcomplex<f32>>
  call @printMemrefC32(%any_c32) : (memref<*xcomplex<f32>>) -> ()
  %i8 = memref.get_global @i8 : memref<3xi8>
  %any_i8 = memref.cast %i8 : memref<3xi8> to memref<*xi8>
  call @printMemrefI8(%any_i8) : (memref<*xi8>) -> ()
  %i16 = memref.get_global @i16 : memref<1x1x2x2xi16>
  %any_i16 = memref.cast %i16 : memref<1x1x2x2xi16> to memref<*xi16>
  call @printMemrefI16(%any_i16) : (memref<*xi16>) -> ()
  %f16 = memref.get_global @f16 : memref<2xf16>
  %any_f16 = memref.cast %f16 : memref<2xf16> to memref<*xf16>
  call @printMemrefF16(%any_f16) : (memref<*xf16>) -> ()
  %bf16 = memref.get_global @bf16 : memref<2xbf16>
  %any_bf16 = memref.cast %bf16 : memref<2xbf16> to memref<*xbf16>
  call @printMemrefBF16(%any_bf16) : (memref<*xbf16>) -> ()
  %c64 = memref.get_global @c64 : memref<1x1xcomplex<f64>>
  %any_c64 = memref.cast %c64 : memref<1x1xcomplex<f64>> to memref<*xcomplex<f64>>
  call @printMemrefC64(%any_c64) : (memref<*xcomplex<f64>>) -> ()
  call @printMemrefShapeF32(%any_f32) : (memref<*xf32>) -> ()
  return
}

// -----
func.func private @printMemref0dF32(memref<f32>) attributes {llvm.emit_c_interface}
func.func private @printMemref1dF32(memref<?xf32>) attributes {llvm.emit_c_interface}
func.func private @printMemref2dF32(memref<?x?xf32, strided<[?, ?], offset: ?>>) attributes {llvm.emit_c_interface}
func.func private @printI64(i64)
func.func private @printU64(i64)
func.func private @printF64(f64)
func.func private @printOpen()
func.func private @printComma()
func.func private @printClose()
func.func private @printNewline()
func.func private @printString(!llvm.ptr)
func.func private @rtclock() -> f64
func.func private @nanoTime() -> i64 attributes {llvm.emit_c_interface}
llvm.mlir.global internal constant @text("100%d\0A\00")
memref.global @grid : memref<2x3xf32> = dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]>
func.func @main() {
  %start = call @rtclock() : () -> f64
  %nanos = call @nanoTime() : () -> i64
  %grid = memref.get_global @grid : memref<2x3xf32>
  %point = memref.reinterpret_cast %grid to offset: [0], sizes: [], strides: [] : memref<2x3xf32> to memref<f32>
  call @printMemref0dF32(%point) : (memref<f32>) -> ()
  %flat = memref.collapse_shape %grid [[0, 1]] : memref<2x3xf32> into memref<6xf32>
  %row = memref.cast %flat : memref<6xf32> to memref<?xf32>
  call @printMemref1dF32(%row) : (memref<?xf32>) -> ()
  %turned = memref.transpose %grid (i, j) -> (j, i) : memref<2x3xf32> to memref<3x2xf32, strided<[1, 3]>>
  %any = memref.cast %turned : memref<3x2xf32, strided<[1, 3]>> to memref<?x?xf32, strided<[?, ?], offset: ?>>
  call @printMemref2dF32(%any) : (memref<?x?xf32, strided<[?, ?], offset: ?>>) -> ()
  %minus = arith.constant -2 : i64
  %nan = arith.constant 0xFFF8000000000000 : f64
  call @printOpen() : () -> ()
  call @printI64(%minus) : (i64) -> ()
  call @printComma() : () -> ()
  call @printU64(%minus) : (i64) -> ()
  call @printComma() : () -> ()
  call @printF64(%nan) : (f64) -> ()
  call @printClose() : () -> ()
  call @printNewline() : () -> ()
  %text = llvm.mlir.addressof @text : !llvm.ptr
  call @printString(%text) : (!llvm.ptr) -> ()
  %end = call @rtclock() : () -> f64
  %later = arith.cmpf oge, %end, %start : f64
  cf.assert %later, "time runs forward"
  return
}

// -----
func.func private @printMemref1dInd(memref<2xindex>) attributes {llvm.emit_c_interface}
func.func private @printMemref1dC32(memref<1xcomplex<f32>>) attributes {llvm.emit_c_interface}
func.func private @printMemref1dC64(memref<1xcomplex<f64>>) attributes {llvm.emit_c_interface}
memref.global @index : memref<2xindex> = dense<[3, 5]>
memref.global @c32 : memref<1xcomplex<f32>> = dense<(1.0, 2.0)>
memref.global @c64 : memref<1xcomplex<f64>> = dense<(3.0, 4.0)>
func.func @main() {
  %index = memref.get_global @index : memref<2xindex>
  call @printMemref1dInd(%index) : (memref<2xindex>) -> ()
  %c32 = memref.get_global @c32 : memref<1xcomplex<f32>>
  call @printMemref1dC32(%c32) : (memref<1xcomplex<f32>>) -> ()
  %c64 = memref.get_global @c64 : memref<1xcomplex<f64>>
  call @printMemref1dC64(%c64) : (memref<1xcomplex<f64>>) -> ()
  return
}

// -----
func.func private @verifyMemRefF32(memref<*xf32>, memref<*xf32>) -> i64 attributes {llvm.emit_c_interface}
memref.global @a : memref<3xf32> = dense<[1.0, 2.0, 3.0]>
memref.global @b : memref<3xf32> = dense<[1.0, 2.0000002, 4.0]>
func.func @main() {
  %a = memref.get_global @a : memref<3xf32>
  %b = memref.get_global @b : memref<3xf32>
  %any_a = memref.cast %a : memref<3xf32> to memref<*xf32>
  %any_b = memref.cast %b : memref<3xf32> to memref<*xf32>
  %misses = call @verifyMemRefF32(%any_a, %any_b) : (memref<*xf32>, memref<*xf32>) -> i64
  vector.print %misses : i64
  return
}

// -----
// An entry in the `llvm` dialect, which calls the C library.
llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @free(!llvm.ptr)
llvm.mlir.global private constant @format("%d %.2f\0A\00")
llvm.func @main() {
  %four = llvm.mlir.constant(4 : i64) : i64
  %nine = llvm.mlir.constant(9 : i32) : i32
  %half = llvm.mlir.constant(0.5 : f64) : f64
  %p = llvm.call @malloc(%four) : (i64) -> !llvm.ptr
  llvm.store %nine, %p : i32, !llvm.ptr
  %x = llvm.load %p : !llvm.ptr -> i32
  %format = llvm.mlir.addressof @format : !llvm.ptr
  %n = llvm.call @printf(%format, %x, %half) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32, f64) -> i32
  llvm.call @free(%p) : (!llvm.ptr) -> ()
  llvm.return
}

// -----
llvm.func @printI64(i64)
llvm.mlir.global internal @state(1 : i64) : i64
llvm.mlir.global_ctors ctors = [@early], priorities = [0 : i32], data = [#llvm.zero]
llvm.mlir.global_dtors dtors = [@late], priorities = [0 : i32], data = [#llvm.zero]
llvm.func @early() {
  %state = llvm.mlir.addressof @state : !llvm.ptr
  %five = llvm.mlir.constant(5 : i64) : i64
  llvm.store %five, %state : i64, !llvm.ptr
  llvm.return
}
llvm.func @late() {
  %six = llvm.mlir.constant(6 : i64) : i64
  llvm.call @printI64(%six) : (i64) -> ()
  llvm.return
}
llvm.func @main() {
  %state = llvm.mlir.addressof @state : !llvm.ptr
  %x = llvm.load %state : !llvm.ptr -> i64
  llvm.call @printI64(%x) : (i64) -> ()
  llvm.return
}

// -----
// Tiles as elements.
func.func private @printMemrefVector4x4xf32(memref<1x2xvector<4x4xf32>>) attributes {llvm.emit_c_interface}
func.func @main() {
  %tiles = memref.alloca() : memref<1x2xvector<4x4xf32>>
  %tile = arith.constant dense<2.5> : vector<4x4xf32>
  affine.for %i = 0 to 2 { affine.store %tile, %tiles[0, %i] : memref<1x2xvector<4x4xf32>> }
  call @printMemrefVector4x4xf32(%tiles) : (memref<1x2xvector<4x4xf32>>) -> ()
  return
}
