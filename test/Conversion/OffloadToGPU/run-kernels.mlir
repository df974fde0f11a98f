// What random launches are too small or too plain for.

// RUN: %limited pare run -O0 %s | FileCheck %s
// RUN: %if opencl %{ %limited pare run -O0 --target=opencl %s | FileCheck %s %}

!matrix = memref<?x?xi32>

func.func @fill(%a: !matrix, %m: index, %n: index) {
  affine.for %i = 0 to %m {
    affine.for %j = 0 to %n {
      %small = affine.apply affine_map<(i, j) -> ((i * 7 + j * 13) mod 101)>(%i, %j)
      %x = arith.index_cast %small : index to i32
      memref.store %x, %a[%i, %j] : !matrix
    }
  }
  return
}

// A grid of over two million points gets the largest tiles, and has more blocks
// than a combination takes. Each element of the product is compared on the host.
func.func @large_product(%m: index, %n: index, %depth: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  %a = memref.alloc(%m, %depth) : !matrix
  %b = memref.alloc(%depth, %n) : !matrix
  %c = memref.alloc(%m, %n) : !matrix
  call @fill(%a, %m, %depth) : (!matrix, index, index) -> ()
  call @fill(%b, %depth, %n) : (!matrix, index, index) -> ()
  offload.launch (%i, %j) in (%m, %n)
      reads(%a[%c0, %c0][%m, %depth] : !matrix, %b[%c0, %c0][%depth, %n] : !matrix)
      writes(%c[%c0, %c0][%m, %n] : !matrix) {
    %dot = scf.for %k = %c0 to %depth step %c1 iter_args(%sum = %zero) -> i32 {
      %x = memref.load %a[%i, %k] : !matrix
      %y = memref.load %b[%k, %j] : !matrix
      %term = arith.muli %x, %y : i32
      %next = arith.addi %sum, %term : i32
      scf.yield %next : i32
    }
    memref.store %dot, %c[%i, %j] : !matrix
  }

  %total = memref.alloca() : memref<i32>
  memref.store %zero, %total[] : memref<i32>
  offload.launch (%i, %j) in (%m, %n)
      reads(%c[%c0, %c0][%m, %n] : !matrix, %total[][] : memref<i32>) writes(%total[][] : memref<i32>) {
    %x = memref.load %c[%i, %j] : !matrix
    %old = memref.atomic_rmw addi %x, %total[] : (i32, memref<i32>) -> i32
  }

  affine.for %i = 0 to %m {
    affine.for %j = 0 to %n {
      %found = memref.load %c[%i, %j] : !matrix
      %rest = affine.for %k = 0 to %depth iter_args(%sum = %found) -> i32 {
        %x = memref.load %a[%i, %k] : !matrix
        %y = memref.load %b[%k, %j] : !matrix
        %term = arith.muli %x, %y : i32
        %next = arith.subi %sum, %term : i32
        affine.yield %next : i32
      }
      %isRight = arith.cmpi eq, %rest, %zero : i32
      cf.assert %isRight, "wrong product"
      %old = memref.load %total[] : memref<i32>
      %new = arith.subi %old, %found : i32
      memref.store %new, %total[] : memref<i32>
    }
  }
  %difference = memref.load %total[] : memref<i32>
  vector.print %difference : i32
  return
}

// Counts the points below `limit` once they are shifted. In 32 bits a shift by
// 2^32 would be none.
func.func @count_below(%n: index, %shift: index, %limit: index) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %count = memref.alloca() : memref<i32>
  memref.store %zero, %count[] : memref<i32>
  offload.launch (%i) in (%n) reads(%count[][] : memref<i32>) writes(%count[][] : memref<i32>) {
    %once = arith.addi %i, %shift : index
    %twice = arith.addi %once, %shift : index
    %isBelow = arith.cmpi slt, %twice, %limit : index
    scf.if %isBelow {
      %old = memref.atomic_rmw addi %one, %count[] : (i32, memref<i32>) -> i32
    }
  }
  %result = memref.load %count[] : memref<i32>
  vector.print %result : i32
  return
}

func.func private @"half of"(%x: i32, %by: i32) -> i32 {
  %half = arith.divui %x, %by : i32
  return %half : i32
}

func.func private @collatz(%start: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %three = arith.constant 3 : i32
  cf.br ^test(%start, %zero : i32, i32)
^test(%x: i32, %steps: i32):
  %isDone = arith.cmpi eq, %x, %one : i32
  cf.cond_br %isDone, ^done, ^step
^step:
  %isOdd = arith.trunci %x : i32 to i1
  %half = call @"half of"(%x, %two) : (i32, i32) -> i32
  %triple = arith.muli %x, %three : i32
  %up = arith.addi %triple, %one : i32
  %next = arith.select %isOdd, %up, %half : i32
  %more = arith.addi %steps, %one : i32
  cf.br ^test(%next, %more : i32, i32)
^done:
  return %steps : i32
}

func.func @longest_collatz(%n: index) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %longest = memref.alloca() : memref<i32>
  memref.store %zero, %longest[] : memref<i32>
  offload.launch (%i) in (%n) reads(%longest[][] : memref<i32>) writes(%longest[][] : memref<i32>) {
    %before = arith.index_cast %i : index to i32
    %start = arith.addi %before, %one : i32
    %steps = func.call @collatz(%start) : (i32) -> i32
    %old = memref.atomic_rmw maxs %steps, %longest[] : (i32, memref<i32>) -> i32
  }
  %result = memref.load %longest[] : memref<i32>
  vector.print %result : i32
  return
}

func.func @main() {
  %c19 = arith.constant 19 : index
  %c100 = arith.constant 100 : index
  %c1000 = arith.constant 1000 : index
  %m = arith.constant 1411 : index
  %n = arith.constant 1503 : index
  // CHECK: {{^}}0
  call @large_product(%m, %n, %c19) : (index, index, index) -> ()

  %just_too_far = arith.constant 0x3fffffff : index
  %far = arith.constant 0x100000000 : index
  // CHECK-NEXT: {{^}}62
  call @count_below(%c1000, %c19, %c100) : (index, index, index) -> ()
  // CHECK-NEXT: {{^}}0
  call @count_below(%c1000, %just_too_far, %c100) : (index, index, index) -> ()
  // CHECK-NEXT: {{^}}0
  call @count_below(%c1000, %far, %c100) : (index, index, index) -> ()

  // From 871.
  // CHECK-NEXT: {{^}}178
  call @longest_collatz(%c1000) : (index) -> ()
  return
}
