// A debug counter stops Pare's rewrites at any point, and the program stays right.

// RUN: pare-opt %s --insert-checks --pare-optimize --mlir-disable-threading -o /dev/null \
// RUN:   --log-actions-to=- | grep 'begins.*pare-rewrite' > %t.log
// RUN: FileCheck %s --check-prefix=LOG < %t.log
// LOG-DAG: inline a call at loc({{.*}}bisect.mlir
// LOG-DAG: change who owns a parameter
// LOG-DAG: specialize a release
// LOG-DAG: reuse an object
// LOG-DAG: pair native counts
// LOG-DAG: eliminate a recursion
// LOG-DAG: rely on a proof
// LOG-DAG: hoist the checks of a loop
// LOG-DAG: optimize a nest

// DEFINE: %{first} = pare-opt %s --insert-checks --pare-optimize --mlir-disable-threading \
// DEFINE:   --mlir-debug-counter=pare-rewrite-count
// RUN: for n in $(seq 0 2 $(wc -l < %t.log)); do \
// RUN:   %{first}=$n | %limited pare run -O0 --unchecked --check-rc - | FileCheck %s || exit 1; done
// CHECK: 6
// CHECK-NEXT: 1

// RUN: %{first}=0 | FileCheck %s --check-prefix=NONE --implicit-check-not='{{scf.while|rc.token}}'
// NONE: call @double
// NONE: cf.assert

rc.type @List { Nil, Cons(i64, !rc.ref<@List>) }
!List = !rc.ref<@List>

func.func private @double(%xs: !List) -> !List attributes {rc.implicit} {
  %r = rc.match %xs : !List -> !List
  case @Nil { rc.yield %xs : !List }
  case @Cons(%x: i64, %rest: !List) {
    %y = arith.addi %x, %x : i64
    %tail = func.call @double(%rest) : (!List) -> !List
    %cell = rc.new @List::@Cons(%y, %tail : i64, !List)
    rc.yield %cell : !List
  }
  return %r : !List
}

func.func private @head(%xs: !List) -> i64 attributes {rc.implicit} {
  %x = rc.field %xs as @Cons[0] : !List -> i64
  return %x : i64
}

func.func @twice(%a: !rc.array<i64>) -> (!rc.array<i64>, !rc.array<i64>) attributes {rc.implicit} {
  return %a, %a : !rc.array<i64>, !rc.array<i64>
}

func.func @copy_in_place(%a: memref<?xi64>, %i: index) {
  %x = memref.load %a[%i] : memref<?xi64>
  memref.store %x, %a[%i] : memref<?xi64>
  return
}

func.func @fill(%a: memref<?xi64>, %n: index) attributes {no_inline} {
  %one = arith.constant 1 : i64
  affine.for %i = 0 to %n {
    memref.store %one, %a[%i] : memref<?xi64>
  }
  return
}

func.func @main() attributes {rc.implicit} {
  %three = arith.constant 3 : i64
  %nil = rc.new @List::@Nil
  %list = rc.new @List::@Cons(%three, %nil : i64, !List)
  %doubled = call @double(%list) : (!List) -> !List
  %x = call @head(%doubled) : (!List) -> i64
  vector.print %x : i64

  %n = arith.constant 100 : index
  %last = arith.constant 99 : index
  %a = memref.alloc(%n) : memref<?xi64>
  call @fill(%a, %n) : (memref<?xi64>, index) -> ()
  %y = memref.load %a[%last] : memref<?xi64>
  vector.print %y : i64
  return
}
