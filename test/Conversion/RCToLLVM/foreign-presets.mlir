// The option `runtime` serves the foreign ops that name none.

// RUN: pare-opt --convert-rc-to-llvm=runtime=objc %s \
// RUN:   | FileCheck %s -DRETAIN=objc_retain -DRELEASE=objc_release
// RUN: pare-opt --convert-rc-to-llvm=runtime=swift %s \
// RUN:   | FileCheck %s -DRETAIN=swift_retain -DRELEASE=swift_release
// RUN: pare-opt --convert-rc-to-llvm=runtime=numba %s \
// RUN:   | FileCheck %s -DRETAIN=NRT_incref -DRELEASE=NRT_decref

// RUN: %exits 1 pare-opt --convert-rc-to-llvm=runtime=python %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: error: there is no runtime 'python'
// RUN: %exits 1 pare-opt --convert-rc-to-llvm %s 2>&1 | FileCheck %s --check-prefix=NONE
// NONE: error: 'rc.retain' op has no runtime with a function 'retain'; give it a 'runtime' or a 'callee'

// CHECK-LABEL: func @pair(
// CHECK-SAME: %[[A:.*]]: !llvm.ptr)
// CHECK-NEXT: llvm.call @[[RETAIN]](%[[A]])
// CHECK-NEXT: llvm.call @[[RELEASE]](%[[A]])
func.func @pair(%a: !llvm.ptr) {
  rc.retain %a : !llvm.ptr
  rc.release precise %a : !llvm.ptr
  return
}
