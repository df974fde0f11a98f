// RUN: %limited pare run -O0 %s | FileCheck %s
// RUN: %if opencl %{ %limited pare run -O0 --target=opencl %s | FileCheck %s %}

!Cube = memref<?x?x?xi8>

// Adds one at each point of the grid, which lies at offset 1 in a cube with a
// border. Prints how many cells were visited once, and the sum of all visits.
func.func @visit(%l: index, %m: index, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %x = arith.addi %l, %c2 : index
  %y = arith.addi %m, %c2 : index
  %z = arith.addi %n, %c2 : index
  %cube = memref.alloc(%x, %y, %z) : !Cube
  linalg.fill ins(%zero : i8) outs(%cube : !Cube)
  offload.launch (%i, %j, %k) in (%l, %m, %n)
      reads(%cube[%c1, %c1, %c1][%l, %m, %n] : !Cube)
      writes(%cube[%c1, %c1, %c1][%l, %m, %n] : !Cube) {
    %p = arith.addi %i, %c1 : index
    %q = arith.addi %j, %c1 : index
    %r = arith.addi %k, %c1 : index
    %old = memref.load %cube[%p, %q, %r] : !Cube
    %new = arith.addi %old, %one : i8
    memref.store %new, %cube[%p, %q, %r] : !Cube
  }
  %flat = memref.collapse_shape %cube [[0, 1, 2]] : !Cube into memref<?xi8>
  %cells = memref.dim %flat, %c0 : memref<?xi8>
  %totals:2 = scf.for %i = %c0 to %cells step %c1 iter_args(%once = %c0, %all = %c0) -> (index, index) {
    %visits = memref.load %flat[%i] : memref<?xi8>
    %is_once = arith.cmpi eq, %visits, %one : i8
    %a = arith.index_castui %is_once : i1 to index
    %b = arith.index_castui %visits : i8 to index
    %next_once = arith.addi %once, %a : index
    %next_all = arith.addi %all, %b : index
    scf.yield %next_once, %next_all : index, index
  }
  vector.print %totals#0 : index
  vector.print %totals#1 : index
  memref.dealloc %cube : !Cube
  return
}

// A point asks for the sizes of the host's buffer, not those of the device's
// copy, and takes them through private memory and a buffer of rank 0.
func.func @sizes(%scale: index, %bias: i24) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c7 = arith.constant 7 : index
  %table = memref.alloca(%c7) : memref<?x5xindex>
  %factor = memref.alloca() : memref<index>
  memref.store %scale, %factor[] : memref<index>
  offload.launch (%i, %j) in (%c1, %c2) reads(%factor[][] : memref<index>)
      writes(%table[%c0, %c0][%c1, %c2] : memref<?x5xindex>) {
    %slot = memref.alloca() : memref<index>
    %size = memref.dim %table, %j : memref<?x5xindex>
    memref.store %size, %slot[] : memref<index>
    %a = memref.load %slot[] : memref<index>
    %b = memref.load %factor[] : memref<index>
    %product = arith.muli %a, %b : index
    %wide = arith.index_cast %bias : i24 to index
    %sum = arith.addi %product, %wide : index
    memref.store %sum, %table[%i, %j] : memref<?x5xindex>
  }
  %rows = memref.load %table[%c0, %c0] : memref<?x5xindex>
  %columns = memref.load %table[%c0, %c1] : memref<?x5xindex>
  vector.print %rows : index
  vector.print %columns : index
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c9 = arith.constant 9 : index
  %c65 = arith.constant 65 : index
  %many = arith.constant 140001 : index

  // No extent fits the blocks.
  // CHECK-COUNT-2: {{^}}1755{{$}}
  call @visit(%c3, %c9, %c65) : (index, index, index) -> ()
  // CHECK-COUNT-2: {{^}}0{{$}}
  call @visit(%c3, %c0, %c65) : (index, index, index) -> ()
  // More points along z than CUDA's 65535 blocks hold.
  // CHECK-COUNT-2: {{^}}140001{{$}}
  call @visit(%many, %c1, %c1) : (index, index, index) -> ()

  // CHECK-NEXT: 20
  // CHECK-NEXT: 14
  %bias = arith.constant -1 : i24
  call @sizes(%c3, %bias) : (index, i24) -> ()
  return
}
