// Accelerates n bodies, at P with velocities V, towards m masses at Q.
func.func @kernel(%n: index, %m: index, %dt: f64, %P: memref<?x?xf64>,
    %V: memref<?x?xf64>, %Q: memref<?x?xf64>, %mass: memref<?xf64>)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %softening = arith.constant 0.01 : f64
  %zero = arith.constant 0.0 : f64
  scf.for %i = %c0 to %n step %c1 {
    %final:3 = scf.for %j = %c0 to %m step %c1
        iter_args(%ax = %zero, %ay = %zero, %az = %zero) -> (f64, f64, f64) {
      %0 = memref.load %Q[%c0, %j] : memref<?x?xf64>
      %1 = memref.load %P[%c0, %i] : memref<?x?xf64>
      %dx = arith.subf %0, %1 fastmath<contract> : f64
      %2 = memref.load %Q[%c1, %j] : memref<?x?xf64>
      %3 = memref.load %P[%c1, %i] : memref<?x?xf64>
      %dy = arith.subf %2, %3 fastmath<contract> : f64
      %4 = memref.load %Q[%c2, %j] : memref<?x?xf64>
      %5 = memref.load %P[%c2, %i] : memref<?x?xf64>
      %dz = arith.subf %4, %5 fastmath<contract> : f64
      %6 = arith.mulf %dx, %dx fastmath<contract> : f64
      %7 = arith.mulf %dy, %dy fastmath<contract> : f64
      %8 = arith.addf %6, %7 fastmath<contract> : f64
      %9 = arith.mulf %dz, %dz fastmath<contract> : f64
      %10 = arith.addf %8, %9 fastmath<contract> : f64
      %square = arith.addf %10, %softening fastmath<contract> : f64
      %11 = memref.load %mass[%j] : memref<?xf64>
      %12 = math.sqrt %square : f64
      %13 = arith.mulf %square, %12 fastmath<contract> : f64
      %pull = arith.divf %11, %13 fastmath<contract> : f64
      %14 = arith.mulf %pull, %dx fastmath<contract> : f64
      %15 = arith.addf %ax, %14 fastmath<contract> : f64
      %16 = arith.mulf %pull, %dy fastmath<contract> : f64
      %17 = arith.addf %ay, %16 fastmath<contract> : f64
      %18 = arith.mulf %pull, %dz fastmath<contract> : f64
      %19 = arith.addf %az, %18 fastmath<contract> : f64
      scf.yield %15, %17, %19 : f64, f64, f64
    }
    %20 = memref.load %V[%c0, %i] : memref<?x?xf64>
    %21 = arith.mulf %dt, %final#0 fastmath<contract> : f64
    %22 = arith.addf %20, %21 fastmath<contract> : f64
    memref.store %22, %V[%c0, %i] : memref<?x?xf64>
    %23 = memref.load %V[%c1, %i] : memref<?x?xf64>
    %24 = arith.mulf %dt, %final#1 fastmath<contract> : f64
    %25 = arith.addf %23, %24 fastmath<contract> : f64
    memref.store %25, %V[%c1, %i] : memref<?x?xf64>
    %26 = memref.load %V[%c2, %i] : memref<?x?xf64>
    %27 = arith.mulf %dt, %final#2 fastmath<contract> : f64
    %28 = arith.addf %26, %27 fastmath<contract> : f64
    memref.store %28, %V[%c2, %i] : memref<?x?xf64>
  }
  return
}
