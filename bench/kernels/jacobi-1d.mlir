// A three-point average, from A to B and back in each step.
func.func @kernel(%steps: index, %n: index, %A: memref<?xf64>,
    %B: memref<?xf64>)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %third = arith.constant 0.33333 : f64
  scf.for %t = %c0 to %steps step %c1 {
    %n_minus_1 = arith.subi %n, %c1 : index
    scf.for %i = %c1 to %n_minus_1 step %c1 {
      %i_minus_1 = arith.subi %i, %c1 : index
      %0 = memref.load %A[%i_minus_1] : memref<?xf64>
      %1 = memref.load %A[%i] : memref<?xf64>
      %2 = arith.addf %0, %1 fastmath<contract> : f64
      %i_plus_1 = arith.addi %i, %c1 : index
      %3 = memref.load %A[%i_plus_1] : memref<?xf64>
      %4 = arith.addf %2, %3 fastmath<contract> : f64
      %5 = arith.mulf %third, %4 fastmath<contract> : f64
      memref.store %5, %B[%i] : memref<?xf64>
    }
    scf.for %i = %c1 to %n_minus_1 step %c1 {
      %i_minus_1 = arith.subi %i, %c1 : index
      %6 = memref.load %B[%i_minus_1] : memref<?xf64>
      %7 = memref.load %B[%i] : memref<?xf64>
      %8 = arith.addf %6, %7 fastmath<contract> : f64
      %i_plus_1 = arith.addi %i, %c1 : index
      %9 = memref.load %B[%i_plus_1] : memref<?xf64>
      %10 = arith.addf %8, %9 fastmath<contract> : f64
      %11 = arith.mulf %third, %10 fastmath<contract> : f64
      memref.store %11, %A[%i] : memref<?xf64>
    }
  }
  return
}
