// RUN: pare-opt %s --split-input-file --convert-offload-to-gpu=tune=false --verify-diagnostics \
// RUN:   | FileCheck %s

// A function is copied once, without its checks. The host keeps its own.
// CHECK: func.func private @"1/x"
// CHECK: cf.assert
// CHECK: gpu.module
// CHECK: func.func private @[[COPY:function_1Z2Fx]]
// CHECK-NOT: cf.assert
// CHECK-COUNT-2: call @[[COPY]](
// CHECK-NOT: func.func private @function
func.func private @"1/x"(%x: index, %isPositive: i1) -> index {
  %c1 = arith.constant 1 : index
  cf.assert %isPositive, "division by zero"
  %inverse = arith.divui %c1, %x : index
  return %inverse : index
}

func.func @twice(%a: memref<index>, %n: index, %yes: i1) {
  offload.launch (%i) in (%n) writes(%a[][] : memref<index>) {
    %x = func.call @"1/x"(%i, %yes) : (index, i1) -> index
    %y = func.call @"1/x"(%x, %yes) : (index, i1) -> index
    memref.store %y, %a[] : memref<index>
  }
  return
}

// -----

func.func private @elsewhere(index)

func.func @declaration(%n: index) {
  offload.launch (%i) in (%n) {
    // expected-error @below {{a device cannot call @elsewhere, since it has no body}}
    func.call @elsewhere(%i) : (index) -> ()
  }
  return
}

// -----

func.func private @again(%i: index) {
  // expected-error @below {{a device cannot call @again, since it is recursive}}
  call @again(%i) : (index) -> ()
  return
}

func.func @recursion(%n: index) {
  offload.launch (%i) in (%n) {
    func.call @again(%i) : (index) -> ()
  }
  return
}

// -----

memref.global "private" @counter : memref<index> = dense<0>

func.func private @remember(%i: index) {
  // expected-note @below {{it has 'memref.get_global'}}
  %counter = memref.get_global @counter : memref<index>
  memref.store %i, %counter[] : memref<index>
  return
}

func.func @effect(%n: index) {
  offload.launch (%i) in (%n) {
    // expected-error @below {{since it is more than a function of scalars}}
    func.call @remember(%i) : (index) -> ()
  }
  return
}
