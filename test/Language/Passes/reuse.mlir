// RUN: pare-opt %s --rc-insert --rc-reuse --rc-verify | FileCheck %s --implicit-check-not=rc.unpack
// RUN: pare-opt %s --rc-insert --rc-use-stack --rc-verify \
// RUN:   | FileCheck %s --check-prefix=STACK --implicit-check-not=on_stack

rc.type @Pair { Pair(!rc.array<i8>, !rc.array<i8>) }
rc.type @Entry { Entry(!rc.value<@Pair>, i64) }
rc.type @Number { Of(i64) }
rc.type @Holder { Of(!rc.ref<@Number>) }
rc.type @File finalizer @close { Open(i64) }
rc.type @Files { Nil, Cons(!rc.ref<@File>, !rc.ref<@Files>) }
!String = !rc.array<i8>
!Pair = !rc.value<@Pair>
!Entry = !rc.ref<@Entry>
!File = !rc.ref<@File>
!Files = !rc.ref<@Files>

func.func private @close(!File)

// A value gives up its other fields, and has no memory to offer.
// CHECK-LABEL: func @taken_from_value
// CHECK-NOT: rc.retain
// CHECK: rc.unpack %arg0 as @Pair keeping [1]({{.*}}) : !rc.value<@Pair>{{$}}
func.func @taken_from_value(%pair: !Pair {rc.owned}) -> !String attributes {rc.implicit} {
  %second = rc.field %pair as @Pair[1] : !Pair -> !String
  return %second : !String
}

// CHECK-LABEL: func @value_in_object
// CHECK: %[[TOKEN:.*]] = rc.unpack %arg0 as @Entry keeping [0]
// CHECK-NEXT: rc.new {{.*}} in %[[TOKEN]] : !rc.token<32> {unchanged = array<i32: 0>}
func.func @value_in_object(%entry: !Entry {rc.owned}, %x: i64) -> !Entry attributes {rc.implicit} {
  %pair = rc.field %entry as @Entry[0] : !Entry -> !Pair
  %r = rc.new @Entry::@Entry(%pair, %x : !Pair, i64)
  return %r : !Entry
}

// CHECK-LABEL: func @value_needs_no_token
// CHECK: rc.unpack %arg0 as @Of : !rc.ref<@Number>{{$}}
// CHECK: rc.new value @Number::@Of(%{{[^ ]*}} : i64){{$}}
func.func @value_needs_no_token(%number: !rc.ref<@Number> {rc.owned}) -> !rc.value<@Number>
    attributes {rc.implicit} {
  %x = rc.field %number as @Of[0] : !rc.ref<@Number> -> i64
  %r = rc.new value @Number::@Of(%x : i64)
  return %r : !rc.value<@Number>
}

// CHECK-LABEL: func @resource
// CHECK: rc.release precise %arg0
func.func @resource(%file: !File {rc.owned}, %x: i64) -> !File attributes {rc.implicit} {
  %old = rc.field %file as @Open[0] : !File -> i64
  %r = rc.new @File::@Open(%x : i64)
  return %r : !File
}

// CHECK-LABEL: func @holder
// CHECK: rc.release precise %arg0
func.func @holder(%files: !Files {rc.owned}, %file: !File {rc.owned}) -> !Files attributes {rc.implicit} {
  %rest = rc.field %files as @Cons[1] : !Files -> !Files
  %r = rc.new @Files::@Cons(%file, %rest : !File, !Files)
  return %r : !Files
}

// A box is its object, so the object escapes. A resource needs its finalizer.
// CHECK-LABEL: func @local
// CHECK: rc.unpack {{.*}} : !rc.ref<@Number>
// STACK-LABEL: func @local
// STACK-NEXT: rc.new @Number{{.*}} {on_stack}
func.func @local(%x: i64) -> (i64, !rc.any, !rc.value<@Holder>) attributes {rc.implicit} {
  %local = rc.new @Number::@Of(%x : i64)
  %y = rc.field %local as @Of[0] : !rc.ref<@Number> -> i64
  %boxed = rc.new @Number::@Of(%x : i64)
  %box = rc.box %boxed : !rc.ref<@Number>
  %held = rc.new @Number::@Of(%x : i64)
  %holder = rc.new value @Holder::@Of(%held : !rc.ref<@Number>)
  %file = rc.new @File::@Open(%x : i64)
  return %y, %box, %holder : i64, !rc.any, !rc.value<@Holder>
}
