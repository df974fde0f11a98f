// A map allocates only the cells that something else still holds.

// RUN: cat %S/Inputs/list.mlir %s > %t.mlir
// DEFINE: %{entry} =
// DEFINE: %{run} = %limited pare run %t.mlir --entry=%{entry}
// DEFINE: %{check} = FileCheck %s --match-full-lines --check-prefix=%{entry}
// DEFINE: %{test} = \
// DEFINE:   %{run} --stats 2>&1 | %{check} --check-prefix=%{entry}-STATS && \
// DEFINE:   %{run} --stats --atomic-rc 2>&1 | %{check} --check-prefix=%{entry}-STATS && \
// DEFINE:   %{run} --check-rc | %{check} && %{run} --check-rc -O0 | %{check}

// REDEFINE: %{entry} = unshared
// RUN: %{test}
// unshared: 20200
// unshared-STATS-NEXT: allocations: 100
// unshared-STATS-NEXT: retains: 0
func.func @unshared() attributes {rc.implicit} {
  %n = arith.constant 100 : i64
  %xs = call @count_to(%n) : (i64) -> !List
  %ys = call @double(%xs) : (!List) -> !List
  %zs = call @double(%ys) : (!List) -> !List
  call @print_sum(%zs) : (!List) -> ()
  return
}

// The copy is unshared, and so is the original once the copy is made.
// REDEFINE: %{entry} = shared
// RUN: %{test}
// shared:      20200
// shared-NEXT: 5050
// shared-NEXT: 10100
// shared-STATS-NEXT: allocations: 200
func.func @shared() attributes {rc.implicit} {
  %n = arith.constant 100 : i64
  %xs = call @count_to(%n) : (i64) -> !List
  %ys = call @double(%xs) : (!List) -> !List
  %zs = call @double(%ys) : (!List) -> !List
  call @print_sum(%zs) : (!List) -> ()
  call @print_sum(%xs) : (!List) -> ()
  %last = call @double(%xs) : (!List) -> !List
  call @print_sum(%last) : (!List) -> ()
  return
}

// The cells of the tail have a count of one, but are reached through one that
// is shared. Only the two cells ahead of them are reused.
// REDEFINE: %{entry} = shared_tail
// RUN: %{test}
// shared_tail:      10500
// shared_tail-NEXT: 5050
// shared_tail-STATS-NEXT: allocations: 202
func.func @shared_tail() attributes {rc.implicit} {
  %n = arith.constant 100 : i64
  %tail = call @count_to(%n) : (i64) -> !List
  %longer = rc.new @List::@Cons(%n, %tail : i64, !List)
  %xs = rc.new @List::@Cons(%n, %longer : i64, !List)
  %ys = call @double(%xs) : (!List) -> !List
  call @print_sum(%ys) : (!List) -> ()
  call @print_sum(%tail) : (!List) -> ()
  return
}

// REDEFINE: %{entry} = empty
// RUN: %{test}
// empty: 0
// empty-STATS-NEXT: allocations: 0
func.func @empty() attributes {rc.implicit} {
  %n = arith.constant 0 : i64
  %xs = call @count_to(%n) : (i64) -> !List
  %ys = call @double(%xs) : (!List) -> !List
  call @print_sum(%ys) : (!List) -> ()
  return
}

// An executable does the same.
// RUN: pare build %t.mlir --entry=shared --stats -o %t && %limited %t 2>&1 \
// RUN:   | FileCheck %s --match-full-lines --check-prefixes=shared,shared-STATS
