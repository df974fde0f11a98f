// Two calls lead to each of these functions, so they move into a new one.

// RUN: pare-opt %s --eliminate-tail-recursion --allow-unregistered-dialect --split-input-file \
// RUN:   | FileCheck %s --implicit-check-not=func.func --implicit-check-not="call @"

// Parameters and results of one type share a place. The memref is not carried.
// CHECK-LABEL: func.func private @pair.cycle(
// CHECK-SAME:    %[[CELL:[^:]+]]: memref<i8>, %{{[^:]+}}: i32, %{{[^:]+}}: f64, %[[ENTRY:[^:]+]]: i32) -> (i32, f32)
// CHECK:         cf.switch %[[ENTRY]]
// CHECK-NOT:     ^bb{{.*}}memref
// CHECK:         "test.pair"(%[[CELL]],
// CHECK-NOT:     ^bb{{.*}}memref
// CHECK:         "test.single"(%[[CELL]],
// CHECK-LABEL: func.func @pair(
// CHECK-SAME:    %[[CELL:[^:]+]]: memref<i8>, %[[N:[^:]+]]: i32) -> (i32, f32)
// CHECK:         %[[UNUSED:.+]] = ub.poison : f64
// CHECK:         %[[R:.+]]:2 = call @pair.cycle(%[[CELL]], %[[N]], %[[UNUSED]], %c0_i32)
// CHECK-NEXT:    return %[[R]]#0, %[[R]]#1
func.func @pair(%cell: memref<i8>, %n: i32) -> (i32, f32) {
  %way, %x, %y = "test.pair"(%cell, %n) : (memref<i8>, i32) -> (i8, f64, f32)
  cf.switch %way : i8, [default: ^exit(%n, %y : i32, f32), 0: ^first, 1: ^second]
^first:
  %a = call @single(%x, %cell) : (f64, memref<i8>) -> f32
  cf.br ^exit(%n, %a : i32, f32)
^second:
  %b = call @single(%x, %cell) : (f64, memref<i8>) -> f32
  cf.br ^exit(%n, %b : i32, f32)
^exit(%r: i32, %s: f32):
  return %r, %s : i32, f32
}

// CHECK-LABEL: func.func @single(
// CHECK-SAME:    %[[X:[^:]+]]: f64, %[[CELL:[^:]+]]: memref<i8>) -> f32
// CHECK:         %[[R:.+]]:2 = call @pair.cycle(%[[CELL]], %{{.+}}, %[[X]], %c1_i32)
// CHECK-NEXT:    return %[[R]]#1
func.func @single(%x: f64, %cell: memref<i8>) -> f32 {
  %which, %n, %m = "test.single"(%cell, %x) : (memref<i8>, f64) -> (i1, i32, i32)
  %r:2 = scf.if %which -> (i32, f32) {
    %a:2 = func.call @pair(%cell, %n) : (memref<i8>, i32) -> (i32, f32)
    scf.yield %a#0, %a#1 : i32, f32
  } else {
    %b:2 = func.call @pair(%cell, %m) : (memref<i8>, i32) -> (i32, f32)
    scf.yield %b#0, %b#1 : i32, f32
  }
  return %r#1 : f32
}

// -----

// Of the private functions, only the one whose address is taken is kept.
// CHECK-LABEL: func.func private @hidden.cycle(%{{[^:]+}}: i1) {
// CHECK-NOT:     cf.switch
func.func private @hidden(%which: i1) {
  scf.if %which {
    func.call @named(%which) : (i1) -> ()
  } else {
    func.call @named(%which) : (i1) -> ()
  }
  return
}

// CHECK-LABEL: func.func private @named(
// CHECK-NEXT:    call @hidden.cycle(%arg0)
func.func private @named(%which: i1) {
  scf.if %which {
    func.call @hidden(%which) : (i1) -> ()
  } else {
    func.call @hidden(%which) : (i1) -> ()
  }
  return
}

// CHECK-LABEL: func.func @user(
func.func @user() -> ((i1) -> ()) {
  %f = constant @named : (i1) -> ()
  return %f : (i1) -> ()
}
