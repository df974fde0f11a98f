// RUN: pare-opt %s --pare-to-llvm=target=opencl --split-input-file --verify-diagnostics

gpu.module @wide {
  gpu.func @square(%x: i64, %a: memref<i64>) kernel {
    // expected-error @below {{cannot lower 'arith.extsi' of 'i128' to OpenCL C}}
    %wide = arith.extsi %x : i64 to i128
    %square = arith.muli %wide, %wide : i128
    %y = arith.trunci %square : i128 to i64
    memref.store %y, %a[] : memref<i64>
    gpu.return
  }
}

// -----

gpu.module @recursion {
  func.func private @forever(%x: i32) -> i32 {
    // expected-error @below {{OpenCL C has no recursion}}
    %y = func.call @forever(%x) : (i32) -> i32
    return %y : i32
  }
  gpu.func @start(%x: i32) kernel {
    %y = func.call @forever(%x) : (i32) -> i32
    gpu.return
  }
}

// -----

gpu.module @declaration {
  func.func private @elsewhere()
  gpu.func @start() kernel {
    // expected-error @below {{OpenCL C needs the body of this callee}}
    func.call @elsewhere() : () -> ()
    gpu.return
  }
}

// -----

gpu.module @buffer_in_call {
  func.func private @take(%a: memref<i32>) {
    return
  }
  gpu.func @start(%a: memref<i32>) kernel {
    // expected-error @below {{cannot lower a call of '(memref<i32>) -> ()' to OpenCL C}}
    func.call @take(%a) : (memref<i32>) -> ()
    gpu.return
  }
}

// -----

gpu.module @name {
  // expected-error @below {{OpenCL C cannot name a kernel "a();"}}
  gpu.func @"a();"() kernel {
    gpu.return
  }
}

// -----

gpu.module @strides {
  // expected-error @below {{cannot pass 'memref<4xi32, strided<[2]>>' to OpenCL C}}
  gpu.func @start(%a: memref<4xi32, strided<[2]>>) kernel {
    gpu.return
  }
}

// -----

gpu.module @rounding {
  gpu.func @start(%x: f32, %a: memref<f16>) kernel {
    // expected-error @below {{cannot lower 'arith.truncf'}}
    %y = arith.truncf %x downward : f32 to f16
    memref.store %y, %a[] : memref<f16>
    gpu.return
  }
}
