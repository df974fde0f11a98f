// RUN: %limited %python %S/Inputs/survive.py %s

module {}

// -----
// Code outside any function, in the module's graph.
%n = "keep.size"(%m) : (memref<?xindex>) -> index
%m = memref.alloc(%n) : memref<?xindex>
%one = arith.constant 1 : index
scf.for %i = %one to %n step %one {
  %q = arith.divui %n, %i : index
  memref.store %q, %m[%i] : memref<?xindex>
}
%r = func.call @twice(%r) : (index) -> index
"keep.use"(%r) : (index) -> ()
func.func private @twice(%x: index) -> index {
  %y = arith.addi %x, %x : index
  return %y : index
}

// -----
// Counts outside any function.
%a = "keep.array"() : () -> !rc.array<f32>
rc.retain %a : !rc.array<f32>
%n = rc.array.length %a : !rc.array<f32>
%x = rc.array.get %a[%n] : !rc.array<f32>
rc.release %a : !rc.array<f32>

// -----
// An unknown op with a region might be a symbol table.
func.func private @named(%x: index) -> index {
  "keep.body"() : () -> ()
  return %x : index
}
"keep.table"() ({
  "keep.user"() {callee = @named, other = @missing::@inner} : () -> ()
}) {callee = @named} : () -> ()
func.func @caller(%x: index) -> index {
  %y = call @named(%x) : (index) -> index
  return %y : index
}

// -----
// A function inside an unknown op, and one inside a function.
"keep.holder"() ({
  func.func @again(%m: memref<?xf32>, %n: index, %x: f32) {
    affine.for %i = 0 to %n { affine.store %x, %m[%i] : memref<?xf32> }
    return
  }
  "keep.end"() : () -> ()
}) : () -> ()

// -----
module @outer {
  module @inner attributes {sym_visibility = "private"} {
    func.func nested @fill(%m: memref<?xf32>, %n: index, %x: f32) {
      affine.for %i = 0 to %n { affine.store %x, %m[%i] : memref<?xf32> }
      return
    }
  }
  module {
    rc.type @Box { Of(index) }
    func.func @box(%x: index) -> !rc.ref<@Box> attributes {rc.implicit} {
      %b = rc.new @Box::@Of(%x : index)
      return %b : !rc.ref<@Box>
    }
  }
  "keep.user"() {callee = @inner::@fill} : () -> ()
}

// -----
// Names that Pare or its runtime might want.
func.func private @pare_fail_check(f32) -> f32
func.func private @pare_has_device(f32)
memref.global @pare_rc_destroy : memref<i8>
memref.global @malloc : memref<i8>
func.func private @"odd name\00\0A"(!rc.array<f32> {rc.owned}) attributes {rc.implicit}
// INSIDE: %f: (index) -> index
%j = func.call_indirect %f(%i) : (index) -> index
%self = func.constant @pare_has_device : (f32) -> ()
"keep.use"(%self) : ((f32) -> ()) -> ()

// -----
// Recursion with no way out, and recursion that cannot be reached.
func.func @forever() {
  call @forever() : () -> ()
  return
}
func.func private @ping(%x: i1) -> i1 {
  %y = call @pong(%x) : (i1) -> i1
  ub.unreachable
}
func.func private @pong(%x: i1) -> i1 {
  %y = call @ping(%x) : (i1) -> i1
  return %y : i1
}
func.func @dead(%x: index) -> index {
  return %x : index
^dead:
  %y = call @dead(%y) : (index) -> index
  %z = arith.addi %z, %y : index
  return %z : index
}

// -----
// A recursion that leaves by an unknown terminator, or from an unknown region.
func.func @leaves(%c: i1, %x: index) -> index {
  cf.cond_br %c, ^a, ^b
^a:
  "keep.return"(%x) : (index) -> ()
^b:
  %y = call @leaves(%c, %x) : (i1, index) -> index
  %z = arith.addi %y, %x : index
  return %z : index
}
func.func private @callee(%x: index) -> index {
  "keep.exit"(%x) : (index) -> ()
}
func.func @within(%x: index) -> index {
  %w = call @callee(%x) : (index) -> index
  %r = "keep.region"() ({
    %y = func.call @within(%w) : (index) -> index
    "keep.yield"(%y) : (index) -> ()
  }, {
  }) : () -> index
  return %r : index
}

// -----
// Counts in an irreducible loop, and in a block that no path reaches.
func.func @tangle(%a: !rc.array<f32>, %c: i1) {
  rc.retain %a : !rc.array<f32>
  cf.cond_br %c, ^x(%a : !rc.array<f32>), ^y(%a : !rc.array<f32>)
^x(%p: !rc.array<f32>):
  cf.cond_br %c, ^y(%p : !rc.array<f32>), ^y(%p : !rc.array<f32>)
^y(%q: !rc.array<f32>):
  cf.cond_br %c, ^x(%q : !rc.array<f32>), ^out
^dead:
  %s = arith.select %c, %s, %a : !rc.array<f32>
  rc.retain %s : !rc.array<f32>
  cf.br ^x(%s : !rc.array<f32>)
^out:
  rc.release %q : !rc.array<f32>
  return
}

// -----
// EACH OP: %s = rc.array.set %s[%i], %x : !rc.array<f32> | %s, %v = rc.array.mutable_view %s : !rc.array<f32> | %s = arith.select %c, %s, %s : !rc.array<f32>
func.func @own_source(%a: !rc.array<f32>, %c: i1, %i: index, %x: f32) -> f32 attributes {rc.implicit} {
  cf.br ^out(%a : !rc.array<f32>)
^dead:
  $OP
  %n = rc.array.length %s : !rc.array<f32>
  %z = rc.array.get %s[%n] : !rc.array<f32>
  cf.br ^out(%s : !rc.array<f32>)
^out(%r: !rc.array<f32>):
  %y = rc.array.get %r[%i] : !rc.array<f32>
  return %y : f32
}

// -----
// Counted values that unknown ops take, give and hold in their regions.
func.func @escapes(%a: !rc.array<f32>) {
  rc.retain %a : !rc.array<f32>
  %b = "keep.pass"(%a) ({
  ^bb0(%p: !rc.array<f32>):
    rc.retain %p : !rc.array<f32>
    rc.release %p : !rc.array<f32>
    "keep.yield"(%a) : (!rc.array<f32>) -> ()
  }) : (!rc.array<f32>) -> !rc.array<f32>
  rc.release %a : !rc.array<f32>
  return
}

// -----
// A private function whose only callers are unreachable, or itself.
func.func private @get(%m: memref<?xf32>, %i: index) -> f32 attributes {no_inline} {
  %x = memref.load %m[%i] : memref<?xf32>
  return %x : f32
}
func.func @never(%m: memref<?xf32>) {
  return
^dead:
  %i = arith.muli %k, %k : index
  %k = arith.subi %i, %i : index
  %x = call @get(%m, %i) : (memref<?xf32>, index) -> f32
  cf.br ^dead
}

// -----
// Tensors where bufferization has no answer.
// EACH BODY: attributes {} | { cf.br ^a(%t : tensor<?xf32>) ^a(%u: tensor<?xf32>): cf.br ^a(%u : tensor<?xf32>) } | { return %t : tensor<?xf32> ^dead: %u = arith.addf %u, %t : tensor<?xf32> return %u : tensor<?xf32> } | { ub.unreachable }
func.func private @f(%t: tensor<?xf32>) -> tensor<?xf32> $BODY
func.func @g(%t: tensor<?xf32>) -> tensor<?xf32> {
  %u = call @f(%t) : (tensor<?xf32>) -> tensor<?xf32>
  return %u : tensor<?xf32>
}

// -----
// Callees that are awkward to inline into a loop.
func.func private @unknown(%x: index) -> index {
  %y = "keep.value"(%x) : (index) -> index
  return %y : index
}
func.func private @tangled(%c: i1, %x: index) -> index {
  cf.cond_br %c, ^a, ^b
^a:
  cf.cond_br %c, ^b, ^trap
^b:
  cf.cond_br %c, ^a, ^out
^trap:
  ub.unreachable
^dead:
  return %x : index
^out:
  return %x : index
}
func.func private @affine(%m: memref<?xf32>, %n: index) {
  affine.for %k = 0 to %n { affine.prefetch %m[%k + symbol(%n)], read, locality<1>, data : memref<?xf32> }
  return
}
// INSIDE:
%a = func.call @unknown(%i) : (index) -> index
%j = func.call @tangled(%c, %a) : (i1, index) -> index
func.call @affine(%m, %j) : (memref<?xf32>, index) -> ()
omp.parallel {
  %b = func.call @tangled(%c, %a) : (i1, index) -> index
  omp.terminator
}

// -----
// A cycle in the module's graph.
%a = arith.maxsi %a, %a : index
%r = scf.execute_region -> index {
  %b = arith.select %c, %r, %r : index
  scf.yield %b : index
}
%c = arith.cmpi eq, %r, %a : index
cf.assert %c, "at the top"
"keep.use"(%r) : (index) -> ()

// -----
// Indirect recursion, and functions that are used as values.
func.func private @again(%c: i1) {
  %f = func.constant @again : (i1) -> ()
  scf.if %c { func.call_indirect %f(%c) : (i1) -> () }
  return
}
func.func @apply(%f: (tensor<?xf32>) -> (), %g: () -> !rc.array<f32>) attributes {rc.implicit} {
  %a = func.call_indirect %g() : () -> !rc.array<f32>
  return
}

// -----
// An op that uses itself in a graph.
ml_program.subgraph @own_source(%a: i32) -> i32 {
  %x = arith.maxsi %x, %x : i32
  ml_program.output %x : i32
}
