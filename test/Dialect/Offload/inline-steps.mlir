// RUN: pare-opt %s --place-transfers --remarks-filter=place-transfers 2> %t | FileCheck %s
// RUN: FileCheck %s --check-prefix=REMARK < %t

!Line = memref<?xindex>

// CHECK-NOT: func private @sweep
func.func private @sweep(%a: !Line, %n: index) {
  %slot = memref.alloca() : memref<index>
  affine.for %i = 0 to %n {
    affine.store %i, %slot[] : memref<index>
  }
  offload.launch (%i) in (%n) writes(%a[%n][%n] : !Line) {}
  return
}

// CHECK-NOT: func private @step
func.func private @step(%a: !Line, %n: index, %skips: i1) {
  cf.cond_br %skips, ^exit, ^work
^work:
  call @sweep(%a, %n) : (!Line, index) -> ()
  cf.br ^exit
^exit:
  return
}

// The slot leaves the loop, and the bound %t is no symbol there.
// CHECK-LABEL: func @two_calls_deep
// CHECK-NEXT: memref.alloca
// CHECK: offload.map
// CHECK-NEXT: scf.for
// CHECK-NEXT: scf.execute_region
// CHECK: scf.for
// CHECK: offload.launch
// CHECK: offload.unmap
// CHECK-NEXT: return
func.func @two_calls_deep(%a: !Line, %n: index, %skips: i1) {
  scf.for %t = %n to %n step %n {
    // REMARK: inline-steps.mlir:[[#@LINE+1]]:5: {{.*}}the callee was inlined
    func.call @step(%a, %t, %skips) : (!Line, index, i1) -> ()
  }
  return
}

func.func @plain(%a: !Line, %n: index) {
  offload.launch (%i) in (%n) writes(%a[%n][%n] : !Line) {}
  return
}

func.func @growing_stack(%a: !Line, %n: index) {
  %scratch = memref.alloca(%n) : !Line
  offload.launch (%i) in (%n) writes(%a[%n][%n] : !Line) {}
  return
}

func.func @recursive(%a: !Line, %n: index) {
  offload.launch (%i) in (%n) writes(%a[%n][%n] : !Line) {}
  call @recursive(%a, %n) : (!Line, index) -> ()
  return
}

// CHECK-LABEL: func @refused
// CHECK-NOT: offload
// CHECK-COUNT-5: call @
func.func @refused(%a: !Line, %n: index) {
  // There is nothing to gain from these two.
  call @plain(%a, %n) : (!Line, index) -> ()
  scf.for %t = %n to %n step %n {
    %new = memref.alloc(%n) : !Line
    func.call @plain(%new, %n) : (!Line, index) -> ()
    // REMARK: inline-steps.mlir:[[#@LINE+1]]:5: {{.*}}moves its data in each iteration, since its stack has no fixed size
    func.call @growing_stack(%a, %n) : (!Line, index) -> ()
    // REMARK: inline-steps.mlir:[[#@LINE+1]]:5: {{.*}}since it is recursive
    func.call @recursive(%a, %n) : (!Line, index) -> ()
    // REMARK: inline-steps.mlir:[[#@LINE+1]]:5: {{.*}}since it is marked 'no_inline'
    func.call @plain(%a, %n) {no_inline} : (!Line, index) -> ()
  }
  return
}
