// Chains of marked calls through closures need no stack, and leak nothing.

// DEFINE: %{check} = FileCheck %s --match-full-lines
// RUN: pare build %s -O0 -o %t && %small_stack %t | %{check} -DN=10000000
// RUN: pare build %s -o %t && %small_stack %t | %{check} -DN=10000000
// RUN: %limited pare run %s --entry=short --check-rc -O0 | %{check} -DN=1000
// RUN: %limited pare run %s --entry=short --check-rc | %{check} -DN=1000

// Without the marks, this stack is too small.
// RUN: sed 's/ {pare.musttail}//' %s | pare build - -O0 -o %t
// RUN: %exits 3 %small_stack %t 2>&1 | FileCheck %s --check-prefix=UNMARKED
// UNMARKED: error: stack overflow

rc.type @Step { Step(!rc.closure<(!rc.ref<@Step>, i64, i64) -> i64>) }
!Step = !rc.ref<@Step>
!Next = !rc.closure<(!Step, i64, i64) -> i64>

func.func private @bare(%step: !Step, %n: i64, %total: i64) -> i64 attributes {rc.implicit} {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %done = arith.cmpi eq, %n, %zero : i64
  %r = scf.if %done -> i64 {
    scf.yield %total : i64
  } else {
    %next = rc.field %step as @Step[0] : !Step -> !Next
    %fewer = arith.subi %n, %one : i64
    %more = arith.addi %total, %one : i64
    %rest = rc.apply %next(%step, %fewer, %more) {pare.musttail} : !Next
    scf.yield %rest : i64
  }
  return %r : i64
}

// This one has captures, and branches in place of regions.
func.func private @capturing(%ones: !rc.array<i64>, %at: index, %step: !Step, %n: i64, %total: i64)
    -> i64 attributes {rc.implicit} {
  %zero = arith.constant 0 : i64
  %done = arith.cmpi eq, %n, %zero : i64
  cf.cond_br %done, ^exit(%total : i64), ^more
^more:
  %one = rc.array.get %ones[%at] : !rc.array<i64>
  %next = rc.field %step as @Step[0] : !Step -> !Next
  %fewer = arith.subi %n, %one : i64
  %more = arith.addi %total, %one : i64
  %rest = rc.apply %next(%step, %fewer, %more) {pare.musttail} : !Next
  cf.br ^exit(%rest : i64)
^exit(%r: i64):
  return %r : i64
}

!Continuation = !rc.closure<(i64) -> i64>

func.func private @finish(%x: i64) -> i64 {
  return %x : i64
}

// Its closure is the only holder of %k, and dies at its call.
func.func private @add_then(%k: !Continuation, %term: i64, %x: i64) -> i64 attributes {rc.implicit} {
  %sum = arith.addi %x, %term : i64
  %r = rc.apply %k(%sum) {pare.musttail} : !Continuation
  return %r : i64
}

func.func private @descend(%n: i64, %k: !Continuation) -> i64 attributes {rc.implicit} {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %done = arith.cmpi eq, %n, %zero : i64
  %r = scf.if %done -> i64 {
    %x = rc.apply %k(%zero) {pare.musttail} : !Continuation
    scf.yield %x : i64
  } else {
    %fewer = arith.subi %n, %one : i64
    %longer = rc.closure @add_then(%k, %one : !Continuation, i64) : !Continuation
    %x = func.call @descend(%fewer, %longer) {pare.musttail} : (i64, !Continuation) -> i64
    scf.yield %x : i64
  }
  return %r : i64
}

!Thunk = !rc.closure<() -> i64>

func.func @force(%thunk: !Thunk) -> i64 attributes {rc.implicit, no_inline} {
  %r = rc.apply %thunk() {pare.musttail} : !Thunk
  return %r : i64
}

// Each step makes the next one's closure, which must not be put in its frame.
func.func private @bounce(%n: i64, %total: !rc.cell<i64>) -> i64 attributes {rc.implicit} {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %sum = rc.cell.get %total : !rc.cell<i64>
  %done = arith.cmpi eq, %n, %zero : i64
  %r = scf.if %done -> i64 {
    scf.yield %sum : i64
  } else {
    %fewer = arith.subi %n, %one : i64
    %more = arith.addi %sum, %one : i64
    %cell = rc.cell.new %more : !rc.cell<i64>
    %thunk = rc.closure @bounce(%fewer, %cell : i64, !rc.cell<i64>) : !Thunk
    %x = func.call @force(%thunk) {pare.musttail} : (!Thunk) -> i64
    scf.yield %x : i64
  }
  return %r : i64
}

// The optimizer knows this closure, and the mark has to survive that.
func.func private @known(%step: i64, %n: i64, %total: i64) -> i64 attributes {rc.implicit} {
  %zero = arith.constant 0 : i64
  %done = arith.cmpi eq, %n, %zero : i64
  %r = scf.if %done -> i64 {
    scf.yield %total : i64
  } else {
    %fewer = arith.subi %n, %step : i64
    %more = arith.addi %total, %step : i64
    %f = rc.closure @known(%step, %fewer, %more : i64, i64, i64) : !Thunk
    %x = scf.execute_region -> i64 {
      %y = rc.apply %f() {pare.musttail} : !Thunk
      scf.yield %y : i64
    }
    scf.yield %x : i64
  }
  return %r : i64
}

func.func private @start(%next: !Next, %n: i64) attributes {rc.implicit, no_inline} {
  %zero = arith.constant 0 : i64
  %step = rc.new @Step::@Step(%next : !Next)
  %r = rc.apply %next(%step, %n, %zero) : !Next
  vector.print %r : i64
  return
}

func.func private @run(%n: i64) attributes {rc.implicit} {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64

  // CHECK: [[N]]
  %bare = rc.closure @bare : !Next
  call @start(%bare, %n) : (!Next, i64) -> ()

  // CHECK-NEXT: [[N]]
  %ones = rc.array.new %c2, %one : !rc.array<i64>
  %capturing = rc.closure @capturing(%ones, %c1 : !rc.array<i64>, index) : !Next
  call @start(%capturing, %n) : (!Next, i64) -> ()

  // CHECK-NEXT: [[N]]
  %finish = rc.closure @finish : !Continuation
  %descended = call @descend(%n, %finish) : (i64, !Continuation) -> i64
  vector.print %descended : i64

  // CHECK-NEXT: [[N]]
  %cell = rc.cell.new %zero : !rc.cell<i64>
  %bounced = call @bounce(%n, %cell) : (i64, !rc.cell<i64>) -> i64
  vector.print %bounced : i64

  // CHECK-NEXT: [[N]]
  %known = call @known(%one, %n, %zero) : (i64, i64, i64) -> i64
  vector.print %known : i64

  // A continuation that is shared survives its call.
  // CHECK-NEXT: [[N]]
  // CHECK-NEXT: [[N]]
  %shared = rc.closure @add_then(%finish, %n : !Continuation, i64) : !Continuation
  affine.for %i = 0 to 2 {
    %x = func.call @descend(%zero, %shared) : (i64, !Continuation) -> i64
    vector.print %x : i64
  }
  return
}

func.func @main() {
  %n = arith.constant 10000000 : i64
  call @run(%n) : (i64) -> ()
  return
}

func.func @short() {
  %n = arith.constant 1000 : i64
  call @run(%n) : (i64) -> ()
  return
}
