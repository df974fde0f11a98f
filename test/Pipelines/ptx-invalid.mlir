// RUN: env CUDA_ROOT=%t.missing pare-opt %s --pare-to-llvm=target=cuda \
// RUN:   --split-input-file --verify-diagnostics

func.func @needs_libdevice(%a: memref<f64>, %x: f64, %n: index) {
  offload.launch (%i) in (%n) writes(%a[][] : memref<f64>) {
    // expected-error @below {{'exp' needs CUDA's libdevice; set CUDA_HOME}}
    %y = math.exp %x : f64
    memref.store %y, %a[] : memref<f64>
  }
  return
}

// -----

func.func @wide_float(%a: memref<f64>, %x: f64, %n: index) {
  offload.launch (%i) in (%n) writes(%a[][] : memref<f64>) {
    // expected-error @below {{CUDA has no floats of more than 64 bits}}
    %wide = arith.extf %x : f64 to f128
    %square = arith.mulf %wide, %wide : f128
    %y = arith.truncf %square : f128 to f64
    memref.store %y, %a[] : memref<f64>
  }
  return
}

// -----

func.func @no_lowering(%a: memref<i32>, %x: i32, %shift: i8, %n: index) {
  offload.launch (%i) in (%n) writes(%a[][] : memref<i32>) {
    // expected-error @below {{cannot lower 'tosa.apply_scale' to PTX}}
    %y = tosa.apply_scale %x, %x, %shift {rounding_mode = SINGLE_ROUND} : (i32, i32, i8) -> i32
    memref.store %y, %a[] : memref<i32>
  }
  return
}
