// Insertion sort. Its inner loop is `while (j > 0 && a[j - 1] > item)`.
func.func @kernel(%a: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %false = arith.constant false
  %n = memref.dim %a, %c0 : memref<?xi32>
  scf.for %i = %c1 to %n step %c1 {
    %item = memref.load %a[%i] : memref<?xi32>
    %hole = scf.while (%j = %i) : (index) -> index {
      %inside = arith.cmpi ugt, %j, %c0 : index
      %moves = scf.if %inside -> i1 {
        %before = arith.subi %j, %c1 : index
        %x = memref.load %a[%before] : memref<?xi32>
        %larger = arith.cmpi sgt, %x, %item : i32
        scf.yield %larger : i1
      } else {
        scf.yield %false : i1
      }
      scf.condition(%moves) %j : index
    } do {
    ^bb0(%j: index):
      %before = arith.subi %j, %c1 : index
      %x = memref.load %a[%before] : memref<?xi32>
      memref.store %x, %a[%j] : memref<?xi32>
      scf.yield %before : index
    }
    memref.store %item, %a[%hole] : memref<?xi32>
  }
  return
}
