// 500 steps of a checked stencil copy each array of 32 × 32 doubles to the
// device at most once, and back at most once, whatever form the time loop has.
// REQUIRES: opencl
// DEFINE: %{entry} =
// DEFINE: %{run} = %limited pare run -O0 --entry=%{entry} %s > %t.host && \
// DEFINE:   %limited pare run --entry=%{entry} --target=opencl --offload-threshold=0 --stats %s 2> %t.stats \
// DEFINE:   | diff %t.host - && FileCheck %s --match-full-lines < %t.stats && \
// DEFINE:   awk '/^bytes/ && $4 > 2 * 32 * 32 * 8 { exit 1 }' %t.stats

// CHECK: kernel launches: 10{{[0-9][0-9]}}
// CHECK: bytes to device: {{[1-9][0-9]+}}
// CHECK: bytes from device: {{[1-9][0-9]+}}

!Grid = memref<?x?xf64>

func.func private @step(%from: !Grid, %to: !Grid) {
  %c0 = arith.constant 0 : index
  %fifth = arith.constant 0.2 : f64
  %n = memref.dim %from, %c0 : !Grid
  affine.for %i = 1 to affine_map<()[n] -> (n - 1)>()[%n] {
    affine.for %j = 1 to affine_map<()[n] -> (n - 1)>()[%n] {
      %centre = affine.load %from[%i, %j] : !Grid
      %west = affine.load %from[%i, %j - 1] : !Grid
      %east = affine.load %from[%i, %j + 1] : !Grid
      %north = affine.load %from[%i - 1, %j] : !Grid
      %south = affine.load %from[%i + 1, %j] : !Grid
      %0 = arith.addf %centre, %west : f64
      %1 = arith.addf %0, %east : f64
      %2 = arith.addf %1, %north : f64
      %3 = arith.addf %2, %south : f64
      %mean = arith.mulf %3, %fifth : f64
      affine.store %mean, %to[%i, %j] : !Grid
    }
  }
  return
}

// Each element depends on the one before it, so these two stay on the host.
func.func @make() -> !Grid {
  %n = arith.constant 32 : index
  %start = arith.constant 0.3 : f64
  %rate = arith.constant 3.9 : f64
  %a = memref.alloc(%n, %n) : !Grid
  affine.for %at = 0 to 1024 iter_args(%x = %start) -> f64 {
    affine.store %x, %a[%at floordiv 32, %at mod 32] : !Grid
    %square = arith.mulf %x, %x : f64
    %gap = arith.subf %x, %square : f64
    %next = arith.mulf %gap, %rate : f64
    affine.yield %next : f64
  }
  return %a : !Grid
}

func.func @show(%a: !Grid) {
  affine.for %at = 0 to 1024 {
    %x = affine.load %a[%at floordiv 32, %at mod 32] : !Grid
    %bits = arith.bitcast %x : f64 to i64
    vector.print %bits : i64
  }
  return
}

// REDEFINE: %{entry} = one_nest
// RUN: %{run}
func.func @one_nest() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %steps = arith.constant 500 : index
  %a = call @make() : () -> !Grid
  %b = call @make() : () -> !Grid
  scf.for %t = %c0 to %steps step %c1 {
    func.call @step(%a, %b) : (!Grid, !Grid) -> ()
    func.call @step(%b, %a) : (!Grid, !Grid) -> ()
  }
  call @show(%a) : (!Grid) -> ()
  return
}

// REDEFINE: %{entry} = while_that_swaps_and_prints
// RUN: %{run}
func.func @while_that_swaps_and_prints() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %halves = arith.constant 1000 : index
  %a = call @make() : () -> !Grid
  %b = call @make() : () -> !Grid
  %last:3 = scf.while (%t = %c0, %x = %a, %y = %b) : (index, !Grid, !Grid) -> (index, !Grid, !Grid) {
    %goes_on = arith.cmpi slt, %t, %halves : index
    scf.condition(%goes_on) %t, %x, %y : index, !Grid, !Grid
  } do {
  ^body(%t: index, %x: !Grid, %y: !Grid):
    func.call @step(%x, %y) : (!Grid, !Grid) -> ()
    vector.print %t : index
    %next = arith.addi %t, %c1 : index
    scf.yield %next, %y, %x : index, !Grid, !Grid
  }
  call @show(%last#1) : (!Grid) -> ()
  return
}

// REDEFINE: %{entry} = branches
// RUN: %{run}
func.func @branches() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %steps = arith.constant 500 : index
  %a = call @make() : () -> !Grid
  %b = call @make() : () -> !Grid
  cf.br ^loop(%c0 : index)
^loop(%t: index):
  call @step(%a, %b) : (!Grid, !Grid) -> ()
  vector.print %t : index
  call @step(%b, %a) : (!Grid, !Grid) -> ()
  %next = arith.addi %t, %c1 : index
  %goes_on = arith.cmpi slt, %next, %steps : index
  cf.cond_br %goes_on, ^loop(%next : index), ^exit
^exit:
  call @show(%a) : (!Grid) -> ()
  return
}
