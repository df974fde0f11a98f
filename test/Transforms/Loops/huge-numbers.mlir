// The scheduler's cuts grow huge numbers for this nest, and its pivots then take minutes, though
// they are few. Time ends that, and the nest stays.

// RUN: %limited pare-opt %s --optimize-loops="min-work=0 budget=3000000" \
// RUN:   --remarks-filter=optimize-loops 2>&1 | FileCheck %s

func.func @tangled(%a: memref<?x?xf32>) {
  %rows = arith.constant 91 : index
  %columns = arith.constant 9 : index
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  // CHECK: :[[@LINE+1]]:3: remark: {{.*}}the nest is beyond the budget
  scf.for %i = %c1 to %rows step %c3 {
    scf.for %j = %c0 to %rows step %c1 {
      %pivot = memref.load %a[%i, %i] : memref<?x?xf32>
      %old = memref.load %a[%j, %i] : memref<?x?xf32>
      %new = arith.subf %old, %pivot : f32
      memref.store %new, %a[%j, %i] : memref<?x?xf32>
      scf.for %k = %c1 to %columns step %c1 {
        %half = arith.divsi %j, %c2 : index
        %x = memref.load %a[%half, %i] : memref<?x?xf32>
        %y = memref.load %a[%i, %k] : memref<?x?xf32>
        %z = memref.load %a[%j, %k] : memref<?x?xf32>
        %term = arith.addf %x, %y : f32
        %sum = arith.addf %z, %term : f32
        memref.store %sum, %a[%j, %k] : memref<?x?xf32>
      }
    }
  }
  return
}
