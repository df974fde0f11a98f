// Multiplies each row of the tensor A by the matrix C, in place.
func.func @kernel(%nr: index, %nq: index, %np: index, %A: memref<?x?x?xf64>,
    %C: memref<?x?xf64>, %row: memref<?xf64>)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f64
  scf.for %r = %c0 to %nr step %c1 {
    scf.for %q = %c0 to %nq step %c1 {
      scf.for %p = %c0 to %np step %c1 {
        memref.store %zero, %row[%p] : memref<?xf64>
        scf.for %s = %c0 to %np step %c1 {
          %0 = memref.load %row[%p] : memref<?xf64>
          %1 = memref.load %A[%r, %q, %s] : memref<?x?x?xf64>
          %2 = memref.load %C[%s, %p] : memref<?x?xf64>
          %3 = arith.mulf %1, %2 fastmath<contract> : f64
          %4 = arith.addf %0, %3 fastmath<contract> : f64
          memref.store %4, %row[%p] : memref<?xf64>
        }
      }
      scf.for %p = %c0 to %np step %c1 {
        %5 = memref.load %row[%p] : memref<?xf64>
        memref.store %5, %A[%r, %q, %p] : memref<?x?x?xf64>
      }
    }
  }
  return
}
