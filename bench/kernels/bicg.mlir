// s = A' r and q = A p, the products in a step of biconjugate gradients.
func.func @kernel(%n: index, %m: index, %A: memref<?x?xf64>, %s: memref<?xf64>,
    %q: memref<?xf64>, %p: memref<?xf64>, %r: memref<?xf64>)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f64
  scf.for %j = %c0 to %m step %c1 {
    memref.store %zero, %s[%j] : memref<?xf64>
  }
  scf.for %i = %c0 to %n step %c1 {
    memref.store %zero, %q[%i] : memref<?xf64>
    scf.for %j = %c0 to %m step %c1 {
      %0 = memref.load %s[%j] : memref<?xf64>
      %1 = memref.load %r[%i] : memref<?xf64>
      %2 = memref.load %A[%i, %j] : memref<?x?xf64>
      %3 = arith.mulf %1, %2 fastmath<contract> : f64
      %4 = arith.addf %0, %3 fastmath<contract> : f64
      memref.store %4, %s[%j] : memref<?xf64>
      %5 = memref.load %q[%i] : memref<?xf64>
      %6 = memref.load %A[%i, %j] : memref<?x?xf64>
      %7 = memref.load %p[%j] : memref<?xf64>
      %8 = arith.mulf %6, %7 fastmath<contract> : f64
      %9 = arith.addf %5, %8 fastmath<contract> : f64
      memref.store %9, %q[%i] : memref<?xf64>
    }
  }
  return
}
