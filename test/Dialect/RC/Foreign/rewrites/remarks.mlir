// The pass says what it did and why it left a retain, and counts its changes.

// RUN: pare-opt --rc-pair --remarks-filter=rc-pair %s -o /dev/null 2>&1 \
// RUN:   | grep remark: | sort -s -t: -k2,2n | FileCheck %s --implicit-check-not=Missed

// RUN: pare-opt --rc-pair --mlir-pass-statistics %s -o /dev/null 2>&1 \
// RUN:   | FileCheck %s --check-prefix=COUNT
// COUNT-DAG: (S) 5 retains-removed
// COUNT-DAG: (S) 5 releases-removed
// COUNT-DAG: (S) 3 retains-pushed
// COUNT-DAG: (S) 2 releases-pushed
// COUNT-DAG: (S) 1 loops-rotated
// COUNT-DAG: (S) 13 calls-simplified

!ptr = !llvm.ptr
#arc = #rc.runtime<{}, arc = true>
llvm.func @unknown()
llvm.func @get() -> !ptr
llvm.func @cast(!ptr) -> !ptr
llvm.func @is_unique(!ptr) attributes {rc.role = "tests"}
llvm.func @setjmp() attributes {passthrough = ["returns_twice"]}

func.func @removed(%a: !ptr) {
  // CHECK: :[[@LINE+1]]:{{.*}} PairRemoved {{.*}}removed this retain and the releases that match it
  rc.retain %a : !ptr
  rc.release %a : !ptr
  return
}

func.func @moved(%a: !ptr, %c: i1) {
  // CHECK: :[[@LINE+1]]:{{.*}} PairMoved
  rc.retain %a : !ptr
  scf.if %c {
    rc.release %a : !ptr
  }
  return
}

func.func @merged(%a: !ptr) {
  // CHECK: :[[@LINE+1]]:{{.*}}[Missed] MayDestroy {{.*}}'llvm.call' may destroy the object while it is in use
  rc.retain %a : !ptr
  llvm.call @unknown() : () -> ()
  rc.release %a : !ptr
  // CHECK: :[[@LINE+1]]:{{.*}} PairsMerged
  rc.retain %a : !ptr
  llvm.call @unknown() : () -> ()
  rc.release %a : !ptr
  return
}

func.func @hoisted(%a: !ptr, %c: i1) {
  scf.while : () -> () {
    scf.condition(%c)
  } do {
    // CHECK: :[[@LINE+2]]:{{.*}} PairHoisted
    // CHECK: :[[@LINE+1]]:{{.*}}[Missed] MayDestroy
    rc.retain %a : !ptr
    llvm.call @unknown() : () -> ()
    rc.release %a : !ptr
    scf.yield
  }
  return
}

func.func @inert(%a: !ptr, %c: i1) {
  %null = llvm.mlir.zero : !ptr
  // CHECK: :[[@LINE+1]]:{{.*}} CastRemoved
  %b = llvm.call @cast(%a) {rc.role = "casts"} : (!ptr) -> !ptr
  // CHECK: :[[@LINE+1]]:{{.*}} Inert
  rc.retain %null : !ptr
  %maybe = scf.if %c -> !ptr {
    scf.yield %b : !ptr
  } else {
    scf.yield %null : !ptr
  }
  // CHECK: :[[@LINE+1]]:{{.*}} NullSkipped
  rc.release %maybe : !ptr
  return
}

func.func @pools(%a: !ptr) {
  // CHECK: :[[@LINE+1]]:{{.*}} EmptyPool
  %pool = rc.pool.push : !ptr
  rc.pool.pop %pool : !ptr
  // CHECK: :[[@LINE+1]]:{{.*}} AutoreleaseToRelease
  rc.autorelease %a {runtime = #arc} : !ptr
  return
}

func.func @weak(%slot: !ptr, %one: i64) -> (!ptr, !ptr) {
  %a = rc.weak.load %slot : !ptr -> !ptr
  // CHECK: :[[@LINE+1]]:{{.*}} WeakLoadForwarded
  %b = rc.weak.load %slot : !ptr -> !ptr
  // CHECK: :[[@LINE+1]]:{{.*}} WeakLoadRemoved
  %c = rc.weak.load %slot : !ptr -> !ptr
  // CHECK: :[[@LINE+1]]:{{.*}} WeakSlotRemoved
  %dead = llvm.alloca %one x !ptr : (i64) -> !ptr
  rc.weak.store first %dead, %a : (!ptr, !ptr) -> ()
  return %a, %b : !ptr, !ptr
}

llvm.func @handshakes(%a: !ptr, %b: !ptr) -> !ptr {
  // CHECK: :[[@LINE+1]]:{{.*}} HandshakeDropped
  rc.retain returned %a : !ptr
  // CHECK: :[[@LINE+1]]:{{.*}} HandshakeCancelled
  rc.autorelease returned %b : !ptr
  rc.retain returned %b : !ptr
  %c = llvm.call @get() : () -> !ptr
  rc.retain returned %c {runtime = #arc} : !ptr
  // CHECK: :[[@LINE+1]]:{{.*}} ResultPassedOn
  rc.autorelease returned %c {runtime = #arc} : !ptr
  llvm.return %c : !ptr
}

// CHECK: :[[@LINE+2]]:{{.*}} OwnedResult
// CHECK: :[[@LINE+1]]:{{.*}} BorrowedResult
func.func private @getter(%a: !ptr) -> !ptr {
  %field = llvm.load %a : !ptr -> !ptr
  rc.retain %field : !ptr
  rc.autorelease returned %field : !ptr
  return %field : !ptr
}

func.func @taker(%a: !ptr) -> !ptr {
  %field = call @getter(%a) : (!ptr) -> !ptr
  rc.retain returned %field : !ptr
  return %field : !ptr
}

func.func @unbalanced(%a: !ptr, %c: i1, %d: i1) {
  scf.if %c {
    // CHECK: :[[@LINE+1]]:{{.*}}[Missed] Unbalanced {{.*}}releases do not match this retain on every path
    rc.retain %a : !ptr
  }
  scf.if %d {
    rc.release %a : !ptr
  }
  return
}

func.func @observed(%a: !ptr) {
  // CHECK: :[[@LINE+1]]:{{.*}}[Missed] CountObserved {{.*}}'llvm.call' may find the object unique
  rc.retain %a : !ptr
  llvm.call @is_unique(%a) : (!ptr) -> ()
  rc.release %a : !ptr
  return
}

func.func @handshake_stays() {
  %a = llvm.call @get() : () -> !ptr
  // CHECK: :[[@LINE+1]]:{{.*}}[Missed] Handshake {{.*}}takes over the reference that a callee returns
  rc.retain returned %a : !ptr
  rc.release %a : !ptr
  return
}

// CHECK: :[[@LINE+1]]:{{.*}}[Missed] ReturnsTwice {{.*}}a call here may return twice
func.func @returns_twice(%a: !ptr) {
  llvm.call @setjmp() : () -> ()
  rc.retain %a : !ptr
  rc.release %a : !ptr
  return
}
