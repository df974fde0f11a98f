// DEFINE: %{fail} = %exits 3 %limited pare run -O0 %s 2>&1
// RUN: %{fail} --entry=text | FileCheck %s --check-prefix=TEXT
// RUN: %{fail} --entry=inlined | FileCheck %s --check-prefix=INLINED
// RUN: %{fail} --entry=nowhere | FileCheck %s --check-prefix=NOWHERE
// RUN: %{fail} --entry=parallel | FileCheck %s --check-prefix=PARALLEL

// Earlier output comes first, and the message is no format string.
// TEXT: {{^}}1{{$}}
// TEXT-NEXT: checks-run.mlir:[[@LINE+6]]:3: error: check failed: 100%s %n "é"{{$}}
// TEXT-NEXT: {{^}}second line{{$}}
func.func @text() {
  %false = arith.constant false
  %one = arith.constant 1 : i32
  vector.print %one : i32
  cf.assert %false, "100%s %n \"é\"\nsecond line"
  return
}

// INLINED: {{^}}callee.src:3:4: error: check failed: deep
func.func @inlined() {
  %false = arith.constant false
  cf.assert %false, "deep" loc(callsite(
      fused[unknown, "name"("callee.src":3:4 to 3:9), "other.src":1:1]
      at "caller.src":7:8))
  return
}

// NOWHERE: {{^}}error: check failed: lost
func.func @nowhere() {
  %false = arith.constant false
  cf.assert %false, "lost" loc(unknown)
  return
}

// Loops that are parallel but not threaded run in order.
// PARALLEL: {{^}}0
// PARALLEL-NEXT: 1
// PARALLEL-NEXT: 2
// PARALLEL-NEXT: check failed: too far
func.func @parallel() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.forall (%outer) in (50) {
    scf.parallel (%inner) = (%c0) to (%c2) step (%c1) {
      %i = affine.apply affine_map<(o, i) -> (2 * o + i)>(%outer, %inner)
      vector.print %i : index
      %ok = arith.cmpi slt, %i, %c2 : index
      cf.assert %ok, "too far"
    }
  }
  return
}
