// A layout without strides is dropped, unless something could see where the elements are.

// RUN: rm -rf %t && split-file %s %t && cd %t
// RUN: %limited pare run -O0 hidden.mlir | FileCheck %s
// RUN: %limited pare run hidden.mlir | FileCheck %s
// RUN: %exits 1 pare-opt --pare-to-llvm foreign.mlir 2>&1 | FileCheck %s --check-prefix=SEEN
// RUN: %exits 1 pare-opt --pare-to-llvm address.mlir 2>&1 | FileCheck %s --check-prefix=SEEN

// CHECK: 3
// SEEN: .mlir:{{[0-9:]+}} error: cannot lower

//--- hidden.mlir
!Tiled = memref<?xindex, affine_map<(i)[tile] -> (i floordiv tile, i mod tile)>>
func.func private @unused(%m: memref<4xi8, affine_map<(i) -> (i mod 2, i floordiv 2)>>) { return }
func.func @main() {
  %c2 = arith.constant 2 : index
  %c6 = arith.constant 6 : index
  %m = memref.alloc(%c6)[%c2] : !Tiled
  affine.for %i = 0 to 6 { affine.store %i, %m[%i] : !Tiled }
  %x = affine.load %m[3] : !Tiled
  vector.print %x : index
  memref.dealloc %m : !Tiled
  return
}

//--- foreign.mlir
!Tiled = memref<6xindex, affine_map<(i) -> (i mod 2, i floordiv 2)>>
func.func private @foreign(!Tiled)
func.func @main() {
  %m = memref.alloc() : !Tiled
  call @foreign(%m) : (!Tiled) -> ()
  return
}

//--- address.mlir
!Tiled = memref<6xindex, affine_map<(i) -> (i mod 2, i floordiv 2)>>
func.func @address() -> index {
  %m = memref.alloc() : !Tiled
  %address = memref.extract_aligned_pointer_as_index %m : !Tiled -> index
  return %address : index
}
