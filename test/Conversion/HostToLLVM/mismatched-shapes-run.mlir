// RUN: not %limited pare run -O0 %s 2>&1 | FileCheck %s
// RUN: not %limited pare run %s 2>&1 | FileCheck %s
// RUN: not %limited pare run -O0 --entry=recast %s 2>&1 | FileCheck %s --check-prefix=CAST
// RUN: not %limited pare run --entry=recast %s 2>&1 | FileCheck %s --check-prefix=CAST

// Folding a cast into a copy or another cast must not make the program invalid.

func.func private @copy(%from: memref<?xi32>, %to: memref<?xi32>) {
  // CHECK: :[[@LINE+1]]:3: error: check failed: memref.copy: sizes differ in dimension 0
  memref.copy %from, %to : memref<?xi32> to memref<?xi32>
  return
}

func.func @main() {
  %true = arith.constant true
  %short = memref.alloc() : memref<4xi32>
  %long = memref.alloc() : memref<5xi32>
  %from = memref.cast %short : memref<4xi32> to memref<?xi32>
  %to = memref.cast %long : memref<5xi32> to memref<?xi32>
  call @copy(%from, %to) : (memref<?xi32>, memref<?xi32>) -> ()
  %chosen = arith.select %true, %from, %to : memref<?xi32>
  memref.copy %chosen, %long : memref<?xi32> to memref<5xi32>
  return
}

func.func private @printMemrefI32(memref<*xi32>)

func.func @recast() {
  %short = memref.alloc() : memref<4xi32>
  %any = memref.cast %short : memref<4xi32> to memref<?xi32>
  // CAST: :[[@LINE+1]]:11: error: check failed: memref.cast: size of dimension 0 differs
  %long = memref.cast %any : memref<?xi32> to memref<5xi32>
  call @use(%long) : (memref<5xi32>) -> ()
  %unranked = memref.cast %short : memref<4xi32> to memref<*xi32>
  %square = memref.cast %unranked : memref<*xi32> to memref<2x2xi32>
  %again = memref.cast %square : memref<2x2xi32> to memref<*xi32>
  call @printMemrefI32(%again) : (memref<*xi32>) -> ()
  return
}

func.func @use(%a: memref<5xi32>) {
  return
}
