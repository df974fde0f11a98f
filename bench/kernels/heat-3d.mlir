// Explicit steps of the heat equation on a cube, from A to B and back.
func.func @kernel(%steps: index, %n: index, %A: memref<?x?x?xf64>,
    %B: memref<?x?x?xf64>)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %eighth = arith.constant 0.125 : f64
  %two = arith.constant 2.0 : f64
  %n_minus_1 = arith.subi %n, %c1 : index
  scf.for %t = %c0 to %steps step %c1 {
    scf.for %i = %c1 to %n_minus_1 step %c1 {
      %i_plus_1 = arith.addi %i, %c1 : index
      %i_minus_1 = arith.subi %i, %c1 : index
      scf.for %j = %c1 to %n_minus_1 step %c1 {
        %j_plus_1 = arith.addi %j, %c1 : index
        %j_minus_1 = arith.subi %j, %c1 : index
        scf.for %k = %c1 to %n_minus_1 step %c1 {
          %0 = memref.load %A[%i_plus_1, %j, %k] : memref<?x?x?xf64>
          %1 = memref.load %A[%i, %j, %k] : memref<?x?x?xf64>
          %2 = arith.mulf %two, %1 fastmath<contract> : f64
          %3 = arith.subf %0, %2 fastmath<contract> : f64
          %4 = memref.load %A[%i_minus_1, %j, %k] : memref<?x?x?xf64>
          %5 = arith.addf %3, %4 fastmath<contract> : f64
          %6 = arith.mulf %eighth, %5 fastmath<contract> : f64
          %7 = memref.load %A[%i, %j_plus_1, %k] : memref<?x?x?xf64>
          %8 = arith.mulf %two, %1 fastmath<contract> : f64
          %9 = arith.subf %7, %8 fastmath<contract> : f64
          %10 = memref.load %A[%i, %j_minus_1, %k] : memref<?x?x?xf64>
          %11 = arith.addf %9, %10 fastmath<contract> : f64
          %12 = arith.mulf %eighth, %11 fastmath<contract> : f64
          %13 = arith.addf %6, %12 fastmath<contract> : f64
          %k_plus_1 = arith.addi %k, %c1 : index
          %14 = memref.load %A[%i, %j, %k_plus_1] : memref<?x?x?xf64>
          %15 = arith.mulf %two, %1 fastmath<contract> : f64
          %16 = arith.subf %14, %15 fastmath<contract> : f64
          %k_minus_1 = arith.subi %k, %c1 : index
          %17 = memref.load %A[%i, %j, %k_minus_1] : memref<?x?x?xf64>
          %18 = arith.addf %16, %17 fastmath<contract> : f64
          %19 = arith.mulf %eighth, %18 fastmath<contract> : f64
          %20 = arith.addf %13, %19 fastmath<contract> : f64
          %21 = arith.addf %20, %1 fastmath<contract> : f64
          memref.store %21, %B[%i, %j, %k] : memref<?x?x?xf64>
        }
      }
    }
    scf.for %i = %c1 to %n_minus_1 step %c1 {
      %i_plus_1 = arith.addi %i, %c1 : index
      %i_minus_1 = arith.subi %i, %c1 : index
      scf.for %j = %c1 to %n_minus_1 step %c1 {
        %j_plus_1 = arith.addi %j, %c1 : index
        %j_minus_1 = arith.subi %j, %c1 : index
        scf.for %k = %c1 to %n_minus_1 step %c1 {
          %22 = memref.load %B[%i_plus_1, %j, %k] : memref<?x?x?xf64>
          %23 = memref.load %B[%i, %j, %k] : memref<?x?x?xf64>
          %24 = arith.mulf %two, %23 fastmath<contract> : f64
          %25 = arith.subf %22, %24 fastmath<contract> : f64
          %26 = memref.load %B[%i_minus_1, %j, %k] : memref<?x?x?xf64>
          %27 = arith.addf %25, %26 fastmath<contract> : f64
          %28 = arith.mulf %eighth, %27 fastmath<contract> : f64
          %29 = memref.load %B[%i, %j_plus_1, %k] : memref<?x?x?xf64>
          %30 = arith.mulf %two, %23 fastmath<contract> : f64
          %31 = arith.subf %29, %30 fastmath<contract> : f64
          %32 = memref.load %B[%i, %j_minus_1, %k] : memref<?x?x?xf64>
          %33 = arith.addf %31, %32 fastmath<contract> : f64
          %34 = arith.mulf %eighth, %33 fastmath<contract> : f64
          %35 = arith.addf %28, %34 fastmath<contract> : f64
          %k_plus_1 = arith.addi %k, %c1 : index
          %36 = memref.load %B[%i, %j, %k_plus_1] : memref<?x?x?xf64>
          %37 = arith.mulf %two, %23 fastmath<contract> : f64
          %38 = arith.subf %36, %37 fastmath<contract> : f64
          %k_minus_1 = arith.subi %k, %c1 : index
          %39 = memref.load %B[%i, %j, %k_minus_1] : memref<?x?x?xf64>
          %40 = arith.addf %38, %39 fastmath<contract> : f64
          %41 = arith.mulf %eighth, %40 fastmath<contract> : f64
          %42 = arith.addf %35, %41 fastmath<contract> : f64
          %43 = arith.addf %42, %23 fastmath<contract> : f64
          memref.store %43, %A[%i, %j, %k] : memref<?x?x?xf64>
        }
      }
    }
  }
  return
}
