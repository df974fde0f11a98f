// c = the product of the polynomials whose integer coefficients are a and b.
func.func @kernel(%n: index, %m: index, %c: memref<?xi32>, %a: memref<?xi32>,
    %b: memref<?xi32>)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c0_i32 = arith.constant 0 : i32
  %n_plus_m = arith.addi %n, %m : index
  scf.for %i = %c0 to %n_plus_m step %c1 {
    memref.store %c0_i32, %c[%i] : memref<?xi32>
  }
  scf.for %i = %c0 to %n step %c1 {
    scf.for %j = %c0 to %m step %c1 {
      %i_plus_j = arith.addi %i, %j : index
      %0 = memref.load %c[%i_plus_j] : memref<?xi32>
      %1 = memref.load %a[%i] : memref<?xi32>
      %2 = memref.load %b[%j] : memref<?xi32>
      %3 = arith.muli %1, %2 : i32
      %4 = arith.addi %0, %3 : i32
      memref.store %4, %c[%i_plus_j] : memref<?xi32>
    }
  }
  return
}
