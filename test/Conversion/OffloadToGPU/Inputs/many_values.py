"""Prints a function whose loop, or with --launch whose launch, sums COUNT arguments."""

import sys

count = int(sys.argv[1])
parameters = ", ".join(f"%x{number}: f64" for number in range(count))
print(f"func.func @sum(%a: memref<?xf64>, %n: index, {parameters}) {{")
print("%c0 = arith.constant 0 : index")
if "--launch" in sys.argv:
    part = "%a[%c0][%n] : memref<?xf64>"
    print(f"offload.launch (%i) in (%n) reads({part}) writes({part}) {{")
else:
    print("affine.for %i = 0 to %n {")
print("%sum0 = memref.load %a[%i] : memref<?xf64>")
for number in range(count):
    print(f"%sum{number + 1} = arith.addf %sum{number}, %x{number} : f64")
print(f"memref.store %sum{count}, %a[%i] : memref<?xf64>\n}}\nreturn\n}}")
