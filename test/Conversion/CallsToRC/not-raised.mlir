// A call that an op could not give back stays, as a barrier.

// DEFINE: %{raise} = pare-opt %s --convert-calls-to-rc='retain=incref,count,add release=decref'
// RUN: %{raise} | FileCheck %s --implicit-check-not='{{ rc\.re}}'
// RUN: %{raise} --remarks-filter=convert-calls-to-rc -o /dev/null 2>&1 \
// RUN:   | FileCheck %s --check-prefix=WHY
// RUN: pare-opt %s -o %t.before
// RUN: %{raise} --convert-rc-to-llvm | diff %t.before -

!ptr = !llvm.ptr
llvm.func @personality(...) -> i32
llvm.func @incref(!ptr)
llvm.func @decref(!ptr)
llvm.func @count(!ptr) -> i64
llvm.func @add(!ptr, i64)

llvm.func @invoke(%a: !ptr) attributes {personality = @personality} {
  // CHECK: llvm.invoke @decref{{.*}} {rc.role = "counts"}
  // WHY: :[[@LINE+1]]:{{.*}}NotRaised{{.*}}only plain calls are raised
  llvm.invoke @decref(%a) to ^done unwind ^pad : (!ptr) -> ()
^done:
  llvm.return
^pad:
  %e = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
  llvm.resume %e : !llvm.struct<(ptr, i32)>
}

llvm.func @bundle(%a: !ptr) {
  // CHECK: llvm.call @incref{{.*}} ["deopt"()] {rc.role = "counts"}
  // WHY: :[[@LINE+1]]:{{.*}}NotRaised{{.*}}it has operand bundles
  llvm.call @incref(%a) ["deopt"()] : (!ptr) -> ()
  llvm.return
}

llvm.func @must_tail(%a: !ptr) {
  // CHECK: llvm.call musttail @decref{{.*}} {rc.role = "counts"}
  // WHY: :[[@LINE+1]]:{{.*}}NotRaised{{.*}}it must stay a tail call
  llvm.call musttail @decref(%a) : (!ptr) -> ()
  llvm.return
}

llvm.func @extra_argument(%a: !ptr, %n: i64) {
  // CHECK: llvm.call @add{{.*}} {rc.role = "counts"}
  // WHY: :[[@LINE+1]]:{{.*}}NotRaised{{.*}}it has more arguments than the op
  llvm.call @add(%a, %n) : (!ptr, i64) -> ()
  llvm.return
}

llvm.func @count_is_used(%a: !ptr) -> i64 {
  // CHECK: llvm.call @count{{.*}} {rc.role = "counts"}
  // WHY: :[[@LINE+1]]:{{.*}}NotRaised{{.*}}its result is not the op's
  %n = llvm.call @count(%a) : (!ptr) -> i64
  llvm.return %n : i64
}
