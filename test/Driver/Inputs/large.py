"""Prints a program that prints 7, and is large in one way."""

import sys

way, count = sys.argv[1], int(sys.argv[2])
body = "vector.print %seven : i32\n"
if way == "regions":
    body = "scf.execute_region {\n" * count + body + "scf.yield }\n" * count
elif way == "ops":
    body += 'cf.assert %true, ""\n' * count
elif way == "text":
    # Brackets in strings, in comments and as comparisons do not nest.
    body += f'cf.assert %true, "\\"{"(" * count}" // {"{" * count}\n'
    body += "affine.if affine_set<() : (0 <= 1)>() {}\n" * 2000
else:
    print("!t0 = i32")
    print(*(f"!t{i + 1} = tuple<!t{i}>" for i in range(count)), sep="\n")
print(
    "func.func @main() {\n%seven = arith.constant 7 : i32\n%true = arith.constant true\n"
    f"{body}return\n}}"
)
