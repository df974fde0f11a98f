// RUN: cd %S/Inputs && pare explain %s | FileCheck %s
// RUN: pare-opt %s --emit-bytecode -o %t && pare explain %t | FileCheck %s

// The file is missing.
// CHECK:      {{^}}gone.c:5:{{$}}
// CHECK-NEXT:   kept: a branch to a trap
// CHECK-NEXT:     could not prove that %x + 1 does not overflow
llvm.func @increment(%arg0: i32 loc("x")) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %0 = "llvm.intr.sadd.with.overflow"(%arg0, %one) : (i32, i32) -> !llvm.struct<(i32, i1)>
  %1 = llvm.extractvalue %0[1] : !llvm.struct<(i32, i1)>
  llvm.cond_br %1, ^trap, ^on loc("gone.c":5:1)
^on:
  %2 = llvm.extractvalue %0[0] : !llvm.struct<(i32, i1)>
  llvm.return %2 : i32
^trap:
  llvm.intr.trap
  llvm.unreachable
}

// Folding removes this branch too, but for the other reason.
// CHECK-NEXT: {{^}}gone.c:9:{{$}}
// CHECK-NEXT:   kept: out of luck
// CHECK-NEXT:     it fails whenever it is reached
func.func @doomed() {
  %false = arith.constant false
  cf.cond_br %false, ^on, ^fail loc("gone.c":9:1)
^on:
  return
^fail:
  cf.assert %false, "out of luck"
  return
}

// CHECK-NEXT: {{^}}lookup.txt:2:
// CHECK-NEXT:   kept: a branch to @panic
// CHECK-NEXT:     could not prove %index <u %size
// CHECK-NEXT: {{^}}lookup.txt:3:
// CHECK-NEXT:   proved: a branch to @panic
// CHECK-NEXT: {{^}}numbers.c:1:
// CHECK-NEXT:   kept: a branch to @panic
// CHECK-NEXT:     could not prove %count * 3 < 100;
// CHECK:      checks: 1 proved, 0 hoisted, 4 kept

// RUN: cd %S/Inputs && pare explain %s | FileCheck %s --check-prefix=TEXT
// TEXT: lookup.txt:2: int first = table[index];
llvm.func @panic()
llvm.func @lookup(%arg0: i64 loc("index"), %arg1: i64 loc("size")) {
  %0 = arith.cmpi uge, %arg0, %arg1 : i64
  llvm.cond_br %0, ^panic, ^again loc("lookup.txt":2:15)
^again:
  %1 = arith.cmpi ule, %arg0, %arg1 : i64
  llvm.cond_br %1, ^done, ^panic loc("lookup.txt":3:15)
^done:
  llvm.return
^panic:
  llvm.call @panic() : () -> ()
  llvm.unreachable
}

// Numbered values go by their debug names and their formulas.
#file = #llvm.di_file<"numbers.c" in "">
#count = #llvm.di_local_variable<scope = #file, name = "count">
llvm.func @numbers(%arg0: i32) {
  llvm.intr.dbg.value #count = %arg0 : i32
  %0 = llvm.mlir.constant(3 : i64) : i64
  %1 = llvm.mlir.constant(100 : i64) : i64
  %2 = llvm.sext %arg0 : i32 to i64
  %3 = llvm.mul %2, %0 : i64
  %4 = llvm.icmp "slt" %3, %1 : i64
  llvm.cond_br %4, ^done, ^panic loc("numbers.c":1:1)
^done:
  llvm.return
^panic:
  llvm.call @panic() : () -> ()
  llvm.unreachable
}
