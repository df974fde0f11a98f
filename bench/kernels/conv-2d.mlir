// Filters an image of nc channels into one of nf, with windows of r by r.
func.func @kernel(%nf: index, %nc: index, %h: index, %w: index, %r: index,
    %Out: memref<?x?x?xf32>, %In: memref<?x?x?xf32>, %W: memref<?x?x?x?xf32>)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  scf.for %f = %c0 to %nf step %c1 {
    scf.for %y = %c0 to %h step %c1 {
      scf.for %x = %c0 to %w step %c1 {
        %final_sum = scf.for %c = %c0 to %nc step %c1
            iter_args(%sum = %zero) -> (f32) {
          %final_sum_1 = scf.for %p = %c0 to %r step %c1
              iter_args(%sum_1 = %sum) -> (f32) {
            %final_sum_2 = scf.for %q = %c0 to %r step %c1
                iter_args(%sum_2 = %sum_1) -> (f32) {
              %y_plus_p = arith.addi %y, %p : index
              %x_plus_q = arith.addi %x, %q : index
              %0 = memref.load %In[%c, %y_plus_p, %x_plus_q] : memref<?x?x?xf32>
              %1 = memref.load %W[%f, %c, %p, %q] : memref<?x?x?x?xf32>
              %2 = arith.mulf %0, %1 fastmath<contract> : f32
              %3 = arith.addf %sum_2, %2 fastmath<contract> : f32
              scf.yield %3 : f32
            }
            scf.yield %final_sum_2 : f32
          }
          scf.yield %final_sum_1 : f32
        }
        memref.store %final_sum, %Out[%f, %y, %x] : memref<?x?x?xf32>
      }
    }
  }
  return
}
