// Were the buffers of all iterations kept, each loop would need 8 GB of stack.
// RUN: %limited pare run -O0 %s | FileCheck %s

func.func private @touch(%buffer: memref<?xi64>, %i: index) {
  %c0 = arith.constant 0 : index
  %value = arith.index_cast %i : index to i64
  memref.store %value, %buffer[%c0] : memref<?xi64>
  return
}

func.func private @loops(%size: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 1000000 : index
  scf.for %i = %c0 to %n step %c1 {
    %fixed = memref.alloca() : memref<1024xi64>
    %buffer = memref.cast %fixed : memref<1024xi64> to memref<?xi64>
    func.call @touch(%buffer, %i) : (memref<?xi64>, index) -> ()
  }
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    %buffer = memref.alloca(%size) : memref<?xi64>
    func.call @touch(%buffer, %i) : (memref<?xi64>, index) -> ()
  }
  %count = scf.while (%i = %c0) : (index) -> index {
    %more = arith.cmpi slt, %i, %n : index
    scf.condition(%more) %i : index
  } do {
  ^bb0(%i: index):
    %next = memref.alloca_scope -> index {
      %buffer = memref.alloca(%size) : memref<?xi64>
      func.call @touch(%buffer, %i) : (memref<?xi64>, index) -> ()
      %stored = memref.load %buffer[%c0] : memref<?xi64>
      %index = arith.index_cast %stored : i64 to index
      %sum = arith.addi %index, %c1 : index
      memref.alloca_scope.return %sum : index
    }
    scf.yield %next : index
  }
  // CHECK: 1000000
  vector.print %count : index
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %size = arith.constant 1024 : index
  call @loops(%size) : (index) -> ()

  // A buffer that is handed to the next iteration keeps a slot of its own.
  // CHECK-NEXT: 1024
  // CHECK-NEXT: 0
  // CHECK-NEXT: 1
  %first = memref.alloca() : memref<index>
  memref.store %size, %first[] : memref<index>
  scf.for %i = %c0 to %c3 step %c1 iter_args(%previous = %first) -> memref<index> {
    %current = memref.alloca() : memref<index>
    memref.store %i, %current[] : memref<index>
    %old = memref.load %previous[] : memref<index>
    vector.print %old : index
    scf.yield %current : memref<index>
  }
  return
}
