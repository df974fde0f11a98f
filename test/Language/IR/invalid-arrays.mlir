// Misuses of the ops that grow and compare arrays.

// RUN: pare-opt %s --split-input-file --verify-diagnostics -o /dev/null

// expected-note @below {{prior use here}}
func.func @element(%a: !rc.array<i8>, %x: i16) {
  // expected-error @below {{expects different type than prior uses}}
  %b = rc.array.append %a, %x : !rc.array<i8>
  return
}

// -----

func.func @generic_element(%a: !rc.array<i8>, %x: i16) {
  // expected-error @below {{element is of the element type of array}}
  %b = "rc.array.append"(%a, %x) : (!rc.array<i8>, i16) -> !rc.array<i8>
  return
}

// -----

func.func @append_result(%a: !rc.array<i8>, %x: i8) {
  // expected-error @below {{all of {array, updated} have same type}}
  %b = "rc.array.append"(%a, %x) : (!rc.array<i8>, i8) -> !rc.array<i16>
  return
}

// -----

func.func @append_to_cell(%a: !rc.cell<i8>, %x: i8) {
  // expected-error @below {{must be a reference to a counted array}}
  %b = "rc.array.append"(%a, %x) : (!rc.cell<i8>, i8) -> !rc.cell<i8>
  return
}

// -----

func.func @append_to_scalar(%a: i8) {
  // expected-error @below {{must be a reference to a counted array}}
  %b = rc.array.append %a, %a : i8
  return
}

// -----

func.func @source(%a: !rc.array<i8>, %b: !rc.array<i16>, %i: index) {
  // expected-error @below {{all of {array, source} have same type}}
  %c = "rc.array.copy"(%a, %i, %b, %i, %i) : (!rc.array<i8>, index, !rc.array<i16>, index, index) -> !rc.array<i8>
  return
}

// -----

func.func @copy_count(%a: !rc.array<i8>, %i: index, %n: i64) {
  // expected-error @below {{operand #4 must be index}}
  %c = "rc.array.copy"(%a, %i, %a, %i, %n) : (!rc.array<i8>, index, !rc.array<i8>, index, i64) -> !rc.array<i8>
  return
}

// -----

func.func @truncate_result(%a: !rc.array<i8>, %n: index) {
  // expected-error @below {{all of {array, updated} have same type}}
  %b = "rc.array.truncate"(%a, %n) : (!rc.array<i8>, index) -> !rc.array<i16>
  return
}

// -----

func.func @reserve_count(%a: !rc.array<i8>, %n: i32) {
  // expected-error @below {{operand #1 must be index}}
  %b = "rc.array.reserve"(%a, %n) : (!rc.array<i8>, i32) -> !rc.array<i8>
  return
}

// -----

func.func @compare_floats(%a: !rc.array<f32>, %i: index) {
  // expected-error @below {{needs elements of i8, i16, i32, i64 or index}}
  %order = rc.array.compare %a[%i, %i], %a[%i, %i] : !rc.array<f32>
  return
}

// -----

func.func @compare_bits(%a: !rc.array<i1>, %i: index) {
  // expected-error @below {{needs elements of i8, i16, i32, i64 or index}}
  %order = rc.array.compare %a[%i, %i], %a[%i, %i] : !rc.array<i1>
  return
}

// -----

func.func @compare_odd_width(%a: !rc.array<i24>, %i: index) {
  // expected-error @below {{needs elements of i8, i16, i32, i64 or index}}
  %order = rc.array.compare %a[%i, %i], %a[%i, %i] : !rc.array<i24>
  return
}

// -----

func.func @compare_wide(%a: !rc.array<i128>, %i: index) {
  // expected-error @below {{needs elements of i8, i16, i32, i64 or index}}
  %order = rc.array.compare %a[%i, %i], %a[%i, %i] : !rc.array<i128>
  return
}

// -----

func.func @compare_references(%a: !rc.array<!rc.any>, %i: index) {
  // expected-error @below {{needs elements of i8, i16, i32, i64 or index}}
  %order = rc.array.compare %a[%i, %i], %a[%i, %i] : !rc.array<!rc.any>
  return
}

// -----

func.func @compare_mixed(%a: !rc.array<i8>, %b: !rc.array<i16>, %i: index) {
  // expected-error @below {{all of {lhs, rhs} have same type}}
  %order = "rc.array.compare"(%a, %i, %i, %b, %i, %i) : (!rc.array<i8>, index, index, !rc.array<i16>, index, index) -> i32
  return
}

// -----

rc.type @Point { Point(i8) }
func.func @view_of_values(%a: !rc.array<!rc.value<@Point>>) {
  // expected-error @below {{cannot view an array of references}}
  %view = rc.array.view %a : !rc.array<!rc.value<@Point>>
  return
}

// -----

func.func @mutable_view_of_boxes(%a: !rc.array<!rc.any>) {
  // expected-error @below {{cannot view an array of references}}
  %b, %view = rc.array.mutable_view %a : !rc.array<!rc.any>
  return
}
