// RUN: pare-opt --split-input-file --verify-diagnostics %s

// expected-error @below {{array elements must be signless integers}}
func.func private @signed(!rc.array<si32>)

// -----

// expected-error @below {{array elements must be signless integers}}
func.func private @of_views(!rc.array<memref<?xi32>>)

// -----

// expected-error @below {{marks parameter #1 'rc.owned', but 'i32' is not a reference}}
func.func private @owned_integer(!rc.array<i32> {rc.owned}, i32 {rc.owned})

// -----

// expected-error @below {{expects 'rc.owned' to have no value}}
func.func private @owned_with_value(!rc.array<i32> {rc.owned = false})

// -----

// expected-error @below {{results are always owned}}
func.func private @owned_result() -> (!rc.array<i32> {rc.owned})

// -----

// expected-error @below {{has the unknown attribute "rc.ownd"}}
func.func private @misspelt(!rc.array<i32> {rc.ownd})

// -----

func.func @write_through_derived(%a: !rc.array<f32>, %i: index, %x: f32) {
  // expected-note @below {{the view is taken here}}
  %view = rc.array.view %a : !rc.array<f32>
  %matrix = memref.expand_shape %view [[0, 1]] output_shape [%i, %i]
      : memref<?xf32> into memref<?x?xf32>
  // expected-error @below {{writes through a read-only view}}
  memref.store %x, %matrix[%i, %i] : memref<?x?xf32>
  return
}

// -----

// The faulty view is neither the first nor in the same region as the write.
func.func @write_after_swap(%a: !rc.array<f32>, %b: !rc.array<f32> {rc.owned}, %start: index, %n: index) {
  %c, %out = rc.array.mutable_view %b : !rc.array<f32>
  // expected-note @below {{the view is taken here}}
  %in = rc.array.view %a : !rc.array<f32>
  scf.for %i = %start to %n step %n iter_args(%from = %in, %to = %out)
      -> (memref<?xf32>, memref<?xf32>) {
    // expected-error @below {{writes through a read-only view}}
    memref.copy %from, %to : memref<?xf32> to memref<?xf32>
    scf.yield %to, %from : memref<?xf32>, memref<?xf32>
  }
  rc.release %c : !rc.array<f32>
  return
}

// -----

func.func @return_through_branch(%a: !rc.array<f32>, %m: memref<?xf32>, %c: i1) -> memref<?xf32> {
  // expected-note @below {{the view is taken here}}
  %view = rc.array.view %a : !rc.array<f32>
  %either = arith.select %c, %view, %m : memref<?xf32>
  cf.br ^exit(%either : memref<?xf32>)
^exit(%result: memref<?xf32>):
  // expected-error @below {{returns a view of an array}}
  return %result : memref<?xf32>
}

// -----

func.func @store(%a: !rc.array<f32> {rc.owned}, %slot: memref<memref<?xf32>>) -> !rc.array<f32> {
  // expected-note @below {{the view is taken here}}
  %b, %view = rc.array.mutable_view %a : !rc.array<f32>
  // expected-error @below {{stores a view of an array}}
  memref.store %view, %slot[] : memref<memref<?xf32>>
  return %b : !rc.array<f32>
}

// -----

func.func @free(%a: !rc.array<f32> {rc.owned}) {
  // expected-note @below {{the view is taken here}}
  %b, %view = rc.array.mutable_view %a : !rc.array<f32>
  // expected-error @below {{frees a view of an array}}
  memref.dealloc %view : memref<?xf32>
  return
}

// -----

// A view is checked before its users are, so it must survive a malformed one.
func.func @malformed_user(%a: !rc.array<f32>) {
  %view = rc.array.view %a : !rc.array<f32>
  // expected-error @below {{expected 2 or more operands}}
  "memref.store"(%view) : (memref<?xf32>) -> ()
  return
}
