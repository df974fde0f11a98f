// A five-point average, from A to B and back in each step.
func.func @kernel(%steps: index, %n: index, %A: memref<?x?xf64>,
    %B: memref<?x?xf64>)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %fifth = arith.constant 0.2 : f64
  %n_minus_1 = arith.subi %n, %c1 : index
  scf.for %t = %c0 to %steps step %c1 {
    scf.for %i = %c1 to %n_minus_1 step %c1 {
      %i_plus_1 = arith.addi %i, %c1 : index
      %i_minus_1 = arith.subi %i, %c1 : index
      scf.for %j = %c1 to %n_minus_1 step %c1 {
        %0 = memref.load %A[%i, %j] : memref<?x?xf64>
        %j_minus_1 = arith.subi %j, %c1 : index
        %1 = memref.load %A[%i, %j_minus_1] : memref<?x?xf64>
        %2 = arith.addf %0, %1 fastmath<contract> : f64
        %j_plus_1 = arith.addi %j, %c1 : index
        %3 = memref.load %A[%i, %j_plus_1] : memref<?x?xf64>
        %4 = arith.addf %2, %3 fastmath<contract> : f64
        %5 = memref.load %A[%i_plus_1, %j] : memref<?x?xf64>
        %6 = arith.addf %4, %5 fastmath<contract> : f64
        %7 = memref.load %A[%i_minus_1, %j] : memref<?x?xf64>
        %8 = arith.addf %6, %7 fastmath<contract> : f64
        %9 = arith.mulf %fifth, %8 fastmath<contract> : f64
        memref.store %9, %B[%i, %j] : memref<?x?xf64>
      }
    }
    scf.for %i = %c1 to %n_minus_1 step %c1 {
      %i_plus_1 = arith.addi %i, %c1 : index
      %i_minus_1 = arith.subi %i, %c1 : index
      scf.for %j = %c1 to %n_minus_1 step %c1 {
        %10 = memref.load %B[%i, %j] : memref<?x?xf64>
        %j_minus_1 = arith.subi %j, %c1 : index
        %11 = memref.load %B[%i, %j_minus_1] : memref<?x?xf64>
        %12 = arith.addf %10, %11 fastmath<contract> : f64
        %j_plus_1 = arith.addi %j, %c1 : index
        %13 = memref.load %B[%i, %j_plus_1] : memref<?x?xf64>
        %14 = arith.addf %12, %13 fastmath<contract> : f64
        %15 = memref.load %B[%i_plus_1, %j] : memref<?x?xf64>
        %16 = arith.addf %14, %15 fastmath<contract> : f64
        %17 = memref.load %B[%i_minus_1, %j] : memref<?x?xf64>
        %18 = arith.addf %16, %17 fastmath<contract> : f64
        %19 = arith.mulf %fifth, %18 fastmath<contract> : f64
        memref.store %19, %A[%i, %j] : memref<?x?xf64>
      }
    }
  }
  return
}
