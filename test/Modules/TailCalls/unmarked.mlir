// An unmarked call in tail position stays one if a resource has to outlive it.

// RUN: %limited pare run -O0 --check-rc %s | FileCheck %s --match-full-lines
// RUN: %limited pare run --check-rc %s | FileCheck %s --match-full-lines
// CHECK: 5
// CHECK-NEXT: -1

rc.type @R finalizer @fin { R(i32) }
!R = !rc.ref<@R>
!K = !rc.closure<(i32) -> ()>
func.func private @fin(%r: !R) attributes {rc.implicit} { %m = arith.constant -1 : i32
 vector.print %m : i32
 return }
func.func private @pr(%x: i32) { vector.print %x : i32
 return }
func.func @invoke(%k: !K, %x: i32) attributes {rc.implicit} {
 rc.apply %k(%x) {pare.musttail} : !K
 return }
func.func @f(%k: !K, %r: !R, %c: i1) attributes {rc.implicit} {
 scf.if %c {
  %z = arith.constant 0 : i32
  rc.apply %k(%z) {pare.musttail} : !K
 } else {
  %x = rc.field %r as @R[0] : !R -> i32
  func.call @invoke(%k, %x) : (!K, i32) -> ()
 }
 return }
func.func @main() attributes {rc.implicit} {
 %z = arith.constant 5 : i32
 %f = arith.constant false
 %r = rc.new @R::@R(%z : i32)
 %k = rc.closure @pr : !K
 call @f(%k, %r, %f) : (!K, !R, i1) -> ()
 return }
