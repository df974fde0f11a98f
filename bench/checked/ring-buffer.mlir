// An echo: each sample is mixed with the one that a ring buffer has delayed.

func.func private @echo(%samples: memref<?xi32>, %ring: memref<?xi32>, %out: memref<?xi32>,
    %i: index, %head: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %n = memref.dim %samples, %c0 : memref<?xi32>
  %more = arith.cmpi ult, %i, %n : index
  %result = scf.if %more -> index {
    %sample = memref.load %samples[%i] : memref<?xi32>
    %delayed = memref.load %ring[%head] : memref<?xi32>
    %faded = arith.shrsi %delayed, %one : i32
    %mixed = arith.addi %sample, %faded : i32
    memref.store %mixed, %ring[%head] : memref<?xi32>
    memref.store %mixed, %out[%i] : memref<?xi32>
    %capacity = memref.dim %ring, %c0 : memref<?xi32>
    %after = arith.addi %head, %c1 : index
    %wraps = arith.cmpi eq, %after, %capacity : index
    %next = arith.select %wraps, %c0, %after : index
    %i1 = arith.addi %i, %c1 : index
    %rest = func.call @echo(%samples, %ring, %out, %i1, %next)
        : (memref<?xi32>, memref<?xi32>, memref<?xi32>, index, index) -> index
    scf.yield %rest : index
  } else {
    scf.yield %head : index
  }
  return %result : index
}

func.func @kernel(%samples: memref<?xi32>, %ring: memref<?xi32>, %out: memref<?xi32>) -> index {
  %c0 = arith.constant 0 : index
  %head = call @echo(%samples, %ring, %out, %c0, %c0)
      : (memref<?xi32>, memref<?xi32>, memref<?xi32>, index, index) -> index
  return %head : index
}
