// RUN: pare-print-model < %s | FileCheck %s --match-full-lines
// RUN: %limited pare run -O0 %s > %t
// RUN: pare-opt %s --optimize-loops="min-work=0 min-thread-work=1" \
// RUN:   | %limited pare run -O0 --threads=2 - | diff %t -
// RUN: %if opencl %{ pare-opt %s --convert-loops-to-offload=threshold=0 \
// RUN:   | %limited pare run -O0 --target=opencl - | diff %t - %}
// RUN: %limited pare run %s | diff %t -

// Each function gets two buffers of 1,000 elements and two sizes. Where a row
// runs into the next, the result is right only if the guard fails.

!Flat = memref<?xi64>
!Grid = memref<?x?xi64>
!Row = memref<?xi64, strided<[1], offset: ?>>
!Kernel = (!Flat, !Flat, index, index) -> ()

// CHECK-LABEL: @rows_of_another_length
//  CHECK-NEXT: nest
//  CHECK-NEXT: depth 2: load #0[..] load #1[..] store #0[..]
func.func @rows_of_another_length(%a: !Flat, %b: !Flat, %n: index, %lda: index) {
  affine.for %j = 0 to %n {
    affine.for %i = 0 to %n {
      %x = affine.load %a[%i * symbol(%lda) + %j] : !Flat
      %y = affine.load %b[%j * symbol(%n) + %i] : !Flat
      %product = arith.muli %x, %y : i64
      %next = arith.addi %product, %y : i64
      affine.store %next, %a[%i * symbol(%lda) + %j] : !Flat
    }
  }
  return
}

// a[(i + 1) * m + j - 1] = b[i * m + m - 1 - j] + a[i * m + j], in 32 bits.
//  CHECK-NEXT: @neighbours
//  CHECK-NEXT: nest
//  CHECK-NEXT: depth 2: load {{#[01]\[..\]}} load {{#[01]\[..\]}} store #0[..]
func.func @neighbours(%a: !Flat, %b: !Flat, %size: index, %width: index) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %n = arith.index_cast %size : index to i32
  %m = arith.index_cast %width : index to i32
  scf.for %i = %c0 to %n step %c1 : i32 {
    scf.for %j = %c1 to %m step %c1 : i32 {
      %row = arith.muli %i, %m : i32
      %end = arith.addi %row, %m : i32
      %last = arith.subi %end, %c1 : i32
      %mirrored = arith.subi %last, %j : i32
      %from = arith.index_cast %mirrored : i32 to index
      %x = memref.load %b[%from] : !Flat
      %here = arith.addi %row, %j : i32
      %at = arith.index_cast %here : i32 to index
      %y = memref.load %a[%at] : !Flat
      %sum = arith.addi %x, %y : i64
      %down = arith.addi %i, %c1 : i32
      %start = arith.muli %down, %m : i32
      %below = arith.addi %start, %j : i32
      %left = arith.subi %below, %c1 : i32
      %to = arith.index_cast %left : i32 to index
      memref.store %sum, %a[%to] : !Flat
    }
  }
  return
}

//  CHECK-NEXT: @pairs_in_three_dimensions
//  CHECK-NEXT: nest
//  CHECK-NEXT: depth 3: load #0[...] load #1[.] store #0[...]
func.func @pairs_in_three_dimensions(%a: !Flat, %b: !Flat, %n: index, %m: index) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  affine.for %k = 0 to %n {
    affine.for %j = 0 to %n {
      affine.for %i = 0 to 3 {
        %plane = arith.muli %i, %m : index
        %line = arith.addi %plane, %j : index
        %row = arith.muli %line, %n : index
        %pair = arith.addi %row, %k : index
        %even = arith.muli %pair, %c2 : index
        %odd = arith.addi %even, %c1 : index
        %x = memref.load %a[%odd] : !Flat
        %y = memref.load %b[%j] : !Flat
        %product = arith.muli %x, %y : i64
        memref.store %product, %a[%odd] : !Flat
      }
    }
  }
  return
}

// Each row starts by reading the last element of the one before.
//  CHECK-NEXT: @always_crosses_rows
//  CHECK-NEXT: nest
//  CHECK-NEXT: depth 2: load #0[?] store #0[?]
func.func @always_crosses_rows(%a: !Flat, %b: !Flat, %n: index, %m: index) {
  affine.for %i = 1 to %n {
    affine.for %j = 0 to %m {
      %x = affine.load %a[%i * symbol(%m) + %j - 1] : !Flat
      %square = arith.muli %x, %x : i64
      affine.store %square, %a[%i * symbol(%m) + %j] : !Flat
    }
  }
  return
}

// Row zero never changes, but overlaps the matrix that the other rows are of.
//  CHECK-NEXT: @views_of_rows
//  CHECK-NEXT: nest
//  CHECK-NEXT: depth 2: load #0[..] store #0[..]
//  CHECK-NEXT: depth 2: load #0[..] store #1[..]
func.func @views_of_rows(%a: !Flat, %b: !Flat, %n: index, %m: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %grid = memref.reinterpret_cast %a to offset: [0], sizes: [%n, %m], strides: [%m, 1]
      : !Flat to !Grid
  scf.for %i = %c1 to %n step %c1 {
    %top = memref.subview %grid[0, 0] [1, %m] [1, 1] : !Grid to memref<?xi64, strided<[1]>>
    %row = memref.subview %grid[%i, 0] [1, %m] [1, 1] : !Grid to !Row
    %length = memref.dim %row, %c0 : !Row
    scf.for %j = %c0 to %length step %c1 {
      %x = memref.load %top[%j] : memref<?xi64, strided<[1]>>
      %square = arith.muli %x, %x : i64
      memref.store %square, %row[%j] : !Row
    }
    %start = arith.muli %i, %m : index
    %target = memref.subview %b[%start] [%m] [1] : !Flat to !Row
    memref.copy %row, %target : !Row to !Row
  }
  return
}

//  CHECK-NEXT: @reshaped_views
//  CHECK-NEXT: nest
//  CHECK-NEXT: depth 3: load #0[.] store #1[.]
func.func @reshaped_views(%a: !Flat, %b: !Flat, %n: index, %m: index) {
  affine.for %i = 0 to %n {
    %start = affine.apply affine_map<(i) -> (i * 12)>(%i)
    %part = memref.subview %a[%start] [6] [2] : !Flat to memref<6xi64, strided<[2], offset: ?>>
    %wide = memref.expand_shape %part [[0, 1]] output_shape [2, 3]
        : memref<6xi64, strided<[2], offset: ?>> into memref<2x3xi64, strided<[6, 2], offset: ?>>
    %tall = memref.transpose %wide (r, c) -> (c, r)
        : memref<2x3xi64, strided<[6, 2], offset: ?>> to memref<3x2xi64, strided<[2, 6], offset: ?>>
    %block = memref.reinterpret_cast %b to offset: [%start], sizes: [3, 1, 2], strides: [2, 2, 1]
        : !Flat to memref<3x1x2xi64, strided<[2, 2, 1], offset: ?>>
    %target = memref.collapse_shape %block [[0], [1, 2]]
        : memref<3x1x2xi64, strided<[2, 2, 1], offset: ?>> into memref<3x2xi64, strided<[2, 1], offset: ?>>
    memref.copy %tall, %target
        : memref<3x2xi64, strided<[2, 6], offset: ?>> to memref<3x2xi64, strided<[2, 1], offset: ?>>
  }
  return
}

//  CHECK-NEXT: @parallel_loops
//  CHECK-NEXT: nest
//  CHECK-NEXT: depth 1: store #0[.]
//  CHECK-NEXT: depth 3: load #1[..] load #0[.] store #0[.]
func.func @parallel_loops(%a: !Flat, %b: !Flat, %n: index, %m: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %seven = arith.constant 7 : i64
  scf.forall (%i) in (%n) {
    %sum = scf.parallel (%j, %k) = (%c0, %c0) to (%i, %m) step (%c1, %c1) init (%seven) -> i64 {
      %at = affine.apply affine_map<(j, k)[m] -> (j * m + k)>(%j, %k)[%m]
      %x = memref.load %b[%at] : !Flat
      scf.reduce(%x : i64) {
      ^bb0(%lhs: i64, %rhs: i64):
        %both = arith.addi %lhs, %rhs : i64
        scf.reduce.return %both : i64
      }
    }
    memref.store %sum, %a[%i] : !Flat
  }
  return
}

// Short loops are unrolled, and the array becomes three values.
//  CHECK-NEXT: @small_array
//  CHECK-NEXT: nest
//  CHECK-NEXT: depth 1 with loop: load #1[.] load #1[.] load #1[.] store #0[.]
func.func @small_array(%a: !Flat, %b: !Flat, %n: index, %m: index) {
  %one = arith.constant 1 : i64
  affine.for %i = 0 to %n {
    %parts = memref.alloca() : memref<3xi64>
    affine.for %c = 0 to 3 {
      affine.store %one, %parts[%c] : memref<3xi64>
    }
    affine.for %j = 0 to %m {
      affine.for %c = 1 to 4 {
        %x = affine.load %b[%i + %j * 3 + %c] : !Flat
        %old = affine.load %parts[%c - 1] : memref<3xi64>
        %new = arith.addi %old, %x : i64
        affine.store %new, %parts[%c - 1] : memref<3xi64>
      }
    }
    %all = affine.for %c = 0 to 3 iter_args(%so_far = %one) -> i64 {
      %part = affine.load %parts[%c] : memref<3xi64>
      %shifted = arith.addi %so_far, %one : i64
      %next = arith.muli %shifted, %part : i64
      affine.yield %next : i64
    }
    affine.store %all, %a[%i] : !Flat
  }
  return
}

// The cells lie beyond the sizes of their source, where the tail overlaps them.
//  CHECK-NEXT: @beyond_source
//  CHECK-NEXT: nest
//  CHECK-NEXT: depth 1: load #0[.] store #0[.]
func.func @beyond_source(%a: !Flat, %b: !Flat, %n: index, %m: index) {
  %c0 = arith.constant 0 : index
  %head = memref.reinterpret_cast %a to offset: [0], sizes: [1], strides: [1]
      : !Flat to memref<1xi64>
  %tail = memref.subview %a[1] [999] [1] : !Flat to memref<999xi64, strided<[1], offset: 1>>
  affine.for %i = 0 to 999 {
    %cell = memref.reinterpret_cast %head to offset: [%i], sizes: [1], strides: [1]
        : memref<1xi64> to memref<1xi64, strided<[1], offset: ?>>
    %x = memref.load %cell[%c0] : memref<1xi64, strided<[1], offset: ?>>
    %twice = arith.addi %x, %x : i64
    affine.store %twice, %tail[%i] : memref<999xi64, strided<[1], offset: 1>>
  }
  return
}

//  CHECK-NEXT: @copy_from_row_above
//  CHECK-NEXT: nest
//  CHECK-NEXT: depth 2: load #0[..] store #0[..]
func.func @copy_from_row_above(%a: !Flat, %b: !Flat, %n: index, %m: index) {
  %grid = memref.reinterpret_cast %a to offset: [0], sizes: [20, 20], strides: [20, 1]
      : !Flat to memref<20x20xi64>
  affine.for %i = 0 to %n {
    %next = affine.apply affine_map<(i) -> (i + 1)>(%i)
    %from = memref.subview %grid[%i, 0] [1, %m] [1, 1] : memref<20x20xi64> to !Row
    %to = memref.subview %grid[%next, 1] [1, %m] [1, 1] : memref<20x20xi64> to !Row
    memref.copy %from, %to : !Row to !Row
  }
  return
}

// Element by element, this would spread the first element over the row.
//  CHECK-NEXT: @copy_within_row
//  CHECK-NEXT: {{.*}}'memref.copy' cannot be modelled
func.func @copy_within_row(%a: !Flat, %b: !Flat, %n: index, %m: index) {
  %grid = memref.reinterpret_cast %a to offset: [0], sizes: [20, 20], strides: [20, 1]
      : !Flat to memref<20x20xi64>
  affine.for %i = 0 to %n {
    %from = memref.subview %grid[%i, 0] [1, %m] [1, 1] : memref<20x20xi64> to !Row
    %to = memref.subview %grid[%i, 1] [1, %m] [1, 1] : memref<20x20xi64> to !Row
    memref.copy %from, %to : !Row to !Row
  }
  return
}

//  CHECK-NEXT: @affine_parallel_loops
//  CHECK-NEXT: nest
//  CHECK-NEXT: depth 2 with loop: load #1[.] store #0[.]
//  CHECK-NEXT: depth 2: load scratch[] load #0[.] store scratch[]
func.func @affine_parallel_loops(%a: !Flat, %b: !Flat, %n: index, %m: index) {
  %all = affine.parallel (%i, %j) = (0, max(1, symbol(%n) - 8)) to (symbol(%n), min(symbol(%m), 12))
      step (1, 2) reduce ("addi") -> i64 {
    %sum, %product = affine.parallel (%k) = (%j) to (%i + 3) reduce ("addi", "muli") -> (i64, i64) {
      %x = affine.load %b[%i + %k] : !Flat
      affine.yield %x, %x : i64, i64
    }
    %both = arith.subi %sum, %product : i64
    affine.store %both, %a[%i * 12 + %j] : !Flat
    affine.yield %both : i64
  }
  vector.print %all : i64
  return
}

func.func @digest(%a: !Flat) {
  %odd = arith.constant 6364136223846793005 : i64
  %hash, %last = affine.for %k = 0 to 1000 iter_args(%h = %odd, %x = %odd) -> (i64, i64) {
    %old = affine.load %a[%k] : !Flat
    %mixed = arith.addi %h, %old : i64
    %next = arith.muli %mixed, %odd : i64
    %new = arith.muli %x, %odd : i64
    affine.store %new, %a[%k] : !Flat
    affine.yield %next, %new : i64, i64
  } {pare.final}
  vector.print %hash : i64
  return
}

memref.global @a : memref<1000xi64> = dense<3>
memref.global @b : memref<1000xi64> = dense<5>
memref.global @sizes : memref<6x2xindex> = dense<[[0, 0], [3, 0], [9, 9], [9, 13], [11, 5], [1, 17]]>

func.func @try(%kernel: !Kernel) {
  %sizes = memref.get_global @sizes : memref<6x2xindex>
  %wholeA = memref.get_global @a : memref<1000xi64>
  %wholeB = memref.get_global @b : memref<1000xi64>
  %a = memref.cast %wholeA : memref<1000xi64> to !Flat
  %b = memref.cast %wholeB : memref<1000xi64> to !Flat
  affine.for %case = 0 to 6 {
    %n = affine.load %sizes[%case, 0] : memref<6x2xindex>
    %m = affine.load %sizes[%case, 1] : memref<6x2xindex>
    func.call_indirect %kernel(%a, %b, %n, %m) : !Kernel
    func.call @digest(%a) : (!Flat) -> ()
    func.call @digest(%b) : (!Flat) -> ()
  }
  return
}

func.func @main() {
  %0 = func.constant @rows_of_another_length : !Kernel
  func.call @try(%0) : (!Kernel) -> ()
  %1 = func.constant @neighbours : !Kernel
  func.call @try(%1) : (!Kernel) -> ()
  %2 = func.constant @pairs_in_three_dimensions : !Kernel
  func.call @try(%2) : (!Kernel) -> ()
  %3 = func.constant @always_crosses_rows : !Kernel
  func.call @try(%3) : (!Kernel) -> ()
  %4 = func.constant @views_of_rows : !Kernel
  func.call @try(%4) : (!Kernel) -> ()
  %5 = func.constant @reshaped_views : !Kernel
  func.call @try(%5) : (!Kernel) -> ()
  %6 = func.constant @parallel_loops : !Kernel
  func.call @try(%6) : (!Kernel) -> ()
  %7 = func.constant @small_array : !Kernel
  func.call @try(%7) : (!Kernel) -> ()
  %8 = func.constant @beyond_source : !Kernel
  func.call @try(%8) : (!Kernel) -> ()
  %9 = func.constant @copy_from_row_above : !Kernel
  func.call @try(%9) : (!Kernel) -> ()
  %10 = func.constant @affine_parallel_loops : !Kernel
  func.call @try(%10) : (!Kernel) -> ()
  return
}
