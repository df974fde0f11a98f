// RUN: pare-opt --insert-checks --eliminate-constraints --split-input-file %s \
// RUN:   | FileCheck %s --implicit-check-not=cf.assert
// RUN: pare-opt --pass-pipeline='builtin.module(insert-checks,func.func(eliminate-constraints))' \
// RUN:   --split-input-file %s | FileCheck %s --check-prefix=ALONE

// Run on one function, the pass does not look at the others.
// ALONE-LABEL: func private @get(
// ALONE: cf.assert
// ALONE: func private @forward(

// CHECK-LABEL: func private @get(
func.func private @get(%a: memref<?xi32>, %i: index) -> i32 {
  %x = memref.load %a[%i] : memref<?xi32>
  return %x : i32
}

func.func private @forward(%a: memref<?xi32>, %i: index) -> i32 {
  %x = call @get(%a, %i) : (memref<?xi32>, index) -> i32
  return %x : i32
}

// CHECK-LABEL: func private @one_bad_call(
// CHECK: cf.assert
func.func private @one_bad_call(%a: memref<?xi32>, %i: index) -> i32 {
  %x = memref.load %a[%i] : memref<?xi32>
  return %x : i32
}

// CHECK-LABEL: func @exported(
// CHECK: cf.assert
func.func @exported(%a: memref<?xi32>, %i: index) -> i32 {
  %x = memref.load %a[%i] : memref<?xi32>
  return %x : i32
}

// CHECK-LABEL: func private @address_taken(
// CHECK: cf.assert
func.func private @address_taken(%a: memref<?xi32>, %i: index) -> i32 {
  %x = memref.load %a[%i] : memref<?xi32>
  return %x : i32
}

// CHECK-LABEL: func private @never_called(
// CHECK: cf.assert
func.func private @never_called(%a: memref<?xi32>, %i: index) -> i32 {
  %x = memref.load %a[%i] : memref<?xi32>
  return %x : i32
}

// CHECK-LABEL: func @caller(
func.func @caller(%a: memref<?xi32>) -> ((memref<?xi32>, index) -> i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %a, %c0 : memref<?xi32>
  scf.for %i = %c1 to %n step %c1 {
    %before = arith.subi %i, %c1 : index
    func.call @get(%a, %i) : (memref<?xi32>, index) -> i32
    func.call @forward(%a, %before) : (memref<?xi32>, index) -> i32
    func.call @one_bad_call(%a, %i) : (memref<?xi32>, index) -> i32
    func.call @exported(%a, %i) : (memref<?xi32>, index) -> i32
    func.call @address_taken(%a, %i) : (memref<?xi32>, index) -> i32
  }
  func.call @one_bad_call(%a, %c0) : (memref<?xi32>, index) -> i32
  %f = func.constant @address_taken : (memref<?xi32>, index) -> i32
  return %f : (memref<?xi32>, index) -> i32
}

// -----

// CHECK-LABEL: func private @halves(
func.func private @halves(%a: memref<?xi32>, %lo: index, %hi: index, %x: i32) {
  %c1 = arith.constant 1 : index
  %any = arith.cmpi slt, %lo, %hi : index
  scf.if %any {
    %span = arith.subi %hi, %lo : index
    %half = arith.shrui %span, %c1 : index
    %middle = arith.addi %lo, %half : index
    %after = arith.addi %middle, %c1 : index
    memref.store %x, %a[%middle] : memref<?xi32>
    func.call @halves(%a, %lo, %middle, %x) : (memref<?xi32>, index, index, i32) -> ()
    func.call @halves(%a, %after, %hi, %x) : (memref<?xi32>, index, index, i32) -> ()
  }
  return
}

// CHECK-LABEL: func private @ping(
// CHECK: cf.assert
func.func private @ping(%a: memref<?xi32>, %i: index, %x: i32) {
  memref.store %x, %a[%i] : memref<?xi32>
  call @runs_off(%a, %i, %x) : (memref<?xi32>, index, i32) -> ()
  return
}

// CHECK-LABEL: func private @runs_off(
func.func private @runs_off(%a: memref<?xi32>, %i: index, %x: i32) {
  %c1 = arith.constant 1 : index
  %next = arith.addi %i, %c1 : index
  call @ping(%a, %next, %x) : (memref<?xi32>, index, i32) -> ()
  return
}

func.func @recursions(%a: memref<?xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %n = memref.dim %a, %c0 : memref<?xi32>
  call @halves(%a, %c0, %n, %x) : (memref<?xi32>, index, index, i32) -> ()
  %any = arith.cmpi ne, %n, %c0 : index
  scf.if %any {
    func.call @ping(%a, %c0, %x) : (memref<?xi32>, index, i32) -> ()
  }
  return
}

// -----

// CHECK-LABEL: func internal @constant_range(
// CHECK: cf.assert {{.*}} "may be 7"
llvm.func internal @constant_range(%x: i32) {
  %c7 = llvm.mlir.constant(7 : i32) : i32
  %at_most = llvm.icmp "ule" %x, %c7 : i32
  cf.assert %at_most, "is 3 or 7"
  %below = llvm.icmp "ult" %x, %c7 : i32
  cf.assert %below, "may be 7"
  llvm.return
}

// CHECK-LABEL: func linkonce_odr @replaceable(
// CHECK: cf.assert
llvm.func linkonce_odr @replaceable(%x: i32) attributes {sym_visibility = "private"} {
  %c7 = llvm.mlir.constant(7 : i32) : i32
  %at_most = llvm.icmp "ule" %x, %c7 : i32
  cf.assert %at_most, "other modules may call it"
  llvm.return
}

// CHECK-LABEL: func @calls(
llvm.func @calls() {
  %c3 = llvm.mlir.constant(3 : i32) : i32
  %c7 = llvm.mlir.constant(7 : i32) : i32
  llvm.call @constant_range(%c3) : (i32) -> ()
  llvm.call @constant_range(%c7) : (i32) -> ()
  llvm.call @replaceable(%c3) : (i32) -> ()
  llvm.return
}

// -----

// CHECK-LABEL: func internal @named_outside(
// CHECK: cf.assert
module attributes {test.entry = @inner::@named_outside} {
  module @inner {
    llvm.func internal @named_outside(%x: i32) {
      %c7 = llvm.mlir.constant(7 : i32) : i32
      %small = llvm.icmp "ule" %x, %c7 : i32
      cf.assert %small, "the outer module may call it"
      llvm.return
    }
    llvm.func @inner_call() {
      %c3 = llvm.mlir.constant(3 : i32) : i32
      llvm.call @named_outside(%c3) : (i32) -> ()
      llvm.return
    }
  }
}
