// Steps of Maxwell's equations on a staggered grid, driven from its first row.
func.func @kernel(%steps: index, %nx: index, %ny: index, %Ex: memref<?x?xf64>,
    %Ey: memref<?x?xf64>, %Hz: memref<?x?xf64>, %source: memref<?xf64>)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %courant = arith.constant 0.7 : f64
  %half = arith.constant 0.5 : f64
  scf.for %t = %c0 to %steps step %c1 {
    scf.for %j = %c0 to %ny step %c1 {
      %0 = memref.load %source[%t] : memref<?xf64>
      memref.store %0, %Ey[%c0, %j] : memref<?x?xf64>
    }
    scf.for %i = %c1 to %nx step %c1 {
      scf.for %j = %c0 to %ny step %c1 {
        %1 = memref.load %Ey[%i, %j] : memref<?x?xf64>
        %2 = memref.load %Hz[%i, %j] : memref<?x?xf64>
        %i_minus_1 = arith.subi %i, %c1 : index
        %3 = memref.load %Hz[%i_minus_1, %j] : memref<?x?xf64>
        %4 = arith.subf %2, %3 fastmath<contract> : f64
        %5 = arith.mulf %half, %4 fastmath<contract> : f64
        %6 = arith.subf %1, %5 fastmath<contract> : f64
        memref.store %6, %Ey[%i, %j] : memref<?x?xf64>
      }
    }
    scf.for %i = %c0 to %nx step %c1 {
      scf.for %j = %c1 to %ny step %c1 {
        %7 = memref.load %Ex[%i, %j] : memref<?x?xf64>
        %8 = memref.load %Hz[%i, %j] : memref<?x?xf64>
        %j_minus_1 = arith.subi %j, %c1 : index
        %9 = memref.load %Hz[%i, %j_minus_1] : memref<?x?xf64>
        %10 = arith.subf %8, %9 fastmath<contract> : f64
        %11 = arith.mulf %half, %10 fastmath<contract> : f64
        %12 = arith.subf %7, %11 fastmath<contract> : f64
        memref.store %12, %Ex[%i, %j] : memref<?x?xf64>
      }
    }
    %nx_minus_1 = arith.subi %nx, %c1 : index
    scf.for %i = %c0 to %nx_minus_1 step %c1 {
      %ny_minus_1 = arith.subi %ny, %c1 : index
      scf.for %j = %c0 to %ny_minus_1 step %c1 {
        %13 = memref.load %Hz[%i, %j] : memref<?x?xf64>
        %j_plus_1 = arith.addi %j, %c1 : index
        %14 = memref.load %Ex[%i, %j_plus_1] : memref<?x?xf64>
        %15 = memref.load %Ex[%i, %j] : memref<?x?xf64>
        %16 = arith.subf %14, %15 fastmath<contract> : f64
        %i_plus_1 = arith.addi %i, %c1 : index
        %17 = memref.load %Ey[%i_plus_1, %j] : memref<?x?xf64>
        %18 = arith.addf %16, %17 fastmath<contract> : f64
        %19 = memref.load %Ey[%i, %j] : memref<?x?xf64>
        %20 = arith.subf %18, %19 fastmath<contract> : f64
        %21 = arith.mulf %courant, %20 fastmath<contract> : f64
        %22 = arith.subf %13, %21 fastmath<contract> : f64
        memref.store %22, %Hz[%i, %j] : memref<?x?xf64>
      }
    }
  }
  return
}
