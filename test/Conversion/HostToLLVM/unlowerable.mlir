// RUN: pare-opt --pare-to-llvm --allow-unregistered-dialect --split-input-file --verify-diagnostics %s

func.func @unknown(%x: index) -> index {
  // expected-error @below {{cannot lower 'other.op' to LLVM}}
  %y = "other.op"(%x) : (index) -> index
  return %y : index
}

// -----

// expected-error @below {{cannot lower 'func.func' to LLVM}}
func.func @tensor(%x: tensor<4xf32>) {
  return
}

// -----

func.func @cast(%x: i64) -> f32 {
  // expected-error @below {{cannot lower a cast from ('i64') to ('f32') to LLVM}}
  %y = builtin.unrealized_conversion_cast %x : i64 to f32
  return %y : f32
}

// -----

// LLVM has no integers without bits.
// expected-error @below {{cannot lower 'i0' to LLVM}}
func.func @empty(%a: memref<?xi0>, %i: index) {
  %x = memref.load %a[%i] : memref<?xi0>
  memref.store %x, %a[%i] : memref<?xi0>
  return
}

// -----

// expected-error @below {{cannot lower the memory space "far" to LLVM}}
func.func @space(%a: memref<f32, "far">, %b: memref<f32, "far">) {
  memref.copy %a, %b : memref<f32, "far"> to memref<f32, "far">
  return
}
