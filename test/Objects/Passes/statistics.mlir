// RUN: pare-opt %s --rc-infer-borrows --rc-reuse --rc-use-stack --mlir-pass-statistics -o /dev/null 2>&1 | FileCheck %s

rc.type @List { Nil, Cons(i64, !rc.ref<@List>) }
!List = !rc.ref<@List>

// CHECK-DAG: (S) 1 made-borrowed
// CHECK-DAG: (S) 1 made-owned
// CHECK-DAG: (S) 1 recounted
// CHECK-DAG: (S) 1 releases-specialized
// CHECK-DAG: (S) 1 retains-cancelled
// CHECK-DAG: (S) 1 reused
// CHECK-DAG: (S) 1 fields-unchanged
func.func private @set_head(%xs: !List, %x: i64, %unused: !List {rc.owned}) -> !List {
  rc.release %unused : !List
  %rest = rc.field %xs as @Cons[1] : !List -> !List
  rc.retain %rest : !List
  %r = rc.new @List::@Cons(%x, %rest : i64, !List)
  return %r : !List
}

// CHECK-DAG: (S) 1 objects-on-stack
func.func @local(%x: i64) {
  %cell = rc.cell.new %x : !rc.cell<i64>
  rc.release %cell : !rc.cell<i64>
  return
}
