// A five-point average, from A to B and back. The steps count down, and the end
// of a row calls the next row.
!Grid = memref<?x?xf64>

func.func private @columns(%from: !Grid, %to: !Grid, %i: index, %j: index, %end: index) {
  %c1 = arith.constant 1 : index
  %fifth = arith.constant 0.2 : f64
  %below = arith.addi %i, %c1 : index
  %more = arith.cmpi slt, %j, %end : index
  scf.if %more {
    %above = arith.subi %i, %c1 : index
    %left = arith.subi %j, %c1 : index
    %right = arith.addi %j, %c1 : index
    %0 = memref.load %from[%i, %j] : !Grid
    %1 = memref.load %from[%i, %left] : !Grid
    %2 = arith.addf %0, %1 fastmath<contract> : f64
    %3 = memref.load %from[%i, %right] : !Grid
    %4 = arith.addf %2, %3 fastmath<contract> : f64
    %5 = memref.load %from[%below, %j] : !Grid
    %6 = arith.addf %4, %5 fastmath<contract> : f64
    %7 = memref.load %from[%above, %j] : !Grid
    %8 = arith.addf %6, %7 fastmath<contract> : f64
    %9 = arith.mulf %fifth, %8 fastmath<contract> : f64
    memref.store %9, %to[%i, %j] : !Grid
    func.call @columns(%from, %to, %i, %right, %end) : (!Grid, !Grid, index, index, index) -> ()
  } else {
    func.call @rows(%from, %to, %below, %end) : (!Grid, !Grid, index, index) -> ()
  }
  return
}

func.func private @rows(%from: !Grid, %to: !Grid, %i: index, %end: index) {
  %c1 = arith.constant 1 : index
  %more = arith.cmpi slt, %i, %end : index
  scf.if %more {
    func.call @columns(%from, %to, %i, %c1, %end) : (!Grid, !Grid, index, index, index) -> ()
  }
  return
}

func.func @kernel(%steps: index, %n: index, %A: !Grid, %B: !Grid)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %more = arith.cmpi sgt, %steps, %c0 : index
  scf.if %more {
    %end = arith.subi %n, %c1 : index
    func.call @rows(%A, %B, %c1, %end) : (!Grid, !Grid, index, index) -> ()
    func.call @rows(%B, %A, %c1, %end) : (!Grid, !Grid, index, index) -> ()
    %left = arith.subi %steps, %c1 : index
    func.call @kernel(%left, %n, %A, %B) : (index, index, !Grid, !Grid) -> ()
  }
  return
}
