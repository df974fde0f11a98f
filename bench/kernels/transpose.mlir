// B = A'.
func.func @kernel(%n: index, %m: index, %A: memref<?x?xf32>,
    %B: memref<?x?xf32>)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    scf.for %j = %c0 to %m step %c1 {
      %0 = memref.load %A[%i, %j] : memref<?x?xf32>
      memref.store %0, %B[%j, %i] : memref<?x?xf32>
    }
  }
  return
}
