// Which ops after a call may run ahead of it. Each call has one remark.

// RUN: pare-opt %s --eliminate-tail-recursion --remarks-filter=eliminate-tail-recursion -o %t 2>&1 \
// RUN:   | grep 'the recursive call' | FileCheck %s --check-prefix=WHY
// RUN: FileCheck %s < %t

memref.global @counter : memref<i8>
memref.global @other : memref<i8>
memref.global constant @table : memref<2xi8> = dense<[1, 2]>

// The load follows what preceded the call.
// WHY: Function=load_of_other_global {{.*}}became the next iteration
// CHECK-LABEL: func @load_of_other_global(
// CHECK:         scf.while
// CHECK:           memref.store
// CHECK:           %[[X:.+]] = memref.load
// CHECK-NEXT:      arith.addi %{{.+}}, %[[X]]
func.func @load_of_other_global(%x: i8) -> i8 {
  %counter = memref.get_global @counter : memref<i8>
  memref.store %x, %counter[] : memref<i8>
  %rest = call @load_of_other_global(%x) : (i8) -> i8
  %other = memref.get_global @other : memref<i8>
  %y = memref.load %other[] : memref<i8>
  %sum = arith.addi %rest, %y : i8
  return %sum : i8
}

func.func @count(%x: i8) {
  %counter = memref.get_global @counter : memref<i8>
  memref.store %x, %counter[] : memref<i8>
  return
}

// WHY-NEXT: Function=load_of_global_that_callee_writes {{.*}}'memref.load' follows it and reads what the call may write
func.func @load_of_global_that_callee_writes(%x: i8) -> i8 {
  call @count(%x) : (i8) -> ()
  %rest = call @load_of_global_that_callee_writes(%x) : (i8) -> i8
  %counter = memref.get_global @counter : memref<i8>
  %y = memref.load %counter[] : memref<i8>
  %sum = arith.addi %rest, %y : i8
  return %sum : i8
}

// The parameter may be the global.
// WHY-NEXT: Function=load_of_parameter {{.*}}reads what the call may write
func.func @load_of_parameter(%cell: memref<i8>, %x: i8) -> i8 {
  call @count(%x) : (i8) -> ()
  %rest = call @load_of_parameter(%cell, %x) : (memref<i8>, i8) -> i8
  %y = memref.load %cell[] : memref<i8>
  %sum = arith.addi %rest, %y : i8
  return %sum : i8
}

// WHY-NEXT: Function=load_beside_own_allocation {{.*}}became the next iteration
func.func @load_beside_own_allocation(%a: memref<?xi8>, %i: index, %x: i8) -> i8 {
  %scratch = memref.alloc() : memref<i8>
  memref.store %x, %scratch[] : memref<i8>
  memref.dealloc %scratch : memref<i8>
  %rest = call @load_beside_own_allocation(%a, %i, %x) : (memref<?xi8>, index, i8) -> i8
  %y = memref.load %a[%i] : memref<?xi8>
  %sum = arith.addi %rest, %y : i8
  return %sum : i8
}

func.func private @unknown()

// WHY-NEXT: Function=load_of_constant_and_slot {{.*}}became the next iteration
func.func @load_of_constant_and_slot(%x: i8) -> i8 {
  %c1 = arith.constant 1 : index
  %slot = memref.alloca() : memref<i8>
  memref.store %x, %slot[] : memref<i8>
  call @unknown() : () -> ()
  %rest = call @load_of_constant_and_slot(%x) : (i8) -> i8
  %table = memref.get_global @table : memref<2xi8>
  %y = memref.load %table[%c1] : memref<2xi8>
  %z = memref.load %slot[] : memref<i8>
  %term = arith.muli %y, %z : i8
  %sum = arith.addi %rest, %term : i8
  return %sum : i8
}

// WHY-NEXT: Function=load_that_may_fault {{.*}}'memref.load' follows it and might fault
func.func @load_that_may_fault(%i: index) -> i8 {
  call @unknown() : () -> ()
  %rest = call @load_that_may_fault(%i) : (index) -> i8
  %table = memref.get_global @table : memref<2xi8>
  %y = memref.load %table[%i] : memref<2xi8>
  %sum = arith.addi %rest, %y : i8
  return %sum : i8
}

// WHY-NEXT: Function=division {{.*}}became the next iteration
func.func @division(%a: i8, %b: i8) -> i8 {
  %rest = call @division(%b, %a) : (i8, i8) -> i8
  %x = arith.divsi %a, %b : i8
  %sum = arith.addi %rest, %x : i8
  return %sum : i8
}

// WHY-NEXT: Function=division_after_check {{.*}}'arith.divsi' follows it and might fault
func.func @division_after_check(%a: i8, %b: i8, %fine: i1) -> i8 {
  cf.assert %fine, "deeper"
  %rest = call @division_after_check(%b, %a, %fine) : (i8, i8, i1) -> i8
  %x = arith.divsi %a, %b : i8
  %sum = arith.addi %rest, %x : i8
  return %sum : i8
}

// WHY-NEXT: Function=division_after_endless_loop {{.*}}'arith.remui' follows it and might fault
func.func @division_after_endless_loop(%a: i8, %b: i8, %spins: i1) -> i8 {
  cf.br ^spin
^spin:
  cf.cond_br %spins, ^spin, ^step
^step:
  %rest = call @division_after_endless_loop(%b, %a, %spins) : (i8, i8, i1) -> i8
  %x = arith.remui %a, %b : i8
  %sum = arith.addi %rest, %x : i8
  return %sum : i8
}

func.func @square(%x: i8) -> i8 {
  %square = arith.muli %x, %x : i8
  return %square : i8
}

// WHY-NEXT: Function=pure_call {{.*}}became the next iteration
// CHECK-LABEL: func @pure_call(
// CHECK:         scf.while
// CHECK:           %[[X:.+]] = func.call @square
// CHECK-NEXT:      arith.addi %{{.+}}, %[[X]]
func.func @pure_call(%x: i8) -> i8 {
  %rest = call @pure_call(%x) : (i8) -> i8
  %square = call @square(%x) : (i8) -> i8
  %sum = arith.addi %rest, %square : i8
  return %sum : i8
}

// WHY-NEXT: Function=writing_call {{.*}}'func.call' follows it and cannot run ahead
func.func @writing_call(%x: i8) {
  call @writing_call(%x) : (i8) -> ()
  call @count(%x) : (i8) -> ()
  return
}

// WHY-NEXT: Function=checked_load {{.*}}became the next iteration
// CHECK-LABEL: func @checked_load(
// CHECK:         scf.while
// CHECK:           cf.assert
// CHECK-NEXT:      memref.load
func.func @checked_load(%a: memref<?xi8>, %i: index) -> i8 {
  %c0 = arith.constant 0 : index
  %rest = call @checked_load(%a, %i) : (memref<?xi8>, index) -> i8
  %n = memref.dim %a, %c0 : memref<?xi8>
  %inside = arith.cmpi ult, %i, %n : index
  cf.assert %inside, "out of bounds"
  %x = memref.load %a[%i] : memref<?xi8>
  %sum = arith.addi %rest, %x : i8
  return %sum : i8
}

// The index may be negative.
// WHY-NEXT: Function=half_checked_load {{.*}}'memref.load' follows it and might fault
func.func @half_checked_load(%a: memref<?xi8>, %i: index) -> i8 {
  %c0 = arith.constant 0 : index
  %rest = call @half_checked_load(%a, %i) : (memref<?xi8>, index) -> i8
  %n = memref.dim %a, %c0 : memref<?xi8>
  %inside = arith.cmpi slt, %i, %n : index
  cf.assert %inside, "out of bounds"
  %x = memref.load %a[%i] : memref<?xi8>
  %sum = arith.addi %rest, %x : i8
  return %sum : i8
}

// WHY-NEXT: Function=two_checks {{.*}}'cf.assert' follows it and would fail ahead
func.func @two_checks(%a: i1, %b: i1) {
  cf.assert %a, "on the way down"
  call @two_checks(%b, %a) : (i1, i1) -> ()
  cf.assert %b, "on the way up"
  return
}

// WHY-NEXT: Function=check_after_output {{.*}}'cf.assert' follows it and would fail ahead
func.func @check_after_output(%a: i1) {
  vector.print %a : i1
  call @check_after_output(%a) : (i1) -> ()
  cf.assert %a, "on the way up"
  return
}

llvm.func @may_exit() attributes {memory_effects = #llvm.memory_effects<other = none, argMem = none, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>}
llvm.func @returns() attributes {will_return, no_unwind, memory_effects = #llvm.memory_effects<other = none, argMem = none, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>}

// WHY-NEXT: Function=declared_harmless {{.*}}became the next iteration
llvm.func @declared_harmless() {
  llvm.call @declared_harmless() : () -> ()
  llvm.call @returns() : () -> ()
  llvm.return
}

// WHY-NEXT: Function=declared_to_write_nothing {{.*}}'llvm.call' follows it and cannot run ahead
llvm.func @declared_to_write_nothing() {
  llvm.call @declared_to_write_nothing() : () -> ()
  llvm.call @may_exit() : () -> ()
  llvm.return
}

// WHY-NEXT: Function=dereferenceable {{.*}}became the next iteration
llvm.func @dereferenceable(%p: !llvm.ptr {llvm.dereferenceable = 4 : i64, llvm.align = 4 : i64}) -> i32 {
  llvm.call @may_exit() : () -> ()
  %rest = llvm.call @dereferenceable(%p) : (!llvm.ptr) -> i32
  %x = llvm.load %p : !llvm.ptr -> i32
  %sum = llvm.add %rest, %x : i32
  llvm.return %sum : i32
}

// WHY-NEXT: Function=too_short {{.*}}'llvm.load' follows it and might fault
llvm.func @too_short(%p: !llvm.ptr {llvm.dereferenceable = 2 : i64, llvm.align = 4 : i64}) -> i32 {
  llvm.call @may_exit() : () -> ()
  %rest = llvm.call @too_short(%p) : (!llvm.ptr) -> i32
  %x = llvm.load %p : !llvm.ptr -> i32
  %sum = llvm.add %rest, %x : i32
  llvm.return %sum : i32
}

// WHY-NEXT: Function=volatile {{.*}}'llvm.load' follows it and cannot run ahead
llvm.func @volatile(%p: !llvm.ptr) {
  llvm.call @volatile(%p) : (!llvm.ptr) -> ()
  %x = llvm.load volatile %p : !llvm.ptr -> i32
  llvm.return
}

#variable = #llvm.di_local_variable<scope = #llvm.di_subprogram<name = "hints">, name = "rest">

// WHY-NEXT: Function=hints {{.*}}became the next iteration
// CHECK-LABEL: llvm.func @hints(
// CHECK:         llvm.intr.lifetime.start
// CHECK-NOT:     llvm.intr
llvm.func @hints() -> i1 {
  %c1 = llvm.mlir.constant(1 : i64) : i64
  %slot = llvm.alloca %c1 x i8 : (i64) -> !llvm.ptr
  llvm.intr.lifetime.start %slot : !llvm.ptr
  %rest = llvm.call @hints() : () -> i1
  llvm.intr.dbg.value #variable = %rest : i1
  llvm.intr.assume %rest : i1
  llvm.intr.lifetime.end %slot : !llvm.ptr
  llvm.return %rest : i1
}
