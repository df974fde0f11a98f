// Counts the primes below `n` with the sieve of Eratosthenes.
func.func @kernel(%n: index, %composite: memref<?xi8>) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %no = arith.constant 0 : i8
  %yes = arith.constant 1 : i8
  scf.for %i = %c0 to %n step %c1 {
    memref.store %no, %composite[%i] : memref<?xi8>
  }
  scf.while (%p = %c2) : (index) -> index {
    %square = arith.muli %p, %p : index
    %more = arith.cmpi slt, %square, %n : index
    scf.condition(%more) %p : index
  } do {
  ^bb0(%p: index):
    %mark = memref.load %composite[%p] : memref<?xi8>
    %is_prime = arith.cmpi eq, %mark, %no : i8
    scf.if %is_prime {
      %square = arith.muli %p, %p : index
      scf.for %multiple = %square to %n step %p {
        memref.store %yes, %composite[%multiple] : memref<?xi8>
      }
    }
    %next = arith.addi %p, %c1 : index
    scf.yield %next : index
  }
  %primes = scf.for %i = %c2 to %n step %c1 iter_args(%count = %c0) -> index {
    %mark = memref.load %composite[%i] : memref<?xi8>
    %is_prime = arith.cmpi eq, %mark, %no : i8
    %one_more = arith.addi %count, %c1 : index
    %next = arith.select %is_prime, %one_more, %count : index
    scf.yield %next : index
  }
  return %primes : index
}
