// RUN: %limited pare run -O0 --unchecked --threads=3 %s | FileCheck %s -DTEAM=3
// RUN: %limited pare run --unchecked --threads=1 %s | FileCheck %s -DTEAM=1
// RUN: env OMP_NUM_THREADS=5 %limited pare run --unchecked %s | FileCheck %s -DTEAM=5
// RUN: env OMP_NUM_THREADS=1 %limited pare run --unchecked %s | FileCheck %s -DTEAM=1

// A count that is built in wins over the environment.
// RUN: pare build --unchecked --threads=4 %s -o %t
// RUN: env -i OMP_NUM_THREADS=2 %limited %t | FileCheck %s -DTEAM=4

func.func private @omp_get_num_threads() -> i32
func.func private @printMemrefI32(memref<*xi32>)

// Adds the size of the team to each element that the loop visits.
func.func private @visit(%rows: index, %columns: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %zero = arith.constant 0 : i32
  %grid = memref.alloca() : memref<3x6xi32>
  linalg.fill ins(%zero : i32) outs(%grid : memref<3x6xi32>)
  scf.parallel (%i, %j) = (%c1, %c0) to (%rows, %columns) step (%c1, %c2) {
    %team = func.call @omp_get_num_threads() : () -> i32
    %old = memref.load %grid[%i, %j] : memref<3x6xi32>
    %new = arith.addi %old, %team : i32
    memref.store %new, %grid[%i, %j] : memref<3x6xi32>
  } {pare.threaded}
  %unranked = memref.cast %grid : memref<3x6xi32> to memref<*xi32>
  call @printMemrefI32(%unranked) : (memref<*xi32>) -> ()
  return
}

func.func @main() {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c5 = arith.constant 5 : index
  %negative = arith.constant -4 : index

  // CHECK: [0, 0, 0, 0, 0, 0]
  // CHECK-NEXT: {{\[}}[[TEAM]], 0, [[TEAM]], 0, [[TEAM]], 0]
  // CHECK-NEXT: {{\[}}[[TEAM]], 0, [[TEAM]], 0, [[TEAM]], 0]
  call @visit(%c3, %c5) : (index, index) -> ()

  // One iteration starts no threads.
  // CHECK: [0, 0, 0, 0, 0, 0]
  // CHECK-NEXT: [1, 0, 0, 0, 0, 0]
  // CHECK-NEXT: [0, 0, 0, 0, 0, 0]
  call @visit(%c2, %c2) : (index, index) -> ()

  // Two negative ranges do not multiply to a positive one.
  // CHECK-COUNT-3: [0, 0, 0, 0, 0, 0]
  call @visit(%negative, %negative) : (index, index) -> ()
  return
}
