// A four-point average, from A to B and back, that skips cells of kind 1.
func.func @kernel(%steps: index, %n: index, %A: memref<?x?xf32>,
    %B: memref<?x?xf32>, %kind: memref<?x?xi32>)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c1_i32 = arith.constant 1 : i32
  %quarter = arith.constant 0.25 : f32
  scf.for %t = %c0 to %steps step %c1 {
    %n_minus_1 = arith.subi %n, %c1 : index
    scf.for %i = %c1 to %n_minus_1 step %c1 {
      scf.for %j = %c1 to %n_minus_1 step %c1 {
        %0 = memref.load %kind[%i, %j] : memref<?x?xi32>
        %1 = arith.cmpi ne, %0, %c1_i32 : i32
        scf.if %1 {
          %i_minus_1 = arith.subi %i, %c1 : index
          %2 = memref.load %A[%i_minus_1, %j] : memref<?x?xf32>
          %j_minus_1 = arith.subi %j, %c1 : index
          %3 = memref.load %A[%i, %j_minus_1] : memref<?x?xf32>
          %4 = arith.addf %2, %3 fastmath<contract> : f32
          %j_plus_1 = arith.addi %j, %c1 : index
          %5 = memref.load %A[%i, %j_plus_1] : memref<?x?xf32>
          %6 = arith.addf %4, %5 fastmath<contract> : f32
          %i_plus_1 = arith.addi %i, %c1 : index
          %7 = memref.load %A[%i_plus_1, %j] : memref<?x?xf32>
          %8 = arith.addf %6, %7 fastmath<contract> : f32
          %9 = arith.mulf %quarter, %8 fastmath<contract> : f32
          memref.store %9, %B[%i, %j] : memref<?x?xf32>
        }
      }
    }
    scf.for %i = %c1 to %n_minus_1 step %c1 {
      scf.for %j = %c1 to %n_minus_1 step %c1 {
        %10 = memref.load %kind[%i, %j] : memref<?x?xi32>
        %11 = arith.cmpi ne, %10, %c1_i32 : i32
        scf.if %11 {
          %i_minus_1 = arith.subi %i, %c1 : index
          %12 = memref.load %B[%i_minus_1, %j] : memref<?x?xf32>
          %j_minus_1 = arith.subi %j, %c1 : index
          %13 = memref.load %B[%i, %j_minus_1] : memref<?x?xf32>
          %14 = arith.addf %12, %13 fastmath<contract> : f32
          %j_plus_1 = arith.addi %j, %c1 : index
          %15 = memref.load %B[%i, %j_plus_1] : memref<?x?xf32>
          %16 = arith.addf %14, %15 fastmath<contract> : f32
          %i_plus_1 = arith.addi %i, %c1 : index
          %17 = memref.load %B[%i_plus_1, %j] : memref<?x?xf32>
          %18 = arith.addf %16, %17 fastmath<contract> : f32
          %19 = arith.mulf %quarter, %18 fastmath<contract> : f32
          memref.store %19, %A[%i, %j] : memref<?x?xf32>
        }
      }
    }
  }
  return
}
