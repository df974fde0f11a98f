// The dialect flag is enough, and loading again adds nothing.
// RUN: mlir-opt %s --load-dialect-plugin=%plugin --pass-pipeline='builtin.module(rc-pair)' \
// RUN:   2> %t.errors | FileCheck %s
// RUN: mlir-opt %s --load-pass-plugin=%plugin --load-dialect-plugin=%plugin \
// RUN:   --load-dialect-plugin=%plugin --load-pass-plugin=%plugin \
// RUN:   --pass-pipeline='builtin.module(rc-pair)' 2>> %t.errors | FileCheck %s
// RUN: count 0 < %t.errors

// RUN: mlir-opt --load-dialect-plugin=%plugin --show-dialects | FileCheck %s --check-prefix=DIALECTS
// DIALECTS: ,offload,{{.*}},rc,

// Without the plugin, none of that works.
// RUN: not mlir-opt %s 2>&1 | FileCheck %s --check-prefix=STOCK
// STOCK: error: {{.*}}dialect

// No symbol of isl goes in or out.
// RUN: llvm-nm -D %plugin | FileCheck %s --check-prefix=SYMBOLS --implicit-check-not=' isl_'
// SYMBOLS: {{[TW]}} mlirGetDialectPluginInfo
// SYMBOLS: {{[TW]}} mlirGetPassPluginInfo

// CHECK-LABEL: @length
// CHECK-NEXT: rc.array.length
// CHECK-NEXT: return
func.func @length(%a: !rc.array<f64>) -> index {
  rc.retain %a : !rc.array<f64>
  %n = rc.array.length %a : !rc.array<f64>
  rc.release %a : !rc.array<f64>
  return %n : index
}
