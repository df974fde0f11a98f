// RUN: %exits 3 %limited pare run -O0 %s 2>&1 | FileCheck %s
// RUN: pare build %s -o %t && %exits 3 %limited %t 2>&1 | FileCheck %s

func.func private @printMemrefI64(memref<*xi64>)

// CHECK: {{^}}before
// CHECK: {{^}}error: out of memory: cannot allocate 1152921504606846976 bytes
func.func @main() {
  vector.print str "before\n"
  %size = arith.constant 0x200000000000000 : index
  %buffer = memref.alloc(%size) : memref<?xi64>
  %unranked = memref.cast %buffer : memref<?xi64> to memref<*xi64>
  call @printMemrefI64(%unranked) : (memref<*xi64>) -> ()
  return
}
