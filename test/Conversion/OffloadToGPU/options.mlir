// RUN: pare-opt %s --convert-offload-to-gpu | FileCheck %s --check-prefixes=CHECK,KEEP \
// RUN:   --implicit-check-not=pare_is_managed
// RUN: pare-opt %s --convert-offload-to-gpu=keep-on-device=false | FileCheck %s --check-prefixes=CHECK,COPY
// RUN: pare-opt %s --convert-offload-to-gpu=managed | FileCheck %s --check-prefixes=CHECK,MANAGED

// CHECK-LABEL: func @steps
// CHECK: %[[HAS_DEVICE:.*]] = call @pare_has_device() : () -> i1
// CHECK: scf.if %[[HAS_DEVICE]]
// CHECK-NEXT: %[[OUTCOME:.*]] = arith.constant 0 : i32
// CHECK-NEXT: call @pare_count_nest(%[[OUTCOME]])
// KEEP: call @offload.reset
// CHECK: affine.for
// COPY: call @offload.reset
// CHECK: gpu.launch_func
// COPY: call @offload.evict
// COPY-NEXT: }
// COPY-NEXT: }
// COPY-NEXT: return
// KEEP: call @offload.evict
// KEEP-NEXT: }
// KEEP-NEXT: return
func.func @steps(%a: memref<4xindex>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %has_device = offload.available
  scf.if %has_device {
    offload.tally device
    affine.for %t = 0 to 9 {
      offload.launch (%i) in (%c4) writes(%a[%c0][%c4] : memref<4xindex>) {
        memref.store %t, %a[%i] : memref<4xindex>
      }
    }
  }
  return
}

// The kernel's buffer is then the host's.
// MANAGED: func private @offload.to_device.1d.index(%[[HOST:[^:]*]]: {{.*}}, %[[SLOT:[^:]*]]: memref<memref
// MANAGED: %[[ADDRESS:.*]] = memref.extract_aligned_pointer_as_index %[[HOST]]
// MANAGED-NEXT: %[[IS_MANAGED:.*]] = func.call @pare_is_managed(%[[ADDRESS]])
// MANAGED-NEXT: scf.if %[[IS_MANAGED]]
// MANAGED: %[[VIEW:.*]] = memref.reinterpret_cast %[[HOST]]
// MANAGED: memref.store %[[VIEW]], %[[SLOT]][]
