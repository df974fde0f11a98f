// RUN: %limited pare run -O0 --stats %s 2>&1 | FileCheck %s
// RUN: %limited pare run --stats %s 2>&1 | FileCheck %s
// RUN: pare-opt %s --insert-checks --pare-optimize --remarks-filter-passed=optimize-loops \
// RUN:   -o /dev/null 2>&1 | FileCheck %s --check-prefix=REMARK --implicit-check-not=remark:

!Array = !rc.array<i64>

// Each store asks for a unique array, as a naive front end has it.
func.func @add_rows(%first: !Array {rc.owned}, %n: index, %m: index) -> !Array {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  // REMARK: :[[@LINE+1]]:{{.*}} remark: {{.*}}vectorized
  %last = affine.for %i = 0 to %n iter_args(%outer = %first) -> !Array {
    %inner = scf.for %j = %c0 to %m step %c1 iter_args(%a = %outer) -> !Array {
      %row = arith.muli %i, %m : index
      %at = arith.addi %row, %j : index
      %old = rc.array.view %a : !Array
      %x = memref.load %old[%at] : memref<?xi64>
      %y = arith.addi %x, %x : i64
      %b, %new = rc.array.mutable_view %a : !Array
      memref.store %y, %new[%at] : memref<?xi64>
      scf.yield %b : !Array
    }
    affine.yield %inner : !Array
  }
  return %last : !Array
}

// Each iteration reads the array as it was, and so must copy it.
func.func @keeps_the_old(%first: !Array {rc.owned}) -> !Array {
  %last = affine.for %i = 0 to 2 iter_args(%a = %first) -> !Array {
    rc.retain %a : !Array
    %b, %new = rc.array.mutable_view %a : !Array
    %zero = arith.constant 0 : i64
    affine.store %zero, %new[0] : memref<?xi64>
    %old = rc.array.view %a : !Array
    %x = affine.load %old[0] : memref<?xi64>
    %y = arith.muli %x, %x : i64
    affine.store %y, %new[0] : memref<?xi64>
    rc.release %a : !Array
    affine.yield %b : !Array
  }
  return %last : !Array
}

func.func @show(%a: !Array {rc.owned}) {
  %view = rc.array.view %a : !Array
  %x = affine.load %view[0] : memref<?xi64>
  %y = affine.load %view[1599] : memref<?xi64>
  vector.print %x : i64
  vector.print %y : i64
  rc.release %a : !Array
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c40 = arith.constant 40 : index
  %c1600 = arith.constant 1600 : index
  %three = arith.constant 3 : i64
  %a = rc.array.new %c1600, %three : !Array
  rc.retain %a : !Array
  %doubled = func.call @add_rows(%a, %c40, %c40) : (!Array, index, index) -> !Array
  //      CHECK: 6
  // CHECK-NEXT: 6
  func.call @show(%doubled) : (!Array) -> ()
  rc.retain %a : !Array
  %same = func.call @add_rows(%a, %c0, %c40) : (!Array, index, index) -> !Array
  // CHECK-NEXT: 3
  // CHECK-NEXT: 3
  func.call @show(%same) : (!Array) -> ()
  %raised = func.call @keeps_the_old(%a) : (!Array) -> !Array
  // CHECK-NEXT: 81
  // CHECK-NEXT: 3
  func.call @show(%raised) : (!Array) -> ()
  // The loop without iterations made no copy.
  // CHECK-NEXT: allocations: 4
  return
}
