// Solves T y = -r, where T is the symmetric Toeplitz matrix of 1, r[0], r[1]...
func.func @kernel(%n: index, %r: memref<?xf64>, %y: memref<?xf64>,
    %z: memref<?xf64>)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1.0 : f64
  %zero = arith.constant 0.0 : f64
  %0 = memref.load %r[%c0] : memref<?xf64>
  %alpha = arith.negf %0 fastmath<contract> : f64
  memref.store %alpha, %y[%c0] : memref<?xf64>
  %final:2 = scf.for %k = %c1 to %n step %c1
      iter_args(%alpha_1 = %alpha, %beta = %one) -> (f64, f64) {
    %1 = arith.mulf %alpha_1, %alpha_1 fastmath<contract> : f64
    %2 = arith.subf %one, %1 fastmath<contract> : f64
    %3 = arith.mulf %2, %beta fastmath<contract> : f64
    %final_sum = scf.for %i = %c0 to %k step %c1
        iter_args(%sum = %zero) -> (f64) {
      %k_minus_i = arith.subi %k, %i : index
      %k_minus_i_minus_1 = arith.subi %k_minus_i, %c1 : index
      %4 = memref.load %r[%k_minus_i_minus_1] : memref<?xf64>
      %5 = memref.load %y[%i] : memref<?xf64>
      %6 = arith.mulf %4, %5 fastmath<contract> : f64
      %7 = arith.addf %sum, %6 fastmath<contract> : f64
      scf.yield %7 : f64
    }
    %8 = memref.load %r[%k] : memref<?xf64>
    %9 = arith.addf %8, %final_sum fastmath<contract> : f64
    %10 = arith.negf %9 fastmath<contract> : f64
    %11 = arith.divf %10, %3 fastmath<contract> : f64
    scf.for %i = %c0 to %k step %c1 {
      %12 = memref.load %y[%i] : memref<?xf64>
      %k_minus_i = arith.subi %k, %i : index
      %k_minus_i_minus_1 = arith.subi %k_minus_i, %c1 : index
      %13 = memref.load %y[%k_minus_i_minus_1] : memref<?xf64>
      %14 = arith.mulf %11, %13 fastmath<contract> : f64
      %15 = arith.addf %12, %14 fastmath<contract> : f64
      memref.store %15, %z[%i] : memref<?xf64>
    }
    scf.for %i = %c0 to %k step %c1 {
      %16 = memref.load %z[%i] : memref<?xf64>
      memref.store %16, %y[%i] : memref<?xf64>
    }
    memref.store %11, %y[%k] : memref<?xf64>
    scf.yield %11, %3 : f64, f64
  }
  return
}
