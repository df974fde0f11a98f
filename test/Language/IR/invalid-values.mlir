// Misuses of boxes and values.

// RUN: pare-opt %s --split-input-file --verify-diagnostics -o /dev/null

func.func @box_buffer(%x: memref<i8>) {
  // expected-error @below {{has a content of 'memref<i8>'}}
  %box = rc.box %x : memref<i8>
  return
}

// -----

func.func @box_vector(%x: vector<2xi8>) {
  // expected-error @below {{has a content of 'vector<2xi8>'}}
  %box = rc.box %x : vector<2xi8>
  return
}

// -----

func.func @unbox_token(%box: !rc.any) {
  // expected-error @below {{has a content of '!rc.token<16>'}}
  %x = rc.unbox %box : !rc.token<16>
  return
}

// -----

func.func @unbox_array(%a: !rc.array<i8>) {
  // expected-error @below {{must be a reference to a boxed value}}
  %x = "rc.unbox"(%a) : (!rc.array<i8>) -> i8
  return
}

// -----

func.func @tag_of_box(%box: !rc.any) {
  // expected-error @below {{must be a variant}}
  %tag = rc.tag %box : !rc.any
  return
}

// -----

func.func @undeclared() {
  // expected-error @below {{needs an 'rc.type' called @Option}}
  %none = rc.new value @Option::@None
  return
}

// -----

// expected-note @below {{the type is declared here}}
rc.type @Option { None, Some(i64) }
func.func @no_constructor() {
  // expected-error @below {{names the constructor 'Many', which @Option lacks}}
  %many = rc.new value @Option::@Many
  return
}

// -----

rc.type @Option { None, Some(i64) }
func.func @fields(%x: i32) {
  // expected-error @below {{needs fields of ('i64')}}
  %some = rc.new value @Option::@Some(%x : i32)
  return
}

// -----

rc.type @Option { None, Some(i64) }
func.func @field(%option: !rc.value<@Option>) {
  // expected-error @below {{takes field 0 for 'f64', but it is 'i64'}}
  %x = rc.field %option as @Some[0] : !rc.value<@Option> -> f64
  return
}

// -----

rc.type @Option { None, Some(i64) }
func.func @uncovered(%option: !rc.value<@Option>) {
  // expected-error @below {{has no case for 'Some', and no default}}
  rc.match %option : !rc.value<@Option> case @None {}
  return
}

// -----

rc.type @Option { None, Some(i64) }
rc.type @Holder { Of(!rc.value<@Option>) }
func.func @reference_for_value(%option: !rc.ref<@Option>) {
  // expected-error @below {{needs fields of ('!rc.value<@Option>')}}
  %holder = rc.new @Holder::@Of(%option : !rc.ref<@Option>)
  return
}

// -----

rc.type @Option { None, Some(i64) }
func.func @in_token(%x: i64, %token: !rc.token<16>) {
  // expected-error @below {{has a token for a constructor that needs no memory}}
  %some = rc.new value @Option::@Some(%x : i64) in %token : !rc.token<16>
  return
}

// -----

rc.type @Option { None, Some(i64) }
func.func @to_token(%option: !rc.value<@Option>) {
  // expected-error @below {{has a token for a constructor that needs no memory}}
  %token = rc.unpack %option as @Some : !rc.value<@Option> -> !rc.token<16>
  return
}

// -----

// expected-error @below {{holds a value that holds itself}}
rc.type @List { Nil, Cons(i64, !rc.value<@List>) }

// -----

// expected-error @below {{holds a value that holds itself}}
rc.type @Even { Zero, Next(!rc.value<@Odd>) }
rc.type @Odd { Next(!rc.value<@Even>) }

// -----

// expected-error @below {{is or holds a value without an 'rc.type'}}
rc.type @Holder { Of(!rc.value<@Missing>) }

// -----

// expected-error @below {{is or holds a value without an 'rc.type'}}
rc.type @Holder { Of(!rc.array<!rc.value<@Missing>>) }

// -----

// expected-error @below {{is or holds a value without an 'rc.type'}}
rc.type @Holder { Of(!rc.value<@function>) }
func.func private @function()

// -----

func.func private @take(!rc.value<@Missing>)
func.func @captured(%x: !rc.value<@Missing>) {
  // expected-error @below {{is or holds a value without an 'rc.type'}}
  %f = rc.closure @take(%x : !rc.value<@Missing>) : !rc.closure<() -> ()>
  return
}

// -----

// The user comes first, ahead of a declaration that is itself invalid.
func.func @user_first(%x: !rc.value<@Loop>) {
  %tag = rc.tag %x : !rc.value<@Loop>
  return
}
// expected-error @below {{holds a value that holds itself}}
rc.type @Loop { Of(!rc.value<@Loop>) }
