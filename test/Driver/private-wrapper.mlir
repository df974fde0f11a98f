// A function with a C wrapper is exported even if it is private, as upstream's is.

// RUN: pare build %s --emit=obj -o %t.o && llvm-nm %t.o | FileCheck %s
// RUN: pare build %s --emit=obj -O0 -o %t.o && llvm-nm %t.o | FileCheck %s
// CHECK: T _mlir_ciface_wrapped

func.func private @wrapped() attributes {llvm.emit_c_interface} { return }
