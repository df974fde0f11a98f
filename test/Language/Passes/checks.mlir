// Which checks the array ops get.

// RUN: pare-opt %s --insert-checks | FileCheck %s --implicit-check-not=cf.assert

rc.type @Wide { Of(i64, i64, i64, i64) }
!String = !rc.array<i8>

// CHECK-LABEL: func @unchecked
func.func @unchecked(%text: !String, %x: i8, %box: !rc.any) attributes {rc.implicit} {
  %longer = rc.array.append %text, %x : !String
  %y = rc.unbox %box : i64
  return
}

// CHECK-LABEL: func @truncate
// CHECK-NEXT: %[[LENGTH:.*]] = rc.array.length %arg0
// CHECK-NEXT: %[[FITS:.*]] = arith.cmpi ule, %arg1, %[[LENGTH]]
// CHECK-NEXT: cf.assert %[[FITS]], "rc.array.truncate: length out of bounds"
// CHECK-NEXT: rc.array.truncate
func.func @truncate(%text: !String {rc.owned}, %n: index) -> !String {
  %short = rc.array.truncate %text, %n : !String
  return %short : !String
}

// The end of a range is never computed, since the sum may wrap.
// CHECK-LABEL: func @copy
// CHECK: %[[LENGTH:.*]] = rc.array.length %arg0
// CHECK: arith.cmpi ule, %arg2, %[[LENGTH]]
// CHECK: cf.assert {{.*}}position out of bounds
// CHECK: %[[SOURCE:.*]] = rc.array.length %arg1
// CHECK: arith.cmpi ule, %arg3, %[[SOURCE]]
// CHECK: cf.assert {{.*}}start of range out of bounds
// CHECK: %[[REST:.*]] = arith.subi %[[SOURCE]], %arg3
// CHECK: arith.cmpi ule, %arg4, %[[REST]]
// CHECK: cf.assert {{.*}}end of range out of bounds
// CHECK-NEXT: rc.array.copy
func.func @copy(%text: !String {rc.owned}, %source: !String, %at: index, %from: index, %n: index) -> !String {
  %r = rc.array.copy %text[%at], %source[%from], %n : !String
  return %r : !String
}

// CHECK-LABEL: func @compare
// CHECK: rc.array.length %arg0
// CHECK-COUNT-2: cf.assert {{.*}}of range out of bounds
// CHECK: rc.array.length %arg1
// CHECK-COUNT-2: cf.assert {{.*}}of range out of bounds
// CHECK-NEXT: rc.array.compare
func.func @compare(%a: !String, %b: !String, %i: index, %n: index, %j: index, %m: index) -> i32 {
  %order = rc.array.compare %a[%i, %n], %b[%j, %m] : !String
  return %order : i32
}

// An element has 32 bytes.
// CHECK-LABEL: func @reserve
// CHECK: cf.assert {{.*}}negative
// CHECK: arith.constant 32 :
// CHECK: cf.assert {{.*}}overflows
// CHECK-NEXT: rc.array.reserve
func.func @reserve(%array: !rc.array<!rc.value<@Wide>> {rc.owned}, %n: index) -> !rc.array<!rc.value<@Wide>> {
  %roomy = rc.array.reserve %array, %n : !rc.array<!rc.value<@Wide>>
  return %roomy : !rc.array<!rc.value<@Wide>>
}
