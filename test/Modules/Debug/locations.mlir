// Every kind of location gives valid line tables, and -g changes no output.

// DEFINE: %{level} = -O0
// DEFINE: %{test} = pare build -g %{level} %s -o %t && llvm-dwarfdump --verify --quiet %t \
// DEFINE:   && %exits 3 %limited %t 2>&1 | FileCheck %s --match-full-lines \
// DEFINE:   && llvm-dwarfdump --debug-line %t | FileCheck %s --check-prefix=LINES
// RUN: %{test}
// REDEFINE: %{level} = -O3
// RUN: %{test}
// RUN: %exits 3 %limited pare run -g %s 2>&1 | FileCheck %s --match-full-lines
// RUN: %exits 3 %limited pare run %s 2>&1 | FileCheck %s --match-full-lines

// CHECK-COUNT-9: 1
// CHECK-NEXT: callee.ml:77:5: error: check failed: the end

// LINES-DAG: name: "fused.ml"
// LINES-DAG: name: "named.ml"
// LINES-DAG: name: "callee.ml"
// LINES-DAG: name: "range.ml"
// LINES-DAG: name: "\303\274.ml"

// RUN: pare build %s --emit=obj -o - | llvm-readelf --sections - \
// RUN:   | FileCheck %s --check-prefix=PLAIN --implicit-check-not=.debug_
// PLAIN: .text

!Thunk = !rc.closure<() -> ()>

func.func private @nowhere(%x: i64) {
  vector.print %x : i64 loc(unknown)
  return loc(unknown)
} loc(unknown)

// A function with no place has an op with one, and the reverse.
func.func private @somewhere(%x: i64) {
  call @nowhere(%x) : (i64) -> () loc("main.ml":5:1)
  return loc(unknown)
} loc(unknown)

func.func @"odd \22name\22"(%f: !Thunk) attributes {rc.implicit, no_inline} {
  rc.apply %f() {pare.musttail} : !Thunk loc(unknown)
  return loc(unknown)
} loc("main.ml":7:1)

func.func @main() attributes {rc.implicit} {
  %x = arith.constant 1 : i64
  %false = arith.constant false
  call @somewhere(%x) : (i64) -> () loc(unknown)
  %f = rc.closure @somewhere(%x : i64) : !Thunk loc(fused[])
  call @"odd \22name\22"(%f) : (!Thunk) -> () loc("name")
  vector.print %x : i64 loc(fused<"note">[unknown, "fused.ml":3:4, "other.ml":5:6])
  vector.print %x : i64 loc("x"("named.ml":8:9))
  vector.print %x : i64 loc(callsite(unknown at "main.ml":2:2))
  vector.print %x : i64 loc(callsite("callee.ml":1:1 at unknown))
  vector.print %x : i64 loc("range.ml":1:2 to 3:4)
  vector.print %x : i64 loc("some where/ü.ml":4000000000:100000)
  vector.print %x : i64 loc("":0:0)
  cf.assert %false, "the end"
      loc(callsite("inner"("callee.ml":77:5) at callsite(fused["a.ml":1:1, "b.ml":2:2] at "main.ml":9:9)))
  return
} loc("main"("main.ml":1:1))
