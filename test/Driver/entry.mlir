// RUN: %exits 7 %limited pare run %s | FileCheck %s --check-prefix=MAIN
// RUN: pare build %s -o %t && %exits 7 %limited %t | FileCheck %s --check-prefix=MAIN
// MAIN: {{^}}main
func.func @main() -> i64 {
  vector.print str "main\n"
  %status = arith.constant 7 : i64
  return %status : i64
}

// Another entry may be private, have a C function's name, and call @main.
// RUN: %limited pare run --entry=exit %s | FileCheck %s --check-prefix=MAIN
// RUN: pare build --entry exit %s -o %t && %limited %t | FileCheck %s --check-prefix=MAIN
func.func private @exit() {
  %ignored = call @main() : () -> i64
  return
}

// RUN: %exits 1 %limited pare run -O0 --entry=flag %s 2>&1 | count 0
llvm.func @flag() -> i1 {
  %true = llvm.mlir.constant(true) : i1
  llvm.return %true : i1
}

// RUN: %exits 9 %limited pare run -O0 --entry=size %s
func.func @size() -> index {
  %size = arith.constant 9 : index
  return %size : index
}

// RUN: %exits 3 %limited pare run %s --entry=echo -- -O0 'two words' | FileCheck %s --check-prefix=ECHO
// RUN: pare build %s --entry=echo -o %t.mlir
// RUN: %exits 3 %limited %t.mlir -O0 'two words' | FileCheck %s --check-prefix=ECHO
// ECHO: .mlir{{$}}
// ECHO-NEXT: {{^}}-O0{{$}}
// ECHO-NEXT: {{^}}two words{{$}}
func.func private @puts(!llvm.ptr) -> i32
func.func @echo(%argc: i32, %argv: !llvm.ptr) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  scf.for %i = %c0 to %argc step %c1 : i32 {
    %slot = llvm.getelementptr %argv[%i] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.ptr
    %argument = llvm.load %slot : !llvm.ptr -> !llvm.ptr
    %written = func.call @puts(%argument) : (!llvm.ptr) -> i32
  }
  return %argc : i32
}

// DEFINE: %{refuse} = %exits 1 pare run %s 2>&1
// RUN: %{refuse} --entry=absent | FileCheck %s --check-prefix=ABSENT
// ABSENT: error: no entry function 'absent'

// RUN: %{refuse} --entry=puts | FileCheck %s --check-prefix=DECLARED
// DECLARED: entry.mlir:{{[0-9]+}}:1: error: the entry 'puts' has no body

// RUN: %{refuse} --entry=data | FileCheck %s --check-prefix=DATA
// DATA: entry.mlir:[[@LINE+1]]:1: error: the entry 'data' is not a function
memref.global @data : memref<i32> = dense<0>

// RUN: %{refuse} --entry=takes | FileCheck %s --check-prefix=TAKES
// TAKES: entry.mlir:[[@LINE+1]]:1: error: the entry 'takes' must take no arguments, or (i32, !llvm.ptr)
func.func @takes(%x: i32) {
  return
}

// RUN: %{refuse} --entry=gives | FileCheck %s --check-prefix=GIVES
// GIVES: entry.mlir:[[@LINE+1]]:1: error: the entry 'gives' must return nothing, or one signless integer
func.func @gives() -> f16 {
  %x = arith.constant 1.0 : f16
  return %x : f16
}

// RUN: %limited pare run %s --entry=number | FileCheck %s --check-prefix=NUMBER
// NUMBER: {{^}}-4.250000e+01{{$}}
func.func @number() -> f32 {
  %x = arith.constant -42.5 : f32
  return %x : f32
}
