// RUN: pare-opt %s --allow-unregistered-dialect --verify-diagnostics --rc-verify -o /dev/null

rc.type @List { Nil, Cons(i64, !rc.ref<@List>) }
!List = !rc.ref<@List>
!Array = !rc.array<i64>

func.func private @make() -> !List
func.func private @take_and_look(!List {rc.owned}, !List)

func.func @leak() {
  // expected-note @below {{the reference comes from here}}
  %xs = call @make() : () -> !List
  // expected-error @below {{a reference is still held here, and leaks}}
  return
}

func.func @leak_on_one_path(%releases: i1) {
  // expected-error @below {{a reference is never given up on some path, and leaks}}
  // expected-note @below {{the reference comes from here}}
  %xs = call @make() : () -> !List
  // expected-note @below {{on this path, 'cf.cond_br' goes to successor #1}}
  cf.cond_br %releases, ^release, ^exit
^release:
  rc.release %xs : !List
  cf.br ^exit
^exit:
  return
}

// expected-note @below {{the reference comes from here}}
func.func @double_release(%xs: !List {rc.owned}, %early: i1) {
  // expected-note @below {{on this path, 'scf.if' enters region #0}}
  scf.if %early {
    // expected-note @below {{it is given up here}}
    rc.release %xs : !List
  }
  // expected-error @below {{gives up a reference that the function does not hold}}
  rc.release %xs : !List
  return
}

// expected-note @below {{the reference comes from here}}
func.func @borrowed_is_returned(%xs: !List, %retains: i1) -> !List {
  // expected-note @below {{on this path, 'scf.if' leads past 'scf.if'}}
  scf.if %retains { rc.retain %xs : !List }
  // expected-error @below {{gives up a reference that the function does not hold}}
  return %xs : !List
}

// expected-note @below {{the reference comes from here}}
func.func @use_after_release(%xs: !List {rc.owned}) -> index {
  // expected-note @below {{it is given up here}}
  rc.release %xs : !List
  // expected-error @below {{uses an object that may have been destroyed}}
  %tag = rc.tag %xs : !List
  return %tag : index
}

func.func @field_retained_too_late(%xs: !List {rc.owned}) -> !List {
  // expected-note @below {{the reference comes from here}}
  %rest = rc.field %xs as @Cons[1] : !List -> !List
  rc.release %xs : !List
  // expected-error @below {{uses an object that may have been destroyed}}
  rc.retain %rest : !List
  return %rest : !List
}

// expected-note @below {{the reference comes from here}}
func.func @given_and_lent(%xs: !List {rc.owned}) {
  // expected-error @below {{uses an object that may have been destroyed}}
  // expected-note @below {{it is given up here}}
  call @take_and_look(%xs, %xs) : (!List, !List) -> ()
  return
}

// expected-note @below {{the reference comes from here}}
func.func @view_after_release(%a: !Array {rc.owned}, %i: index) -> i64 {
  %view = rc.array.view %a : !Array
  %cast = memref.cast %view : memref<?xi64> to memref<4xi64>
  // expected-note @below {{it is given up here}}
  rc.release %a : !Array
  // expected-error @below {{uses a view of an array that may have been destroyed}}
  %x = memref.load %cast[%i] : memref<4xi64>
  return %x : i64
}

// expected-note @below {{the reference comes from here}}
func.func @released_on_each_trip(%xs: !List {rc.owned}, %again: i1) {
  cf.br ^loop
^loop:
  // expected-error @below {{gives up a reference that the function does not hold}}
  // expected-note @below {{it is given up here}}
  rc.release %xs : !List
  // expected-note @below {{on this path, 'cf.cond_br' goes to successor #0}}
  cf.cond_br %again, ^loop, ^exit
^exit:
  return
}

func.func @token_is_dropped(%xs: !List {rc.owned}) {
  // expected-note @below {{the reference comes from here}}
  %token = rc.unpack %xs as @Cons : !List -> !rc.token<24>
  // expected-error @below {{a reference is still held here, and leaks}}
  return
}

// expected-note @below {{the reference comes from here}}
func.func @in_a_reduction(%xs: !List, %n: index) -> index {
  %r = scf.parallel (%i) = (%n) to (%n) step (%n) init (%n) -> index {
    scf.reduce(%i : index) {
    ^bb0(%a: index, %b: index):
      // expected-error @below {{gives up a reference that the function does not hold}}
      rc.release %xs : !List
      scf.reduce.return %a : index
    }
  }
  return %r : index
}

func.func @unknown_user(%xs: !List) {
  // expected-error @below {{there is no proof: this op may do anything with its references}}
  "test.unknown"(%xs) : (!List) -> ()
  return
}
