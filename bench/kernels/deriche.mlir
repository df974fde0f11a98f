// Smooths an image with Deriche's recursive filter. Each axis is filtered
// forwards into F and backwards into B, and the two are added.
func.func @kernel(%w: index, %h: index, %alpha: f32, %In: memref<?x?xf32>,
    %Out: memref<?x?xf32>, %F: memref<?x?xf32>, %B: memref<?x?xf32>)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1.0 : f32
  %two = arith.constant 2.0 : f32
  %zero = arith.constant 0.0 : f32
  %0 = arith.negf %alpha fastmath<contract> : f32
  %e = math.exp %0 : f32
  %1 = arith.subf %one, %e fastmath<contract> : f32
  %2 = arith.subf %one, %e fastmath<contract> : f32
  %3 = arith.mulf %1, %2 fastmath<contract> : f32
  %4 = arith.mulf %two, %alpha fastmath<contract> : f32
  %5 = arith.mulf %4, %e fastmath<contract> : f32
  %6 = arith.addf %one, %5 fastmath<contract> : f32
  %7 = arith.mulf %e, %e fastmath<contract> : f32
  %8 = arith.subf %6, %7 fastmath<contract> : f32
  %a1 = arith.divf %3, %8 fastmath<contract> : f32
  %9 = arith.mulf %a1, %e fastmath<contract> : f32
  %10 = arith.subf %alpha, %one fastmath<contract> : f32
  %a2 = arith.mulf %9, %10 fastmath<contract> : f32
  %11 = arith.mulf %a1, %e fastmath<contract> : f32
  %12 = arith.addf %alpha, %one fastmath<contract> : f32
  %a3 = arith.mulf %11, %12 fastmath<contract> : f32
  %13 = arith.negf %a1 fastmath<contract> : f32
  %14 = arith.mulf %13, %e fastmath<contract> : f32
  %a4 = arith.mulf %14, %e fastmath<contract> : f32
  %b1 = arith.mulf %two, %e fastmath<contract> : f32
  %15 = arith.negf %e fastmath<contract> : f32
  %b2 = arith.mulf %15, %e fastmath<contract> : f32
  scf.for %i = %c0 to %w step %c1 {
    %final:3 = scf.for %j = %c0 to %h step %c1
        iter_args(%in1 = %zero, %out1 = %zero, %out2 = %zero)
        -> (f32, f32, f32) {
      %16 = memref.load %In[%i, %j] : memref<?x?xf32>
      %17 = arith.mulf %a1, %16 fastmath<contract> : f32
      %18 = arith.mulf %a2, %in1 fastmath<contract> : f32
      %19 = arith.addf %17, %18 fastmath<contract> : f32
      %20 = arith.mulf %b1, %out1 fastmath<contract> : f32
      %21 = arith.addf %19, %20 fastmath<contract> : f32
      %22 = arith.mulf %b2, %out2 fastmath<contract> : f32
      %23 = arith.addf %21, %22 fastmath<contract> : f32
      memref.store %23, %F[%i, %j] : memref<?x?xf32>
      %24 = memref.load %In[%i, %j] : memref<?x?xf32>
      %25 = memref.load %F[%i, %j] : memref<?x?xf32>
      scf.yield %24, %25, %out1 : f32, f32, f32
    }
  }
  scf.for %i = %c0 to %w step %c1 {
    %h_minus_1 = arith.subi %h, %c1 : index
    %final:4 = scf.for %j_back = %c0 to %h step %c1
        iter_args(%in1 = %zero, %in2 = %zero, %out1 = %zero, %out2 = %zero)
        -> (f32, f32, f32, f32) {
      %j = arith.subi %h_minus_1, %j_back : index
      %26 = arith.mulf %a3, %in1 fastmath<contract> : f32
      %27 = arith.mulf %a4, %in2 fastmath<contract> : f32
      %28 = arith.addf %26, %27 fastmath<contract> : f32
      %29 = arith.mulf %b1, %out1 fastmath<contract> : f32
      %30 = arith.addf %28, %29 fastmath<contract> : f32
      %31 = arith.mulf %b2, %out2 fastmath<contract> : f32
      %32 = arith.addf %30, %31 fastmath<contract> : f32
      memref.store %32, %B[%i, %j] : memref<?x?xf32>
      %33 = memref.load %In[%i, %j] : memref<?x?xf32>
      %34 = memref.load %B[%i, %j] : memref<?x?xf32>
      scf.yield %33, %in1, %34, %out1 : f32, f32, f32, f32
    }
  }
  scf.for %i = %c0 to %w step %c1 {
    scf.for %j = %c0 to %h step %c1 {
      %35 = memref.load %F[%i, %j] : memref<?x?xf32>
      %36 = memref.load %B[%i, %j] : memref<?x?xf32>
      %37 = arith.addf %35, %36 fastmath<contract> : f32
      memref.store %37, %Out[%i, %j] : memref<?x?xf32>
    }
  }
  scf.for %j = %c0 to %h step %c1 {
    %final:3 = scf.for %i = %c0 to %w step %c1
        iter_args(%in1 = %zero, %out1 = %zero, %out2 = %zero)
        -> (f32, f32, f32) {
      %38 = memref.load %Out[%i, %j] : memref<?x?xf32>
      %39 = arith.mulf %a1, %38 fastmath<contract> : f32
      %40 = arith.mulf %a2, %in1 fastmath<contract> : f32
      %41 = arith.addf %39, %40 fastmath<contract> : f32
      %42 = arith.mulf %b1, %out1 fastmath<contract> : f32
      %43 = arith.addf %41, %42 fastmath<contract> : f32
      %44 = arith.mulf %b2, %out2 fastmath<contract> : f32
      %45 = arith.addf %43, %44 fastmath<contract> : f32
      memref.store %45, %F[%i, %j] : memref<?x?xf32>
      %46 = memref.load %Out[%i, %j] : memref<?x?xf32>
      %47 = memref.load %F[%i, %j] : memref<?x?xf32>
      scf.yield %46, %47, %out1 : f32, f32, f32
    }
  }
  scf.for %j = %c0 to %h step %c1 {
    %w_minus_1 = arith.subi %w, %c1 : index
    %final:4 = scf.for %i_back = %c0 to %w step %c1
        iter_args(%in1 = %zero, %in2 = %zero, %out1 = %zero, %out2 = %zero)
        -> (f32, f32, f32, f32) {
      %i = arith.subi %w_minus_1, %i_back : index
      %48 = arith.mulf %a3, %in1 fastmath<contract> : f32
      %49 = arith.mulf %a4, %in2 fastmath<contract> : f32
      %50 = arith.addf %48, %49 fastmath<contract> : f32
      %51 = arith.mulf %b1, %out1 fastmath<contract> : f32
      %52 = arith.addf %50, %51 fastmath<contract> : f32
      %53 = arith.mulf %b2, %out2 fastmath<contract> : f32
      %54 = arith.addf %52, %53 fastmath<contract> : f32
      memref.store %54, %B[%i, %j] : memref<?x?xf32>
      %55 = memref.load %Out[%i, %j] : memref<?x?xf32>
      %56 = memref.load %B[%i, %j] : memref<?x?xf32>
      scf.yield %55, %in1, %56, %out1 : f32, f32, f32, f32
    }
  }
  scf.for %i = %c0 to %w step %c1 {
    scf.for %j = %c0 to %h step %c1 {
      %57 = memref.load %F[%i, %j] : memref<?x?xf32>
      %58 = memref.load %B[%i, %j] : memref<?x?xf32>
      %59 = arith.addf %57, %58 fastmath<contract> : f32
      memref.store %59, %Out[%i, %j] : memref<?x?xf32>
    }
  }
  return
}
