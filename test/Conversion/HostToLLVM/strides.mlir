// RUN: pare-opt --pare-to-llvm %s | FileCheck %s
// RUN: %limited pare run -O0 %s | FileCheck %s --check-prefix=OUT
// RUN: %limited pare run %s | FileCheck %s --check-prefix=OUT

!Strided = memref<?xi64, strided<[?], offset: ?>>

// CHECK-LABEL: llvm.func @increment
// CHECK-NOT: nuw
// CHECK: llvm.return
func.func @increment(%view: !Strided, %i: index) {
  %one = arith.constant 1 : i64
  %old = memref.load %view[%i] : !Strided
  %new = arith.addi %old, %one : i64
  memref.store %new, %view[%i] : !Strided
  return
}

// CHECK-LABEL: llvm.func @dense
// CHECK: llvm.getelementptr inbounds|nuw
func.func @dense(%buffer: memref<?xi64>, %i: index) -> i64 {
  %value = memref.load %buffer[%i] : memref<?xi64>
  return %value : i64
}

memref.global "private" @data : memref<4xi64> = dense<[10, 20, 30, 40]>
func.func private @printMemrefI64(memref<*xi64>)

// OUT: [40, 31, 20, 10]
func.func @main() {
  %c1 = arith.constant 1 : index
  %data = memref.get_global @data : memref<4xi64>
  %reversed = memref.reinterpret_cast %data to offset: [3], sizes: [4], strides: [-1]
      : memref<4xi64> to memref<4xi64, strided<[-1], offset: 3>>
  %view = memref.cast %reversed : memref<4xi64, strided<[-1], offset: 3>> to !Strided
  call @increment(%view, %c1) : (!Strided, index) -> ()
  %copy = memref.alloca() : memref<4xi64>
  memref.copy %reversed, %copy : memref<4xi64, strided<[-1], offset: 3>> to memref<4xi64>
  %unranked = memref.cast %copy : memref<4xi64> to memref<*xi64>
  call @printMemrefI64(%unranked) : (memref<*xi64>) -> ()
  return
}
