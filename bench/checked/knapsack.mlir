// The 0/1 knapsack: best[w] is the most value that fits in the weight w.
func.func @kernel(%weights: memref<?xi32>, %values: memref<?xi32>, %best: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  %n = memref.dim %weights, %c0 : memref<?xi32>
  %slots = memref.dim %best, %c0 : memref<?xi32>
  %capacity = arith.subi %slots, %c1 : index
  scf.for %w = %c0 to %slots step %c1 {
    memref.store %zero, %best[%w] : memref<?xi32>
  }
  scf.for %item = %c0 to %n step %c1 {
    %weight32 = memref.load %weights[%item] : memref<?xi32>
    %weight = arith.index_cast %weight32 : i32 to index
    %value = memref.load %values[%item] : memref<?xi32>
    scf.while (%w = %capacity) : (index) -> index {
      %fits = arith.cmpi sge, %w, %weight : index
      scf.condition(%fits) %w : index
    } do {
    ^bb0(%w: index):
      %rest = arith.subi %w, %weight : index
      %others = memref.load %best[%rest] : memref<?xi32>
      %with = arith.addi %others, %value : i32
      %without = memref.load %best[%w] : memref<?xi32>
      %better = arith.maxsi %with, %without : i32
      memref.store %better, %best[%w] : memref<?xi32>
      %lighter = arith.subi %w, %c1 : index
      scf.yield %lighter : index
    }
  }
  return
}
