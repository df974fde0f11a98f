// RUN: pare-opt --pare-to-llvm %s | FileCheck %s
// RUN: %limited pare run -O0 %s | FileCheck %s --check-prefix=OUT
// RUN: %limited pare run %s | FileCheck %s --check-prefix=OUT
// RUN: pare build %s -o %t && %limited %t | FileCheck %s --check-prefix=OUT

// CHECK-DAG: llvm.func @exported()
func.func @exported() {
  return
}

// CHECK-DAG: llvm.func internal @hidden()
func.func private @hidden() {
  return
}

// The program's own functions keep out of the way of those that lowering calls.
// CHECK-DAG: llvm.func internal @local.exp(
// CHECK-DAG: llvm.func @_mlir_ciface_exp(
func.func @exp(%x: f64) -> f64 attributes {llvm.emit_c_interface} {
  %seven = arith.constant 7.0 : f64
  return %seven : f64
}
func.func private @printF64() -> f64 {
  %eight = arith.constant 8.0 : f64
  return %eight : f64
}
func.func @pare_fail_check() {
  return
}
func.func @malloc() {
  return
}
func.func @local.malloc() {
  return
}
memref.global @memcpy : memref<f64> = dense<0.0>

// OUT: {{^}}7
// OUT-NEXT: {{^}}1
// OUT-NEXT: {{^}}8
// OUT-NEXT: {{^}}4242
// OUT-NEXT: {{^}}42
func.func @main() {
  %global = memref.get_global @memcpy : memref<f64>
  %copy = memref.alloc() : memref<f64>
  memref.copy %global, %copy : memref<f64> to memref<f64>
  %zero = memref.load %copy[] : memref<f64>
  %own = call @exp(%zero) : (f64) -> f64
  vector.print %own : f64
  %real = math.exp %zero : f64
  vector.print %real : f64
  %ok = arith.cmpf olt, %real, %own : f64
  cf.assert %ok, "ordered"
  %eight = call @printF64() : () -> f64
  vector.print %eight : f64
  call @malloc() : () -> ()

  // A declaration, on the other hand, is the runtime's function.
  %answer = arith.constant 42 : i64
  call @printI64(%answer) : (i64) -> ()
  vector.print %answer : i64
  %positive = llvm.call @labs(%answer) : (i64) -> i64
  vector.print %positive : i64
  return
}
func.func private @printI64(i64)
llvm.func @labs(i64) -> i64
