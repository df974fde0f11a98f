"""Prints a balanced function with 2**N paths. Usage: paths.py flags|selects N"""

import sys

CELL = "!rc.cell<i8>"
kind, numbers = sys.argv[1], range(int(sys.argv[2]))
parameters = ", ".join(f"%c{i}: i1, %x{i}: {CELL}, %y{i}: {CELL}" for i in numbers)
if kind == "flags":
    # Each condition decides whether a reference is held.
    lines = [
        f"scf.if %c{i} {{ rc.{op} %x{i} : {CELL} }}"
        for op in ("retain", "release")
        for i in numbers
    ]
else:
    # Each decides only which object a reference is to.
    lines = [
        f"%s{i} = arith.select %c{i}, %x{i}, %y{i} : {CELL}\nrc.retain %s{i} : {CELL}"
        for i in numbers
    ]
    lines += [f"rc.cell.get %{name}{i} : {CELL}" for name in "xy" for i in numbers]
    lines += [f"rc.release %s{i} : {CELL}" for i in numbers]
print(f"func.func @paths({parameters}) {{", *lines, "return", "}", sep="\n")
