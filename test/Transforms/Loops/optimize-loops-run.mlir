// RUN: %limited pare run -O0 %s > %t
// RUN: pare-opt %s --optimize-loops --canonicalize | %limited pare run -O0 - | diff %t -
// RUN: pare-opt %s --optimize-loops --remarks-filter-passed=optimize-loops -o /dev/null 2>&1 \
// RUN:   | FileCheck %s

// The remainder must stay one of %j, whatever other parameters the tiles add.
// CHECK: Function=parity{{.*}}tiled
func.func @parity(%a: memref<110x110xi64>, %n: index) {
  %c2 = arith.constant 2 : index
  affine.for %i = 1 to %n {
    affine.for %j = 0 to %n {
      %parity = arith.remui %j, %c2 : index
      %differs = arith.cmpi ne, %i, %parity : index
      scf.if %differs {
        %x = affine.load %a[%j + 4, %i + 3] : memref<110x110xi64>
        %y = affine.load %a[%i + 6, %j + 4] : memref<110x110xi64>
        %sum = arith.addi %x, %y : i64
        affine.store %sum, %a[%j + 4, %i + 3] : memref<110x110xi64>
      }
    }
  }
  return
}

// The bound is the low byte of %n.
// CHECK: Function=narrow_bound
func.func @narrow_bound(%a: memref<110x110xi64>, %n: index) {
  %c0 = arith.constant 0 : i8
  %c1 = arith.constant 1 : i8
  %rows = arith.index_cast %n : index to i8
  scf.for %i = %c0 to %rows step %c1 : i8 {
    %row = arith.index_cast %i : i8 to index
    %mark = arith.extsi %i : i8 to i64
    affine.for %j = 0 to 100 {
      memref.store %mark, %a[%row, %j] : memref<110x110xi64>
    }
  }
  return
}

func.func @print(%a: memref<110x110xi64>) {
  affine.for %i = 0 to 110 {
    affine.for %j = 0 to 110 {
      %x = affine.load %a[%i, %j] : memref<110x110xi64>
      vector.print %x : i64
    }
  }
  return
}

memref.global @ones : memref<110x110xi64> = dense<1>

func.func @main() {
  %c100 = arith.constant 100 : index
  %c273 = arith.constant 273 : index
  %a = memref.get_global @ones : memref<110x110xi64>
  func.call @parity(%a, %c100) : (memref<110x110xi64>, index) -> ()
  func.call @print(%a) : (memref<110x110xi64>) -> ()
  func.call @narrow_bound(%a, %c273) : (memref<110x110xi64>, index) -> ()
  func.call @print(%a) : (memref<110x110xi64>) -> ()
  return
}
