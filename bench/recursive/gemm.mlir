// C = alpha A B + beta C, as four functions that each call themselves.
!Matrix = memref<?x?xf64>

func.func private @scale(%C: !Matrix, %beta: f64, %i: index, %j: index, %nj: index) {
  %c1 = arith.constant 1 : index
  %more = arith.cmpi slt, %j, %nj : index
  scf.if %more {
    %0 = memref.load %C[%i, %j] : !Matrix
    %1 = arith.mulf %0, %beta fastmath<contract> : f64
    memref.store %1, %C[%i, %j] : !Matrix
    %next = arith.addi %j, %c1 : index
    func.call @scale(%C, %beta, %i, %next, %nj) : (!Matrix, f64, index, index, index) -> ()
  }
  return
}

func.func private @columns(%C: !Matrix, %A: !Matrix, %B: !Matrix, %alpha: f64,
    %i: index, %k: index, %j: index, %nj: index) {
  %c1 = arith.constant 1 : index
  %more = arith.cmpi slt, %j, %nj : index
  scf.if %more {
    %0 = memref.load %C[%i, %j] : !Matrix
    %1 = memref.load %A[%i, %k] : !Matrix
    %2 = arith.mulf %alpha, %1 fastmath<contract> : f64
    %3 = memref.load %B[%k, %j] : !Matrix
    %4 = arith.mulf %2, %3 fastmath<contract> : f64
    %5 = arith.addf %0, %4 fastmath<contract> : f64
    memref.store %5, %C[%i, %j] : !Matrix
    %next = arith.addi %j, %c1 : index
    func.call @columns(%C, %A, %B, %alpha, %i, %k, %next, %nj)
        : (!Matrix, !Matrix, !Matrix, f64, index, index, index, index) -> ()
  }
  return
}

func.func private @terms(%C: !Matrix, %A: !Matrix, %B: !Matrix, %alpha: f64,
    %i: index, %k: index, %nj: index, %nk: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %more = arith.cmpi slt, %k, %nk : index
  scf.if %more {
    func.call @columns(%C, %A, %B, %alpha, %i, %k, %c0, %nj)
        : (!Matrix, !Matrix, !Matrix, f64, index, index, index, index) -> ()
    %next = arith.addi %k, %c1 : index
    func.call @terms(%C, %A, %B, %alpha, %i, %next, %nj, %nk)
        : (!Matrix, !Matrix, !Matrix, f64, index, index, index, index) -> ()
  }
  return
}

func.func private @rows(%C: !Matrix, %A: !Matrix, %B: !Matrix, %alpha: f64, %beta: f64,
    %i: index, %ni: index, %nj: index, %nk: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %more = arith.cmpi slt, %i, %ni : index
  scf.if %more {
    func.call @scale(%C, %beta, %i, %c0, %nj) : (!Matrix, f64, index, index, index) -> ()
    func.call @terms(%C, %A, %B, %alpha, %i, %c0, %nj, %nk)
        : (!Matrix, !Matrix, !Matrix, f64, index, index, index, index) -> ()
    %next = arith.addi %i, %c1 : index
    func.call @rows(%C, %A, %B, %alpha, %beta, %next, %ni, %nj, %nk)
        : (!Matrix, !Matrix, !Matrix, f64, f64, index, index, index, index) -> ()
  }
  return
}

func.func @kernel(%ni: index, %nj: index, %nk: index, %alpha: f64, %beta: f64,
    %C: !Matrix, %A: !Matrix, %B: !Matrix)
    attributes {llvm.emit_c_interface, pare.tailrec} {
  %c0 = arith.constant 0 : index
  call @rows(%C, %A, %B, %alpha, %beta, %c0, %ni, %nj, %nk)
      : (!Matrix, !Matrix, !Matrix, f64, f64, index, index, index, index) -> ()
  return
}
