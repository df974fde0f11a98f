// A pair leaves a loop for a place that is reached only if the loop runs.

// RUN: pare-opt --rc-pair %s | FileCheck %s --implicit-check-not='{{ rc\.}}'

!ptr = !llvm.ptr
func.func private @unknown()
func.func private @use(!ptr) attributes {rc.role = "borrows"}
func.func private @more() -> i1 attributes {rc.role = "borrows"}
func.func private @is_unique(!ptr) attributes {rc.role = "tests"}

// CHECK-LABEL: func @pair_around_harmless_loop(
func.func @pair_around_harmless_loop(%a: !ptr, %n: index) {
  rc.retain %a : !ptr
  affine.for %i = 0 to %n {
    func.call @use(%a) : (!ptr) -> ()
  }
  rc.release precise %a : !ptr
  return
}

// CHECK-LABEL: func @retained_once_released_often(
// CHECK-NEXT: rc.retain
// CHECK-NEXT: affine.for
// CHECK-NEXT: rc.release
func.func @retained_once_released_often(%a: !ptr, %n: index) {
  rc.retain %a : !ptr
  affine.for %i = 0 to %n {
    rc.release precise %a : !ptr
  }
  return
}

// CHECK-LABEL: func @retained_often_released_once(
// CHECK-NEXT: affine.for
// CHECK-NEXT: rc.retain
// CHECK-NEXT: }
// CHECK-NEXT: rc.release
func.func @retained_often_released_once(%a: !ptr, %n: index) {
  affine.for %i = 0 to %n {
    rc.retain %a : !ptr
  }
  rc.release precise %a : !ptr
  return
}

// CHECK-LABEL: func @sure_to_run(
// CHECK-NEXT: rc.retain
// CHECK-NEXT: affine.for
// CHECK-NEXT:   affine.for
// CHECK-NEXT:     call @unknown
// CHECK-NEXT:   }
// CHECK-NEXT: }
// CHECK-NEXT: rc.release precise
func.func @sure_to_run(%a: !ptr) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      rc.retain %a : !ptr
      func.call @unknown() : () -> ()
      rc.release precise %a : !ptr
    }
  }
  return
}

// CHECK-LABEL: func @two_objects_keep_their_order(
// CHECK-SAME: %[[A:.*]]: !llvm.ptr, %[[B:.*]]: !llvm.ptr)
// CHECK-DAG:  rc.retain %[[A]]
// CHECK-DAG:  rc.retain %[[B]]
// CHECK:      affine.for
// CHECK-NEXT:   call @unknown
// CHECK-NEXT: }
// CHECK-NEXT: rc.release precise %[[B]]
// CHECK-NEXT: rc.release precise %[[A]]
func.func @two_objects_keep_their_order(%a: !ptr, %b: !ptr) {
  affine.for %i = 0 to 8 {
    rc.retain %a : !ptr
    rc.retain %b : !ptr
    func.call @unknown() : () -> ()
    rc.release precise %b : !ptr
    rc.release precise %a : !ptr
  }
  return
}

// CHECK-LABEL: func @iterations_in_parallel(
// CHECK-NEXT: scf.parallel
// CHECK-NEXT:   rc.retain
// CHECK-NEXT:   call @unknown
// CHECK-NEXT:   rc.release
func.func @iterations_in_parallel(%a: !ptr, %from: index, %to: index, %step: index) {
  scf.parallel (%i) = (%from) to (%to) step (%step) {
    rc.retain %a : !ptr
    func.call @unknown() : () -> ()
    rc.release precise %a : !ptr
  }
  return
}

// CHECK-LABEL: func @object_varies(
// CHECK-NEXT: affine.for
// CHECK-NEXT:   llvm.load
// CHECK-NEXT:   rc.retain
// CHECK-NEXT:   call @unknown
// CHECK-NEXT:   rc.release
func.func @object_varies(%slot: !ptr, %n: index) {
  affine.for %i = 0 to %n {
    %a = llvm.load %slot : !ptr -> !ptr
    rc.retain %a : !ptr
    func.call @unknown() : () -> ()
    rc.release precise %a : !ptr
  }
  return
}

// Outside the loop, the pair would cost a run that never takes the branch.
// CHECK-LABEL: func @pair_is_conditional(
// CHECK-NEXT: affine.for
// CHECK-NEXT:   scf.if
// CHECK-NEXT:     rc.retain
// CHECK-NEXT:     call @unknown
// CHECK-NEXT:     rc.release
func.func @pair_is_conditional(%a: !ptr, %n: index, %c: i1) {
  affine.for %i = 0 to %n {
    scf.if %c {
      rc.retain %a : !ptr
      func.call @unknown() : () -> ()
      rc.release precise %a : !ptr
    }
  }
  return
}

// CHECK-LABEL: func @count_is_read(
// CHECK-NEXT: affine.for
// CHECK-NEXT:   call @is_unique
// CHECK-NEXT:   rc.retain
// CHECK-NEXT:   call @unknown
// CHECK-NEXT:   rc.release
func.func @count_is_read(%a: !ptr, %n: index) {
  affine.for %i = 0 to %n {
    func.call @is_unique(%a) : (!ptr) -> ()
    rc.retain %a : !ptr
    func.call @unknown() : () -> ()
    rc.release precise %a : !ptr
  }
  return
}

// In the last iteration, the use would come ahead of the destruction.
// CHECK-LABEL: func @delay_would_show(
// CHECK-NEXT: affine.for
// CHECK-NEXT:   rc.retain
// CHECK-NEXT:   call @unknown
// CHECK-NEXT:   rc.release
// CHECK-NEXT:   call @use
func.func @delay_would_show(%a: !ptr, %b: !ptr, %n: index) {
  affine.for %i = 0 to %n {
    rc.retain %a : !ptr
    func.call @unknown() : () -> ()
    rc.release precise %a : !ptr
    func.call @use(%b) : (!ptr) -> ()
  }
  return
}

// CHECK-LABEL: func @scf_while(
// CHECK-NEXT: %[[RUNS:.*]] = call @more
// CHECK-NEXT: scf.if %[[RUNS]] {
// CHECK-NEXT:   rc.retain
// CHECK-NEXT:   scf.while
// CHECK-NEXT:     call @unknown
// CHECK-NEXT:     %[[AGAIN:.*]] = func.call @more
// CHECK-NEXT:     scf.condition(%[[AGAIN]])
// CHECK-NEXT:   } do {
// CHECK-NEXT:     scf.yield
// CHECK-NEXT:   }
// CHECK-NEXT:   rc.release
func.func @scf_while(%a: !ptr) {
  scf.while : () -> () {
    %more = func.call @more() : () -> i1
    scf.condition(%more)
  } do {
    rc.retain %a : !ptr
    func.call @unknown() : () -> ()
    rc.release %a : !ptr
    scf.yield
  }
  return
}

// CHECK-LABEL: func @scf_while_with_result(
// CHECK-SAME: %{{.*}}: !llvm.ptr, %[[START:.*]]: i64, %[[N:.*]]: i64)
// CHECK-NEXT: %[[RUNS:.*]] = arith.cmpi slt, %[[START]], %[[N]]
// CHECK-NEXT: %[[RESULT:.*]] = scf.if %[[RUNS]]
// CHECK-NEXT:   rc.retain
// CHECK-NEXT:   %[[LAST:.*]] = scf.while (%{{.*}} = %[[START]])
// CHECK:        } do {
// CHECK:        }
// CHECK-NEXT:   rc.release precise
// CHECK-NEXT:   scf.yield %[[LAST]]
// CHECK-NEXT: } else {
// CHECK-NEXT:   scf.yield %[[START]]
// CHECK:      return %[[RESULT]]
func.func @scf_while_with_result(%a: !ptr, %start: i64, %n: i64) -> i64 {
  %last = scf.while (%i = %start) : (i64) -> i64 {
    %more = arith.cmpi slt, %i, %n : i64
    scf.condition(%more) %i : i64
  } do {
  ^bb0(%i: i64):
    rc.retain %a : !ptr
    func.call @unknown() : () -> ()
    rc.release precise %a : !ptr
    %next = arith.addi %i, %i : i64
    scf.yield %next : i64
  }
  return %last : i64
}

// The test would see the object outlive its precise release, so rotating the
// loop would gain nothing.
// CHECK-LABEL: func @scf_while_sees_delay(
// CHECK-NEXT: scf.while
// CHECK:      } do {
// CHECK-NEXT:   rc.retain
// CHECK-NEXT:   call @unknown
// CHECK-NEXT:   rc.release
func.func @scf_while_sees_delay(%a: !ptr) {
  scf.while : () -> () {
    %more = func.call @more() : () -> i1
    scf.condition(%more)
  } do {
    rc.retain %a : !ptr
    func.call @unknown() : () -> ()
    rc.release precise %a : !ptr
    scf.yield
  }
  return
}

// CHECK-LABEL: func @test_at_the_end(
// CHECK-NEXT:   rc.retain
// CHECK-NEXT:   cf.br ^[[BODY:.*]]
// CHECK-NEXT: ^[[BODY]]:
// CHECK-NEXT:   call @unknown
// CHECK-NEXT:   cf.cond_br %{{.*}}, ^[[BODY]], ^[[EXIT:.*]]
// CHECK-NEXT: ^[[EXIT]]:
// CHECK-NEXT:   rc.release precise
func.func @test_at_the_end(%a: !ptr, %c: i1) {
  cf.br ^body
^body:
  rc.retain %a : !ptr
  call @unknown() : () -> ()
  rc.release precise %a : !ptr
  cf.cond_br %c, ^body, ^exit
^exit:
  return
}

llvm.func @step(i64) -> i64

// CHECK-LABEL: func @test_at_the_top(
// CHECK:        llvm.icmp
// CHECK-NEXT:   llvm.cond_br %{{.*}}, ^[[ENTER:bb[0-9]+]]{{.*}}, ^[[EXIT:bb[0-9]+]]
// CHECK-NEXT: ^[[ENTER]]
// CHECK-NEXT:   rc.retain
// CHECK-NEXT:   llvm.br ^[[BODY:bb[0-9]+]]
// CHECK-NEXT: ^[[BODY]]
// CHECK-NEXT:   llvm.call @step
// CHECK:        llvm.icmp
// CHECK-NEXT:   llvm.cond_br %{{.*}}, ^[[BODY]]({{.*}}), ^[[LEAVE:bb[0-9]+]]
// CHECK-NEXT: ^[[LEAVE]]
// CHECK-NEXT:   rc.release precise
// CHECK-NEXT:   llvm.br ^[[EXIT]]
// CHECK-NEXT: ^[[EXIT]](%[[LAST:.*]]: i64):
// CHECK-NEXT:   llvm.return %[[LAST]]
llvm.func @test_at_the_top(%a: !ptr, %start: i64, %n: i64) -> i64 {
  llvm.br ^test(%start : i64)
^test(%i: i64):
  %more = llvm.icmp "slt" %i, %n : i64
  llvm.cond_br %more, ^body, ^exit
^body:
  rc.retain %a : !ptr
  %next = llvm.call @step(%i) : (i64) -> i64
  rc.release precise %a : !ptr
  llvm.br ^test(%next : i64)
^exit:
  llvm.return %i : i64
}

#small = #rc.runtime<{}, keeps_size = true>

// Each exit would need a release.
// CHECK-LABEL: func @keeps_size(
// CHECK:      rc.retain
// CHECK-NEXT: call @unknown
// CHECK-NEXT: rc.release
// CHECK-NEXT: cf.switch
func.func @keeps_size(%a: !ptr, %k: i32) {
  cf.br ^body
^body:
  rc.retain %a {runtime = #small} : !ptr
  call @unknown() : () -> ()
  rc.release %a {runtime = #small} : !ptr
  cf.switch %k : i32, [default: ^body, 0: ^first, 1: ^second]
^first:
  return
^second:
  return
}

// CHECK-LABEL: func @may_grow(
// CHECK-NEXT: rc.retain
// CHECK:      call @unknown
// CHECK-NEXT: cf.switch
// CHECK-COUNT-2: rc.release
func.func @may_grow(%a: !ptr, %k: i32) {
  cf.br ^body
^body:
  rc.retain %a : !ptr
  call @unknown() : () -> ()
  rc.release %a : !ptr
  cf.switch %k : i32, [default: ^body, 0: ^first, 1: ^second]
^first:
  return
^second:
  return
}
