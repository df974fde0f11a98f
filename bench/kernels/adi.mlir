// Steps of the heat equation by alternating directions: tridiagonal systems
// down the columns, from U to V, and along the rows, back to U.
func.func @kernel(%steps: index, %n: index, %rx: f64, %ry: f64,
    %U: memref<?x?xf64>, %V: memref<?x?xf64>, %P: memref<?x?xf64>,
    %Q: memref<?x?xf64>)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %one = arith.constant 1.0 : f64
  %two = arith.constant 2.0 : f64
  %zero = arith.constant 0.0 : f64
  %0 = arith.negf %rx fastmath<contract> : f64
  %a = arith.divf %0, %two fastmath<contract> : f64
  %b = arith.addf %one, %rx fastmath<contract> : f64
  %1 = arith.negf %ry fastmath<contract> : f64
  %d = arith.divf %1, %two fastmath<contract> : f64
  %e = arith.addf %one, %ry fastmath<contract> : f64
  scf.for %t = %c0 to %steps step %c1 {
    %n_minus_1 = arith.subi %n, %c1 : index
    scf.for %i = %c1 to %n_minus_1 step %c1 {
      memref.store %one, %V[%c0, %i] : memref<?x?xf64>
      memref.store %zero, %P[%i, %c0] : memref<?x?xf64>
      %2 = memref.load %V[%c0, %i] : memref<?x?xf64>
      memref.store %2, %Q[%i, %c0] : memref<?x?xf64>
      scf.for %j = %c1 to %n_minus_1 step %c1 {
        %3 = arith.negf %a fastmath<contract> : f64
        %j_minus_1 = arith.subi %j, %c1 : index
        %4 = memref.load %P[%i, %j_minus_1] : memref<?x?xf64>
        %5 = arith.mulf %a, %4 fastmath<contract> : f64
        %6 = arith.addf %5, %b fastmath<contract> : f64
        %7 = arith.divf %3, %6 fastmath<contract> : f64
        memref.store %7, %P[%i, %j] : memref<?x?xf64>
        %8 = arith.negf %d fastmath<contract> : f64
        %i_minus_1 = arith.subi %i, %c1 : index
        %9 = memref.load %U[%j, %i_minus_1] : memref<?x?xf64>
        %10 = arith.mulf %8, %9 fastmath<contract> : f64
        %11 = arith.mulf %two, %d fastmath<contract> : f64
        %12 = arith.addf %one, %11 fastmath<contract> : f64
        %13 = memref.load %U[%j, %i] : memref<?x?xf64>
        %14 = arith.mulf %12, %13 fastmath<contract> : f64
        %15 = arith.addf %10, %14 fastmath<contract> : f64
        %i_plus_1 = arith.addi %i, %c1 : index
        %16 = memref.load %U[%j, %i_plus_1] : memref<?x?xf64>
        %17 = arith.mulf %d, %16 fastmath<contract> : f64
        %18 = arith.subf %15, %17 fastmath<contract> : f64
        %19 = memref.load %Q[%i, %j_minus_1] : memref<?x?xf64>
        %20 = arith.mulf %a, %19 fastmath<contract> : f64
        %21 = arith.subf %18, %20 fastmath<contract> : f64
        %22 = memref.load %P[%i, %j_minus_1] : memref<?x?xf64>
        %23 = arith.mulf %a, %22 fastmath<contract> : f64
        %24 = arith.addf %23, %b fastmath<contract> : f64
        %25 = arith.divf %21, %24 fastmath<contract> : f64
        memref.store %25, %Q[%i, %j] : memref<?x?xf64>
      }
      memref.store %one, %V[%n_minus_1, %i] : memref<?x?xf64>
      %n_minus_2 = arith.subi %n, %c2 : index
      scf.for %j_back = %c0 to %n_minus_2 step %c1 {
        %j = arith.subi %n_minus_2, %j_back : index
        %26 = memref.load %P[%i, %j] : memref<?x?xf64>
        %j_plus_1 = arith.addi %j, %c1 : index
        %27 = memref.load %V[%j_plus_1, %i] : memref<?x?xf64>
        %28 = arith.mulf %26, %27 fastmath<contract> : f64
        %29 = memref.load %Q[%i, %j] : memref<?x?xf64>
        %30 = arith.addf %28, %29 fastmath<contract> : f64
        memref.store %30, %V[%j, %i] : memref<?x?xf64>
      }
    }
    scf.for %i = %c1 to %n_minus_1 step %c1 {
      memref.store %one, %U[%i, %c0] : memref<?x?xf64>
      memref.store %zero, %P[%i, %c0] : memref<?x?xf64>
      %31 = memref.load %U[%i, %c0] : memref<?x?xf64>
      memref.store %31, %Q[%i, %c0] : memref<?x?xf64>
      scf.for %j = %c1 to %n_minus_1 step %c1 {
        %32 = arith.negf %d fastmath<contract> : f64
        %j_minus_1 = arith.subi %j, %c1 : index
        %33 = memref.load %P[%i, %j_minus_1] : memref<?x?xf64>
        %34 = arith.mulf %d, %33 fastmath<contract> : f64
        %35 = arith.addf %34, %e fastmath<contract> : f64
        %36 = arith.divf %32, %35 fastmath<contract> : f64
        memref.store %36, %P[%i, %j] : memref<?x?xf64>
        %37 = arith.negf %a fastmath<contract> : f64
        %i_minus_1 = arith.subi %i, %c1 : index
        %38 = memref.load %V[%i_minus_1, %j] : memref<?x?xf64>
        %39 = arith.mulf %37, %38 fastmath<contract> : f64
        %40 = arith.mulf %two, %a fastmath<contract> : f64
        %41 = arith.addf %one, %40 fastmath<contract> : f64
        %42 = memref.load %V[%i, %j] : memref<?x?xf64>
        %43 = arith.mulf %41, %42 fastmath<contract> : f64
        %44 = arith.addf %39, %43 fastmath<contract> : f64
        %i_plus_1 = arith.addi %i, %c1 : index
        %45 = memref.load %V[%i_plus_1, %j] : memref<?x?xf64>
        %46 = arith.mulf %a, %45 fastmath<contract> : f64
        %47 = arith.subf %44, %46 fastmath<contract> : f64
        %48 = memref.load %Q[%i, %j_minus_1] : memref<?x?xf64>
        %49 = arith.mulf %d, %48 fastmath<contract> : f64
        %50 = arith.subf %47, %49 fastmath<contract> : f64
        %51 = memref.load %P[%i, %j_minus_1] : memref<?x?xf64>
        %52 = arith.mulf %d, %51 fastmath<contract> : f64
        %53 = arith.addf %52, %e fastmath<contract> : f64
        %54 = arith.divf %50, %53 fastmath<contract> : f64
        memref.store %54, %Q[%i, %j] : memref<?x?xf64>
      }
      memref.store %one, %U[%i, %n_minus_1] : memref<?x?xf64>
      %n_minus_2 = arith.subi %n, %c2 : index
      scf.for %j_back = %c0 to %n_minus_2 step %c1 {
        %j = arith.subi %n_minus_2, %j_back : index
        %55 = memref.load %P[%i, %j] : memref<?x?xf64>
        %j_plus_1 = arith.addi %j, %c1 : index
        %56 = memref.load %U[%i, %j_plus_1] : memref<?x?xf64>
        %57 = arith.mulf %55, %56 fastmath<contract> : f64
        %58 = memref.load %Q[%i, %j] : memref<?x?xf64>
        %59 = arith.addf %57, %58 fastmath<contract> : f64
        memref.store %59, %U[%i, %j] : memref<?x?xf64>
      }
    }
  }
  return
}
