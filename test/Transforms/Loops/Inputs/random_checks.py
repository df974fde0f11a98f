"""Prints a program of random nests over i8 whose checks often fail or wrap.

Usage: random_checks.py SEED COUNT

Each nest runs on many pairs of arguments. With `cf.assert %c` rewritten to a call of @check, a
failure is counted instead of ending the run, and hoisting must not change any count.
"""

import random
import sys

PREDICATES = ["slt", "sle", "sgt", "sge", "ult", "ult", "ult", "ule", "ugt", "uge", "ne", "ne"]
ARGUMENTS = [-128, -127, -100, -3, -1, 0, 1, 2, 3, 5, 8, 17, 40, 64, 100, 120, 126, 127]
SUPPORT = f"""
memref.global @failures : memref<i64> = dense<0>
memref.global @arguments : memref<{len(ARGUMENTS)}xi8> = dense<{ARGUMENTS}>
func.func @check(%ok: i1) {{
  %one = arith.constant 1 : i64
  %failures = memref.get_global @failures : memref<i64>
  %before = memref.load %failures[] : memref<i64>
  %after = arith.addi %before, %one : i64
  %count = arith.select %ok, %before, %after : i64
  memref.store %count, %failures[] : memref<i64>
  return
}}
func.func @try(%nest: (i8, i8) -> ()) {{
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %count = arith.constant {len(ARGUMENTS)} : index
  %arguments = memref.get_global @arguments : memref<{len(ARGUMENTS)}xi8>
  scf.for %i = %c0 to %count step %c1 {{
    scf.for %j = %c0 to %count step %c1 {{
      %a = memref.load %arguments[%i] : memref<{len(ARGUMENTS)}xi8>
      %b = memref.load %arguments[%j] : memref<{len(ARGUMENTS)}xi8>
      func.call_indirect %nest(%a, %b) : (i8, i8) -> ()
    }}
  }}
  %failures = memref.get_global @failures : memref<i64>
  %total = memref.load %failures[] : memref<i64>
  vector.print %total : i64
  return
}}"""


class Nest:
    def __init__(self, rng):
        self.rng = rng
        self.lines = []

    def emit(self, text):
        self.lines.append(f"%v{len(self.lines)} = {text}")
        return f"%v{len(self.lines) - 1}"

    def constant(self, *choices):
        return self.emit(f"arith.constant {self.rng.choice(choices)} : i8")

    def integer(self, names, depth):
        rng = self.rng
        if depth == 0 or rng.random() < 0.3:
            return rng.choice(names) if rng.random() < 0.85 else self.constant(0, 1, 7, -2, 127)
        lhs = self.integer(names, depth - 1)
        kind = rng.random()
        if kind < 0.55:
            op = rng.choice(["addi"] * 3 + ["subi"] * 3 + ["minsi", "maxsi", "minui", "maxui"])
            return self.emit(f"arith.{op} {lhs}, {self.integer(names, depth - 1)} : i8")
        if kind < 0.85:
            op = rng.choice(
                "muli muli shli shrui shrsi andi divsi divui remsi remui floordivsi".split()
            )
            return self.emit(f"arith.{op} {lhs}, {self.constant(1, 2, 3)} : i8")
        if kind < 0.92:
            other = self.integer(names, depth - 1)
            return self.emit(f"arith.select {self.condition(names, 0)}, {lhs}, {other} : i8")
        narrow = self.emit(f"arith.trunci {lhs} : i8 to i6")
        return self.emit(f"arith.{rng.choice(['extsi', 'extui'])} {narrow} : i6 to i8")

    def condition(self, names, depth):
        rng = self.rng
        if depth > 0 and rng.random() < 0.2:
            lhs, rhs = self.condition(names, depth - 1), self.condition(names, depth - 1)
            return self.emit(f"arith.{rng.choice(['andi', 'ori', 'xori'])} {lhs}, {rhs} : i1")
        lhs, rhs = self.integer(names, depth), self.integer(names[:2], min(depth, 1))
        return self.emit(f"arith.cmpi {rng.choice(PREDICATES)}, {lhs}, {rhs} : i8")

    def loop(self, names, depth):
        rng = self.rng
        unsigned = rng.random() < 0.2
        lower = self.constant(0, 0, 1, 5) if rng.random() < 0.6 else self.integer(names, 1)
        upper = self.integer(names, 1)
        step = rng.choice([1, 1, 1, 2, 3])
        if step > 1:
            # Overflow of the increment would be undefined.
            limit = self.constant(120)
            upper = self.emit(f"arith.{'minui' if unsigned else 'minsi'} {upper}, {limit} : i8")
        step = self.constant(step)
        counter = f"%i{len(self.lines)}"
        keyword = "scf.for unsigned" if unsigned else "scf.for"
        self.lines.append(f"{keyword} {counter} = {lower} to {upper} step {step} : i8 {{")
        names = [*names, counter]
        branches = rng.random() < 0.3
        if branches:
            self.lines.append(f"scf.if {self.condition(names, 1)} {{")
        self.lines.append(f'cf.assert {self.condition([*names, counter], 2)}, "fails"')
        if branches and rng.random() < 0.5:
            self.lines.append("} else {")
        if depth > 1:
            self.loop(names, depth - 1)
        self.lines.append("}\n}" if branches else "}")


def main():
    seed, count = map(int, sys.argv[1:])
    print(SUPPORT)
    for number in range(count):
        nest = Nest(random.Random(seed * 1000 + number))
        nest.loop(["%a", "%b"], nest.rng.choice([1, 1, 2]))
        print(f"func.func @nest{number}(%a: i8, %b: i8) {{", *nest.lines, "return }", sep="\n")
    print("func.func @main() {")
    for number in range(count):
        print(f"%f{number} = func.constant @nest{number} : (i8, i8) -> ()")
        print(f"func.call @try(%f{number}) : ((i8, i8) -> ()) -> ()")
    print("return }")


main()
