// Apart from addresses, Pare prints what mlir-runner prints, byte for byte.
// REQUIRES: mlir-runner
// DEFINE: %{mask} = sed 's/base@ = 0x[0-9a-f]*//'
// RUN: pare-opt %s --convert-vector-to-scf --convert-scf-to-cf --convert-func-to-llvm \
// RUN:     --convert-vector-to-llvm --convert-to-llvm --reconcile-unrealized-casts \
// RUN:   | %limited mlir-runner --entry-point-result=void \
// RUN:     --shared-libs=%llvm_lib/libmlir_runner_utils.so,%llvm_lib/libmlir_c_runner_utils.so \
// RUN:   | %{mask} > %t
// RUN: %limited pare run -O0 %s | %{mask} | diff %t -
// RUN: FileCheck %s < %t

// CHECK: Unranked Memref rank = 3 offset = 0 sizes = [2, 2, 3] strides = [6, 3, 1] data =

memref.global @cube : memref<2x2x3xf32> =
    dense<[[[1.5, 2.0, 3.0], [4.0, 1.0e20, -0.0]], [[7.0, 8.0, 9.0], [0.1, 0x7F800000, 0x7FC00000]]]>
memref.global @scalar : memref<f64> = dense<0.333333333>
memref.global @column : memref<3x1xindex> = dense<[[1], [-1], [3]]>
memref.global @text : memref<2xi8> = dense<[104, 105]>
memref.global @halves : memref<4xf16> = dense<[1.5, -6.0e-8, 65504.0, 0xFC00]>
memref.global @points : memref<2xcomplex<f32>> = dense<[(1.0, 2.0), (-3.5, 0.0)]>

func.func private @printMemrefF32(memref<*xf32>)
func.func private @printMemrefF64(memref<*xf64>) attributes {llvm.emit_c_interface}
func.func private @printMemrefInd(memref<*xindex>)
func.func private @printMemrefI8(memref<*xi8>) attributes {llvm.emit_c_interface}
func.func private @printMemrefF16(memref<*xf16>) attributes {llvm.emit_c_interface}
func.func private @printMemrefC32(memref<*xcomplex<f32>>)
func.func private @printMemref3dF32(memref<2x2x3xf32>) attributes {llvm.emit_c_interface}
func.func private @printMemrefShapeF32(memref<*xf32>) attributes {llvm.emit_c_interface}
func.func private @rtclock() -> f64

func.func @main() {
  %cube = memref.get_global @cube : memref<2x2x3xf32>
  %any_cube = memref.cast %cube : memref<2x2x3xf32> to memref<*xf32>
  call @printMemrefF32(%any_cube) : (memref<*xf32>) -> ()
  call @printMemref3dF32(%cube) : (memref<2x2x3xf32>) -> ()
  call @printMemrefShapeF32(%any_cube) : (memref<*xf32>) -> ()
  %scalar = memref.get_global @scalar : memref<f64>
  %any_scalar = memref.cast %scalar : memref<f64> to memref<*xf64>
  call @printMemrefF64(%any_scalar) : (memref<*xf64>) -> ()
  %column = memref.get_global @column : memref<3x1xindex>
  %any_column = memref.cast %column : memref<3x1xindex> to memref<*xindex>
  call @printMemrefInd(%any_column) : (memref<*xindex>) -> ()
  %text = memref.get_global @text : memref<2xi8>
  %any_text = memref.cast %text : memref<2xi8> to memref<*xi8>
  call @printMemrefI8(%any_text) : (memref<*xi8>) -> ()
  %halves = memref.get_global @halves : memref<4xf16>
  %any_halves = memref.cast %halves : memref<4xf16> to memref<*xf16>
  call @printMemrefF16(%any_halves) : (memref<*xf16>) -> ()
  %points = memref.get_global @points : memref<2xcomplex<f32>>
  %any_points = memref.cast %points : memref<2xcomplex<f32>> to memref<*xcomplex<f32>>
  call @printMemrefC32(%any_points) : (memref<*xcomplex<f32>>) -> ()

  %bytes = arith.constant dense<[[-1, 2], [3, -128]]> : vector<2x2xi8>
  vector.print %bytes : vector<2x2xi8>
  %floats = arith.constant dense<[1.0e-7, 123456789.0, 0xFFF8000000000000]> : vector<3xf64>
  vector.print %floats : vector<3xf64>
  %brain = arith.constant -2.75 : bf16
  vector.print %brain : bf16
  %time = call @rtclock() : () -> f64
  %recent = arith.constant 1.0e9 : f64
  %is_recent = arith.cmpf ogt, %time, %recent : f64
  vector.print %is_recent : i1
  return
}
