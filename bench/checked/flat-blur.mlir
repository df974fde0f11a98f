// Blurs an image that is stored row by row in a flat array.

func.func private @pixel(%image: memref<?xi32>, %width: index, %i: index, %j: index) -> i32 {
  %row = arith.muli %i, %width : index
  %at = arith.addi %row, %j : index
  %value = memref.load %image[%at] : memref<?xi32>
  return %value : i32
}

func.func @kernel(%height: index, %width: index, %image: memref<?xi32>, %out: memref<?xi32>) {
  %c1 = arith.constant 1 : index
  %two = arith.constant 2 : i32
  %bottom = arith.subi %height, %c1 : index
  %edge = arith.subi %width, %c1 : index
  scf.for %i = %c1 to %bottom step %c1 {
    scf.for %j = %c1 to %edge step %c1 {
      %up = arith.subi %i, %c1 : index
      %down = arith.addi %i, %c1 : index
      %left = arith.subi %j, %c1 : index
      %right = arith.addi %j, %c1 : index
      %n = func.call @pixel(%image, %width, %up, %j) : (memref<?xi32>, index, index, index) -> i32
      %w = func.call @pixel(%image, %width, %i, %left) : (memref<?xi32>, index, index, index) -> i32
      %e = func.call @pixel(%image, %width, %i, %right) : (memref<?xi32>, index, index, index) -> i32
      %s = func.call @pixel(%image, %width, %down, %j) : (memref<?xi32>, index, index, index) -> i32
      %vertical = arith.addi %n, %s : i32
      %horizontal = arith.addi %w, %e : i32
      %sum = arith.addi %vertical, %horizontal : i32
      %mean = arith.shrsi %sum, %two : i32
      %row = arith.muli %i, %width : index
      %at = arith.addi %row, %j : index
      memref.store %mean, %out[%at] : memref<?xi32>
    }
  }
  return
}
