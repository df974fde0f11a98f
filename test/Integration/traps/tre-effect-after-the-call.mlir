// RUN: %trap -O0
// RUN: %trap
// RUN: %trap --threads=1
// RUN: %if opencl %{ %trap --target=opencl --offload-threshold=0 --stats %}

// Catches moving a print, load, store or assert from after the recursive call to before it in order
// to put the call in tail position.
// FAILS: checked on the way back

func.func @print_after(%n: i64) {
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %more = arith.cmpi sgt, %n, %c0_i64 : i64
  scf.if %more {
    %m = arith.subi %n, %c1_i64 : i64
    func.call @print_after(%m) : (i64) -> ()
    vector.print %n : i64
  }
  return
}

func.func @load_after(%n: i64, %cell: memref<i64>) -> i64 {
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %done = arith.cmpi eq, %n, %c0_i64 : i64
  cf.cond_br %done, ^base, ^step
^base:
  return %c0_i64 : i64
^step:
  %old = memref.load %cell[] : memref<i64>
  %new = arith.addi %old, %n : i64
  memref.store %new, %cell[] : memref<i64>
  %m = arith.subi %n, %c1_i64 : i64
  %rest = func.call @load_after(%m, %cell) : (i64, memref<i64>) -> i64
  %final = memref.load %cell[] : memref<i64>
  %sum = arith.addi %rest, %final : i64
  return %sum : i64
}

// The call ends its own region; the store comes after the enclosing op.
func.func @store_after(%n: i64, %cell: memref<i64>) {
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %more = arith.cmpi sgt, %n, %c0_i64 : i64
  scf.if %more {
    %m = arith.subi %n, %c1_i64 : i64
    func.call @store_after(%m, %cell) : (i64, memref<i64>) -> ()
  }
  memref.store %n, %cell[] : memref<i64>
  return
}

func.func @assert_after(%n: i64, %bad: i64) -> i64 {
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %done = arith.cmpi eq, %n, %c0_i64 : i64
  cf.cond_br %done, ^base, ^step
^base:
  return %c0_i64 : i64
^step:
  vector.print %n : i64
  %m = arith.subi %n, %c1_i64 : i64
  %rest = func.call @assert_after(%m, %bad) : (i64, i64) -> i64
  %fine = arith.cmpi ne, %n, %bad : i64
  cf.assert %fine, "checked on the way back"
  %sum = arith.addi %rest, %n : i64
  return %sum : i64
}

memref.global @print_after_args : memref<2x1xi64> = dense<[[0], [3]]>
memref.global @load_after_args : memref<3x1xi64> = dense<[[0], [1], [5]]>
memref.global @store_after_args : memref<2x1xi64> = dense<[[0], [4]]>
memref.global @assert_after_args : memref<3x2xi64> = dense<[[2, 9], [5, 4], [1, 9]]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c0_i64 = arith.constant 0 : i64
  %print_after_args = memref.get_global @print_after_args : memref<2x1xi64>
  scf.for %row = %c0 to %c2 step %c1 {
    %n = memref.load %print_after_args[%row, %c0] : memref<2x1xi64>
    func.call @print_after(%n) : (i64) -> ()
  }

  %load_after_args = memref.get_global @load_after_args : memref<3x1xi64>
  scf.for %row = %c0 to %c3 step %c1 {
    %n = memref.load %load_after_args[%row, %c0] : memref<3x1xi64>
    %cell = memref.alloc() : memref<i64>
    memref.store %c0_i64, %cell[] : memref<i64>
    %out = func.call @load_after(%n, %cell) : (i64, memref<i64>) -> i64
    vector.print %out : i64
    memref.dealloc %cell : memref<i64>
  }

  %store_after_args = memref.get_global @store_after_args : memref<2x1xi64>
  scf.for %row = %c0 to %c2 step %c1 {
    %n = memref.load %store_after_args[%row, %c0] : memref<2x1xi64>
    %cell = memref.alloc() : memref<i64>
    func.call @store_after(%n, %cell) : (i64, memref<i64>) -> ()
    %out = memref.load %cell[] : memref<i64>
    vector.print %out : i64
    memref.dealloc %cell : memref<i64>
  }

  %assert_after_args = memref.get_global @assert_after_args : memref<3x2xi64>
  scf.for %row = %c0 to %c3 step %c1 {
    %n = memref.load %assert_after_args[%row, %c0] : memref<3x2xi64>
    %bad = memref.load %assert_after_args[%row, %c1] : memref<3x2xi64>
    %out0 = func.call @assert_after(%n, %bad) : (i64, i64) -> i64
    vector.print %out0 : i64
  }
  return
}
