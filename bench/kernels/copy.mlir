// B = A.
func.func @kernel(%n: index, %A: memref<?xf64>, %B: memref<?xf64>)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %0 = memref.load %A[%i] : memref<?xf64>
    memref.store %0, %B[%i] : memref<?xf64>
  }
  return
}
