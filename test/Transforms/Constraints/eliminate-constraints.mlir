// RUN: pare-opt --allow-unregistered-dialect --eliminate-constraints --remarks-filter=eliminate-constraints %s 2> %t \
// RUN:   | FileCheck %s --implicit-check-not=cf.assert
// RUN: FileCheck %s --check-prefix=REMARK < %t

// CHECK-LABEL: func @transitive(
// CHECK: cf.assert {{.*}} "first"
// CHECK: cf.assert {{.*}} "second"
// CHECK: cf.assert {{.*}} "signed"
// REMARK-DAG: [Passed] CheckRemoved {{.*}}proved: implied by two
// REMARK-DAG: [Missed] CheckKept {{.*}}the known facts do not imply it: signed
func.func @transitive(%x: i128, %y: i128, %z: i128) {
  %0 = arith.cmpi ult, %x, %y : i128
  cf.assert %0, "first"
  %1 = arith.cmpi ule, %y, %z : i128
  cf.assert %1, "second"
  %2 = arith.cmpi ugt, %z, %x : i128
  cf.assert %2, "implied by two"
  %3 = arith.cmpi slt, %x, %z : i128
  cf.assert %3, "signed"
  return
}

// CHECK-LABEL: func @wrapping(
// CHECK: cf.assert {{.*}} "may wrap"
// CHECK: cf.assert {{.*}} "below"
func.func @wrapping(%w: i8, %x: i8, %y: i8, %n: i8) {
  %one = arith.constant 1 : i8
  %exact = arith.addi %w, %one overflow<nsw> : i8
  %0 = arith.cmpi sgt, %exact, %w : i8
  cf.assert %0, "flagged"
  %plain = arith.addi %x, %one : i8
  %1 = arith.cmpi sgt, %plain, %x : i8
  cf.assert %1, "may wrap"
  %2 = arith.cmpi ult, %y, %n : i8
  cf.assert %2, "below"
  %next = arith.addi %y, %one : i8
  %3 = arith.cmpi ugt, %next, %y : i8
  cf.assert %3, "has room"
  return
}

// CHECK-LABEL: func @sure_to_fail(
// CHECK: cf.assert {{.*}} "doomed"
// REMARK-DAG: it fails whenever it is reached: doomed
func.func @sure_to_fail(%x: i32, %y: i32) {
  %less = arith.cmpi slt, %x, %y : i32
  scf.if %less {
    %equal = arith.cmpi eq, %x, %y : i32
    cf.assert %equal, "doomed"
  }
  return
}

// CHECK-LABEL: func @conjunction(
// CHECK-SAME: %[[FLAG:[^:]*]]: i1
// CHECK-NEXT: cf.assert %[[FLAG]], "both"
// CHECK-NEXT: return
func.func @conjunction(%flag: i1, %a: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %n = memref.dim %a, %c0 : memref<?xf32>
  %natural = arith.cmpi sle, %c0, %n : index
  %both = arith.andi %natural, %flag : i1
  cf.assert %both, "both"
  return
}

// CHECK-LABEL: func @use_by_use(
// CHECK-DAG: %[[TRUE:.*]] = arith.constant true
// CHECK-DAG: %[[FALSE:.*]] = arith.constant false
// CHECK: %[[LESS:.*]] = arith.cmpi
// CHECK: scf.if %[[LESS]]
// CHECK-NEXT: vector.print %[[TRUE]]
// CHECK: vector.print %[[FALSE]]
// CHECK: vector.print %[[LESS]]
func.func @use_by_use(%x: i32, %y: i32) {
  %less = arith.cmpi slt, %x, %y : i32
  scf.if %less {
    vector.print %less : i1
  } else {
    vector.print %less : i1
  }
  vector.print %less : i1
  return
}

// CHECK-LABEL: func @chains(
// CHECK: cf.assert {{.*}} "only one side need hold"
func.func @chains(%x: i32, %n: i32) {
  %true = arith.constant true
  %zero = arith.constant 0 : i32
  %negative = arith.cmpi slt, %x, %zero : i32
  %beyond = arith.cmpi sgt, %x, %n : i32
  %outside = arith.ori %negative, %beyond : i1
  %inside = arith.xori %outside, %true : i1
  cf.cond_br %inside, ^inside, ^outside
^inside:
  %differs = arith.cmpi ne, %x, %n : i32
  llvm.intr.assume %differs : i1
  %strictly = arith.cmpi ult, %x, %n : i32
  cf.assert %strictly, "tightened"
  return
^outside:
  cf.assert %beyond, "only one side need hold"
  return
}

// CHECK-LABEL: func @switches(
// CHECK: cf.assert {{.*}} "two edges"
func.func @switches(%x: i32, %i: index) {
  %c2 = arith.constant 2 : index
  %is_two = arith.cmpi eq, %i, %c2 : index
  scf.index_switch %i
  case 2 {
    cf.assert %is_two, "case"
    scf.yield
  }
  default {
  }
  %two = arith.constant 2 : i32
  %small = arith.cmpi ult, %x, %two : i32
  %large = arith.cmpi uge, %x, %two : i32
  cf.switch %x : i32, [default: ^default, 0: ^zero, 1: ^shared, 5: ^shared]
^zero:
  cf.assert %small, "case"
  return
^shared:
  cf.assert %small, "two edges"
  return
^default:
  cf.assert %large, "default"
  return
}

// CHECK-LABEL: func @remainders(
// CHECK: cf.assert {{.*}} "the divisor may be zero"
// CHECK: cf.assert {{.*}} "may be negative"
func.func @remainders(%x: index, %m: index, %n: index) {
  %c0 = arith.constant 0 : index
  %c7 = arith.constant 7 : index
  %slot = arith.remui %x, %n : index
  %nonzero = arith.cmpi ne, %n, %c0 : index
  cf.assert %nonzero, "the divisor may be zero"
  %0 = arith.cmpi ult, %slot, %n : index
  cf.assert %0, "by a variable"
  %low = arith.andi %x, %c7 : index
  %1 = arith.cmpi ule, %low, %c7 : index
  cf.assert %1, "mask"
  %least = affine.min affine_map<(d0) -> (d0, 7)>(%m)
  %clamped = index.maxs %least, %c0
  %2 = arith.cmpi ule, %clamped, %c7 : index
  cf.assert %2, "clamp"
  %signed = arith.remsi %x, %c7 : index
  %3 = arith.cmpi slt, %signed, %c7 : index
  cf.assert %3, "by a constant"
  %4 = arith.cmpi ult, %signed, %c7 : index
  cf.assert %4, "may be negative"
  return
}

// CHECK-LABEL: func @shapes(
func.func @shapes(%m: index, %n: index, %x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %grid = memref.alloc(%n) : memref<4x?xf32>
  %erased = memref.cast %grid : memref<4x?xf32> to memref<?x?xf32>
  %columns = memref.dim %erased, %c1 : memref<?x?xf32>
  %0 = arith.cmpi eq, %columns, %n : index
  cf.assert %0, "alloc and cast"
  %1 = arith.cmpi sge, %n, %c0 : index
  cf.assert %1, "allocated"
  %row = memref.subview %grid[0, 0] [1, %m] [1, 1] : memref<4x?xf32> to memref<?xf32, strided<[1]>>
  %length = memref.dim %row, %c0 : memref<?xf32, strided<[1]>>
  %2 = arith.cmpi eq, %length, %m : index
  cf.assert %2, "subview"
  %array = rc.array.new %m, %x : !rc.array<f32>
  %view = rc.array.view %array : !rc.array<f32>
  %size = memref.dim %view, %c0 : memref<?xf32>
  %3 = arith.cmpi eq, %size, %m : index
  cf.assert %3, "array"
  %split = memref.expand_shape %view [[0, 1]] output_shape [%n, 2] : memref<?xf32> into memref<?x2xf32>
  %rows = memref.dim %split, %c0 : memref<?x2xf32>
  %4 = arith.cmpi eq, %rows, %n : index
  cf.assert %4, "expand_shape"
  return
}

// A view has no effects, so it may have moved above the checks that protect it.
// CHECK-LABEL: func @hoisted_views(
// CHECK: cf.assert {{.*}} "size of the subview"
// CHECK: cf.assert {{.*}} "size of the cast"
func.func @hoisted_views(%a: memref<?xf32>, %m: index) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %part = memref.subview %a[0] [%m] [1] : memref<?xf32> to memref<?xf32, strided<[1]>>
  %length = memref.dim %part, %c0 : memref<?xf32, strided<[1]>>
  %0 = arith.cmpi sge, %m, %c0 : index
  cf.assert %0, "size of the subview"
  %static = memref.cast %a : memref<?xf32> to memref<4xf32>
  %n = memref.dim %a, %c0 : memref<?xf32>
  %1 = arith.cmpi eq, %n, %c4 : index
  cf.assert %1, "size of the cast"
  return
}

// CHECK-LABEL: func @equal_ops(
// CHECK: cf.assert {{.*}} "two loads"
// CHECK: cf.assert {{.*}} "two freezes"
func.func @equal_ops(%cell: memref<i32>, %x: i32, %y: i32) {
  %product = arith.muli %x, %y : i32
  %again = arith.muli %x, %y : i32
  %0 = arith.cmpi eq, %product, %again : i32
  cf.assert %0, "two products"
  %before = memref.load %cell[] : memref<i32>
  "other.effect"() : () -> ()
  %after = memref.load %cell[] : memref<i32>
  %1 = arith.cmpi eq, %before, %after : i32
  cf.assert %1, "two loads"
  %first = llvm.freeze %x : i32
  %second = llvm.freeze %x : i32
  %2 = arith.cmpi eq, %first, %second : i32
  cf.assert %2, "two freezes"
  return
}

// CHECK-LABEL: func @unusual(
// CHECK: arith.constant dense<true>
// CHECK: cf.assert {{.*}} "graph"
// CHECK: cf.assert {{.*}} "empty"
// CHECK: cf.assert {{.*}} "unreachable"
func.func @unusual(%v: vector<4xi8>, %x: i0, %y: i0) {
  %lanes = arith.cmpi ule, %v, %v : vector<4xi8>
  vector.print %lanes : vector<4xi1>
  "other.graph"() ({
    %cycle = arith.andi %cycle, %cycle : i1
    cf.assert %cycle, "graph"
  }) : () -> ()
  %empty = arith.cmpi ult, %x, %y : i0
  cf.assert %empty, "empty"
  return
^dead:
  %self = arith.xori %self, %self : i1
  cf.assert %self, "unreachable"
  cf.br ^dead
}
