// Inlining shows each op a constant with which it does not verify, or cannot be lowered. That is no
// error: the op is not reached, or its check fails.

// RUN: pare-opt %s --pare-optimize --pare-to-llvm -o /dev/null
// DEFINE: %{run} = %limited pare run %s
// RUN: %{run} | FileCheck %s --check-prefix=NONE
// RUN: %{run} --unchecked | FileCheck %s --check-prefix=NONE
// RUN: %{run} -O0 | FileCheck %s --check-prefix=NONE

// RUN: %limited pare build -O0 %s -o %t.plain && sh %S/Inputs/fail_each.sh 10 %t.plain | FileCheck %s
// RUN: %limited pare build %s -o %t.fast && sh %S/Inputs/fail_each.sh 10 %t.fast | FileCheck %s

func.func private @use(%case: index, %n: index, %zero: index, %minus: index) {
  %buffer = memref.alloc() : memref<4xindex>
  %end = arith.addi %n, %n : index
  %c1 = arith.constant 1 : index
  scf.index_switch %case
  case 2 {
    // CHECK: :[[@LINE+1]]:5: error: check failed: scf.parallel: step is not positive
    scf.parallel (%i) = (%n) to (%end) step (%zero) { vector.print %i : index }
    scf.yield
  }
  case 3 {
    // CHECK: :[[@LINE+1]]:{{.*}} check failed: affine.delinearize_index: divisor
    %row, %column = affine.delinearize_index %n into (%n, %minus) : index, index
    vector.print %row : index
    scf.yield
  }
  case 4 {
    // CHECK: :[[@LINE+1]]:{{.*}} check failed: affine.for: divisor
    affine.for %i = 0 to affine_map<()[a, b] -> (a floordiv b)>()[%n, %zero] {
      vector.print %i : index
    }
    scf.yield
  }
  case 5 {
    // CHECK: :[[@LINE+1]]:{{.*}} check failed: affine.if: divisor
    affine.if affine_set<()[a, b] : (a mod b == 0)>()[%n, %minus] { vector.print %n : index }
    scf.yield
  }
  case 6 {
    // CHECK: :[[@LINE+1]]:{{.*}} check failed: affine.load: divisor
    %x = affine.load %buffer[symbol(%n) ceildiv symbol(%zero)] : memref<4xindex>
    vector.print %x : index
    scf.yield
  }
  case 7 {
    // CHECK: :[[@LINE+1]]:{{.*}} check failed: affine.apply: divisor
    %x = affine.apply affine_map<()[a] -> (a mod 0)>()[%n]
    vector.print %x : index
    scf.yield
  }
  case 8 {
    // CHECK: :[[@LINE+1]]:{{.*}} check failed: memref.subview
    %view = memref.subview %buffer[%minus][%minus][1]
        : memref<4xindex> to memref<?xindex, strided<[1], offset: ?>>
    %x = memref.load %view[%n] : memref<?xindex, strided<[1], offset: ?>>
    vector.print %x : index
    scf.yield
  }
  case 9 {
    // CHECK: :[[@LINE+1]]:{{.*}} check failed: scf.parallel: step
    scf.parallel (%i, %j) = (%n, %n) to (%end, %end) step (%c1, %minus) { vector.print %j : index }
    scf.yield
  }
  case 10 {
    // CHECK: :[[@LINE+1]]:{{.*}} check failed: affine.delinearize_index: divisor
    %row, %column = affine.delinearize_index %c1 into (%zero) : index, index
    vector.print %row : index
    scf.yield
  }
  case 11 {
    affine.for %i = 0 to 3 {
      %none = affine.apply affine_map<(d) -> (d - d)>(%i)
      // CHECK: :[[@LINE+1]]:{{.*}} check failed: affine.delinearize_index: divisor
      %row, %column = affine.delinearize_index %c1 into (%none) : index, index
      vector.print %row : index
    }
    scf.yield
  }
  default {
    affine.for %size = 2 to 4 {
      %row, %column = affine.delinearize_index %c1 into (%size) : index, index
      affine.store %row, %buffer[%column] : memref<4xindex>
      // NONE-COUNT-2: 1
      vector.print %column : index
    }
    // The outer bound divides nothing.
    %row, %column = affine.delinearize_index %n into (%zero, 4) : index, index
    memref.store %row, %buffer[%column] : memref<4xindex>
    // NONE-NEXT: done
    vector.print str "done\n"
  }
  memref.dealloc %buffer : memref<4xindex>
  return
}

func.func @main(%count: i32, %words: !llvm.ptr) {
  %case = arith.index_cast %count : i32 to index
  %zero = arith.constant 0 : index
  %minus = arith.constant -1 : index
  call @use(%case, %case, %zero, %minus) : (index, index, index, index) -> ()
  return
}
