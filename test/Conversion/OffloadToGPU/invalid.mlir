// RUN: pare-opt %s --convert-offload-to-gpu --split-input-file --verify-diagnostics

gpu.module @device {
  gpu.func @f(%n: index) kernel {
    // expected-error @below {{can only be lowered in the host code of a module}}
    offload.launch (%i) in (%n) {}
    gpu.return
  }
}

// -----

func.func @in_a_kernel(%n: index) {
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)
             threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    // expected-error @below {{can only be lowered in the host code of a module}}
    offload.launch (%i) in (%n) {}
    gpu.terminator
  }
  return
}

// -----

// expected-error @below {{'pare_has_device' must be the runtime's function of type '() -> i1'}}
func.func private @pare_has_device(i32)

func.func @asks() -> i1 {
  %has_device = offload.available
  return %has_device : i1
}
