"""Prints a function that checks x0 < x1 < ... < xN, and then x0 < xN."""

import sys

last = int(sys.argv[1])
print(f"func.func @chain({', '.join(f'%x{i}: i64' for i in range(last + 1))}) {{")
for i in range(last):
    print(f"  %less{i} = arith.cmpi slt, %x{i}, %x{i + 1} : i64")
    print(f'  cf.assert %less{i}, "a link"')
print(f"  %ends = arith.cmpi slt, %x0, %x{last} : i64")
print('  cf.assert %ends, "the ends"')
print("  return\n}")
