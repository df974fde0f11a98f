// Pushes items one by one on a binary heap, and sifts each up.

func.func private @push(%heap: memref<?xi32>, %size: index, %item: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  cf.br ^test(%size : index)
^test(%hole: index):
  %at_root = arith.cmpi eq, %hole, %c0 : index
  cf.cond_br %at_root, ^place, ^compare
^compare:
  %before = arith.subi %hole, %c1 : index
  %parent = arith.shrui %before, %c1 : index
  %above = memref.load %heap[%parent] : memref<?xi32>
  %rises = arith.cmpi slt, %above, %item : i32
  cf.cond_br %rises, ^move, ^place
^move:
  memref.store %above, %heap[%hole] : memref<?xi32>
  cf.br ^test(%parent : index)
^place:
  memref.store %item, %heap[%hole] : memref<?xi32>
  return
}

func.func @kernel(%items: memref<?xi32>, %heap: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %items, %c0 : memref<?xi32>
  scf.for %size = %c0 to %n step %c1 {
    %item = memref.load %items[%size] : memref<?xi32>
    func.call @push(%heap, %size, %item) : (memref<?xi32>, index, i32) -> ()
  }
  return
}
