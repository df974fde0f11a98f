// A divisor that is an affine dimension is kept from folding to zero once, not in each round.

// RUN: pare-opt %s --pare-optimize | FileCheck %s
// CHECK: affine_map<{{.*}}9223372036854775807
// CHECK-NOT: floordiv 9223372036854775807{{.*}}floordiv 9223372036854775807

func.func @split(%x: index, %first: index) {
  affine.for %i = %first to 100 {
    %size = affine.apply affine_map<(d) -> (d * 3 + 2)>(%i)
    %row, %column = affine.delinearize_index %x into (%size) : index, index
    vector.print %row : index
  }
  return
}
