"""Prints a function of N chained diamonds, in which each guard implies the checks after it."""

import sys

count = int(sys.argv[1])
print("func.func private @next() -> index")
print("func.func @chain(%a: memref<?xi1>, %x0: index) {")
print("%first = memref.load %a[%x0] : memref<?xi1>")
print("cf.br ^guard1")
for i in range(1, count + 1):
    print(f"""^guard{i}:
  %x{i} = func.call @next() : () -> index
  %falls{i} = arith.cmpi ult, %x{i}, %x{i - 1} : index
  cf.cond_br %falls{i}, ^fork{i}, ^guard{count + 1}
^fork{i}:
  %flag{i} = memref.load %a[%x{i}] : memref<?xi1>
  cf.cond_br %flag{i}, ^left{i}, ^right{i}
^left{i}:
  memref.store %first, %a[%x{i - 1}] : memref<?xi1>
  cf.br ^guard{i + 1}
^right{i}:
  cf.br ^guard{i + 1}""")
print(f"^guard{count + 1}: return }}")
