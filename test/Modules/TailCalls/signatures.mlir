// A marked call takes its caller's place whatever their signatures are.

// DEFINE: %{check} = FileCheck %s --match-full-lines
// RUN: pare build %s -O0 --check-rc -o %t && %small_stack %t | %{check}
// RUN: pare build %s --check-rc -o %t && %small_stack %t | %{check}

func.func private @count_down(%n: i64) -> (i1, i64) {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %done = arith.cmpi eq, %n, %zero : i64
  %fewer = arith.subi %n, %one : i64
  return %done, %fewer : i1, i64
}

// Arguments in registers and on the stack change places. The depth is 1 modulo 9.
// CHECK: ( 2, 3, 4, 4, 4, 4, 4, 4, 1 )
// CHECK-NEXT: ( 2, 3, 3, 3, 3, 3, 3, 3, 1 )
func.func private @many(%n: i64, %a: i64, %b: i64, %c: i64, %d: i64, %e: i64, %f: i64, %g: i64,
                        %h: i64, %i: i64, %p: f64, %q: f64, %r: f64, %s: f64, %t: f64, %u: f64,
                        %v: f64, %w: f64, %x: f64) {
  %done, %fewer = call @count_down(%n) : (i64) -> (i1, i64)
  scf.if %done {
    %integers = vector.from_elements %a, %b, %c, %d, %e, %f, %g, %h, %i : vector<9xi64>
    %floats = vector.from_elements %p, %q, %r, %s, %t, %u, %v, %w, %x : vector<9xf64>
    vector.print %integers : vector<9xi64>
    vector.print %floats : vector<9xf64>
  } else {
    func.call @many(%fewer, %b, %c, %d, %e, %f, %g, %h, %i, %a, %q, %r, %s, %t, %u, %v, %w, %x, %p)
        {pare.musttail} : (i64, i64, i64, i64, i64, i64, i64, i64, i64, i64,
                           f64, f64, f64, f64, f64, f64, f64, f64, f64) -> ()
  }
  return
}

func.func private @few(%n: i64) {
  %1 = arith.constant 1 : i64
  %2 = arith.constant 2 : i64
  %3 = arith.constant 3 : i64
  %4 = arith.constant 4 : i64
  %x = arith.constant 1.0 : f64
  %y = arith.constant 2.0 : f64
  %z = arith.constant 3.0 : f64
  call @many(%n, %1, %2, %3, %4, %4, %4, %4, %4, %4, %x, %y, %z, %z, %z, %z, %z, %z, %z)
      {pare.musttail} : (i64, i64, i64, i64, i64, i64, i64, i64, i64, i64,
                         f64, f64, f64, f64, f64, f64, f64, f64, f64) -> ()
  return
}

// A frame with one argument hands over to one with twelve, and back.
// CHECK-NEXT: 0
!Wide = !rc.closure<(i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64) -> i64>
func.func private @narrow(%n: i64) -> i64 attributes {rc.implicit} {
  %done, %m = call @count_down(%n) : (i64) -> (i1, i64)
  %r = scf.if %done -> i64 {
    scf.yield %n : i64
  } else {
    %odd = arith.trunci %n : i64 to i1
    %x = scf.if %odd -> i64 {
      %y = func.call @narrow(%m) {pare.musttail} : (i64) -> i64
      scf.yield %y : i64
    } else {
      %f = func.call @get_wide() : () -> !Wide
      %y = rc.apply %f(%n, %n, %n, %n, %n, %n, %n, %n, %n, %n, %n, %m) {pare.musttail} : !Wide
      scf.yield %y : i64
    }
    scf.yield %x : i64
  }
  return %r : i64
}

func.func @get_wide() -> !Wide attributes {rc.implicit, no_inline} {
  %f = rc.closure @wide : !Wide
  return %f : !Wide
}

func.func @wide(%a: i64, %b: i64, %c: i64, %d: i64, %e: i64, %f: i64, %g: i64, %h: i64, %i: i64,
                %j: i64, %k: i64, %n: i64) -> i64 {
  %same = arith.cmpi eq, %a, %k : i64
  cf.assert %same, "an argument was overwritten"
  %r = call @narrow(%n) {pare.musttail} : (i64) -> i64
  return %r : i64
}

// More results than there are registers for.
// CHECK-NEXT: ( 0, -1, 0, -1, 0, -1 )
// CHECK-NEXT: 3
!Text = !rc.array<i8>
func.func private @several(%n: i64, %text: !Text) -> (i64, i64, i64, i64, i64, i64, !Text)
    attributes {rc.implicit} {
  %done, %m = call @count_down(%n) : (i64) -> (i1, i64)
  cf.cond_br %done, ^done, ^more
^done:
  return %n, %m, %n, %m, %n, %m, %text : i64, i64, i64, i64, i64, i64, !Text
^more:
  %r:7 = call @several(%m, %text) {pare.musttail}
      : (i64, !Text) -> (i64, i64, i64, i64, i64, i64, !Text)
  return %r#0, %r#1, %r#2, %r#3, %r#4, %r#5, %r#6 : i64, i64, i64, i64, i64, i64, !Text
}

// A large value is both argument and result, through a closure.
// CHECK-NEXT: 10000000, 3
rc.type @State { Empty, State(i64, i64, i64, i64, f64, i8, !Text) }
rc.type @Step { Step(!rc.closure<(!rc.ref<@Step>, i64, !rc.value<@State>) -> !rc.value<@State>>) }
!State = !rc.value<@State>
!Step = !rc.ref<@Step>
!Next = !rc.closure<(!Step, i64, !State) -> !State>

func.func private @advance(%step: !Step, %n: i64, %state: !State) -> !State attributes {rc.implicit} {
  %one = arith.constant 1 : i64
  %done, %m = call @count_down(%n) : (i64) -> (i1, i64)
  %r = rc.match %state : !State -> !State
  case @State(%a: i64, %b: i64, %c: i64, %d: i64, %e: f64, %f: i8, %text: !Text) {
    %x = scf.if %done -> !State {
      scf.yield %state : !State
    } else {
      %more = arith.addi %a, %one : i64
      %new = rc.new value @State::@State(%more, %c, %d, %b, %e, %f, %text
          : i64, i64, i64, i64, f64, i8, !Text)
      %next = rc.field %step as @Step[0] : !Step -> !Next
      %y = rc.apply %next(%step, %m, %new) {pare.musttail} : !Next
      scf.yield %y : !State
    }
    rc.yield %x : !State
  }
  default { rc.yield %state : !State }
  return %r : !State
}

// The two buffers change places, and each gets half of the steps.
// CHECK-NEXT: 5000000
func.func private @buffers(%n: i64, %a: memref<?xi64>, %b: memref<?xi64>) {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i64
  %done, %m = call @count_down(%n) : (i64) -> (i1, i64)
  scf.if %done {
  } else {
    %x = memref.load %a[%c0] : memref<?xi64>
    %y = arith.addi %x, %one : i64
    memref.store %y, %a[%c0] : memref<?xi64>
    func.call @buffers(%m, %b, %a) {pare.musttail} : (i64, memref<?xi64>, memref<?xi64>) -> ()
  }
  return
}

// Narrow and wide scalars, and vectors.
// CHECK-NEXT: ( 1.5, 1.5, 1.5, 1.5 )
func.func private @odd_types(%n: i64, %flag: i1, %huge: i128, %v: vector<4xf32>) -> vector<4xf32> {
  %done, %m = call @count_down(%n) : (i64) -> (i1, i64)
  %r = scf.if %done -> vector<4xf32> {
    scf.yield %v : vector<4xf32>
  } else {
    %wider = arith.extsi %m : i64 to i128
    %long = vector.broadcast %v : vector<4xf32> to vector<9x4xf32>
    %x = func.call @aligned(%m, %m, %m, %m, %m, %wider, %m, %wider, %long) {pare.musttail}
        : (i64, i64, i64, i64, i64, i128, i64, i128, vector<9x4xf32>) -> vector<4xf32>
    scf.yield %x : vector<4xf32>
  }
  return %r : vector<4xf32>
}

func.func @aligned(%a: i64, %b: i64, %c: i64, %d: i64, %e: i64, %first: i128, %n: i64,
                   %second: i128, %long: vector<9x4xf32>) -> vector<4xf32> {
  %same = arith.cmpi eq, %first, %second : i128
  cf.assert %same, "an argument was overwritten"
  %v = vector.extract %long[8] : vector<4xf32> from vector<9x4xf32>
  %r = call @odd_types(%n, %same, %first, %v) {pare.musttail}
      : (i64, i1, i128, vector<4xf32>) -> vector<4xf32>
  return %r : vector<4xf32>
}

func.func @main() attributes {rc.implicit} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %zero = arith.constant 0 : i64
  %letter = arith.constant 120 : i8
  %half = arith.constant 0.5 : f64
  %n = arith.constant 10000000 : i64
  %text = rc.array.new %c3, %letter : !Text

  call @few(%n) : (i64) -> ()

  %end = call @narrow(%n) : (i64) -> i64
  vector.print %end : i64

  %r:7 = call @several(%n, %text) : (i64, !Text) -> (i64, i64, i64, i64, i64, i64, !Text)
  %six = vector.from_elements %r#0, %r#1, %r#2, %r#3, %r#4, %r#5 : vector<6xi64>
  vector.print %six : vector<6xi64>
  %length = rc.array.length %r#6 : !Text
  vector.print %length : index

  %advance = rc.closure @advance : !Next
  %step = rc.new @Step::@Step(%advance : !Next)
  %first = rc.new value @State::@State(%zero, %n, %n, %n, %half, %letter, %text
      : i64, i64, i64, i64, f64, i8, !Text)
  %last = call @advance(%step, %n, %first) : (!Step, i64, !State) -> !State
  %steps = rc.field %last as @State[0] : !State -> i64
  %kept = rc.field %last as @State[6] : !State -> !Text
  %size = rc.array.length %kept : !Text
  vector.print %steps : i64 punctuation <comma>
  vector.print %size : index

  %a = memref.alloca(%c1) : memref<?xi64>
  %b = memref.alloca(%c1) : memref<?xi64>
  memref.store %zero, %a[%c0] : memref<?xi64>
  memref.store %zero, %b[%c0] : memref<?xi64>
  call @buffers(%n, %a, %b) : (i64, memref<?xi64>, memref<?xi64>) -> ()
  %visits = memref.load %b[%c0] : memref<?xi64>
  vector.print %visits : i64

  %true = arith.constant true
  %huge = arith.constant -1 : i128
  %v = arith.constant dense<1.5> : vector<4xf32>
  %w = call @odd_types(%n, %true, %huge, %v) : (i64, i1, i128, vector<4xf32>) -> vector<4xf32>
  vector.print %w : vector<4xf32>
  return
}
