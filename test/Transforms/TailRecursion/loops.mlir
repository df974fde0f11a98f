// RUN: pare-opt %s --eliminate-tail-recursion --allow-unregistered-dialect \
// RUN:   | FileCheck %s --implicit-check-not="call @"

// CHECK-LABEL: func @euclid(
// CHECK-SAME:    %[[A0:[^ :]+]]: i64, %[[B0:[^ :]+]]: i64, %{{.+}}: f32)
// CHECK:         %[[R:[^ :]+]]:2 = scf.while (%[[A:[^ :]+]] = %[[A0]], %[[B:[^ :]+]] = %[[B0]]) : (i64, i64)
// CHECK-NEXT:      %[[MORE:[^ :]+]] = arith.cmpi ne, %[[B]]
// CHECK-NEXT:      scf.condition(%[[MORE]]) %[[A]], %[[B]]
// CHECK:           arith.remui
// CHECK:         return %[[R]]#0
func.func @euclid(%a: i64, %b: i64, %unchanged: f32) -> i64 {
  %c0 = arith.constant 0 : i64
  %done = arith.cmpi eq, %b, %c0 : i64
  %r = scf.if %done -> i64 {
    scf.yield %a : i64
  } else {
    %rest = arith.remui %a, %b : i64
    %gcd = func.call @euclid(%b, %rest, %unchanged) : (i64, i64, f32) -> i64
    scf.yield %gcd : i64
  }
  return %r : i64
}

// With two exits the forks yield a flag. The counter still steps in plain sight.
// CHECK-LABEL: func @search(
// CHECK:         scf.while (%[[I:[^ :]+]] = %{{.+}}) : (index)
// CHECK:           %[[OUT:[^ :]+]]:2 = scf.if %{{.+}} -> (index, i1)
// CHECK:           scf.condition(%[[OUT]]#1) %[[I]], %[[OUT]]#0
// CHECK:         ^bb0(%[[J:[^ :]+]]: index, %{{.+}}: index):
// CHECK:           %[[NEXT:[^ :]+]] = arith.addi %[[J]], %c1
// CHECK-NEXT:      scf.yield %[[NEXT]]
func.func @search(%a: memref<?xi1>, %i: index, %n: index) -> index {
  %c1 = arith.constant 1 : index
  %more = arith.cmpi slt, %i, %n : index
  %r = scf.if %more -> index {
    %found = memref.load %a[%i] : memref<?xi1>
    %at = scf.if %found -> index {
      scf.yield %i : index
    } else {
      %next = arith.addi %i, %c1 : index
      %later = func.call @search(%a, %next, %n) : (memref<?xi1>, index, index) -> index
      scf.yield %later : index
    }
    scf.yield %at : index
  } else {
    scf.yield %n : index
  }
  return %r : index
}

// The first call stays and feeds the accumulator, which has no overflow flag.
// CHECK-LABEL: func @fibonacci(
// CHECK:         scf.for %{{.+}} iter_args(%[[SUM:[^ :]+]] = %c0_i64
// CHECK:           %[[FIRST:[^ :]+]] = func.call @fibonacci
// CHECK-NEXT:      arith.addi %[[SUM]], %[[FIRST]] : i64
// CHECK:         scf.while
// CHECK:           func.call @fibonacci
func.func @fibonacci(%n: i64) -> i64 {
  %c1 = arith.constant 1 : i64
  %c2 = arith.constant 2 : i64
  %small = arith.cmpi slt, %n, %c2 : i64
  %r = scf.if %small -> i64 {
    scf.yield %n : i64
  } else {
    %n1 = arith.subi %n, %c1 : i64
    %first = func.call @fibonacci(%n1) : (i64) -> i64
    %n2 = arith.subi %n, %c2 : i64
    %second = func.call @fibonacci(%n2) : (i64) -> i64
    %sum = arith.addi %first, %second overflow<nsw> : i64
    scf.yield %sum : i64
  }
  return %r : i64
}

// CHECK-LABEL: func @accumulator_for_each_result(
// CHECK:         %[[R:[^ :]+]]:{{.}} = scf.while (%{{.+}} = %arg0, %{{.+}} = %c9223372036854775807, %{{.+}} = %c0)
// CHECK:         ^bb0(%[[N:[^ :]+]]: index, %[[LEAST:[^ :]+]]: index, %[[SUM:[^ :]+]]: index, %{{.+}}: index):
// CHECK:           %[[SQUARE:[^ :]+]] = index.mul %[[N]], %[[N]]
// CHECK-NEXT:      arith.minsi %[[LEAST]], %[[SQUARE]]
// CHECK-NEXT:      arith.subi %[[SUM]], %[[N]]
// CHECK:         %[[FIRST:[^ :]+]] = arith.minsi %[[R]]#1, %[[R]]#0
// CHECK-NEXT:    %[[SECOND:[^ :]+]] = arith.addi %[[R]]#2, %[[R]]#0
// CHECK-NEXT:    return %[[FIRST]], %[[SECOND]]
func.func @accumulator_for_each_result(%n: index) -> (index, index) {
  %more, %next = "test.step"(%n) : (index) -> (i1, index)
  %r:2 = scf.if %more -> (index, index) {
    %least, %sum = func.call @accumulator_for_each_result(%next) : (index) -> (index, index)
    %square = index.mul %n, %n
    %less = arith.cmpi slt, %least, %square : index
    %min = arith.select %less, %least, %square : index
    %difference = index.sub %sum, %n
    scf.yield %min, %difference : index, index
  } else {
    scf.yield %n, %n : index, index
  }
  return %r#0, %r#1 : index, index
}

// Two exits in branches stay branches. The shared block's product is copied to the call.
// CHECK-LABEL: func @shared_return(
// CHECK:         cf.br ^[[HEADER:[^ :]+]](%arg0, %c1_i32 : i32, i32)
// CHECK:       ^[[HEADER]](%[[N:[^ :]+]]: i32, %[[PRODUCT:[^ :]+]]: i32):
// CHECK:         %[[NEXT:[^ :]+]] = "test.next"
// CHECK-NEXT:    %[[MORE:[^ :]+]] = arith.muli %[[PRODUCT]], %[[N]]
// CHECK-NEXT:    cf.br ^[[HEADER]](%[[NEXT]], %[[MORE]] : i32, i32)
// CHECK:         %[[BASE:[^ :]+]] = arith.muli %{{.+}}, %[[N]]
// CHECK-NEXT:    %[[ALL:[^ :]+]] = arith.muli %[[PRODUCT]], %[[BASE]]
// CHECK-NEXT:    return %[[ALL]]
func.func @shared_return(%n: i32) -> i32 {
  %first, %second = "test.exits"(%n) : (i32) -> (i1, i1)
  cf.cond_br %first, ^exit(%n : i32), ^second
^second:
  cf.cond_br %second, ^exit(%n : i32), ^step
^step:
  %next = "test.next"() : () -> i32
  %rest = call @shared_return(%next) : (i32) -> i32
  cf.br ^exit(%rest : i32)
^exit(%r: i32):
  %product = arith.muli %r, %n : i32
  return %product : i32
}

// CHECK-LABEL: func @fork_among_branches(
// CHECK:       ^[[HEADER:[^ :]+]](%{{.+}}: i1):
// CHECK:         ub.unreachable
// CHECK-NOT:     scf.if
// CHECK:         %[[NEXT:[^ :]+]] = "test.next"
// CHECK-NEXT:    cf.br ^[[HEADER]](%[[NEXT]] : i1)
func.func @fork_among_branches(%more: i1, %fine: i1) {
  cf.cond_br %fine, ^body, ^trap
^trap:
  ub.unreachable
^body:
  scf.if %more {
    %next = "test.next"() : () -> i1
    func.call @fork_among_branches(%next, %fine) : (i1, i1) -> ()
  }
  return
}

// CHECK-LABEL: func @endless(
// CHECK:         scf.while
// CHECK:           cf.assert
// CHECK:           scf.condition(%true)
func.func @endless(%fine: i1) -> f32 {
  cf.assert %fine, "the only way out"
  %next = "test.next"() : () -> i1
  %r = call @endless(%next) : (i1) -> f32
  return %r : f32
}

// One slot serves all iterations. That of the base case may escape, and stays there.
// CHECK-LABEL: func @stack_slots(
// CHECK:         memref.alloca() : memref<4xi1>
// CHECK-NEXT:    scf.while
// CHECK-NOT:       memref.alloca
// CHECK:           scf.yield
// CHECK:         memref.alloca() : memref<i8>
func.func @stack_slots(%more: i1, %at: index) {
  scf.if %more {
    %slot = memref.alloca() : memref<4xi1>
    %view = memref.cast %slot : memref<4xi1> to memref<?xi1>
    memref.store %more, %view[%at] : memref<?xi1>
    %next = memref.load %slot[%at] : memref<4xi1>
    func.call @stack_slots(%next, %at) : (i1, index) -> ()
  } else {
    %last = memref.alloca() : memref<i8>
    "test.capture"(%last) : (memref<i8>) -> ()
  }
  return
}

// CHECK-LABEL: func @affine_symbol_stays(
// CHECK:         scf.for
// CHECK:           affine.for
// CHECK:             affine.store
func.func @affine_symbol_stays(%a: memref<?xi64>, %n: index, %time: i64) {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %more = arith.cmpi sgt, %time, %c0 : i64
  scf.if %more {
    affine.for %i = 0 to %n {
      affine.store %time, %a[%i] : memref<?xi64>
    }
    %next = arith.subi %time, %c1 : i64
    func.call @affine_symbol_stays(%a, %n, %next) : (memref<?xi64>, index, i64) -> ()
  }
  return
}

// CHECK-LABEL: func @affine_symbol_becomes_counter(
// CHECK:         scf.for %[[N:[^ :]+]] = %arg1
// CHECK:           scf.for %{{.+}} to %[[N]]
// CHECK:             memref.store
func.func @affine_symbol_becomes_counter(%a: memref<?xindex>, %n: index, %limit: index) {
  %c1 = arith.constant 1 : index
  %more = arith.cmpi slt, %n, %limit : index
  scf.if %more {
    affine.for %i = 0 to %n {
      affine.store %i, %a[symbol(%n) - %i] : memref<?xindex>
    }
    %next = arith.addi %n, %c1 : index
    func.call @affine_symbol_becomes_counter(%a, %next, %limit) : (memref<?xindex>, index, index) -> ()
  }
  return
}

// CHECK-LABEL: llvm.func @list_maximum(
// CHECK-NEXT:    %[[ONE:[^ :]+]] = llvm.mlir.constant(1 : i64)
// CHECK-NEXT:    llvm.alloca %[[ONE]]
// CHECK-NEXT:    %[[ZERO:[^ :]+]] = llvm.mlir.constant(0 : i32)
// CHECK-NEXT:    llvm.br ^[[HEADER:[^ :]+]](%arg0, %[[ZERO]] : !llvm.ptr, i32)
// CHECK:         %[[MAX:[^ :]+]] = llvm.intr.umax
// CHECK-NEXT:    llvm.br ^[[HEADER]](%{{.+}}, %[[MAX]] : !llvm.ptr, i32)
// CHECK:         %[[ALL:[^ :]+]] = llvm.intr.umax
// CHECK-NEXT:    llvm.return %[[ALL]]
llvm.func @list_maximum(%node: !llvm.ptr {llvm.noundef}, %default: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i64) : i64
  %slot = llvm.alloca %one x !llvm.ptr : (i64) -> !llvm.ptr
  llvm.store %node, %slot : !llvm.ptr, !llvm.ptr
  %null = llvm.mlir.zero : !llvm.ptr
  %more = llvm.icmp "ne" %node, %null : !llvm.ptr
  llvm.cond_br %more, ^step, ^base
^step:
  %next = llvm.load %node : !llvm.ptr -> !llvm.ptr
  %field = llvm.getelementptr %node[1] : (!llvm.ptr) -> !llvm.ptr, !llvm.ptr
  %x = llvm.load %field : !llvm.ptr -> i32
  %rest = llvm.call @list_maximum(%next, %default) : (!llvm.ptr, i32) -> i32
  %max = llvm.intr.umax(%x, %rest) : (i32, i32) -> i32
  llvm.return %max : i32
^base:
  llvm.return %default : i32
}

// CHECK-LABEL: func @irreducible_and_unreachable(
// CHECK:         "test.next"
func.func @irreducible_and_unreachable(%a: i1, %wide: i128) -> i128 {
  cf.cond_br %a, ^left, ^right
^left:
  %b = "test.next"() : () -> i1
  cf.cond_br %b, ^right, ^step
^right:
  %c = "test.next"() : () -> i1
  cf.cond_br %c, ^left, ^base
^step:
  %rest = call @irreducible_and_unreachable(%b, %wide) : (i1, i128) -> i128
  %sum = arith.addi %rest, %wide : i128
  return %sum : i128
^base:
  return %wide : i128
^dead:
  %r = call @irreducible_and_unreachable(%a, %r) : (i1, i128) -> i128
  return %r : i128
}
