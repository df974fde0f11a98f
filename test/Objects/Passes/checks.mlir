// RUN: pare-opt %s --insert-checks -o %t
// RUN: FileCheck %s < %t
// RUN: %limited pare run -O0 --unchecked --check-rc %s | FileCheck %s --check-prefix=OUT --match-full-lines
// RUN: %limited pare run -O0 --unchecked --check-rc %t | FileCheck %s --check-prefix=OUT --match-full-lines
// RUN: %exits 3 %limited pare run -O0 %s --entry=get_beyond 2>&1 | FileCheck %s --check-prefix=GET
// RUN: %exits 3 %limited pare run %s --entry=get_beyond 2>&1 | FileCheck %s --check-prefix=GET
// RUN: %exits 3 %limited pare run -O0 %s --entry=set_below 2>&1 | FileCheck %s --check-prefix=SET
// RUN: %exits 3 %limited pare run %s --entry=set_below 2>&1 | FileCheck %s --check-prefix=SET

!Row = !rc.array<i64>
!Rows = !rc.array<!Row>

// CHECK-LABEL: func @get
// CHECK-NEXT: %[[LENGTH:.*]] = rc.array.length %arg0
// CHECK-NEXT: %[[FITS:.*]] = arith.cmpi ult, %arg1, %[[LENGTH]]
// CHECK-NEXT: cf.assert %[[FITS]], "{{.*}}index out of bounds"
// CHECK-NEXT: rc.array.get
func.func @get(%rows: !Rows, %i: index) -> !Row attributes {rc.implicit} {
  // GET: checks.mlir:[[@LINE+1]]:{{.*}}index out of bounds
  %row = rc.array.get %rows[%i] : !Rows
  return %row : !Row
}

// CHECK-LABEL: func @set
// CHECK-NEXT: %[[LENGTH:.*]] = rc.array.length %arg0
// CHECK-NEXT: %[[FITS:.*]] = arith.cmpi ult, %arg1, %[[LENGTH]]
// CHECK-NEXT: cf.assert %[[FITS]], "{{.*}}index out of bounds"
// CHECK-NEXT: rc.array.set
func.func @set(%row: !Row {rc.owned}, %i: index, %x: i64) -> !Row {
  // SET: checks.mlir:[[@LINE+1]]:{{.*}}index out of bounds
  %r = rc.array.set %row[%i], %x : !Row
  return %r : !Row
}

func.func @access(%i: index, %j: index) attributes {rc.implicit} {
  %c2 = arith.constant 2 : index
  %zero = arith.constant 0 : i64
  %seven = arith.constant 7 : i64
  %filler = rc.array.new %c2, %zero : !Row
  %rows = rc.array.new %c2, %filler : !Rows
  %row = call @get(%rows, %i) : (!Rows, index) -> !Row
  %changed = call @set(%row, %j, %seven) : (!Row, index, i64) -> !Row
  %x = rc.array.get %changed[%j] : !Row
  vector.print %x : i64
  return
}

// OUT: 7
func.func @main() {
  %last = arith.constant 1 : index
  call @access(%last, %last) : (index, index) -> ()
  return
}

func.func @get_beyond() {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  call @access(%c2, %c0) : (index, index) -> ()
  return
}

func.func @set_below() {
  %c0 = arith.constant 0 : index
  %below = arith.constant -1 : index
  call @access(%c0, %below) : (index, index) -> ()
  return
}
