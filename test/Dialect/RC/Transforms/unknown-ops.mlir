// RUN: pare-opt --allow-unregistered-dialect --rc-pair %s | FileCheck %s --implicit-check-not=rc.retain
// RUN: pare-opt --allow-unregistered-dialect --pass-pipeline='builtin.module(func.func(rc-pair))' %s \
// RUN:   | FileCheck %s --implicit-check-not=rc.retain

!array = !rc.array<f32>
func.func private @use(!array)
func.func private @consume(!array {rc.owned})

// An op that is not given the reference cannot take it away.
// CHECK-LABEL: func @known_alive
// CHECK-NEXT: "unknown.op"
func.func @known_alive(%a: !array {rc.owned}) -> !array {
  rc.retain %a : !array
  "unknown.op"() : () -> ()
  call @use(%a) : (!array) -> ()
  rc.release %a : !array
  return %a : !array
}

// CHECK-LABEL: func @may_be_consumed
// CHECK-NEXT: rc.retain
func.func @may_be_consumed(%a: !array {rc.owned}) {
  rc.retain %a : !array
  "unknown.op"(%a) : (!array) -> ()
  rc.release %a : !array
  return
}

// Foreign code may test what it owns for uniqueness.
// CHECK-LABEL: func @foreign_consumer
// CHECK-NEXT: rc.retain
func.func @foreign_consumer(%a: !array {rc.owned}) {
  rc.retain %a : !array
  call @consume(%a) : (!array) -> ()
  rc.release %a : !array
  return
}

// CHECK-LABEL: func @owner_and_field
// CHECK: rc.retain
func.func @owner_and_field(%owner: !array {rc.owned}) {
  %field = "unknown.field"(%owner) : (!array) -> !array
  rc.retain %field : !array
  rc.release %owner : !array
  call @use(%field) : (!array) -> ()
  rc.release %field : !array
  return
}

// The task may run after the function has returned.
// CHECK-LABEL: func @published
// CHECK-NEXT: rc.retain
func.func @published(%a: !array) {
  rc.retain %a : !array
  %token = async.execute {
    func.call @use(%a) : (!array) -> ()
    rc.release %a : !array
    async.yield
  }
  return
}

// CHECK-LABEL: func @unknown_region
// CHECK-COUNT-2: rc.retain
func.func @unknown_region(%a: !array) {
  rc.retain %a : !array
  "unknown.region"() ({
    rc.release %a : !array
    rc.retain %a : !array
  }) : () -> ()
  rc.release %a : !array
  return
}

// CHECK-LABEL: func @unknown_branch
// CHECK-NEXT: rc.retain
func.func @unknown_branch(%a: !array) {
  rc.retain %a : !array
  "unknown.branch"(%a)[^next] : (!array) -> ()
^next(%b: !array):
  rc.release %b : !array
  return
}

// CHECK-LABEL: func @unreachable_block
// CHECK: ^bb1:
// CHECK-NEXT: rc.retain
func.func @unreachable_block(%a: !array) {
  rc.retain %a : !array
  cf.br ^exit
^unreachable:
  rc.retain %a : !array
  cf.br ^exit
^exit:
  rc.release %a : !array
  return
}
