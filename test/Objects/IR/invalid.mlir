// RUN: pare-opt %s --split-input-file --verify-diagnostics -o /dev/null

// expected-error @below {{needs from 1 to 65536 constructors}}
rc.type @Empty {}

// -----

// expected-error @below {{each with a list of fields}}
"rc.type"() <{sym_name = "T", names = ["A", "B"], fields = [[]]}> : () -> ()

// -----

// expected-error @below {{has two constructors called 'A'}}
rc.type @T { A, B, A(i8) }

// -----

// expected-error @below {{has a field of 'memref<i8>', which is no scalar, pointer or native reference}}
rc.type @T { A(memref<i8>) }

// -----

// expected-error @below {{has a field of 'i0'}}
rc.type @T { A(i0) }

// -----

// expected-error @below {{has a field of '!llvm.ptr<1>'}}
rc.type @T { A(!llvm.ptr<1>) }

// -----

// expected-error @below {{a cell cannot hold '!rc.token<16>'}}
func.func private @cell(!rc.cell<!rc.token<16>>)

// -----

// expected-error @below {{array elements must be}}
func.func private @array(!rc.array<!llvm.ptr>)

// -----

func.func @unqualified() {
  // expected-error @below {{expected @Type::@Constructor}}
  %xs = rc.new @Nil
  return
}

// -----

func.func @undeclared() {
  // expected-error @below {{needs an 'rc.type' called @List}}
  %xs = rc.new @List::@Nil
  return
}

// -----

func.func @no_type(%x: !rc.ref<@no_type>) {
  // expected-error @below {{needs an 'rc.type' called @no_type}}
  %tag = rc.tag %x : !rc.ref<@no_type>
  return
}

// -----

// expected-note @below {{the type is declared here}}
rc.type @List { Nil, Cons(i64, !rc.ref<@List>) }
func.func @no_constructor() {
  // expected-error @below {{names the constructor 'Snoc', which @List lacks}}
  %xs = rc.new @List::@Snoc
  return
}

// -----

rc.type @List { Nil, Cons(i64, !rc.ref<@List>) }
func.func @too_few_fields(%x: i64) {
  // expected-error @below {{needs fields of ('i64', '!rc.ref<@List>')}}
  %xs = rc.new @List::@Cons(%x : i64)
  return
}

// -----

rc.type @Box { Empty, Of(i64) }
func.func @unchanged_alone(%x: i64) {
  // expected-error @below {{may be 'unchanged' only with a token}}
  %b = rc.new @Box::@Of(%x : i64) {unchanged = array<i32: 0>}
  return
}

// -----

rc.type @Box { Empty, Of(i64) }
func.func @token_on_stack(%x: i64, %t: !rc.token<16>) {
  // expected-error @below {{'on_stack' only without}}
  %b = rc.new @Box::@Of(%x : i64) in %t : !rc.token<16> {on_stack}
  return
}

// -----

rc.type @Box { Empty, Of(i64) }
func.func @unchanged_beyond(%x: i64, %t: !rc.token<16>) {
  // expected-error @below {{names field -1 of a constructor that has 1}}
  %b = rc.new @Box::@Of(%x : i64) in %t : !rc.token<16> {unchanged = array<i32: -1>}
  return
}

// -----

rc.type @Box { Empty, Of(i64) }
func.func @unchanged_twice(%x: i64, %t: !rc.token<16>) {
  // expected-error @below {{needs its unchanged fields in rising order}}
  %b = rc.new @Box::@Of(%x : i64) in %t : !rc.token<16> {unchanged = array<i32: 0, 0>}
  return
}

// -----

rc.type @Box { Empty, Of(i64) }
func.func @token_size(%x: i64, %t: !rc.token<24>) {
  // expected-error @below {{needs a token of 16 bytes}}
  %b = rc.new @Box::@Of(%x : i64) in %t : !rc.token<24>
  return
}

// -----

rc.type @Box { Empty, Of(i64) }
func.func @token_for_nothing(%t: !rc.token<8>) {
  // expected-error @below {{has a token for a constructor that needs no memory}}
  %b = rc.new @Box::@Empty in %t : !rc.token<8>
  return
}

// -----

rc.type @List { Nil, Cons(i64, !rc.ref<@List>) }
func.func @field_beyond(%xs: !rc.ref<@List>) {
  // expected-error @below {{names field 2 of a constructor that has 2}}
  %x = rc.field %xs as @Cons[2] : !rc.ref<@List> -> i64
  return
}

// -----

rc.type @List { Nil, Cons(i64, !rc.ref<@List>) }
func.func @field_type(%xs: !rc.ref<@List>) {
  // expected-error @below {{takes field 0 for 'i32', but it is 'i64'}}
  %x = rc.field %xs as @Cons[0] : !rc.ref<@List> -> i32
  return
}

// -----

rc.type @List { Nil, Cons(i64, !rc.ref<@List>) }
func.func @no_arms(%xs: !rc.ref<@List>) {
  // expected-error @below {{needs a region for each case, and at most one default}}
  rc.match %xs : !rc.ref<@List>
  return
}

// -----

rc.type @List { Nil, Cons(i64, !rc.ref<@List>) }
func.func @too_few_regions(%xs: !rc.ref<@List>) {
  // expected-error @below {{needs a region for each case}}
  "rc.match"(%xs) <{cases = ["Nil", "Cons"]}> ({ rc.yield }) : (!rc.ref<@List>) -> ()
  return
}

// -----

rc.type @List { Nil, Cons(i64, !rc.ref<@List>) }
func.func @default_with_fields(%xs: !rc.ref<@List>) {
  // expected-error @below {{has a default with fields}}
  "rc.match"(%xs) <{cases = []}> ({ ^bb0(%x: i64): rc.yield }) : (!rc.ref<@List>) -> ()
  return
}

// -----

rc.type @List { Nil, Cons(i64, !rc.ref<@List>) }
func.func @wrong_yield(%xs: !rc.ref<@List>) {
  %x = rc.match %xs : !rc.ref<@List> -> i64
  // expected-error @below {{must yield the results of its match, ('i64')}}
  default { rc.yield %xs : !rc.ref<@List> }
  return
}

// -----

rc.type @List { Nil, Cons(i64, !rc.ref<@List>) }
func.func @repeated_case(%xs: !rc.ref<@List>) {
  // expected-error @below {{has two cases for 'Nil'}}
  rc.match %xs : !rc.ref<@List> case @Nil {} case @Nil {} default {}
  return
}

// -----

rc.type @List { Nil, Cons(i64, !rc.ref<@List>) }
func.func @case_without_fields(%xs: !rc.ref<@List>) {
  // expected-error @below {{needs fields of ('i64', '!rc.ref<@List>') in the case for 'Cons'}}
  rc.match %xs : !rc.ref<@List> case @Cons {} default {}
  return
}

// -----

rc.type @List { Nil, Cons(i64, !rc.ref<@List>) }
func.func @missing_case(%xs: !rc.ref<@List>) {
  // expected-error @below {{has no case for 'Cons', and no default}}
  rc.match %xs : !rc.ref<@List> case @Nil {}
  return
}

// -----

// expected-error @below {{expects parent op 'rc.match'}}
func.func @stray_yield() { rc.yield }

// -----

func.func @no_function() {
  // expected-error @below {{needs a 'func.func' called @missing}}
  %f = rc.closure @missing : !rc.closure<() -> ()>
  return
}

// -----

func.func @signature(%x: i64) {
  // expected-error @below {{needs a function of '(i64, i8) -> ()', but @signature has '(i64) -> ()'}}
  %f = rc.closure @signature(%x : i64) : !rc.closure<(i8) -> ()>
  return
}

// -----

func.func @captured_buffer(%m: memref<i8>) {
  // expected-error @below {{has a field of 'memref<i8>'}}
  %f = rc.closure @captured_buffer(%m : memref<i8>) : !rc.closure<() -> ()>
  return
}

// -----

func.func @arguments(%f: !rc.closure<(i8) -> ()>) {
  // expected-error @below {{the arguments are the closure's}}
  "rc.apply"(%f) : (!rc.closure<(i8) -> ()>) -> ()
  return
}

// -----

func.func @results(%f: !rc.closure<() -> i8>) {
  // expected-error @below {{the results are the closure's}}
  "rc.apply"(%f) : (!rc.closure<() -> i8>) -> ()
  return
}

// -----

func.func @content(%c: !rc.cell<i8>) {
  // expected-error @below {{content is of the element type of cell}}
  %x = "rc.cell.get"(%c) : (!rc.cell<i8>) -> i16
  return
}

// -----

func.func @old_content(%c: !rc.cell<i8>, %x: i8) {
  // expected-error @below {{must yield the type of its content, 'i8'}}
  %old = rc.cell.set %c, %x : !rc.cell<i8> -> i16
  return
}

// -----

func.func @view_of_references(%a: !rc.array<!rc.cell<i8>>) {
  // expected-error @below {{cannot view an array of references}}
  %view = rc.array.view %a : !rc.array<!rc.cell<i8>>
  return
}

// -----

rc.type @List { Nil, Cons(i64, !rc.ref<@List>) }
func.func @kept_twice(%xs: !rc.ref<@List>) {
  // expected-error @below {{needs a position for each kept field, in rising order}}
  rc.unpack %xs as @Cons keeping [1, 1](%xs, %xs : !rc.ref<@List>, !rc.ref<@List>) : !rc.ref<@List>
  return
}

// -----

rc.type @List { Nil, Cons(i64, !rc.ref<@List>) }
func.func @kept_without_position(%xs: !rc.ref<@List>) {
  // expected-error @below {{needs a position for each kept field}}
  rc.unpack %xs as @Cons keeping [](%xs : !rc.ref<@List>) : !rc.ref<@List>
  return
}

// -----

rc.type @List { Nil, Cons(i64, !rc.ref<@List>) }
func.func @kept_scalar(%xs: !rc.ref<@List>) {
  // expected-error @below {{takes field 0 for '!rc.ref<@List>', but it is 'i64'}}
  rc.unpack %xs as @Cons keeping [0](%xs : !rc.ref<@List>) : !rc.ref<@List>
  return
}

// -----

rc.type @List { Nil, Cons(i64, !rc.ref<@List>) }
func.func @unpacked_size(%xs: !rc.ref<@List>) {
  // expected-error @below {{needs a token of 24 bytes}}
  %t = rc.unpack %xs as @Cons : !rc.ref<@List> -> !rc.token<16>
  return
}

// -----

rc.type @List { Nil, Cons(i64, !rc.ref<@List>) }
func.func @scalar_hole(%c: !rc.context<!rc.ref<@List>>, %xs: !rc.ref<@List>) {
  // expected-error @below {{needs a counted field as its hole}}
  %d = rc.context.extend %c, %xs as @Cons[0] : !rc.context<!rc.ref<@List>>, !rc.ref<@List>
  return
}

// -----

rc.type @List { Nil, Cons(i64, !rc.ref<@List>) }
func.func @hole_beyond(%c: !rc.context<!rc.ref<@List>>, %xs: !rc.ref<@List>) {
  // expected-error @below {{names field 0 of a constructor that has 0}}
  %d = rc.context.extend %c, %xs as @Nil[0] : !rc.context<!rc.ref<@List>>, !rc.ref<@List>
  return
}

// -----

// expected-error @below {{may have 'rc.implicit' only if it is a function}}
module attributes {rc.implicit} {}

// -----

// expected-error @below {{and with no value}}
func.func private @valued() attributes {rc.implicit = true}

// -----

func.func @implicit_count(%c: !rc.cell<i8>) attributes {rc.implicit} {
  // expected-error @below {{manages memory in a function marked 'rc.implicit'}}
  rc.retain %c : !rc.cell<i8>
  return
}

// -----

func.func @implicit_stack(%x: i8) attributes {rc.implicit} {
  // expected-error @below {{manages memory in a function marked 'rc.implicit'}}
  %c = rc.cell.new %x {on_stack} : !rc.cell<i8>
  return
}

// -----

rc.type @List { Nil, Cons(i64, !rc.ref<@List>) }
func.func @implicit_context() attributes {rc.implicit} {
  // expected-error @below {{manages memory in a function marked 'rc.implicit'}}
  %c = rc.context.empty : !rc.context<!rc.ref<@List>>
  return
}

// -----

// expected-error @below {{marks parameter #0 'rc.owned', but '!rc.token<16>' is not a reference}}
func.func private @owned_token(!rc.token<16> {rc.owned})
