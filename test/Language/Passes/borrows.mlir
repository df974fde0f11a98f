// RUN: pare-opt %s --rc-infer-borrows -o %t
// RUN: FileCheck %s < %t
// RUN: pare-opt %t --rc-insert --rc-verify -o /dev/null

rc.type @Name { Of(!rc.array<i8>) }
rc.type @File finalizer @close { Open(i32) }
rc.type @Holder { Of(!rc.ref<@File>) }
!String = !rc.array<i8>
!Words = !rc.array<!String>
!Name = !rc.value<@Name>
!File = !rc.ref<@File>

rc.global @log : !String = ""

// CHECK: @append(%arg0: !rc.array<!rc.array<i8>> {rc.owned}, %arg1: !rc.array<i8> {rc.owned})
func.func private @append(%words: !Words, %word: !String) -> !Words attributes {rc.implicit} {
  %r = rc.array.append %words, %word : !Words
  return %r : !Words
}

// CHECK: @copy(%arg0: !rc.array<i8> {rc.owned}, %arg1: !rc.array<i8>,
func.func private @copy(%text: !String, %source: !String {rc.owned}, %n: index) -> !String
    attributes {rc.implicit} {
  %r = rc.array.copy %text[%n], %source[%n], %n : !String
  return %r : !String
}

// CHECK: @resize(%arg0: !rc.array<i8> {rc.owned}, %arg1: !rc.array<i8> {rc.owned},
func.func private @resize(%a: !String, %b: !String, %n: index) -> (!String, !String) attributes {rc.implicit} {
  %short = rc.array.truncate %a, %n : !String
  %roomy = rc.array.reserve %b, %n : !String
  return %short, %roomy : !String, !String
}

// CHECK: @read(%arg0: !rc.array<i8>, %arg1: !rc.any, %arg2: !rc.value<@Name>,
func.func private @read(%text: !String {rc.owned}, %box: !rc.any {rc.owned}, %name: !Name {rc.owned}, %n: index)
    -> (i32, i64) attributes {rc.implicit} {
  %other = rc.field %name as @Of[0] : !Name -> !String
  %order = rc.array.compare %text[%n, %n], %other[%n, %n] : !String
  %x = rc.unbox %box : i64
  return %order, %x : i32, i64
}

// CHECK: @store(%arg0: !rc.array<i8> {rc.owned}, %arg1: !rc.array<i8> {rc.owned}, %arg2: !rc.array<i8> {rc.owned})
func.func private @store(%a: !String, %b: !String, %c: !String) -> (!rc.any, !Name) attributes {rc.implicit} {
  %box = rc.box %a : !String
  %name = rc.new value @Name::@Of(%b : !String)
  %log = rc.get_global @log : !rc.cell<!String>
  rc.cell.set %log, %c : !rc.cell<!String>
  return %box, %name : !rc.any, !Name
}

// Only an owned box or value can hand its array on to be updated in place.
// CHECK: @update_inside(%arg0: !rc.any {rc.owned}, %arg1: !rc.value<@Name> {rc.owned},
func.func private @update_inside(%box: !rc.any, %name: !Name, %x: i8) -> (!String, !String)
    attributes {rc.implicit} {
  %a = rc.unbox %box : !String
  %b = rc.field %name as @Of[0] : !Name -> !String
  %c = rc.array.append %a, %x : !String
  %d = rc.array.append %b, %x : !String
  return %c, %d : !String, !String
}

// The signature says when a file is closed, so neither of these changes.
// CHECK: @stays_owned(%arg0: !rc.ref<@Holder> {rc.owned})
func.func private @stays_owned(%holder: !rc.ref<@Holder> {rc.owned}) attributes {rc.implicit} {
  return
}

// CHECK: @stays_borrowed(%arg0: !rc.ref<@File>)
func.func private @stays_borrowed(%file: !File) -> !rc.ref<@Holder> attributes {rc.implicit} {
  %holder = rc.new @Holder::@Of(%file : !File)
  return %holder : !rc.ref<@Holder>
}

// CHECK: @close(%arg0: !rc.ref<@File>)
func.func private @close(%file: !File) attributes {rc.implicit} {
  %holder = call @stays_borrowed(%file) : (!File) -> !rc.ref<@Holder>
  return
}
