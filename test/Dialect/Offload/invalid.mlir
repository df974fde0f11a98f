// RUN: pare-opt %s --split-input-file --verify-diagnostics

func.func @no_extent() {
  // expected-error @below {{needs 1 to 3 extents, but has 0}}
  offload.launch () in () {}
  return
}

// -----

func.func @four_extents(%n: index) {
  // expected-error @below {{needs 1 to 3 extents, but has 4}}
  offload.launch (%i, %j, %k, %l) in (%n, %n, %n, %n) {}
  return
}

// -----

func.func @too_few_indices(%n: index) {
  // expected-error @below {{needs one index argument for each extent}}
  offload.launch (%i) in (%n, %n) {}
  return
}

// -----

func.func @box_of_another_rank(%a: memref<?x?xf32>, %n: index) {
  // expected-error @below {{expected an offset and a size for each dimension}}
  offload.launch (%i) in (%n) reads(%a[%n, %n][%n] : memref<?x?xf32>) {}
  return
}

// -----

func.func @box_of_another_rank_in_generic_form(%a: memref<?xf32>, %n: index) {
  // expected-error @below {{needs an offset and a size for each dimension}}
  "offload.launch"(%n, %a, %n) <{operandSegmentSizes = array<i32: 1, 1, 1, 0, 0, 0, 0>}> ({
  ^body(%i: index):
    offload.yield
  }) : (index, memref<?xf32>, index) -> ()
  return
}

// -----

func.func @buffer_of_buffers(%a: memref<memref<f32>>, %n: index) {
  // expected-error @below {{strided memref of scalars in the default memory space}}
  offload.launch (%i) in (%n) reads(%a[][] : memref<memref<f32>>) {}
  return
}

// -----

func.func @load_from_a_written_buffer(%a: memref<f32>, %n: index) {
  // expected-note @below {{in this launch}}
  offload.launch (%i) in (%n) writes(%a[][] : memref<f32>) {
    // expected-error @below {{uses a buffer that is not listed in 'reads'}}
    %x = memref.load %a[] : memref<f32>
  }
  return
}

// -----

func.func @nested_store_to_a_read_buffer(%a: memref<i1>, %n: index, %c: i1) {
  // expected-note @below {{in this launch}}
  offload.launch (%i) in (%n) reads(%a[][] : memref<i1>) {
    scf.if %c {
      // expected-error @below {{uses a buffer that is not listed in 'writes'}}
      memref.store %c, %a[] : memref<i1>
    }
  }
  return
}

// -----

func.func @check(%n: index, %ok: i1) {
  // expected-note @below {{in this launch}}
  offload.launch (%i) in (%n) {
    // expected-error @below {{is a check, which must come before the launch}}
    cf.assert %ok, "no"
  }
  return
}

// -----

func.func @print(%n: index) {
  // expected-note @below {{in this launch}}
  offload.launch (%i) in (%n) {
    // expected-error @below {{may have an effect that a launch cannot have}}
    vector.print %i : index
  }
  return
}

// -----

func.func @call_with_a_buffer(%a: memref<f32>, %n: index) {
  // expected-note @below {{in this launch}}
  offload.launch (%i) in (%n) {
    // expected-error @below {{may only take and give scalars and vectors}}
    func.call @call_with_a_buffer(%a, %i) : (memref<f32>, index) -> ()
  }
  return
}

// -----

func.func @histogram(%a: memref<?xi32>, %x: i32, %n: index) {
  // expected-note @below {{in this launch}}
  offload.launch (%i) in (%n) reads(%a[%n][%n] : memref<?xi32>) writes(%a[%n][%n] : memref<?xi32>) {
    // expected-error @below {{must combine into one element for all points}}
    %old = memref.atomic_rmw addi %x, %a[%i] : (i32, memref<?xi32>) -> i32
  }
  return
}

// -----

func.func @ticket(%a: memref<i32>, %x: i32, %n: index) {
  // expected-note @below {{in this launch}}
  offload.launch (%i) in (%n) reads(%a[][] : memref<i32>) writes(%a[][] : memref<i32>) {
    // expected-error @below {{its result must be unused}}
    %old = memref.atomic_rmw addi %x, %a[] : (i32, memref<i32>) -> i32
    %next = arith.addi %old, %x : i32
  }
  return
}

// -----

func.func @combination_that_is_not_read(%a: memref<i32>, %x: i32, %n: index) {
  // expected-note @below {{in this launch}}
  offload.launch (%i) in (%n) writes(%a[][] : memref<i32>) {
    // expected-error @below {{uses a buffer that is not listed in 'reads'}}
    %old = memref.atomic_rmw addi %x, %a[] : (i32, memref<i32>) -> i32
  }
  return
}

// -----

func.func @prefetch_of_another_rank(%a: memref<?x?xf32>, %n: index) {
  // expected-error @below {{needs an offset and a size for each dimension}}
  offload.prefetch %a[%n][%n] : memref<?x?xf32>
  return
}

// -----

func.func @nested(%n: index) {
  // expected-note @below {{in this launch}}
  offload.launch (%i) in (%n) {
    // expected-error @below {{cannot be nested}}
    offload.launch (%j) in (%n) {}
  }
  return
}

// -----

func.func @view(%a: memref<f32>, %b: memref<f32>, %n: index, %c: i1) {
  // expected-note @below {{in this launch}}
  offload.launch (%i) in (%n) {
    // expected-error @below {{may only take and give scalars and vectors}}
    %either = arith.select %c, %a, %b : memref<f32>
    %x = memref.load %either[] : memref<f32>
  }
  return
}

// -----

func.func @private_memory_of_unknown_size(%n: index) {
  // expected-note @below {{in this launch}}
  offload.launch (%i) in (%n) {
    // expected-error @below {{needs a static shape}}
    %slot = memref.alloca(%n) : memref<?xf32>
  }
  return
}
