// A range that lies outside its array ends the program. The arguments choose
// the op and give its numbers.

// RUN: pare build %s -o %t && pare build %s -O0 -o %t.plain
// DEFINE: %{op} =
// DEFINE: %{numbers} =
// DEFINE: %{check} = FileCheck %s --check-prefix=%{op}
// DEFINE: %{passes} = %limited %t %{op} %{numbers} && %limited %t.plain %{op} %{numbers}
// DEFINE: %{fails} = %exits 3 %limited %t %{op} %{numbers} 2>&1 | %{check} && \
// DEFINE:   %exits 3 %limited %t.plain %{op} %{numbers} 2>&1 | %{check}

!Array = !rc.array<i64>

// REDEFINE: %{op} = copy
// REDEFINE: %{numbers} = 3 5 0 0
// RUN: %{passes}
// REDEFINE: %{numbers} = 3 0 5 0
// RUN: %{passes}
// REDEFINE: %{numbers} = 4 0 0 0
// RUN: %{fails}
// REDEFINE: %{numbers} = -1 0 1 0
// RUN: %{fails}
// REDEFINE: %{numbers} = 0 6 0 0
// RUN: %{fails}
// REDEFINE: %{numbers} = 0 1 5 0
// RUN: %{fails}
// The start and the length wrap to a sum within the source.
// REDEFINE: %{numbers} = 0 -1 2 0
// RUN: %{fails}
// REDEFINE: %{numbers} = 0 2 -1 0
// RUN: %{fails}
func.func @copy(%three: !Array {rc.owned}, %five: !Array, %at: index, %from: index, %n: index)
    attributes {rc.implicit} {
  // copy: .mlir:[[@LINE+1]]:{{[0-9]+}}: error: check failed: rc.array.copy
  %unused = rc.array.copy %three[%at], %five[%from], %n : !Array
  return
}

// REDEFINE: %{op} = truncate
// REDEFINE: %{numbers} = 3 0 0 0
// RUN: %{passes}
// REDEFINE: %{numbers} = 4 0 0 0
// RUN: %{fails}
// REDEFINE: %{numbers} = -1 0 0 0
// RUN: %{fails}
func.func @truncate(%three: !Array {rc.owned}, %n: index) attributes {rc.implicit} {
  // Room is not length.
  %many = arith.constant 100 : index
  %roomy = rc.array.reserve %three, %many : !Array
  // truncate: .mlir:[[@LINE+1]]:{{[0-9]+}}: error: check failed: rc.array.truncate
  %unused = rc.array.truncate %roomy, %n : !Array
  return
}

// REDEFINE: %{op} = reserve
// REDEFINE: %{numbers} = 0 0 0 0
// RUN: %{passes}
// REDEFINE: %{numbers} = -1 0 0 0
// RUN: %{fails}
// 2^61 + 1 elements would wrap to 8 bytes.
// REDEFINE: %{numbers} = 2305843009213693953 0 0 0
// RUN: %{fails}
// REDEFINE: %{numbers} = 1125899906842624 0 0 0
// RUN: %{fails}
func.func @reserve(%three: !Array {rc.owned}, %n: index) -> !Array attributes {rc.implicit, no_inline} {
  // reserve: .mlir:[[@LINE+1]]:{{[0-9]+}}: error: {{.*(negative|overflows|out of memory)}}
  %roomy = rc.array.reserve %three, %n : !Array
  return %roomy : !Array
}

// REDEFINE: %{op} = order
// REDEFINE: %{numbers} = 0 3 0 5
// RUN: %{passes}
// REDEFINE: %{numbers} = 3 0 5 0
// RUN: %{passes}
// REDEFINE: %{numbers} = 1 3 0 0
// RUN: %{fails}
// REDEFINE: %{numbers} = 0 0 1 5
// RUN: %{fails}
// REDEFINE: %{numbers} = 4 0 0 0
// RUN: %{fails}
// REDEFINE: %{numbers} = 2 -1 0 0
// RUN: %{fails}
// REDEFINE: %{numbers} = 0 0 -1 2
// RUN: %{fails}
func.func @order(%three: !Array, %five: !Array, %i: index, %n: index, %j: index, %m: index)
    attributes {rc.implicit} {
  // order: .mlir:[[@LINE+1]]:{{[0-9]+}}: error: check failed: rc.array.compare
  %unused = rc.array.compare %three[%i, %n], %five[%j, %m] : !Array
  return
}

func.func private @atol(!llvm.ptr) -> index

func.func private @argument(%argv: !llvm.ptr, %i: i32) -> !llvm.ptr {
  %slot = llvm.getelementptr %argv[%i] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.ptr
  %text = llvm.load %slot : !llvm.ptr -> !llvm.ptr
  return %text : !llvm.ptr
}

func.func private @number(%argv: !llvm.ptr, %i: i32) -> index {
  %text = call @argument(%argv, %i) : (!llvm.ptr, i32) -> !llvm.ptr
  %number = call @atol(%text) : (!llvm.ptr) -> index
  return %number : index
}

func.func @main(%argc: i32, %argv: !llvm.ptr) attributes {rc.implicit} {
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %c3 = arith.constant 3 : i32
  %c4 = arith.constant 4 : i32
  %c5 = arith.constant 5 : i32
  %op = call @argument(%argv, %c1) : (!llvm.ptr, i32) -> !llvm.ptr
  %a = call @number(%argv, %c2) : (!llvm.ptr, i32) -> index
  %b = call @number(%argv, %c3) : (!llvm.ptr, i32) -> index
  %c = call @number(%argv, %c4) : (!llvm.ptr, i32) -> index
  %d = call @number(%argv, %c5) : (!llvm.ptr, i32) -> index
  %three = rc.constant array<i64: 1, 2, 3> : !Array
  %five = rc.constant array<i64: 1, 2, 3, 4, 5> : !Array
  %letter = llvm.load %op : !llvm.ptr -> i8
  %choice = arith.index_castui %letter : i8 to index
  scf.index_switch %choice
  case 99 {
    func.call @copy(%three, %five, %a, %b, %c) : (!Array, !Array, index, index, index) -> ()
    scf.yield
  }
  case 116 {
    func.call @truncate(%three, %a) : (!Array, index) -> ()
    scf.yield
  }
  case 114 {
    func.call @reserve(%three, %a) : (!Array, index) -> !Array
    scf.yield
  }
  default {
    func.call @order(%three, %five, %a, %b, %c, %d) : (!Array, !Array, index, index, index, index) -> ()
  }
  return
}
