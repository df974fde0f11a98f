// One function of a runtime does not stand for another, nor one runtime for another.

// RUN: pare-opt %s --rc-pair | FileCheck %s

!ptr = !llvm.ptr
#strong = #rc.runtime<{retain = @retain, release = @release}>
#weak = #rc.runtime<{retain = @retain_weak, release = @release_weak}>
func.func private @unknown(!ptr)

// CHECK-LABEL: @two_kinds_of_retain
// CHECK-NEXT: scf.if
// CHECK-NEXT: rc.retain %arg0 {runtime
// CHECK-NEXT: else
// CHECK-NEXT: rc.retain %arg0 {callee = @retain_any
func.func @two_kinds_of_retain(%a: !ptr, %is_native: i1, %is_slow: i1) {
  scf.if %is_native {
    rc.retain %a {runtime = #strong} : !ptr
  } else {
    rc.retain %a {runtime = #strong, callee = @retain_any} : !ptr
  }
  scf.if %is_slow {
    func.call @unknown(%a) : (!ptr) -> ()
  }
  rc.release %a {runtime = #strong} : !ptr
  return
}

// CHECK-LABEL: @weakly_held(
// CHECK-NEXT: rc.retain
func.func private @weakly_held(%a: !ptr) {
  rc.retain %a {runtime = #strong} : !ptr
  call @unknown(%a) : (!ptr) -> ()
  rc.release %a {runtime = #strong} : !ptr
  return
}

func.func @holds_weakly(%a: !ptr) {
  rc.retain %a {runtime = #weak} : !ptr
  call @weakly_held(%a) : (!ptr) -> ()
  rc.release %a {runtime = #weak} : !ptr
  return
}
