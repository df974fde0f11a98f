// y = A x, for a matrix in compressed sparse rows.
func.func @kernel(%starts: memref<?xi32>, %columns: memref<?xi32>, %values: memref<?xf64>,
    %x: memref<?xf64>, %y: memref<?xf64>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f64
  %fences = memref.dim %starts, %c0 : memref<?xi32>
  %rows = arith.subi %fences, %c1 : index
  scf.for %row = %c0 to %rows step %c1 {
    %next_row = arith.addi %row, %c1 : index
    %begin32 = memref.load %starts[%row] : memref<?xi32>
    %end32 = memref.load %starts[%next_row] : memref<?xi32>
    %begin = arith.index_cast %begin32 : i32 to index
    %end = arith.index_cast %end32 : i32 to index
    %dot = scf.for %k = %begin to %end step %c1 iter_args(%sum = %zero) -> f64 {
      %column32 = memref.load %columns[%k] : memref<?xi32>
      %column = arith.index_cast %column32 : i32 to index
      %a = memref.load %values[%k] : memref<?xf64>
      %b = memref.load %x[%column] : memref<?xf64>
      %product = arith.mulf %a, %b : f64
      %next = arith.addf %sum, %product : f64
      scf.yield %next : f64
    }
    memref.store %dot, %y[%row] : memref<?xf64>
  }
  return
}
