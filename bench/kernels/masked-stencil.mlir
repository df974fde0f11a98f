// A four-point average, from A to B and back, that skips cells of kind 1.
func.func @kernel(%steps: index, %n: index, %A: memref<?x?xf32>,
    %B: memref<?x?xf32>, %kind: memref<?x?xi8>)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c1_i32 = arith.constant 1 : i32
  %quarter = arith.constant 0.25 : f32
  scf.for %t = %c0 to %steps step %c1 {
    %n_minus_1 = arith.subi %n, %c1 : index
    scf.for %i = %c1 to %n_minus_1 step %c1 {
      scf.for %j = %c1 to %n_minus_1 step %c1 {
        %0 = memref.load %kind[%i, %j] : memref<?x?xi8>
        %1 = arith.extsi %0 : i8 to i32
        %2 = arith.cmpi ne, %1, %c1_i32 : i32
        scf.if %2 {
          %i_minus_1 = arith.subi %i, %c1 : index
          %3 = memref.load %A[%i_minus_1, %j] : memref<?x?xf32>
          %j_minus_1 = arith.subi %j, %c1 : index
          %4 = memref.load %A[%i, %j_minus_1] : memref<?x?xf32>
          %5 = arith.addf %3, %4 fastmath<contract> : f32
          %j_plus_1 = arith.addi %j, %c1 : index
          %6 = memref.load %A[%i, %j_plus_1] : memref<?x?xf32>
          %7 = arith.addf %5, %6 fastmath<contract> : f32
          %i_plus_1 = arith.addi %i, %c1 : index
          %8 = memref.load %A[%i_plus_1, %j] : memref<?x?xf32>
          %9 = arith.addf %7, %8 fastmath<contract> : f32
          %10 = arith.mulf %quarter, %9 fastmath<contract> : f32
          memref.store %10, %B[%i, %j] : memref<?x?xf32>
        }
      }
    }
    scf.for %i = %c1 to %n_minus_1 step %c1 {
      scf.for %j = %c1 to %n_minus_1 step %c1 {
        %11 = memref.load %kind[%i, %j] : memref<?x?xi8>
        %12 = arith.extsi %11 : i8 to i32
        %13 = arith.cmpi ne, %12, %c1_i32 : i32
        scf.if %13 {
          %i_minus_1 = arith.subi %i, %c1 : index
          %14 = memref.load %B[%i_minus_1, %j] : memref<?x?xf32>
          %j_minus_1 = arith.subi %j, %c1 : index
          %15 = memref.load %B[%i, %j_minus_1] : memref<?x?xf32>
          %16 = arith.addf %14, %15 fastmath<contract> : f32
          %j_plus_1 = arith.addi %j, %c1 : index
          %17 = memref.load %B[%i, %j_plus_1] : memref<?x?xf32>
          %18 = arith.addf %16, %17 fastmath<contract> : f32
          %i_plus_1 = arith.addi %i, %c1 : index
          %19 = memref.load %B[%i_plus_1, %j] : memref<?x?xf32>
          %20 = arith.addf %18, %19 fastmath<contract> : f32
          %21 = arith.mulf %quarter, %20 fastmath<contract> : f32
          memref.store %21, %A[%i, %j] : memref<?x?xf32>
        }
      }
    }
  }
  return
}
