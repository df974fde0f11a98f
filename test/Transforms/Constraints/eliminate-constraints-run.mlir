// The same check fails, after the same output, with and without the pass.
// RUN: pare-opt --insert-checks %s -o %t.before
// RUN: pare-opt --eliminate-constraints %t.before -o %t.after
// RUN: grep cf.assert %t.after | count 1
// RUN: (%limited pare run -O0 --unchecked %t.before || echo "exit $?") 2>&1 | FileCheck %s
// RUN: (%limited pare run -O0 --unchecked %t.after || echo "exit $?") 2>&1 | FileCheck %s

// CHECK: {{^}}1
// CHECK-NEXT: 2
// CHECK-NEXT: 3
// CHECK-NEXT: memref.store: index out of bounds
// CHECK-NEXT: exit 3
func.func @shift(%a: memref<?xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %a, %c0 : memref<?xindex>
  scf.for %i = %c0 to %n step %c1 {
    %next = arith.addi %i, %c1 : index
    memref.store %next, %a[%i] : memref<?xindex>
    %x = memref.load %a[%i] : memref<?xindex>
    vector.print %x : index
    memref.store %x, %a[%next] : memref<?xindex>
    %again = memref.load %a[%next] : memref<?xindex>
  }
  return
}

func.func @main() {
  %static = memref.alloca() : memref<3xindex>
  %a = memref.cast %static : memref<3xindex> to memref<?xindex>
  call @shift(%a) : (memref<?xindex>) -> ()
  return
}
