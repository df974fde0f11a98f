// RUN: %trap -O0
// RUN: %trap
// RUN: %trap --threads=1
// RUN: %if opencl %{ %trap --target=opencl --offload-threshold=0 --stats %}

// Catches reusing one stack slot for every level when the recursive call can still read its
// caller's memref.alloca: directly, through a view and a select, or through a memref stored in
// memory.

func.func @direct(%n: i64, %parent: memref<1xi64>) -> i64 {
  %c0 = arith.constant 0 : index
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %c3_i64 = arith.constant 3 : i64
  %mine = memref.alloca() : memref<1xi64>
  memref.store %n, %mine[%c0] : memref<1xi64>
  %p = memref.load %parent[%c0] : memref<1xi64>
  %scaled = arith.muli %p, %c3_i64 : i64
  %own = memref.load %mine[%c0] : memref<1xi64>
  %v = arith.addi %scaled, %own : i64
  memref.store %v, %mine[%c0] : memref<1xi64>
  %done = arith.cmpi eq, %n, %c0_i64 : i64
  %r = scf.if %done -> i64 {
    scf.yield %v : i64
  } else {
    %m = arith.subi %n, %c1_i64 : i64
    %rest = func.call @direct(%m, %mine) : (i64, memref<1xi64>) -> i64
    scf.yield %rest : i64
  }
  return %r : i64
}

func.func @through_view(%n: i64, %parent: memref<?xi64>) -> i64 {
  %c0 = arith.constant 0 : index
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %c3_i64 = arith.constant 3 : i64
  %mine = memref.alloca() : memref<4xi64>
  memref.store %n, %mine[%c0] : memref<4xi64>
  %p = memref.load %parent[%c0] : memref<?xi64>
  %scaled = arith.muli %p, %c3_i64 : i64
  %own = memref.load %mine[%c0] : memref<4xi64>
  %v = arith.addi %scaled, %own : i64
  memref.store %v, %mine[%c0] : memref<4xi64>
  %done = arith.cmpi eq, %n, %c0_i64 : i64
  cf.cond_br %done, ^base, ^step
^base:
  return %v : i64
^step:
  %head = memref.subview %mine[0] [1] [1] : memref<4xi64> to memref<1xi64, strided<[1]>>
  %view = memref.cast %head : memref<1xi64, strided<[1]>> to memref<?xi64>
  %odd = arith.trunci %n : i64 to i1
  %chosen = arith.select %odd, %view, %parent : memref<?xi64>
  cf.br ^call(%chosen : memref<?xi64>)
^call(%next: memref<?xi64>):
  %m = arith.subi %n, %c1_i64 : i64
  %rest = func.call @through_view(%m, %next) : (i64, memref<?xi64>) -> i64
  return %rest : i64
}

func.func @through_memory(%n: i64, %box: memref<memref<1xi64>>) -> i64 {
  %c0 = arith.constant 0 : index
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %c3_i64 = arith.constant 3 : i64
  %mine = memref.alloca() : memref<1xi64>
  memref.store %n, %mine[%c0] : memref<1xi64>
  %parent = memref.load %box[] : memref<memref<1xi64>>
  %p = memref.load %parent[%c0] : memref<1xi64>
  %scaled = arith.muli %p, %c3_i64 : i64
  %own = memref.load %mine[%c0] : memref<1xi64>
  %v = arith.addi %scaled, %own : i64
  memref.store %v, %mine[%c0] : memref<1xi64>
  %done = arith.cmpi eq, %n, %c0_i64 : i64
  cf.cond_br %done, ^base, ^step
^base:
  return %v : i64
^step:
  memref.store %mine, %box[] : memref<memref<1xi64>>
  %m = arith.subi %n, %c1_i64 : i64
  %rest = func.call @through_memory(%m, %box) : (i64, memref<memref<1xi64>>) -> i64
  return %rest : i64
}

memref.global @direct_args : memref<3x1xi64> = dense<[[0], [1], [6]]>
memref.global @through_view_args : memref<3x1xi64> = dense<[[0], [1], [6]]>
memref.global @through_memory_args : memref<3x1xi64> = dense<[[0], [1], [6]]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c5_i64 = arith.constant 5 : i64
  %direct_args = memref.get_global @direct_args : memref<3x1xi64>
  scf.for %row = %c0 to %c3 step %c1 {
    %n = memref.load %direct_args[%row, %c0] : memref<3x1xi64>
    %root = memref.alloc() : memref<1xi64>
    memref.store %c5_i64, %root[%c0] : memref<1xi64>
    %out = func.call @direct(%n, %root) : (i64, memref<1xi64>) -> i64
    vector.print %out : i64
    memref.dealloc %root : memref<1xi64>
  }

  %through_view_args = memref.get_global @through_view_args : memref<3x1xi64>
  scf.for %row = %c0 to %c3 step %c1 {
    %n = memref.load %through_view_args[%row, %c0] : memref<3x1xi64>
    %root = memref.alloc() : memref<1xi64>
    memref.store %c5_i64, %root[%c0] : memref<1xi64>
    %arg = memref.cast %root : memref<1xi64> to memref<?xi64>
    %out = func.call @through_view(%n, %arg) : (i64, memref<?xi64>) -> i64
    vector.print %out : i64
    memref.dealloc %root : memref<1xi64>
  }

  %through_memory_args = memref.get_global @through_memory_args : memref<3x1xi64>
  scf.for %row = %c0 to %c3 step %c1 {
    %n = memref.load %through_memory_args[%row, %c0] : memref<3x1xi64>
    %root = memref.alloc() : memref<1xi64>
    memref.store %c5_i64, %root[%c0] : memref<1xi64>
    %arg = memref.alloc() : memref<memref<1xi64>>
    memref.store %root, %arg[] : memref<memref<1xi64>>
    %out = func.call @through_memory(%n, %arg) : (i64, memref<memref<1xi64>>) -> i64
    vector.print %out : i64
    memref.dealloc %root : memref<1xi64>
    memref.dealloc %arg : memref<memref<1xi64>>
  }
  return
}
