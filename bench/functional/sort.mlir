// Quicksorts SIZE pseudo-random numbers. Each update of the array gives a new one.

!Array = !rc.array<f64>

func.func private @fill(%a: !Array, %i: index, %n: index, %seed: i64) -> !Array
    attributes {rc.implicit} {
  %c1 = arith.constant 1 : index
  %c33 = arith.constant 33 : i64
  %multiplier = arith.constant 6364136223846793005 : i64
  %increment = arith.constant 1442695040888963407 : i64
  %more = arith.cmpi ult, %i, %n : index
  %result = scf.if %more -> !Array {
    %product = arith.muli %seed, %multiplier : i64
    %state = arith.addi %product, %increment : i64
    %high = arith.shrui %state, %c33 : i64
    %x = arith.uitofp %high : i64 to f64
    %b = rc.array.set %a[%i], %x : !Array
    %next = arith.addi %i, %c1 : index
    %full = func.call @fill(%b, %next, %n, %state) : (!Array, index, index, i64) -> !Array
    scf.yield %full : !Array
  } else {
    scf.yield %a : !Array
  }
  return %result : !Array
}

func.func private @swap(%a: !Array, %i: index, %j: index) -> !Array attributes {rc.implicit} {
  %x = rc.array.get %a[%i] : !Array
  %y = rc.array.get %a[%j] : !Array
  %b = rc.array.set %a[%i], %y : !Array
  %c = rc.array.set %b[%j], %x : !Array
  return %c : !Array
}

// Moves what is below the pivot in [%i, %end) to %split and on, and tells where that ends.
func.func private @partition(%a: !Array, %pivot: f64, %split: index, %i: index, %end: index)
    -> (!Array, index) attributes {rc.implicit} {
  %c1 = arith.constant 1 : index
  %more = arith.cmpi ult, %i, %end : index
  %result:2 = scf.if %more -> (!Array, index) {
    %x = rc.array.get %a[%i] : !Array
    %next = arith.addi %i, %c1 : index
    %below = arith.cmpf olt, %x, %pivot : f64
    %rest:2 = scf.if %below -> (!Array, index) {
      %b = func.call @swap(%a, %split, %i) : (!Array, index, index) -> !Array
      %later = arith.addi %split, %c1 : index
      %moved:2 = func.call @partition(%b, %pivot, %later, %next, %end)
          : (!Array, f64, index, index, index) -> (!Array, index)
      scf.yield %moved#0, %moved#1 : !Array, index
    } else {
      %left:2 = func.call @partition(%a, %pivot, %split, %next, %end)
          : (!Array, f64, index, index, index) -> (!Array, index)
      scf.yield %left#0, %left#1 : !Array, index
    }
    scf.yield %rest#0, %rest#1 : !Array, index
  } else {
    scf.yield %a, %split : !Array, index
  }
  return %result#0, %result#1 : !Array, index
}

func.func private @sort(%a: !Array, %begin: index, %end: index) -> !Array
    attributes {rc.implicit} {
  %c1 = arith.constant 1 : index
  %second = arith.addi %begin, %c1 : index
  %several = arith.cmpi ult, %second, %end : index
  %result = scf.if %several -> !Array {
    %last = arith.subi %end, %c1 : index
    %pivot = rc.array.get %a[%last] : !Array
    %b, %split = func.call @partition(%a, %pivot, %begin, %begin, %last)
        : (!Array, f64, index, index, index) -> (!Array, index)
    %c = func.call @swap(%b, %split, %last) : (!Array, index, index) -> !Array
    %d = func.call @sort(%c, %begin, %split) : (!Array, index, index) -> !Array
    %above = arith.addi %split, %c1 : index
    %e = func.call @sort(%d, %above, %end) : (!Array, index, index) -> !Array
    scf.yield %e : !Array
  } else {
    scf.yield %a : !Array
  }
  return %result : !Array
}

func.func private @digest(%a: !Array, %i: index, %n: index, %sum: i64) -> i64
    attributes {rc.implicit} {
  %c1 = arith.constant 1 : index
  %c31 = arith.constant 31 : i64
  %more = arith.cmpi ult, %i, %n : index
  %result = scf.if %more -> i64 {
    %x = rc.array.get %a[%i] : !Array
    %whole = arith.fptoui %x : f64 to i64
    %scaled = arith.muli %sum, %c31 : i64
    %mixed = arith.addi %scaled, %whole : i64
    %next = arith.addi %i, %c1 : index
    %all = func.call @digest(%a, %next, %n, %mixed) : (!Array, index, index, i64) -> i64
    scf.yield %all : i64
  } else {
    scf.yield %sum : i64
  }
  return %result : i64
}

func.func private @atol(!llvm.ptr) -> i64

func.func @main(%argc: i32, %argv: !llvm.ptr) attributes {rc.implicit} {
  %slot = llvm.getelementptr %argv[1] : (!llvm.ptr) -> !llvm.ptr, !llvm.ptr
  %text = llvm.load %slot : !llvm.ptr -> !llvm.ptr
  %size = call @atol(%text) : (!llvm.ptr) -> i64
  %first = arith.constant 0 : index
  %c0 = arith.constant 0 : i64
  %zero = arith.constant 0.0 : f64
  %n = arith.index_cast %size : i64 to index
  %zeros = rc.array.new %n, %zero : !Array
  %numbers = call @fill(%zeros, %first, %n, %c0) : (!Array, index, index, i64) -> !Array
  %sorted = call @sort(%numbers, %first, %n) : (!Array, index, index) -> !Array
  %sum = call @digest(%sorted, %first, %n, %c0) : (!Array, index, index, i64) -> i64
  vector.print %sum : i64
  return
}
