// Counts the occurrences of a pattern in a text, by trying each position.
func.func @kernel(%text: memref<?xi8>, %pattern: memref<?xi8>) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %text, %c0 : memref<?xi8>
  %m = memref.dim %pattern, %c0 : memref<?xi8>
  cf.br ^position(%c0, %c0 : index, index)
^position(%i: index, %count: index):
  %end = arith.addi %i, %m : index
  %fits = arith.cmpi ule, %end, %n : index
  cf.cond_br %fits, ^letter(%c0 : index), ^done
^letter(%j: index):
  %more = arith.cmpi ult, %j, %m : index
  cf.cond_br %more, ^compare, ^match
^compare:
  %at = arith.addi %i, %j : index
  %seen = memref.load %text[%at] : memref<?xi8>
  %wanted = memref.load %pattern[%j] : memref<?xi8>
  %same = arith.cmpi eq, %seen, %wanted : i8
  %j1 = arith.addi %j, %c1 : index
  cf.cond_br %same, ^letter(%j1 : index), ^advance(%count : index)
^match:
  %one_more = arith.addi %count, %c1 : index
  cf.br ^advance(%one_more : index)
^advance(%so_far: index):
  %i1 = arith.addi %i, %c1 : index
  cf.br ^position(%i1, %so_far : index, index)
^done:
  return %count : index
}
