// RUN: pare-opt %s --convert-loops-to-offload=threshold=0 -o %t.mlir --remarks-filter-missed=.*offload 2>&1 \
// RUN:   | FileCheck %s --check-prefix=REMARK
// RUN: FileCheck %s < %t.mlir
// RUN: %limited pare run -O0 %s > %t.expected
// RUN: %limited pare run -O0 --unchecked %t.mlir | diff %t.expected -
// RUN: %if opencl %{ %limited pare run --target=opencl --offload-threshold=0 %s | diff %t.expected - %}

// Its own loop is a reduction, but a launch cannot call a launch.
// CHECK-LABEL: func private @triangle
//   CHECK-NOT:   offload.launch
//       CHECK:   pare.final
func.func private @triangle(%n: i32) -> i32 attributes {no_inline} {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %all = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %c0) -> i32 : i32 {
    %next = arith.addi %sum, %i : i32
    scf.yield %next : i32
  }
  return %all : i32
}

// CHECK-LABEL: func @collatz
//       CHECK:   offload.launch
//       CHECK:     scf.while
//       CHECK:     func.call @triangle
//       CHECK:     scf.index_switch
//       CHECK:   } else {
func.func @collatz(%steps: memref<16xi32>) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  affine.for %i = 1 to 16 {
    %start = arith.index_cast %i : index to i32
    %end:2 = scf.while (%x = %start, %count = %c0) : (i32, i32) -> (i32, i32) {
      %more = arith.cmpi ne, %x, %c1 : i32
      scf.condition(%more) %x, %count : i32, i32
    } do {
    ^bb0(%x: i32, %count: i32):
      %odd = arith.trunci %x : i32 to i1
      %half = arith.shrui %x, %c1 : i32
      %thrice = arith.muli %x, %c3 : i32
      %up = arith.addi %thrice, %c1 : i32
      %next = arith.select %odd, %up, %half : i32
      %counted = arith.addi %count, %c1 : i32
      scf.yield %next, %counted : i32, i32
    }
    %sum = func.call @triangle(%end#1) : (i32) -> i32
    %value = scf.index_switch %i -> i32
    case 3 { scf.yield %c3 : i32 }
    default { scf.yield %sum : i32 }
    affine.store %value, %steps[%i] : memref<16xi32>
  }
  return
}

// The row is known, and the column may be any.
// CHECK-LABEL: func @search
//       CHECK:   offload.launch
//  CHECK-SAME:       reads(%arg0[
//       CHECK:     scf.while
//  CHECK-NEXT:       memref.load %arg0
func.func @search(%rows: memref<2x4xi32>, %found: memref<16xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  affine.for %i = 0 to 2 {
    %place = scf.while (%j = %c0) : (index) -> index {
      %x = memref.load %rows[%i, %j] : memref<2x4xi32>
      %more = arith.cmpi ne, %x, %zero : i32
      scf.condition(%more) %j : index
    } do {
    ^bb0(%j: index):
      %next = arith.addi %j, %c1 : index
      scf.yield %next : index
    }
    %value = arith.index_cast %place : index to i32
    affine.store %value, %found[%i] : memref<16xi32>
  }
  return
}

func.func private @recursive(%x: i32) -> i32 {
  %y = call @recursive(%x) : (i32) -> i32
  return %y : i32
}

func.func private @checked(%x: i32) -> i32 {
  %odd = arith.trunci %x : i32 to i1
  cf.assert %odd, "even"
  return %x : i32
}

func.func private @wide(%x: i32) -> i32 {
  %long = arith.extsi %x : i32 to i128
  %square = arith.muli %long, %long : i128
  %y = arith.trunci %square : i128 to i32
  return %y : i32
}

// CHECK-LABEL: func @refusals
//   CHECK-NOT:   offload.launch
func.func @refusals(%a: memref<16xi32>, %x: i32) {
  // REMARK: the effects of 'func.call' cannot be modelled
  affine.for %i = 0 to 16 {
    %y = func.call @recursive(%x) : (i32) -> i32
    affine.store %y, %a[%i] : memref<16xi32>
  }
  // REMARK: the effects of 'func.call' cannot be modelled
  affine.for %i = 0 to 16 {
    %y = func.call @checked(%x) : (i32) -> i32
    affine.store %y, %a[%i] : memref<16xi32>
  }
  // REMARK: it computes with i128, a type that devices lack
  affine.for %i = 0 to 16 {
    %y = func.call @wide(%x) : (i32) -> i32
    affine.store %y, %a[%i] : memref<16xi32>
  }
  // REMARK: it computes with vector<2xi32>, a type that devices lack
  affine.for %i = 0 to 16 {
    %old = affine.load %a[%i] : memref<16xi32>
    %pair = vector.broadcast %old : i32 to vector<2xi32>
    %y = vector.reduction <add>, %pair : vector<2xi32> into i32
    affine.store %y, %a[%i] : memref<16xi32>
  }
  // REMARK: the effects of 'scf.index_switch' cannot be modelled
  affine.for %i = 0 to 16 {
    scf.index_switch %i
    default { memref.store %x, %a[%i] : memref<16xi32> }
  }
  return
}

// CHECK-LABEL: func @main
memref.global "private" @rows : memref<2x4xi32> = dense<[[1, 2, 3, 0], [4, 0, 5, 0]]>
memref.global "private" @results : memref<16xi32> = dense<-1>

func.func @main() {
  %c0 = arith.constant 0 : index
  %rows = memref.get_global @rows : memref<2x4xi32>
  %results = memref.get_global @results : memref<16xi32>
  call @collatz(%results) : (memref<16xi32>) -> ()
  call @search(%rows, %results) : (memref<2x4xi32>, memref<16xi32>) -> ()
  %values = vector.load %results[%c0] : memref<16xi32>, vector<16xi32>
  vector.print %values : vector<16xi32>
  return
}
