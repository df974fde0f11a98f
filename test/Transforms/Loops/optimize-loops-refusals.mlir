// RUN: pare-opt %s --optimize-loops --remarks-filter=optimize-loops -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:
// RUN: pare-opt %s | diff %t -
// RUN: not pare-opt %s --optimize-loops=cpu=abacus 2>&1 | FileCheck %s --check-prefix=CPU
// RUN: pare-opt %S/optimize-loops.mlir --optimize-loops=budget=2000 --remarks-filter=optimize-loops \
// RUN:   2>&1 | FileCheck %s --check-prefix=BUDGET

// CPU: error: unknown CPU 'abacus'
// BUDGET: the nest is beyond the budget
// BUDGET-LABEL: func @product
// BUDGET-NEXT: affine.for

func.func private @observe()

func.func @refusals(%a: memref<?xindex>, %b: memref<?xindex>, %shared: memref<?xindex, 3>,
                    %n: index, %step: index, %ok: i1) {
  %c0 = arith.constant 0 : index
  affine.for %i = 0 to %n {
    // CHECK: :[[@LINE+1]]:5: remark: {{.*}} a check remains in the loop
    cf.assert %ok, "must fail first"
    affine.store %i, %a[%i] : memref<?xindex>
  }
  affine.for %i = 0 to %n {
    affine.store %i, %a[%i] : memref<?xindex>
    // CHECK: :[[@LINE+1]]:5: remark: {{.*}} the effects of 'func.call' cannot be modelled
    func.call @observe() : () -> ()
  }
  // CHECK: :[[@LINE+1]]:3: remark: {{.*}} no other order of its iterations is better
  affine.for %i = 17 to %n {
    %x = affine.load %a[%i - 17] : memref<?xindex>
    affine.store %x, %a[%i] : memref<?xindex>
  }
  // Two iterations may have the same target.
  // CHECK: :[[@LINE+1]]:3: remark: {{.*}} no other order of its iterations is better
  affine.for %i = 0 to %n {
    %target = affine.load %b[%i] : memref<?xindex>
    memref.store %i, %a[%target] : memref<?xindex>
  }
  // CHECK: :[[@LINE+1]]:{{.*}} remark: {{.*}} no other order of its iterations is better
  %last = affine.for %i = 0 to %n iter_args(%previous = %c0) -> index {
    affine.store %previous, %a[%i] : memref<?xindex>
    affine.yield %i : index
  }
  // CHECK: :[[@LINE+1]]:3: remark: {{.*}} the bounds or the step are not affine
  scf.for %i = %c0 to %n step %step {
    memref.store %i, %a[%i] : memref<?xindex>
  }
  affine.for %i = 0 to %n {
    %odd = arith.index_cast %i : index to i1
    %either = arith.select %odd, %a, %b : memref<?xindex>
    // CHECK: :[[@LINE+1]]:5: remark: {{.*}} the buffer changes from one iteration to the next
    memref.store %i, %either[%i] : memref<?xindex>
  }
  affine.for %i = 0 to %n {
    // CHECK: :[[@LINE+1]]:5: remark: {{.*}} in the default memory space
    affine.store %i, %shared[%i] : memref<?xindex, 3>
  }
  // CHECK: :[[@LINE+1]]:3: remark: {{.*}} it has too little work
  affine.for %i = 0 to 8 {
    affine.store %i, %a[%i] : memref<?xindex>
  }
  return
}
