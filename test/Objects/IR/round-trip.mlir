// RUN: pare-opt %s | pare-opt | FileCheck %s
// RUN: pare-opt %s --mlir-print-op-generic | pare-opt | FileCheck %s
// RUN: pare-opt %s --emit-bytecode | pare-opt | FileCheck %s
// Only types name a declaration, and it must stay all the same.
// RUN: pare-opt %s --symbol-dce | FileCheck %s

// CHECK: rc.type @List { Nil, Cons(i64, !rc.ref<@List>) }
rc.type @List { Nil, Cons(i64, !rc.ref<@List>) }
!List = !rc.ref<@List>

// CHECK: rc.type @"odd name" { "::"(i1, index, f16, !llvm.ptr), default } attributes {sym_visibility = "private"}
rc.type @"odd name" { "::"(i1, index, f16, !llvm.ptr), default() } attributes {sym_visibility = "private"}

// CHECK: rc.type @Nest { Of(!rc.array<!rc.ref<@Nest>>, !rc.cell<!rc.closure<() -> ()>>, !rc.closure<(i8) -> (i8, f32)>) }
rc.type @Nest { Of(!rc.array<!rc.ref<@Nest>>, !rc.cell<!rc.closure<() -> ()>>, !rc.closure<(i8) -> (i8, f32)>) }

// CHECK-LABEL: @variants(%arg0: i64) attributes {rc.implicit}
func.func @variants(%x: i64) attributes {rc.implicit} {
  // CHECK-NEXT: %[[NIL:.*]] = rc.new @List::@Nil{{$}}
  %nil = rc.new @List::@Nil
  // CHECK-NEXT: %[[XS:.*]] = rc.new @List::@Cons(%arg0, %[[NIL]] : i64, !rc.ref<@List>) {note}
  %xs = rc.new @List::@Cons(%x, %nil : i64, !List) {note}
  // CHECK-NEXT: rc.tag %[[XS]] : !rc.ref<@List>
  %tag = rc.tag %xs : !List
  // CHECK-NEXT: rc.field %[[XS]] as @Cons[1] : !rc.ref<@List> -> !rc.ref<@List>
  %rest = rc.field %xs as @Cons[1] : !List -> !List
  // CHECK-NEXT: rc.new @"odd name"::@default
  %odd = rc.new @"odd name"::@default
  return
}

// CHECK-LABEL: @matches
func.func @matches(%xs: !List, %zero: i64) {
  // CHECK-NEXT: rc.match %arg0 {note} : !rc.ref<@List> -> (i64, !rc.ref<@List>)
  // CHECK-NEXT: case @Cons(%[[X:.*]]: i64, %[[REST:.*]]: !rc.ref<@List>) {
  // CHECK-NEXT:   rc.yield %[[X]], %[[REST]] : i64, !rc.ref<@List>
  // CHECK-NEXT: }
  // CHECK-NEXT: default {
  // CHECK-NEXT:   rc.yield %arg1, %arg0
  // CHECK-NEXT: }
  %both:2 = rc.match %xs {note} : !List -> (i64, !List)
  case @Cons(%x: i64, %rest: !List) { rc.yield %x, %rest : i64, !List }
  default { rc.yield %zero, %xs : i64, !List }
  // CHECK-NEXT: rc.match %arg0 : !rc.ref<@List>{{$}}
  // CHECK-NEXT: case @Nil {
  // CHECK-NEXT: }
  // CHECK-NEXT: case @Cons(%{{.*}}: i64, %{{.*}}: !rc.ref<@List>) {
  // CHECK-NEXT: }
  rc.match %xs : !List
  case @Nil() { rc.yield }
  case @Cons(%x: i64, %rest: !List) {}
  return
}

// CHECK-LABEL: @arrays
func.func @arrays(%a: !rc.array<!List>, %i: index) {
  // CHECK-NEXT: %[[X:.*]] = rc.array.get %arg0[%arg1] : !rc.array<!rc.ref<@List>>
  %x = rc.array.get %a[%i] : !rc.array<!List>
  // CHECK-NEXT: = rc.array.set %arg0[%arg1], %[[X]] : !rc.array<!rc.ref<@List>>
  %b = rc.array.set %a[%i], %x : !rc.array<!List>
  return
}

// CHECK-LABEL: @closures
func.func @closures(%x: i64, %xs: !List) {
  // CHECK-NEXT: = rc.closure @closures : !rc.closure<(i64, !rc.ref<@List>) -> ()>
  %bare = rc.closure @closures : !rc.closure<(i64, !List) -> ()>
  // CHECK-NEXT: %[[F:.*]] = rc.closure @closures(%arg0 : i64) {on_stack} : !rc.closure<(!rc.ref<@List>) -> ()>
  %f = rc.closure @closures(%x : i64) {on_stack} : !rc.closure<(!List) -> ()>
  // CHECK-NEXT: rc.apply %[[F]](%arg1) : !rc.closure<(!rc.ref<@List>) -> ()>
  rc.apply %f(%xs) : !rc.closure<(!List) -> ()>
  return
}

// CHECK-LABEL: @cells
func.func @cells(%x: f32) {
  // CHECK-NEXT: %[[C:.*]] = rc.cell.new %arg0 : !rc.cell<f32>
  %c = rc.cell.new %x : !rc.cell<f32>
  // CHECK-NEXT: %[[Y:.*]] = rc.cell.get %[[C]] : !rc.cell<f32>
  %y = rc.cell.get %c : !rc.cell<f32>
  // CHECK-NEXT: {{^ *}}rc.cell.set %[[C]], %[[Y]] : !rc.cell<f32>{{$}}
  rc.cell.set %c, %y : !rc.cell<f32>
  // CHECK-NEXT: = rc.cell.set %[[C]], %[[Y]] : !rc.cell<f32> -> f32
  %old = rc.cell.set %c, %y : !rc.cell<f32> -> f32
  return
}

// CHECK-LABEL: @tokens
func.func @tokens(%xs: !List, %x: i64, %rest: !List) {
  // CHECK-NEXT: rc.unpack %arg0 as @Nil : !rc.ref<@List>{{$}}
  rc.unpack %xs as @Nil : !List
  // CHECK-NEXT: %[[T:.*]] = rc.unpack %arg0 as @Cons keeping [1](%arg2 : !rc.ref<@List>) : !rc.ref<@List> -> !rc.token<24>
  %token = rc.unpack %xs as @Cons keeping [1](%rest : !List) : !List -> !rc.token<24>
  // CHECK-NEXT: rc.new @List::@Cons(%arg1, %arg2 : i64, !rc.ref<@List>) in %[[T]] : !rc.token<24> {unchanged = array<i32: 1>}
  %ys = rc.new @List::@Cons(%x, %rest : i64, !List) in %token : !rc.token<24> {unchanged = array<i32: 1>}
  // CHECK-NEXT: rc.free %[[T]] : !rc.token<24>
  rc.free %token : !rc.token<24>
  // CHECK-NEXT: rc.forget %arg0 : !rc.ref<@List>
  rc.forget %xs : !List
  return
}

// CHECK-LABEL: @contexts
func.func @contexts(%cell: !List, %end: !List) {
  // CHECK-NEXT: %[[EMPTY:.*]] = rc.context.empty : !rc.context<!rc.ref<@List>>
  %empty = rc.context.empty : !rc.context<!List>
  // CHECK-NEXT: %[[ONE:.*]] = rc.context.extend %[[EMPTY]], %arg0 as @Cons[1] : !rc.context<!rc.ref<@List>>, !rc.ref<@List>
  %one = rc.context.extend %empty, %cell as @Cons[1] : !rc.context<!List>, !List
  // CHECK-NEXT: = rc.context.fill %[[ONE]], %arg1 : !rc.context<!rc.ref<@List>>
  %whole = rc.context.fill %one, %end : !rc.context<!List>
  return
}
