// RUN: not pare-opt --convert-to-llvm %s 2>&1 | FileCheck %s

func.func @f(%a: !llvm.ptr) {
  // CHECK: [[@LINE+1]]:3: error: {{.*}}has no runtime
  rc.retain %a : !llvm.ptr
  return
}
