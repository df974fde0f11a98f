// The work of a nest is that of all its runs, also where the loop around it has no model.

// RUN: pare-opt %s --convert-loops-to-offload="threshold=10000 count" -o %t.mlir
// RUN: FileCheck %s < %t.mlir
// RUN: %if opencl %{ %limited pare run -O0 --unchecked --target=opencl --stats %t.mlir 2>&1 \
// RUN:   | FileCheck %s --check-prefix=STATS %}

//      STATS: 8
//      STATS: 9
//      STATS: nests on device: 10
//      STATS: nests on host with little work: 9

memref.global "private" @a : memref<1000xindex> = dense<0>

// CHECK-LABEL: func @steps
// CHECK: offload.launch
func.func @steps(%steps: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.get_global @a : memref<1000xindex>
  scf.for %step = %c0 to %steps step %c1 {
    affine.for %i = 0 to 1000 {
      affine.store %step, %a[%i] : memref<1000xindex>
    }
    %last = affine.load %a[999] : memref<1000xindex>
    vector.print %last : index
  }
  return
}

// A callee may need the data back in each step.
// CHECK-LABEL: func @with_a_call
// CHECK-NOT: offload.launch
func.func @with_a_call(%a: memref<1000xindex>) {
  affine.for %step = 0 to 1000 {
    affine.for %i = 0 to 1000 {
      affine.store %step, %a[%i] : memref<1000xindex>
    }
    func.call @steps(%step) : (index) -> ()
  }
  return
}

// CHECK-LABEL: func @main
func.func @main() {
  %c9 = arith.constant 9 : index
  %c10 = arith.constant 10 : index
  call @steps(%c9) : (index) -> ()
  call @steps(%c10) : (index) -> ()
  return
}
