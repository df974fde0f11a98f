// Misuses of constants and globals.

// RUN: pare-opt %s --split-input-file --verify-diagnostics -o /dev/null

func.func @wide_string() {
  // expected-error @below {{needs [], or a string or an 'array<...>' that fits}}
  %a = rc.constant "text" : !rc.array<i16>
  return
}

// -----

func.func @string_of_references() {
  // expected-error @below {{needs [], or a string or an 'array<...>' that fits}}
  %a = rc.constant "text" : !rc.array<!rc.any>
  return
}

// -----

func.func @other_width() {
  // expected-error @below {{needs [], or a string or an 'array<...>' that fits}}
  %a = rc.constant array<i32: 1> : !rc.array<i64>
  return
}

// -----

func.func @odd_width() {
  // expected-error @below {{needs [], or a string or an 'array<...>' that fits}}
  %a = rc.constant array<i24: 1> : !rc.array<i24>
  return
}

// -----

func.func @floats_for_integers() {
  // expected-error @below {{needs [], or a string or an 'array<...>' that fits}}
  %a = rc.constant array<f32: 1.0> : !rc.array<i32>
  return
}

// -----

func.func @narrow_indices() {
  // expected-error @below {{needs [], or a string or an 'array<...>' that fits}}
  %a = rc.constant array<i32: 1> : !rc.array<index>
  return
}

// -----

func.func @numbers_for_boxes() {
  // expected-error @below {{needs [], or a string or an 'array<...>' that fits}}
  %a = rc.constant array<i64: 1> : !rc.array<!rc.any>
  return
}

// -----

func.func @list() {
  // expected-error @below {{needs [], or a string or an 'array<...>' that fits}}
  %a = rc.constant [1, 2] : !rc.array<i64>
  return
}

// -----

func.func @unit() {
  // expected-error @below {{needs [], or a string or an 'array<...>' that fits}}
  %a = rc.constant unit : !rc.array<i8>
  return
}

// -----

func.func @symbol() {
  // expected-error @below {{needs [], or a string or an 'array<...>' that fits}}
  %a = rc.constant @symbol : !rc.array<i8>
  return
}

// -----

func.func @tensor() {
  // expected-error @below {{needs [], or a string or an 'array<...>' that fits}}
  %a = "rc.constant"() <{value = dense<1> : tensor<2xi8>}> : () -> !rc.array<i8>
  return
}

// -----

func.func @no_array() {
  // expected-error @below {{must be a reference to a counted array}}
  %a = "rc.constant"() <{value = []}> : () -> !rc.any
  return
}

// -----

func.func @no_value() {
  // expected-error @below {{requires attribute 'value'}}
  %a = "rc.constant"() : () -> !rc.array<i8>
  return
}

// -----

// expected-error @below {{cannot hold 'memref<i8>'}}
rc.global @buffer : memref<i8>

// -----

// expected-error @below {{cannot hold 'si8'}}
rc.global @signed : si8 = 1

// -----

// expected-error @below {{integer constant out of range}}
rc.global @large : i8 = 300

// -----

// expected-error @below {{floating point value not valid for specified type}}
rc.global @fraction : i64 = 0.5 attributes {}

// -----

// expected-error @below {{must start with a number, a constant array or a constructor without fields}}
rc.global @text : i64 = "text"

// -----

// expected-error @below {{must start with a number, a constant array or a constructor without fields}}
"rc.global"() <{sym_name = "narrow", type = i64, initial = 1 : i32}> : () -> ()

// -----

// expected-error @below {{must start with a number, a constant array or a constructor without fields}}
rc.global @box : !rc.any = []

// -----

// expected-error @below {{must start with a number, a constant array or a constructor without fields}}
rc.global @pointer : !llvm.ptr = []

// -----

// expected-error @below {{must start with a number, a constant array or a constructor without fields}}
rc.global @cell : !rc.cell<i64> = []

// -----

// expected-error @below {{must start with a number, a constant array or a constructor without fields}}
rc.global @closure : !rc.closure<() -> ()> = @function

// -----

rc.type @List { Nil, Cons(i64, !rc.ref<@List>) }
// expected-error @below {{must start with a number, a constant array or a constructor without fields}}
"rc.global"() <{sym_name = "list", type = !rc.ref<@List>, initial = 0}> : () -> ()

// -----

// expected-error @below {{needs [], or a string or an 'array<...>' that fits}}
rc.global @wide : !rc.array<i16> = "text"

// -----

rc.type @List { Nil, Cons(i64, !rc.ref<@List>) }
// expected-error @below {{expected valid '@'-identifier}}
rc.global @list : !rc.ref<@List> = 0

// -----

// expected-error @below {{needs an 'rc.type' called @List}}
rc.global @list : !rc.ref<@List> = @Nil

// -----

// expected-note @below {{the type is declared here}}
rc.type @List { Nil, Cons(i64, !rc.ref<@List>) }
// expected-error @below {{names the constructor 'Empty', which @List lacks}}
rc.global @list : !rc.ref<@List> = @Empty

// -----

rc.type @List { Nil, Cons(i64, !rc.ref<@List>) }
// expected-error @below {{must start with a constructor without fields}}
rc.global @list : !rc.value<@List> = @Cons

// -----

// expected-error @below {{is or holds a value without an 'rc.type'}}
rc.global @value : !rc.value<@Missing>

// -----

// expected-note @below {{see existing symbol definition here}}
rc.global @twice : i8 = 0
// expected-error @below {{redefinition of symbol named 'twice'}}
rc.global @twice : i8 = 1

// -----

func.func @local() {
  // expected-error @below {{symbol's parent must have the SymbolTable trait}}
  rc.global @inner : i8 = 0
  return
}

// -----

func.func @missing() {
  // expected-error @below {{needs an 'rc.global' called @global}}
  %cell = rc.get_global @global : !rc.cell<i8>
  return
}

// -----

func.func @function() {
  // expected-error @below {{needs an 'rc.global' called @function}}
  %cell = rc.get_global @function : !rc.cell<i8>
  return
}

// -----

rc.global @global : i8 = 0
func.func @other_type() {
  // expected-error @below {{must yield a cell of 'i8'}}
  %cell = rc.get_global @global : !rc.cell<i16>
  return
}

// -----

rc.global @global : i8 = 0
func.func @no_cell() {
  // expected-error @below {{must be a reference to a mutable cell}}
  %x = "rc.get_global"() <{global = @global}> : () -> i8
  return
}
