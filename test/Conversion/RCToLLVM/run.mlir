// RUN: %limited pare run -O0 --stats %s 2>&1 | FileCheck %s --match-full-lines

func.func @print(%a: !rc.array<i64>) {
  %c0 = arith.constant 0 : index
  %pad = arith.constant -1 : i64
  %view = rc.array.view %a : !rc.array<i64>
  %all = vector.transfer_read %view[%c0], %pad : memref<?xi64>, vector<4xi64>
  vector.print %all : vector<4xi64>
  return
}

func.func @set(%a: !rc.array<i64> {rc.owned}, %i: index, %x: i64) -> !rc.array<i64> {
  %b, %view = rc.array.mutable_view %a : !rc.array<i64>
  memref.store %x, %view[%i] : memref<?xi64>
  return %b : !rc.array<i64>
}

func.func @misalignment(%length: index) -> index {
  %c64 = arith.constant 64 : index
  %filler = arith.constant 1 : i8
  %a = rc.array.new %length, %filler : !rc.array<i8>
  %view = rc.array.view %a : !rc.array<i8>
  %address = memref.extract_aligned_pointer_as_index %view : memref<?xi8> -> index
  %rest = arith.remui %address, %c64 : index
  rc.release %a : !rc.array<i8>
  return %rest : index
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %seven = arith.constant 7 : i64
  %nine = arith.constant 9 : i64

  // An unshared array is updated in place, and a shared one is copied.
  %a = rc.array.new %c3, %seven : !rc.array<i64>
  %b = call @set(%a, %c0, %nine) : (!rc.array<i64>, index, i64) -> !rc.array<i64>
  rc.retain %b : !rc.array<i64>
  %c = call @set(%b, %c1, %nine) : (!rc.array<i64>, index, i64) -> !rc.array<i64>
  // CHECK: ( 9, 7, 7, -1 )
  call @print(%b) : (!rc.array<i64>) -> ()
  // CHECK-NEXT: ( 9, 9, 7, -1 )
  call @print(%c) : (!rc.array<i64>) -> ()
  // The copy took its reference from %b, which is unshared again.
  %d = call @set(%b, %c1, %nine) : (!rc.array<i64>, index, i64) -> !rc.array<i64>
  rc.release %c : !rc.array<i64>
  rc.release %d : !rc.array<i64>

  // CHECK-NEXT: 0
  %true = arith.constant true
  %empty = rc.array.new %c0, %true : !rc.array<i1>
  %length = rc.array.length %empty : !rc.array<i1>
  vector.print %length : index
  rc.release %empty : !rc.array<i1>

  // Elements wider than a word are filled and copied whole.
  // CHECK-NEXT: 5
  %big = arith.constant 92233720368547758080 : i128
  %c2 = arith.constant 2 : index
  %wide = rc.array.new %c3, %big : !rc.array<i128>
  rc.retain %wide : !rc.array<i128>
  %copy, %view = rc.array.mutable_view %wide : !rc.array<i128>
  %last = memref.load %view[%c2] : memref<?xi128>
  %shift = arith.constant 64 : i128
  %high = arith.shrui %last, %shift : i128
  %word = arith.trunci %high : i128 to i64
  vector.print %word : i64
  rc.release %copy : !rc.array<i128>
  rc.release %wide : !rc.array<i128>

  // The elements of an array of more than 1,024 bytes start on a cache line.
  // CHECK-NEXT: 0
  %c1009 = arith.constant 1009 : index
  %c1019 = arith.constant 1019 : index
  %sum = scf.for %n = %c1009 to %c1019 step %c1 iter_args(%total = %c0) -> index {
    %rest = func.call @misalignment(%n) : (index) -> index
    %next = arith.addi %total, %rest : index
    scf.yield %next : index
  }
  vector.print %sum : index
  return
}

// CHECK-NEXT: allocations: 15
// CHECK-NEXT: retains: 2
// CHECK-NEXT: releases: 15
