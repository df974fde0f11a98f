// Solves L x = b, where L is lower triangular.
func.func @kernel(%n: index, %L: memref<?x?xf64>, %x: memref<?xf64>,
    %b: memref<?xf64>)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %0 = memref.load %b[%i] : memref<?xf64>
    memref.store %0, %x[%i] : memref<?xf64>
    scf.for %j = %c0 to %i step %c1 {
      %1 = memref.load %x[%i] : memref<?xf64>
      %2 = memref.load %L[%i, %j] : memref<?x?xf64>
      %3 = memref.load %x[%j] : memref<?xf64>
      %4 = arith.mulf %2, %3 fastmath<contract> : f64
      %5 = arith.subf %1, %4 fastmath<contract> : f64
      memref.store %5, %x[%i] : memref<?xf64>
    }
    %6 = memref.load %x[%i] : memref<?xf64>
    %7 = memref.load %L[%i, %i] : memref<?x?xf64>
    %8 = arith.divf %6, %7 fastmath<contract> : f64
    memref.store %8, %x[%i] : memref<?xf64>
  }
  return
}
