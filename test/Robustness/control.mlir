// RUN: %limited %python %S/Inputs/survive.py %s

// INSIDE:
%j = "keep.value"(%i, %m) : (index, memref<?xf32>) -> index

// -----
// Regions that are empty, or whose block is.
// INSIDE:
"keep.empty"() ({}, {^bb0:}, {^bb0(%a: index):}) : () -> ()

// -----
// A region of one block may be a graph, where uses come first.
// INSIDE:
"keep.graph"() ({
  %a = arith.addi %b, %i : index
  %b = arith.addi %a, %n : index
  %x = memref.load %m[%b] : memref<?xf32>
  %t = arith.cmpi ult, %a, %n : index
  cf.assert %t, "in a graph"
  "keep.end"(%x) : (f32) -> ()
}) : () -> ()

// -----
// A graph whose loop is bounded by its own result.
// INSIDE:
"keep.graph"() ({
  %r = scf.for %k = %i to %r step %n iter_args(%s = %r) -> index {
    %x = memref.load %m[%k] : memref<?xf32>
    memref.store %x, %m[%s] : memref<?xf32>
    scf.yield %k : index
  }
  "keep.end"(%r) : (index) -> ()
}) : () -> ()

// -----
// A region without a terminator, whose last op is a loop.
// INSIDE:
"keep.open"() ({
  %one = arith.constant 1 : index
  scf.for %k = %i to %n step %one {
    %x = memref.load %m[%k] : memref<?xf32>
    memref.store %x, %m[%i] : memref<?xf32>
  }
}) : () -> ()

// -----
// Branches that nobody understands.
// INSIDE:
%j = scf.execute_region -> index {
  "keep.branch"(%i)[^a, ^b, ^a] : (index) -> ()
^a(%p: index):
  %x = memref.load %m[%p] : memref<?xf32>
  "keep.back"(%x)[^a, ^b] : (f32) -> ()
^b(%q: index):
  scf.yield %q : index
}

// -----
// INSIDE:
%j = scf.execute_region -> index {
  cf.cond_br %c, ^a, ^b
^a:
  "keep.leave"(%i) : (index) -> ()
^b:
  scf.yield %i : index
}

// -----
// A nested module, with a function of the same name as one outside.
// INSIDE:
builtin.module {
  func.func @recursion(%a: memref<?xf32>, %k: index) {
    %x = memref.load %a[%k] : memref<?xf32>
    "keep.use"(%x) : (f32) -> ()
    call @recursion(%a, %k) : (memref<?xf32>, index) -> ()
    return
  }
}

// -----
// An irreducible loop.
// INSIDE:
%j = scf.execute_region -> index {
  cf.cond_br %c, ^a(%i : index), ^b(%n : index)
^a(%p: index):
  %x = memref.load %m[%p] : memref<?xf32>
  %p1 = arith.addi %p, %i : index
  %t = arith.cmpi slt, %p1, %n : index
  cf.cond_br %t, ^b(%p1 : index), ^out(%p : index)
^b(%q: index):
  %y = memref.load %m[%q] : memref<?xf32>
  cf.cond_br %c, ^a(%q : index), ^b(%i : index)
^out(%r: index):
  scf.yield %r : index
}

// -----
// Unreachable ops may use themselves, and feed a block that is reachable.
// EACH OP: arith.addi %s, %i : index | arith.select %c, %s, %i : index | affine.apply affine_map<(d) -> (d + 1)>(%s) | arith.maxsi %s, %s : index
// INSIDE:
%j = scf.execute_region -> index {
  cf.br ^out(%i : index)
^dead:
  %s = $OP
  %x = memref.load %m[%s] : memref<?xf32>
  cf.cond_br %c, ^dead, ^out(%s : index)
^out(%r: index):
  scf.yield %r : index
}

// -----
// EACH OP: memref.cast %v : memref<?xf32> to memref<?xf32> | memref.subview %v[0][%n][1] : memref<?xf32> to memref<?xf32> | memref.assume_alignment %v, 4 : memref<?xf32>
// INSIDE:
scf.execute_region {
  scf.yield
^dead:
  %v = $OP
  affine.for %k = 0 to 100 {
    %x = memref.load %v[%k] : memref<?xf32>
    memref.store %x, %m[%k] : memref<?xf32>
  }
  scf.yield
}

// -----
// A region that never yields.
// EACH END: ub.unreachable | llvm.unreachable | cf.br ^a
// INSIDE:
%j = scf.if %c -> index {
  %never = scf.execute_region -> index {
    cf.br ^a
  ^a:
    $END
  }
  scf.yield %never : index
} else {
  scf.yield %i : index
}

// -----
// Loops with nothing in them, no end or no step.
// INSIDE:
%zero = arith.constant 0 : index
affine.for %k = 5 to 0 {}
scf.if %c {}
scf.forall (%k) in (0) {}
scf.index_switch %i default { scf.yield }
memref.alloca_scope {}
scf.while : () -> () { scf.condition(%c) } do { scf.yield }
%j = scf.for %k = %i to %n step %zero iter_args(%s = %i) -> index { scf.yield %k : index }

// -----
// INSIDE:
%sum = affine.parallel () = () to () reduce ("assign") -> i1 { affine.yield %c : i1 }
affine.parallel (%k, %l) = (0, 0) to (0, 7) step (3, 9223372036854775807) {
  %x = affine.load %m[%k + %l] : memref<?xf32>
  affine.store %x, %m[%l] : memref<?xf32>
}

// -----
// Arithmetic that is undefined if it runs.
// EACH MAP: d floordiv 0 | d mod -3 | d * 9223372036854775807 + 9223372036854775807 | (d * -9223372036854775807 - d) ceildiv s | d mod s + s * s
// INSIDE:
%j = affine.apply affine_map<(d)[s] -> ($MAP)>(%i)[%n]

// -----
// EACH OP: arith.divsi | arith.remui | arith.shli | arith.ceildivsi | index.floordivs | index.shrs
// INSIDE:
%zero = arith.constant 0 : index
%least = arith.constant -9223372036854775808 : index
%minus = arith.constant -1 : index
%a = "$OP"(%i, %zero) : (index, index) -> index
%b = "$OP"(%a, %least) : (index, index) -> index
%d = "$OP"(%least, %minus) : (index, index) -> index
%j = arith.addi %b, %d : index

// -----
// INSIDE:
%j = ub.poison : index
%nowhere = ub.poison : memref<?xf32>
%x = memref.load %nowhere[%i] : memref<?xf32>
memref.store %x, %nowhere[%j] : memref<?xf32>

// -----
// INSIDE:
%a:2 = builtin.unrealized_conversion_cast to index, !keep.type<"x">
%j = builtin.unrealized_conversion_cast %a#0, %a#1, %m : index, !keep.type<"x">, memref<?xf32> to index

// -----
// Conditions that always or never hold, or divide by a symbol.
// EACH SET: affine_set<() : ()>() | affine_set<() : (1 == 0)>() | affine_set<(d)[s] : (d floordiv s >= 0, d mod 2 == 0)>(%i)[%n]
func.func @f(%m: memref<?xf32>, %n: index, %x: f32) {
  affine.for %i = 0 to %n {
    affine.if $SET {
      affine.store %x, %m[%i] : memref<?xf32>
    }
  }
  return
}

// -----
// Bounds and steps at the ends of the range.
// EACH RANGE: -9223372036854775807 to 9223372036854775807 | 0 to 9223372036854775807 step 9223372036854775806 | 9223372036854775806 to 9223372036854775807 | 0 to 0
func.func @f(%m: memref<?x?xf32>, %x: f32) {
  affine.for %i = $RANGE {
    affine.for %j = $RANGE {
      %y = affine.load %m[%i * 4611686018427387904, %j - 1] : memref<?x?xf32>
      affine.store %y, %m[%i, %j] : memref<?x?xf32>
    }
  }
  return
}

// -----
// EACH STEP: 0 | -1 | -9223372036854775808
func.func @f(%m: memref<?xf32>, %n: index, %x: f32) {
  %zero = arith.constant 0 : index
  %k = arith.constant $STEP : index
  %step = arith.addi %k, %zero : index
  scf.for %i = %zero to %n step %step { memref.store %x, %m[%i] : memref<?xf32> }
  scf.parallel (%i) = (%zero) to (%n) step (%step) { memref.store %x, %m[%i] : memref<?xf32> }
  return
}

// -----
// Folding makes a divisor or a basis zero.
// EACH OP: affine.apply affine_map<(d)[s] -> (d floordiv s)>(%i)[%zero] | affine.linearize_index [%i, %n] by (%zero, %zero) : index | affine.delinearize_index %i into (%zero) : index
// INSIDE:
%zero = arith.constant 0 : index
%j = $OP

// -----
// Loops whose bodies do not end in a yield.
// EACH END: ub.unreachable | "keep.leave"() : () -> ()
// INSIDE:
scf.execute_region {
  %x = memref.load %m[%i] : memref<?xf32>
  $END
}

// -----
// A folded branch cuts off a loop, whose argument is then its own successor.
func.func @cut(%x: index, %c: i1) -> index {
  %no = arith.constant false
  cf.cond_br %no, ^loop(%x : index), ^out(%x : index)
^loop(%i: index):
  %j = arith.maxsi %i, %i : index
  cf.br ^latch
^latch:
  cf.cond_br %c, ^loop(%j : index), ^out(%j : index)
^out(%r: index):
  return %r : index
}
