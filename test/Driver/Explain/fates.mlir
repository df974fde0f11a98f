// RUN: pare explain %s | FileCheck %s
// RUN: pare explain - < %s | FileCheck %s
// RUN: pare explain -O0 %s | FileCheck %s --check-prefix=LOWERED --implicit-check-not=hoisted:
// RUN: pare explain --unchecked %s | FileCheck %s --check-prefix=UNCHECKED

// LOWERED: checks: 1 proved, 0 hoisted, 8 kept
// UNCHECKED: checks: 0 proved, 0 hoisted, 0 kept

// No check is ever made for the first, and folding removes the second.
// CHECK:      :[[@LINE+6]]: %first = memref.load
// CHECK-NEXT:   proved: memref.load: index out of bounds
// CHECK-NEXT: :[[@LINE+6]]: %second = memref.load
// CHECK-NEXT:   proved: memref.load: index out of bounds
func.func @folded(%x: memref<4xi32>) -> (i32, i32) {
  %c1 = arith.constant 1 : index
  %first = memref.load %x[%c1] : memref<4xi32>
  %two = arith.addi %c1, %c1 : index
  %second = memref.load %x[%two] : memref<4xi32>
  return %first, %second : i32, i32
}

// Elimination keeps it, and so does the fallback.
// CHECK:      :[[@LINE+8]]: memref.store
// CHECK-NEXT:   hoisted: memref.store: index out of bounds
// CHECK-NEXT:     could not prove %i < dim(%x, 0){{$}}
// CHECK-NOT:  kept
func.func @hoisted(%x: memref<?xindex>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    memref.store %i, %x[%i] : memref<?xindex>
  }
  return
}

// CHECK:      :[[@LINE+8]]: %element = memref.load
// CHECK-NEXT:   proved: memref.load
// CHECK-NEXT:     inlined at line [[@LINE+11]]{{$}}
// CHECK-NEXT:     inlined at line [[@LINE+11]]{{$}}
// CHECK-NEXT:   kept: memref.load
// CHECK-NEXT:     could not prove 0 <= %any < 4; %any comes from the callers of @inlined
// CHECK-NEXT:     inlined at line [[@LINE+9]]{{$}}
func.func private @get(%x: memref<4xi32>, %i: index) -> i32 {
  %element = memref.load %x[%i] : memref<4xi32>
  return %element : i32
}
func.func @inlined(%x: memref<4xi32>, %any: index) -> (i32, i32, i32) {
  %c2 = arith.constant 2 : index
  %a = call @get(%x, %c2) : (memref<4xi32>, index) -> i32
  %b = call @get(%x, %c2) : (memref<4xi32>, index) -> i32
  %c = call @get(%x, %any) : (memref<4xi32>, index) -> i32
  return %a, %b, %c : i32, i32, i32
}

// CHECK-NEXT: :[[@LINE+4]]: %unused = memref.load
// CHECK-NEXT:   proved: memref.load
// CHECK-NEXT:     its function is never called
func.func private @dead(%x: memref<4xi32>, %i: index) -> i32 {
  %unused = memref.load %x[%i] : memref<4xi32>
  return %unused : i32
}

// CHECK-NEXT: :[[@LINE+5]]: %beyond = memref.load
// CHECK-NEXT:   kept: memref.load
// CHECK-NEXT:     it fails whenever it is reached
func.func @doomed(%x: memref<4xi32>) -> i32 {
  %c4 = arith.constant 4 : index
  %beyond = memref.load %x[%c4] : memref<4xi32>
  return %beyond : i32
}

// CHECK-NEXT: :[[@LINE+6]]: %next = memref.load
// CHECK-NEXT:   kept in a loop: memref.load
// CHECK-NEXT:     could not prove 0 <= %node < dim(%links, 0)
func.func @chase(%links: memref<?xindex>, %start: index) {
  cf.br ^visit(%start : index)
^visit(%node: index):
  %next = memref.load %links[%node] : memref<?xindex>
  %back = arith.cmpi eq, %next, %start : index
  cf.cond_br %back, ^done, ^visit(%next : index)
^done:
  return
}

// Checks that share a location still have a fate each.
// CHECK:      {{^}}checks: 6 proved, 1 hoisted, 4 kept, of which 1 in loops
func.func @twins(%x: memref<?xi32>, %i: index) -> (i32, i32) {
  %a = memref.load %x[%i] : memref<?xi32> loc(unknown)
  %b = memref.load %x[%i] : memref<?xi32> loc(unknown)
  return %a, %b : i32, i32
}
