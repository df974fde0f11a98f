// T[i][j] = the most pairs that bases i to j of an RNA strand can fold into.
// The bases are 1 to 4, and those that add up to 5 can pair.
func.func @kernel(%n: index, %bases: memref<?xi8>, %T: memref<?x?xi32>)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c0_i32 = arith.constant 0 : i32
  %c1_i32 = arith.constant 1 : i32
  %c5_i32 = arith.constant 5 : i32
  %n_minus_1 = arith.subi %n, %c1 : index
  scf.for %i_back = %c0 to %n step %c1 {
    %i = arith.subi %n_minus_1, %i_back : index
    %i_plus_1 = arith.addi %i, %c1 : index
    scf.for %j = %i_plus_1 to %n step %c1 {
      %0 = memref.load %T[%i, %j] : memref<?x?xi32>
      %j_minus_1 = arith.subi %j, %c1 : index
      %1 = memref.load %T[%i, %j_minus_1] : memref<?x?xi32>
      %2 = arith.maxsi %0, %1 : i32
      memref.store %2, %T[%i, %j] : memref<?x?xi32>
      %3 = memref.load %T[%i, %j] : memref<?x?xi32>
      %4 = memref.load %T[%i_plus_1, %j] : memref<?x?xi32>
      %5 = arith.maxsi %3, %4 : i32
      memref.store %5, %T[%i, %j] : memref<?x?xi32>
      %6 = arith.cmpi slt, %i, %j_minus_1 : index
      scf.if %6 {
        %7 = memref.load %bases[%i] : memref<?xi8>
        %8 = arith.extsi %7 : i8 to i32
        %9 = memref.load %bases[%j] : memref<?xi8>
        %10 = arith.extsi %9 : i8 to i32
        %11 = arith.addi %8, %10 : i32
        %12 = arith.cmpi eq, %11, %c5_i32 : i32
        %pair = arith.select %12, %c1_i32, %c0_i32 : i32
        %13 = memref.load %T[%i, %j] : memref<?x?xi32>
        %14 = memref.load %T[%i_plus_1, %j_minus_1] : memref<?x?xi32>
        %15 = arith.addi %14, %pair : i32
        %16 = arith.maxsi %13, %15 : i32
        memref.store %16, %T[%i, %j] : memref<?x?xi32>
      } else {
        %17 = memref.load %T[%i, %j] : memref<?x?xi32>
        %18 = memref.load %T[%i_plus_1, %j_minus_1] : memref<?x?xi32>
        %19 = arith.maxsi %17, %18 : i32
        memref.store %19, %T[%i, %j] : memref<?x?xi32>
      }
      scf.for %k = %i_plus_1 to %j step %c1 {
        %20 = memref.load %T[%i, %j] : memref<?x?xi32>
        %21 = memref.load %T[%i, %k] : memref<?x?xi32>
        %k_plus_1 = arith.addi %k, %c1 : index
        %22 = memref.load %T[%k_plus_1, %j] : memref<?x?xi32>
        %23 = arith.addi %21, %22 : i32
        %24 = arith.maxsi %20, %23 : i32
        memref.store %24, %T[%i, %j] : memref<?x?xi32>
      }
    }
  }
  return
}
