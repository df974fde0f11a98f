// A root rounds differently from a power with the exponent one half.
// RUN: %limited pare run -O0 %s > %t
// RUN: %limited pare run %s | diff %t -

func.func @main() {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %count = arith.constant 100000 : i64
  %half = arith.constant 0.5 : f64
  %hash = scf.for %i = %c0 to %count step %c1 iter_args(%sum = %c0) -> i64 : i64 {
    %x = arith.sitofp %i : i64 to f64
    %root = math.powf %x, %half : f64
    %bits = arith.bitcast %root : f64 to i64
    %next = arith.addi %sum, %bits : i64
    scf.yield %next : i64
  }
  vector.print %hash : i64
  return
}
