// C = A B. The end of a row calls the next row, and each test is for equality.
!Matrix = memref<?x?xf32>

func.func private @dot(%A: !Matrix, %B: !Matrix, %i: index, %j: index, %k: index,
    %nk: index, %sum: f32) -> f32 {
  %c1 = arith.constant 1 : index
  %done = arith.cmpi eq, %k, %nk : index
  cf.cond_br %done, ^base, ^step
^base:
  return %sum : f32
^step:
  %0 = memref.load %A[%i, %k] : !Matrix
  %1 = memref.load %B[%k, %j] : !Matrix
  %2 = arith.mulf %0, %1 fastmath<contract> : f32
  %3 = arith.addf %sum, %2 fastmath<contract> : f32
  %next = arith.addi %k, %c1 : index
  %result = call @dot(%A, %B, %i, %j, %next, %nk, %3)
      : (!Matrix, !Matrix, index, index, index, index, f32) -> f32
  return %result : f32
}

func.func private @columns(%C: !Matrix, %A: !Matrix, %B: !Matrix, %i: index, %j: index,
    %ni: index, %nj: index, %nk: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %done = arith.cmpi eq, %j, %nj : index
  cf.cond_br %done, ^next_row, ^step
^next_row:
  %below = arith.addi %i, %c1 : index
  call @rows(%C, %A, %B, %below, %ni, %nj, %nk)
      : (!Matrix, !Matrix, !Matrix, index, index, index, index) -> ()
  return
^step:
  %sum = call @dot(%A, %B, %i, %j, %c0, %nk, %zero)
      : (!Matrix, !Matrix, index, index, index, index, f32) -> f32
  memref.store %sum, %C[%i, %j] : !Matrix
  %right = arith.addi %j, %c1 : index
  call @columns(%C, %A, %B, %i, %right, %ni, %nj, %nk)
      : (!Matrix, !Matrix, !Matrix, index, index, index, index, index) -> ()
  return
}

func.func private @rows(%C: !Matrix, %A: !Matrix, %B: !Matrix, %i: index,
    %ni: index, %nj: index, %nk: index) {
  %c0 = arith.constant 0 : index
  %done = arith.cmpi eq, %i, %ni : index
  cf.cond_br %done, ^base, ^step
^base:
  return
^step:
  call @columns(%C, %A, %B, %i, %c0, %ni, %nj, %nk)
      : (!Matrix, !Matrix, !Matrix, index, index, index, index, index) -> ()
  return
}

func.func @kernel(%ni: index, %nj: index, %nk: index, %C: !Matrix, %A: !Matrix, %B: !Matrix)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  call @rows(%C, %A, %B, %c0, %ni, %nj, %nk)
      : (!Matrix, !Matrix, !Matrix, index, index, index, index) -> ()
  return
}
