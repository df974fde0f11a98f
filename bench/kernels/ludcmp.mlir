// Solves A x = b: factors A = L U in place, then solves L y = b and U x = y.
func.func @kernel(%n: index, %A: memref<?x?xf64>, %b: memref<?xf64>,
    %x: memref<?xf64>, %y: memref<?xf64>)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    scf.for %j = %c0 to %i step %c1 {
      %w = memref.load %A[%i, %j] : memref<?x?xf64>
      %final_w = scf.for %k = %c0 to %j step %c1
          iter_args(%w_1 = %w) -> (f64) {
        %0 = memref.load %A[%i, %k] : memref<?x?xf64>
        %1 = memref.load %A[%k, %j] : memref<?x?xf64>
        %2 = arith.mulf %0, %1 fastmath<contract> : f64
        %3 = arith.subf %w_1, %2 fastmath<contract> : f64
        scf.yield %3 : f64
      }
      %4 = memref.load %A[%j, %j] : memref<?x?xf64>
      %5 = arith.divf %final_w, %4 fastmath<contract> : f64
      memref.store %5, %A[%i, %j] : memref<?x?xf64>
    }
    scf.for %j = %i to %n step %c1 {
      %w = memref.load %A[%i, %j] : memref<?x?xf64>
      %final_w = scf.for %k = %c0 to %i step %c1
          iter_args(%w_1 = %w) -> (f64) {
        %6 = memref.load %A[%i, %k] : memref<?x?xf64>
        %7 = memref.load %A[%k, %j] : memref<?x?xf64>
        %8 = arith.mulf %6, %7 fastmath<contract> : f64
        %9 = arith.subf %w_1, %8 fastmath<contract> : f64
        scf.yield %9 : f64
      }
      memref.store %final_w, %A[%i, %j] : memref<?x?xf64>
    }
  }
  scf.for %i = %c0 to %n step %c1 {
    %w = memref.load %b[%i] : memref<?xf64>
    %final_w = scf.for %j = %c0 to %i step %c1
        iter_args(%w_1 = %w) -> (f64) {
      %10 = memref.load %A[%i, %j] : memref<?x?xf64>
      %11 = memref.load %y[%j] : memref<?xf64>
      %12 = arith.mulf %10, %11 fastmath<contract> : f64
      %13 = arith.subf %w_1, %12 fastmath<contract> : f64
      scf.yield %13 : f64
    }
    memref.store %final_w, %y[%i] : memref<?xf64>
  }
  %n_minus_1 = arith.subi %n, %c1 : index
  scf.for %i_back = %c0 to %n step %c1 {
    %i = arith.subi %n_minus_1, %i_back : index
    %w = memref.load %y[%i] : memref<?xf64>
    %i_plus_1 = arith.addi %i, %c1 : index
    %final_w = scf.for %j = %i_plus_1 to %n step %c1
        iter_args(%w_1 = %w) -> (f64) {
      %14 = memref.load %A[%i, %j] : memref<?x?xf64>
      %15 = memref.load %x[%j] : memref<?xf64>
      %16 = arith.mulf %14, %15 fastmath<contract> : f64
      %17 = arith.subf %w_1, %16 fastmath<contract> : f64
      scf.yield %17 : f64
    }
    %18 = memref.load %A[%i, %i] : memref<?x?xf64>
    %19 = arith.divf %final_w, %18 fastmath<contract> : f64
    memref.store %19, %x[%i] : memref<?xf64>
  }
  return
}
