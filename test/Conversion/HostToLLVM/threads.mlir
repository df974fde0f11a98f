// RUN: pare-opt --pare-to-llvm %s | FileCheck %s --check-prefixes=CHECK,ALL
// RUN: pare-opt --pare-to-llvm=threads=3 %s | FileCheck %s --check-prefixes=CHECK,THREE
// RUN: pare-opt --pare-to-llvm=threads=1 %s | FileCheck %s --check-prefix=ONE

// ONE-NOT: omp
// ONE: llvm.call @threaded.chunk
// ONE-NOT: omp

// CHECK-LABEL: llvm.func @threaded(
// ALL: %[[THREADS:.*]] = llvm.call @omp_get_max_threads()
// THREE: %[[THREADS:.*]] = llvm.mlir.constant(3 : i32)
// CHECK: llvm.cond_br
// CHECK: omp.parallel num_threads(%[[THREADS]] : i32)
// CHECK-NEXT: omp.wsloop nowait schedule(dynamic)
// CHECK-NEXT: omp.loop_nest
// CHECK: llvm.call @threaded.chunk
// CHECK: omp.terminator
// CHECK: llvm.call @threaded.chunk
func.func @threaded(%out: memref<f32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %value = arith.constant 2.5 : f32
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    %scratch = memref.alloca() : memref<f32>
    memref.store %value, %scratch[] : memref<f32>
    memref.copy %scratch, %out : memref<f32> to memref<f32>
  } {pare.threaded}
  return
}

// CHECK-LABEL: llvm.func @unmarked(
// CHECK-NOT: omp.
// CHECK: llvm.return
func.func @unmarked(%out: memref<?xindex>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    memref.store %i, %out[%i] : memref<?xindex>
  }
  return
}

// The constant is no parameter, and the scratch buffer is in the entry block.
// CHECK: llvm.func internal @threaded.chunk(%{{[a-z0-9]+}}: i64, %{{[a-z0-9]+}}: !llvm.ptr, %{{[a-z0-9]+}}: !llvm.ptr, %{{[a-z0-9]+}}: i64)
// CHECK-SAME: noinline
// CHECK: llvm.mlir.constant(2.5
// CHECK-NOT: ^bb
// CHECK: llvm.alloca
