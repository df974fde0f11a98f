// RUN: pare-opt %s --place-transfers --remarks-filter=place-transfers 2> %t.remarks > %t.mlir
// RUN: FileCheck %s --implicit-check-not=offload.to_host --implicit-check-not=offload.evict \
// RUN:   --implicit-check-not=offload.update --implicit-check-not=offload.map < %t.mlir
// RUN: FileCheck %s --check-prefix=REMARK < %t.remarks
// A second run finds nothing to do.
// RUN: pare-opt %t.mlir --place-transfers | diff %t.mlir -
// RUN: pare-opt %s --place-transfers=budget=0 --remarks-filter=place-transfers \
// RUN:   --mlir-pass-statistics -o /dev/null 2>&1 | FileCheck %s --check-prefix=BUDGET

// BUDGET: no data stays on the device, since the function is past the budget
// BUDGET: 0 cancelled
// BUDGET: 0 hoisted

!Line = memref<64xf32>
!Grid = memref<8x8xf32>
memref.global "private" @global : !Line = uninitialized
func.func private @unknown()

// An empty grid moves nothing. All parts of a buffer go in one op.
// CHECK-LABEL: func @derive
// CHECK-SAME: (%[[A:.*]]: memref<64xf32>, %[[I:.*]]: index, %[[N:.*]]: index)
// CHECK: %[[HAS_POINT:.*]] = arith.cmpi sgt, %[[N]], %c0
// CHECK-NEXT: scf.if %[[HAS_POINT]]
// CHECK-NEXT: %[[D:.*]] = offload.map %[[A]]
// CHECK-NEXT: offload.to_device %[[D]][%[[I]]][%[[N]]], %[[D]][%[[N]]][%[[N]]] :
// CHECK-NEXT: offload.launch
// CHECK-NEXT: memref.load %[[D]]
// CHECK: offload.unmap %[[D]]
// CHECK-NEXT: }
func.func @derive(%a: !Line, %at: index, %n: index) {
  offload.launch (%i) in (%n) reads(%a[%at][%n] : !Line, %a[%n][%n] : !Line) writes(%a[%n][%n] : !Line) {
    %x = memref.load %a[%at] : !Line
  }
  return
}

// The global is named twice, inside two kinds of loop.
// CHECK-LABEL: func @hoist_and_cancel
// CHECK: %[[D:.*]] = offload.map
// CHECK-NEXT: scf.for
// CHECK: offload.to_device discard %[[D]]
// CHECK: writes(%[[D]]
// CHECK: vector.print
// CHECK: affine.for
// CHECK: writes(%[[D]]
// CHECK: offload.unmap %[[D]]
// CHECK-NEXT: return
// REMARK: Function=hoist_and_cancel {{.*}}a buffer stays on the device across a loop
func.func @hoist_and_cancel(%n: index, %c: i1) {
  %c1 = arith.constant 1 : index
  scf.for %t = %c1 to %n step %c1 {
    scf.if %c {
      %a = memref.get_global @global : !Line
      offload.prefetch discard %a[%t][%c1] : !Line
      offload.launch (%i) in (%c1) writes(%a[%t][%c1] : !Line) {}
    }
    vector.print %t : index
    offload.tally device
  }
  affine.for %t = 0 to 9 {
    %a = memref.get_global @global : !Line
    offload.launch (%i) in (%c1) writes(%a[%t][%c1] : !Line) {}
  }
  return
}

// CHECK-LABEL: func @only_prefetched
// CHECK-NEXT: return
func.func @only_prefetched(%a: !Line, %n: index) {
  offload.prefetch %a[%n][%n] : !Line
  return
}

// CHECK-LABEL: func @host_code
// CHECK-SAME: %[[N:[^:]*]]: index, %[[C:[^:]*]]: i1
// CHECK: %[[D:.*]] = offload.map
func.func @host_code(%a: !Grid, %n: index, %c: i1) {
  %c1 = arith.constant 1 : index
  %other = memref.alloca() : !Grid
  scf.for %t = %c1 to %n step %c1 {
    // CHECK: offload.launch
    offload.launch (%i) in (%c1) writes(%a[%t, %t][%n, %n] : !Grid) {}
    // One element comes back, and one goes out.
    // CHECK: offload.to_host %[[D]][%[[N]], %[[N]]][%c1{{.*}}, %c1{{.*}}]
    // CHECK-NEXT: memref.load
    %x = memref.load %a[%n, %n] : !Grid
    // CHECK-NEXT: memref.store
    // CHECK: offload.update %[[D]][%[[N]], %c1][%c1{{.*}}, %c1{{.*}}]
    memref.store %x, %a[%n, %c1] : !Grid
    // CHECK-NEXT: memref.store
    memref.store %x, %other[%n, %c1] : !Grid
    // One row does, for a whole loop.
    // CHECK: offload.to_host %[[D]][%[[N]], %c0{{.*}}][%c1{{.*}}, %c8{{.*}}]
    // CHECK-NEXT: affine.for
    // CHECK: offload.update %[[D]][%[[N]], %c0{{.*}}][%c1{{.*}}, %c8{{.*}}]
    affine.for %j = 0 to 8 {
      affine.store %x, %a[symbol(%n), %j] : !Grid
    }
    // CHECK-NEXT: scf.if %[[C]]
    scf.if %c {
      // CHECK-NEXT: offload.to_host %[[D]] :
      // CHECK-NEXT: memref.copy
      memref.copy %a, %other : !Grid to !Grid
    } else {
      // CHECK: offload.evict %[[D]]
      // CHECK-NEXT: scf.for
      scf.for %j = %c1 to %n step %c1 {
        memref.store %x, %a[%j, %j] : !Grid
      }
    }
    // CHECK: %[[FAILS:.*]] = arith.xori %[[C]], %true
    // CHECK-NEXT: scf.if %[[FAILS]]
    // CHECK-NEXT: offload.evict %[[D]]
    // CHECK-NEXT: }
    // CHECK-NEXT: cf.assert
    cf.assert %c, "check"
    // CHECK-NEXT: offload.evict %[[D]]
    // CHECK-NEXT: call @unknown
    // REMARK: place-transfers.mlir:[[#@LINE+1]]:5: {{.*}}data leaves the device in each iteration, since 'func.call' may need
    func.call @unknown() : () -> ()
  }
  return
}

// A buffer that no launch writes never comes back, but still hears of stores.
// CHECK-LABEL: func @may_alias
// CHECK-SAME: (%[[A:.*]]: memref<64xf32>, %[[B:.*]]: memref<64xf32>, %[[C:.*]]: memref<64xf32>,
// CHECK-DAG: %[[DA:.*]] = offload.map %[[A]]
// CHECK-DAG: %[[DB:.*]] = offload.map %[[B]]
func.func @may_alias(%a: !Line, %b: !Line, %c: !Line, %n: index) {
  %c1 = arith.constant 1 : index
  scf.for %t = %c1 to %n step %c1 {
    // The launch itself promises that its two buffers are apart.
    // CHECK-NOT: offload.overlap
    // CHECK: offload.launch
    offload.launch (%i) in (%c1) reads(%a[%t][%n] : !Line) writes(%b[%t][%n] : !Line) {}
    // CHECK: %[[TEST:.*]] = offload.overlap %[[B]], %[[C]]
    // CHECK-NEXT: scf.if %[[TEST]]
    // CHECK-NEXT: offload.to_host %[[DB]] :
    // CHECK: memref.load
    %x = memref.load %c[%t] : !Line
    // CHECK-DAG: offload.evict %[[DA]]
    // CHECK-DAG: offload.evict %[[DB]]
    // CHECK: memref.store
    memref.store %x, %c[%t] : !Line
  }
  return
}

func.func @reads_second(%a: !Line, %b: !Line, %i: index) {
  %x = memref.load %b[%i] : !Line
  vector.print %x : f32
  return
}

// No other function can know a buffer until it is passed to one. What is freed
// need not come back.
// CHECK-LABEL: func @calls
// CHECK: %[[D:.*]] = offload.map
// CHECK: call @unknown
// CHECK: call @reads_second
// CHECK-NEXT: offload.to_host %[[D]] :
// CHECK-NEXT: call @reads_second
// CHECK: offload.unmap discard %[[D]]
func.func @calls(%other: !Line, %n: index) {
  %c1 = arith.constant 1 : index
  %a = memref.alloc() : !Line
  offload.launch (%i) in (%c1) writes(%a[%n][%n] : !Line) {}
  call @unknown() : () -> ()
  call @reads_second(%a, %other, %n) : (!Line, !Line, index) -> ()
  call @reads_second(%other, %a, %n) : (!Line, !Line, index) -> ()
  offload.launch (%i) in (%c1) writes(%a[%n][%n] : !Line) {}
  memref.dealloc %a : !Line
  return
}

// CHECK-LABEL: func @swap
// CHECK-COUNT-2: offload.map
// CHECK-NEXT: scf.for
// CHECK: offload.same
// CHECK: %[[X:.*]] = arith.select
// CHECK: writes(%[[X]]
// CHECK: scf.yield
// CHECK-COUNT-2: offload.unmap
func.func @swap(%n: index) {
  %c1 = arith.constant 1 : index
  %a = memref.alloc() : !Line
  %b = memref.alloc() : !Line
  scf.for %t = %c1 to %n step %c1 iter_args(%x = %a, %y = %b) -> (!Line, !Line) {
    %grid = memref.expand_shape %x [[0, 1]] output_shape [8, 8] : !Line into !Grid
    offload.launch (%i) in (%c1) writes(%grid[%t, %t][%n, %n] : !Grid) {}
    scf.yield %y, %x : !Line, !Line
  }
  return
}

// %x is what %new was an iteration earlier, so neither has a mirror outside.
// CHECK-LABEL: func @defined_in_the_loop
// CHECK: scf.for {{.*}} iter_args(%[[X:.*]] =
// CHECK: offload.map %[[X]]
// REMARK: Function=defined_in_the_loop {{.*}}a buffer moves in each iteration of a loop, which defines it
func.func @defined_in_the_loop(%a: !Line, %n: index) {
  %c1 = arith.constant 1 : index
  scf.for %t = %c1 to %n step %c1 iter_args(%x = %a) -> !Line {
    %new = memref.alloc() : !Line
    offload.launch (%i) in (%c1) writes(%x[%t][%n] : !Line) {}
    scf.yield %new : !Line
  }
  return
}

// CHECK-LABEL: func @parallel
// CHECK: scf.parallel
// CHECK-NEXT: offload.map
// REMARK: Function=parallel {{.*}}which may run in parallel
func.func @parallel(%a: !Line, %n: index) {
  %c1 = arith.constant 1 : index
  scf.parallel (%t) = (%c1) to (%n) step (%c1) {
    offload.launch (%i) in (%c1) writes(%a[%t][%c1] : !Line) {}
  }
  return
}

// A block without launches may be an inner loop, so no single element moves.
// CHECK-LABEL: func @branches
// CHECK: %[[D:.*]] = offload.map
// CHECK-NEXT: cf.br
// CHECK: offload.launch
// CHECK: offload.to_host %[[D]] :
// CHECK-NEXT: memref.load
// CHECK: offload.unmap %[[D]]
// CHECK-NEXT: return
// CHECK: offload.unmap %[[D]]
// CHECK-NEXT: return
func.func @branches(%a: !Line, %n: index, %c: i1) {
  %c1 = arith.constant 1 : index
  cf.br ^loop
^loop:
  offload.launch (%i) in (%c1) writes(%a[%n][%n] : !Line) {}
  cf.cond_br %c, ^more, ^first_exit
^more:
  %x = memref.load %a[%n] : !Line
  cf.cond_br %c, ^loop, ^second_exit
^first_exit:
  return
^second_exit:
  return
}

// A retain touches no buffer. A release may free the array that is mirrored.
// CHECK-LABEL: func @arrays
// CHECK-SAME: (%[[A:.*]]: !rc.array<f32> {rc.owned}, %[[B:.*]]: !rc.array<f32>,
// CHECK: %[[D:.*]] = offload.map %[[VIEW:.*]] :
// CHECK: scf.for
// CHECK: rc.retain
// CHECK-NEXT: %[[OTHER:.*]] = rc.array.view %[[B]]
// CHECK-NEXT: %[[TEST:.*]] = offload.overlap %[[VIEW]], %[[OTHER]]
// CHECK-NEXT: scf.if %[[TEST]]
// CHECK-NEXT: offload.evict %[[D]]
// CHECK-NEXT: }
// CHECK-NEXT: rc.release
func.func @arrays(%a: !rc.array<f32> {rc.owned}, %b: !rc.array<f32>, %n: index) -> !rc.array<f32> {
  %c1 = arith.constant 1 : index
  %unique, %view = rc.array.mutable_view %a : !rc.array<f32>
  scf.for %t = %c1 to %n step %c1 {
    offload.launch (%i) in (%c1) writes(%view[%t][%n] : memref<?xf32>) {}
    rc.retain %b : !rc.array<f32>
    rc.release %b : !rc.array<f32>
  }
  return %unique : !rc.array<f32>
}

// The array that was not chosen is gone, so only the choice may be tested.
// CHECK-LABEL: func @chosen_array
// CHECK: %[[KEPT:.*]] = scf.if
// CHECK: offload.map
// CHECK-NOT: rc.array.view
// CHECK: rc.array.view %[[KEPT]]
// CHECK-NOT: rc.array.view
// CHECK: offload.evict
// CHECK: rc.release %[[KEPT]]
func.func @chosen_array(%c: i1, %p: !Line, %a: !rc.array<f32> {rc.owned}, %b: !rc.array<f32> {rc.owned}) {
  %c1 = arith.constant 1 : index
  %kept = scf.if %c -> !rc.array<f32> {
    rc.release %b : !rc.array<f32>
    scf.yield %a : !rc.array<f32>
  } else {
    rc.release %a : !rc.array<f32>
    scf.yield %b : !rc.array<f32>
  }
  offload.launch (%i) in (%c1) writes(%p[%c1][%c1] : !Line) {}
  rc.release %kept : !rc.array<f32>
  offload.launch (%i) in (%c1) writes(%p[%c1][%c1] : !Line) {}
  return
}

// Who writes transfers gets just those.
// CHECK-LABEL: func @by_hand
// CHECK: scf.for
// CHECK-NEXT: offload.map
// CHECK-NEXT: offload.launch
func.func @by_hand(%a: !Line, %n: index) {
  %c1 = arith.constant 1 : index
  scf.for %t = %c1 to %n step %c1 {
    %d = offload.map %a : !Line
    offload.launch (%i) in (%c1) writes(%d[%t][%n] : !Line) {}
    offload.unmap %d : !Line
  }
  return
}

// CHECK-LABEL: func @unreachable
// CHECK-NEXT: return
func.func @unreachable(%a: !Line, %c: i1) {
  return
^nowhere:
  %d = offload.map %a : !Line
  %cycle = arith.select %c, %cycle, %d : !Line
  offload.to_host %cycle : !Line
  offload.unmap %d : !Line
  return
}
