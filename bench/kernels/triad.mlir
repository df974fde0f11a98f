// C = A + alpha B.
func.func @kernel(%n: index, %alpha: f64, %A: memref<?xf64>, %B: memref<?xf64>,
    %C: memref<?xf64>)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %0 = memref.load %A[%i] : memref<?xf64>
    %1 = memref.load %B[%i] : memref<?xf64>
    %2 = arith.mulf %alpha, %1 fastmath<contract> : f64
    %3 = arith.addf %0, %2 fastmath<contract> : f64
    memref.store %3, %C[%i] : memref<?xf64>
  }
  return
}
