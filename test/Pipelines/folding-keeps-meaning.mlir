// Inlining hands constants to ops that upstream would fold, or lower, wrongly.
// RUN: %exits 3 %limited pare run -O0 %s 2>&1 | FileCheck %s
// RUN: %exits 3 %limited pare run %s 2>&1 | FileCheck %s

func.func @length(%slice: memref<?xi32, strided<[1], offset: ?>>) -> index {
  %c0 = arith.constant 0 : index
  %n = memref.dim %slice, %c0 : memref<?xi32, strided<[1], offset: ?>>
  return %n : index
}

func.func private @rest(%a: memref<?xi32>, %start: index) -> index {
  %c0 = arith.constant 0 : index
  %n = memref.dim %a, %c0 : memref<?xi32>
  %size = arith.subi %n, %start : index
  %slice = memref.subview %a[%start] [%size] [1]
      : memref<?xi32> to memref<?xi32, strided<[1], offset: ?>>
  %length = func.call @length(%slice) : (memref<?xi32, strided<[1], offset: ?>>) -> index
  return %length : index
}

func.func @low_byte(%x: index) {
  %byte = arith.index_cast %x : index to i8
  %signed = arith.index_cast %byte : i8 to index
  %wide = arith.index_cast %signed : index to i64
  vector.print %wide : i64
  %bits = arith.index_castui %x : index to i8
  %unsigned = arith.index_castui %bits : i8 to index
  vector.print %unsigned : index
  return
}

func.func @pick(%i: index) {
  scf.index_switch %i
  case 1 {
    vector.print str "low\n"
    scf.yield
  }
  case 4294967297 {
    vector.print str "high\n"
    scf.yield
  }
  default {
    vector.print str "neither\n"
  }
  return
}

func.func private @copy(%from: memref<?xi32>, %to: memref<?xi32>) {
  // CHECK-LABEL: low
  // CHECK-NEXT: high
  // CHECK-NEXT: neither
  // CHECK-NEXT: {{^}}0
  // CHECK-NEXT: -24
  // CHECK-NEXT: 232
  // CHECK-NEXT: :[[@LINE+1]]:3: error: check failed: memref.copy
  memref.copy %from, %to : memref<?xi32> to memref<?xi32>
  return
}

func.func @main() {
  %one = arith.constant 1 : index
  %high = arith.constant 4294967297 : index
  %higher = arith.constant 8589934593 : index
  func.call @pick(%one) : (index) -> ()
  func.call @pick(%high) : (index) -> ()
  func.call @pick(%higher) : (index) -> ()

  %eight = arith.constant 8 : index
  %a = memref.alloc(%eight) : memref<?xi32>
  %empty = func.call @rest(%a, %eight) : (memref<?xi32>, index) -> index
  vector.print %empty : index

  %thousand = arith.constant 1000 : index
  func.call @low_byte(%thousand) : (index) -> ()

  %b = memref.alloc(%one) : memref<?xi32>
  func.call @copy(%a, %b) : (memref<?xi32>, memref<?xi32>) -> ()
  return
}
