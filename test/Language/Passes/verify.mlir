// RUN: pare-opt %s --verify-diagnostics --rc-verify -o /dev/null

rc.type @Name { Of(!rc.array<i8>) }
rc.type @Point { Point(i64, i64) }
rc.global @count : i64 = 0
!String = !rc.array<i8>
!Words = !rc.array<!String>
!Name = !rc.value<@Name>

// These need no counts, and may have any.
func.func @inert(%x: i32, %y: i64) -> (!String, !String) {
  %text = rc.constant "text" : !String
  %cell = rc.get_global @count : !rc.cell<i64>
  %box = rc.box %x : i32
  %point = rc.new value @Point::@Point(%y, %y : i64, i64)
  rc.release %cell : !rc.cell<i64>
  rc.cell.set %cell, %y : !rc.cell<i64>
  return %text, %text : !String, !String
}

// But an update of a constant is an ordinary array.
func.func @updated_constant(%x: i8) {
  %text = rc.constant "text" : !String
  // expected-note @below {{the reference comes from here}}
  %longer = rc.array.append %text, %x : !String
  // expected-error @below {{a reference is still held here, and leaks}}
  return
}

// expected-note @below {{the reference comes from here}}
func.func @borrowed_array(%text: !String, %n: index) -> !String {
  // expected-error @below {{gives up a reference that the function does not hold}}
  %roomy = rc.array.reserve %text, %n : !String
  return %roomy : !String
}

func.func @borrowed_element(%words: !Words {rc.owned},
    // expected-note @below {{the reference comes from here}}
    %word: !String) -> !Words {
  // expected-error @below {{gives up a reference that the function does not hold}}
  %longer = rc.array.append %words, %word : !Words
  return %longer : !Words
}

// expected-note @below {{the reference comes from here}}
func.func @length_read_later(%text: !String {rc.owned}, %n: index) -> (!String, index) {
  // expected-note @below {{it is given up here}}
  %short = rc.array.truncate %text, %n : !String
  // expected-error @below {{uses an object that may have been destroyed}}
  %length = rc.array.length %text : !String
  return %short, %length : !String, index
}

// expected-note @below {{the reference comes from here}}
func.func @its_own_source(%text: !String {rc.owned}, %n: index) -> !String {
  // expected-note @below {{it is given up here}}
  // expected-error @below {{uses an object that may have been destroyed}}
  %twice = rc.array.copy %text[%n], %text[%n], %n : !String
  return %twice : !String
}

// expected-note @below {{the reference comes from here}}
func.func @compared_after_release(%text: !String {rc.owned}, %other: !String, %n: index) -> i32 {
  // expected-note @below {{it is given up here}}
  rc.release %text : !String
  // expected-error @below {{uses an object that may have been destroyed}}
  %order = rc.array.compare %other[%n, %n], %text[%n, %n] : !String
  return %order : i32
}

func.func @wide_box(%x: i64) {
  // expected-note @below {{the reference comes from here}}
  %box = rc.box %x : i64
  // expected-error @below {{a reference is still held here, and leaks}}
  return
}

// expected-note @below {{the reference comes from here}}
func.func @borrowed_content(%text: !String) -> !rc.any {
  // expected-error @below {{gives up a reference that the function does not hold}}
  %box = rc.box %text : !String
  return %box : !rc.any
}

// expected-note @below {{the reference comes from here}}
func.func @only_lent(%box: !rc.any) -> !String {
  %text = rc.unbox %box : !String
  // expected-error @below {{gives up a reference that the function does not hold}}
  return %text : !String
}

// expected-note @below {{the reference comes from here}}
func.func @value_leaks(%name: !Name {rc.owned}) {
  // expected-error @below {{a reference is still held here, and leaks}}
  return
}

func.func @outlives_value(%name: !Name {rc.owned}) -> index {
  // expected-note @below {{the reference comes from here}}
  %text = rc.field %name as @Of[0] : !Name -> !String
  rc.release %name : !Name
  // expected-error @below {{uses an object that may have been destroyed}}
  %n = rc.array.length %text : !String
  return %n : index
}

// expected-note @below {{the reference comes from here}}
func.func @kept_alive_too_late(%box: !rc.any {rc.owned}) {
  // expected-note @below {{it is given up here}}
  rc.release %box : !rc.any
  // expected-error @below {{uses an object that may have been destroyed}}
  rc.keep_alive %box : !rc.any
  return
}

// No path goes on from a check that always fails.
func.func @after_failure(%c: i1, %a: !rc.any {rc.owned}) {
  scf.if %c {
    %false = arith.constant false
    cf.assert %false, "never"
  } else {
    rc.release %a : !rc.any
  }
  return
}
