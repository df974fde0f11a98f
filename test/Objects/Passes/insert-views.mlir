// Whatever is derived from a view keeps its array alive.

// RUN: pare-opt %s --allow-unregistered-dialect --rc-insert --rc-verify \
// RUN:   | FileCheck %s --implicit-check-not='{{rc\.(retain|release)}}'

!Array = !rc.array<i64>

// CHECK-LABEL: func @reshaped
// CHECK: memref.load
// CHECK-NEXT: rc.release %arg0
func.func @reshaped(%a: !Array {rc.owned}, %shape: memref<1xindex>, %i: index) -> i64 attributes {rc.implicit} {
  %view = rc.array.view %a : !Array
  %reshaped = memref.reshape %view(%shape) : (memref<?xi64>, memref<1xindex>) -> memref<?xi64>
  %x = memref.load %reshaped[%i] : memref<?xi64>
  return %x : i64
}

// CHECK-LABEL: func @address
// CHECK: vector.print
// CHECK-NEXT: rc.release %arg0
func.func @address(%a: !Array {rc.owned}, %offset: index) attributes {rc.implicit} {
  %view = rc.array.view %a : !Array
  %start = memref.extract_aligned_pointer_as_index %view : memref<?xi64> -> index
  %address = arith.addi %start, %offset : index
  vector.print %address : index
  return
}

// CHECK-LABEL: func @tensor
// CHECK: tensor.extract
// CHECK-NEXT: rc.release %arg0
func.func @tensor(%a: !Array {rc.owned}, %i: index) -> i64 attributes {rc.implicit} {
  %view = rc.array.view %a : !Array
  %tensor = bufferization.to_tensor %view restrict : memref<?xi64> to tensor<?xi64>
  %x = tensor.extract %tensor[%i] : tensor<?xi64>
  return %x : i64
}

// CHECK-LABEL: func @selected_and_lent
// CHECK: call @look
// CHECK-NEXT: rc.release %arg1
func.func @selected_and_lent(%first: i1, %owned: !Array {rc.owned}, %borrowed: !Array) attributes {rc.implicit} {
  %a = rc.array.view %owned : !Array
  %b = rc.array.view %borrowed : !Array
  %view = arith.select %first, %a, %b : memref<?xi64>
  call @look(%view) : (memref<?xi64>) -> ()
  return
}

// CHECK-LABEL: func @used_in_a_loop
// CHECK: cf.cond_br %arg1, ^{{.*}}, ^[[EXIT:.*]]
// CHECK-NEXT: ^[[EXIT]]:
// CHECK-NEXT: rc.release %arg0
// CHECK: return
func.func @used_in_a_loop(%a: !Array {rc.owned}, %again: i1) attributes {rc.implicit} {
  %view = rc.array.view %a : !Array
  cf.br ^loop(%view : memref<?xi64>)
^loop(%same: memref<?xi64>):
  call @look(%same) : (memref<?xi64>) -> ()
  cf.cond_br %again, ^loop(%same : memref<?xi64>), ^exit
^exit:
  return
}

// A retain would make the first trip copy.
// CHECK-LABEL: func @carried_with_its_array
// CHECK: %[[LAST:.*]]:2 = affine.for
// CHECK: affine.yield
// CHECK: call @look
// CHECK-NEXT: rc.release %[[LAST]]#0
func.func @carried_with_its_array(%a: !Array {rc.owned}) attributes {rc.implicit} {
  %first:2 = rc.array.mutable_view %a : !Array
  %last:2 = affine.for %i = 0 to 4 iter_args(%b = %first#0, %view = %first#1) -> (!Array, memref<?xi64>) {
    func.call @look(%view) : (memref<?xi64>) -> ()
    %next:2 = rc.array.mutable_view %b : !Array
    affine.yield %next#0, %next#1 : !Array, memref<?xi64>
  }
  call @look(%last#1) : (memref<?xi64>) -> ()
  return
}

// The view stays that of the first array.
// CHECK-LABEL: func @carried_beside_other_arrays
// CHECK: rc.retain %arg0
// CHECK-NEXT: %[[LAST:.*]]:2 = affine.for
// CHECK: affine.yield
// CHECK-DAG: rc.release %[[LAST]]#0
// CHECK-DAG: rc.release %arg0
func.func @carried_beside_other_arrays(%a: !Array {rc.owned}, %x: i64) attributes {rc.implicit} {
  %view = rc.array.view %a : !Array
  %last:2 = affine.for %i = 0 to 4 iter_args(%b = %a, %same = %view) -> (!Array, memref<?xi64>) {
    func.call @look(%same) : (memref<?xi64>) -> ()
    %next = rc.array.set %b[%i], %x : !Array
    affine.yield %next, %same : !Array, memref<?xi64>
  }
  return
}

// The array takes one edge and its view the other.
// CHECK-LABEL: func @on_the_other_edge
// CHECK-COUNT-2: rc.retain
// CHECK: rc.release
// CHECK-NEXT: call @look
// CHECK-NEXT: rc.release %arg1
func.func @on_the_other_edge(%first: i1, %a: !Array {rc.owned}, %b: !Array, %other: memref<?xi64>)
    attributes {rc.implicit} {
  %view = rc.array.view %a : !Array
  cf.cond_br %first, ^exit(%a, %other : !Array, memref<?xi64>), ^exit(%b, %view : !Array, memref<?xi64>)
^exit(%unused: !Array, %either: memref<?xi64>):
  call @look(%either) : (memref<?xi64>) -> ()
  return
}

func.func private @look(memref<?xi64>)

// CHECK-LABEL: func @mirrored
// CHECK: offload.unmap
// CHECK-NEXT: rc.release %unique
func.func @mirrored(%a: !Array {rc.owned}, %n: index, %x: i64) attributes {rc.implicit} {
  %zero = arith.constant 0 : index
  %unique, %view = rc.array.mutable_view %a : !Array
  %mirror = offload.map %view : memref<?xi64>
  offload.to_device %mirror[%zero][%n] : memref<?xi64>
  offload.launch (%i) in (%n) writes(%mirror[%zero][%n] : memref<?xi64>) {
    memref.store %x, %mirror[%i] : memref<?xi64>
  }
  offload.unmap %mirror : memref<?xi64>
  return
}

// CHECK-LABEL: func @through_unknown_op
// CHECK: memref.load
// CHECK-NEXT: rc.release %arg0
func.func @through_unknown_op(%a: !Array {rc.owned}, %i: index) -> i64 attributes {rc.implicit} {
  %view = rc.array.view %a : !Array
  %window = "other.window"(%view) : (memref<?xi64>) -> memref<?xi64>
  %x = memref.load %window[%i] : memref<?xi64>
  return %x : i64
}

// A copy does not.
// CHECK-LABEL: func @cloned
// CHECK: bufferization.clone
// CHECK-NEXT: rc.release %arg0
func.func @cloned(%a: !Array {rc.owned}) -> memref<?xi64> attributes {rc.implicit} {
  %view = rc.array.view %a : !Array
  %copy = bufferization.clone %view : memref<?xi64> to memref<?xi64>
  return %copy : memref<?xi64>
}

// CHECK-LABEL: func @descriptor
// CHECK: llvm.load
// CHECK-NEXT: rc.release %arg0
!Descriptor = !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
func.func @descriptor(%a: !Array {rc.owned}) -> i64 attributes {rc.implicit} {
  %view = rc.array.view %a : !Array
  %fields = builtin.unrealized_conversion_cast %view : memref<?xi64> to !Descriptor
  %start = llvm.extractvalue %fields[1] : !Descriptor
  %x = llvm.load %start : !llvm.ptr -> i64
  return %x : i64
}

// CHECK-LABEL: func @pointer_from_call
// CHECK: llvm.load
// CHECK-NEXT: rc.release %arg0
func.func private @first(memref<?xi64>) -> !llvm.ptr
func.func @pointer_from_call(%a: !Array {rc.owned}) -> i64 attributes {rc.implicit} {
  %view = rc.array.view %a : !Array
  %start = call @first(%view) : (memref<?xi64>) -> !llvm.ptr
  %x = llvm.load %start : !llvm.ptr -> i64
  return %x : i64
}

// CHECK-LABEL: func @team
// CHECK: omp.terminator
// CHECK-NEXT: }
// CHECK-NEXT: rc.release %arg0
func.func @team(%a: !Array {rc.owned}, %i: index) attributes {rc.implicit} {
  %view = rc.array.view %a : !Array
  omp.parallel {
    %x = memref.load %view[%i] : memref<?xi64>
    omp.terminator
  }
  return
}
