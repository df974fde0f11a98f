"""Prints a program of random nests whose checks often fail or wrap.

Usage: random_checks.py SEED COUNT WIDTH

Each nest runs on many pairs of arguments. With `cf.assert %c` rewritten to a call of @check, a
failure is counted instead of ending the run, and hoisting must not change any count. The count also
hashes the iterations that ran.
"""

import random
import sys

PREDICATES = ["slt", "sle", "sgt", "sge", "ult", "ult", "ult", "ule", "ugt", "uge", "ne", "ne"]
SEED, COUNT, WIDTH = map(int, sys.argv[1:])
END, MODEST = 2**63, 2**40
ARGUMENTS = {
    8: [-128, -127, -100, -3, -1, 0, 1, 2, 3, 5, 8, 17, 40, 64, 100, 120, 126, 127],
    64: [-END, 5 - END, -MODEST, -7, -1, 0, 1, 2, 5, 60, MODEST - 9, MODEST, END - 6, END - 1],
}[WIDTH]
SUPPORT = f"""
!t = i{WIDTH}
memref.global @failures : memref<i64> = dense<0>
memref.global @arguments : memref<{len(ARGUMENTS)}x!t> = dense<{ARGUMENTS}>
func.func @check(%ok: i1) {{
  %one = arith.constant 1 : i64
  %failures = memref.get_global @failures : memref<i64>
  %before = memref.load %failures[] : memref<i64>
  %after = arith.addi %before, %one : i64
  %count = arith.select %ok, %before, %after : i64
  memref.store %count, %failures[] : memref<i64>
  return
}}
// Mixes %i into the count, and says, by nothing that is affine, whether to go on.
func.func @visit(%i: !t) -> i1 {{
  %prime = arith.constant 1000003 : i64
  %rarity = arith.constant 29 : i64
  %zero = arith.constant 0 : i64
  %failures = memref.get_global @failures : memref<i64>
  %before = memref.load %failures[] : memref<i64>
  %scaled = arith.muli %before, %prime : i64
  %index = arith.index_castui %i : !t to index
  %wide = arith.index_cast %index : index to i64
  %mixed = arith.addi %scaled, %wide : i64
  %after = arith.addi %mixed, %rarity : i64
  memref.store %after, %failures[] : memref<i64>
  %residue = arith.remui %after, %rarity : i64
  %often = arith.cmpi ne, %residue, %zero : i64
  return %often : i1
}}
func.func @try(%nest: (!t, !t) -> ()) {{
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %count = arith.constant {len(ARGUMENTS)} : index
  %arguments = memref.get_global @arguments : memref<{len(ARGUMENTS)}x!t>
  scf.for %i = %c0 to %count step %c1 {{
    scf.for %j = %c0 to %count step %c1 {{
      %a = memref.load %arguments[%i] : memref<{len(ARGUMENTS)}x!t>
      %b = memref.load %arguments[%j] : memref<{len(ARGUMENTS)}x!t>
      func.call_indirect %nest(%a, %b) : (!t, !t) -> ()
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
        return self.emit(f"arith.constant {self.rng.choice(choices)} : !t")

    def integer(self, names, depth):
        rng = self.rng
        if depth == 0 or rng.random() < 0.3:
            return rng.choice(names) if rng.random() < 0.85 else self.constant(0, 1, 7, -2, 127)
        lhs = self.integer(names, depth - 1)
        kind = rng.random()
        if kind < 0.1:
            return self.emit(f"arith.muli {lhs}, {rng.choice(['%a', '%b'])} : !t")
        if kind < 0.55:
            op = rng.choice(["addi"] * 3 + ["subi"] * 3 + ["minsi", "maxsi", "minui", "maxui"])
            return self.emit(f"arith.{op} {lhs}, {self.integer(names, depth - 1)} : !t")
        if kind < 0.85:
            op = rng.choice(
                [
                    "muli",
                    "muli",
                    "shli",
                    "shrui",
                    "shrsi",
                    "andi",
                    "divsi",
                    "divui",
                    "remsi",
                    "remui",
                    "floordivsi",
                ]
            )
            return self.emit(f"arith.{op} {lhs}, {self.constant(1, 2, 3)} : !t")
        if kind < 0.92:
            other = self.integer(names, depth - 1)
            return self.emit(f"arith.select {self.condition(names, 0)}, {lhs}, {other} : !t")
        narrow = self.emit(f"arith.trunci {lhs} : !t to i6")
        return self.emit(f"arith.{rng.choice(['extsi', 'extui'])} {narrow} : i6 to !t")

    def condition(self, names, depth):
        rng = self.rng
        if depth > 0 and rng.random() < 0.2:
            lhs, rhs = self.condition(names, depth - 1), self.condition(names, depth - 1)
            return self.emit(f"arith.{rng.choice(['andi', 'ori', 'xori'])} {lhs}, {rhs} : i1")
        lhs, rhs = self.integer(names, depth), self.integer(names[:2], min(depth, 1))
        return self.emit(f"arith.cmpi {rng.choice(PREDICATES)}, {lhs}, {rhs} : !t")

    def visit(self, value):
        return self.emit(f"func.call @visit({value}) : (!t) -> i1")

    def body(self, names, depth):
        """Emits checks and inner loops, and returns a condition that is not affine."""
        rng = self.rng
        often = self.visit(names[-1])
        branches = rng.random() < 0.45
        if branches:
            test = rng.choice([often, self.condition(names, 1)])
            if rng.random() < 0.3:
                op = rng.choice(["andi", "ori"])
                test = self.emit(f"arith.{op} {often}, {self.condition(names, 1)} : i1")
            self.lines.append(f"scf.if {test} {{")
        check = self.condition([*names, names[-1]], 2)
        if rng.random() < 0.15:
            check = self.emit(f"arith.andi {check}, {often} : i1")
        self.lines.append(f'cf.assert {check}, "fails"')
        if branches and rng.random() < 0.5:
            self.lines.append("} else {")
        if depth > 1:
            self.loop(names, depth - 1)
        if branches:
            self.lines.append("}")
        return often

    def advance(self, value, step, names, often):
        """The next value of a counter that steps evenly, as data decides, or round a ring."""
        rng = self.rng
        stepped = self.emit(f"arith.addi {value}, {step} : !t")
        kind = rng.random()
        if kind < 0.07:
            return self.emit(f"arith.addi {value}, {rng.choice(['%a', '%b'])} : !t")
        if kind < 0.45:
            return stepped
        if kind < 0.6:
            return self.emit(f"arith.select {often}, {stepped}, {value} : !t")
        if kind < 0.75:
            other = self.integer([*names, value], 1)
            arms = f"{{ scf.yield {stepped} : !t }} else {{ scf.yield {other} : !t }}"
            return self.emit(f"scf.if {often} -> !t {arms}")
        predicate = rng.choice(["eq", "eq", "sge", "ugt"])
        at_end = self.emit(f"arith.cmpi {predicate}, {stepped}, {rng.choice(names)} : !t")
        return self.emit(f"arith.select {at_end}, {self.constant(0)}, {stepped} : !t")

    def counted_loop(self, names, depth, lower, upper):
        rng = self.rng
        unsigned = rng.random() < 0.2
        step = rng.choice([1, 1, 1, 2, 3])
        minimum = "arith.minui" if unsigned else "arith.minsi"
        if WIDTH > 8:
            soon = self.emit(f"arith.addi {lower}, {self.constant(9)} : !t")
            upper = self.emit(f"{minimum} {upper}, {soon} : !t")
        if step > 1:
            # Overflow of the increment would be undefined.
            upper = self.emit(f"{minimum} {upper}, {self.constant(120)} : !t")
        step, pace = self.constant(step), self.constant(1, 2, -1)
        counter, second = f"%i{len(self.lines)}", f"%s{len(self.lines)}"
        keyword = "scf.for unsigned" if unsigned else "scf.for"
        result = self.emit(
            f"{keyword} {counter} = {lower} to {upper} step {step}"
            f" iter_args({second} = {rng.choice(names)}) -> (!t) : !t {{"
        )
        often = self.body([*names, counter, second][:: rng.choice([1, 1, -1])], depth)
        self.lines.append(f"scf.yield {self.advance(second, pace, names, often)} : !t }}")
        return result

    def open_loop(self, names, depth, lower, upper):
        """A loop with its test at the top or the bottom, which data also ends, sooner or later."""
        rng = self.rng
        step = self.constant(1, 1, 1, -1, 2, -3)
        counter, inside = f"%i{len(self.lines)}", f"%j{len(self.lines)}"
        predicate = rng.choice(["slt", "slt", "ult", "ne", "ne", "sgt", "sle", "uge"])
        result = self.emit(f"scf.while ({counter} = {lower}) : (!t) -> !t {{")
        at_top = rng.random() < 0.5
        often = self.visit(counter) if at_top else self.body([*names, counter], depth)
        passed = counter if at_top else self.advance(counter, step, names, self.visit(counter))
        more = self.emit(f"arith.cmpi {predicate}, {rng.choice([passed, counter])}, {upper} : !t")
        more = often if rng.random() < 0.3 else self.emit(f"arith.andi {more}, {often} : i1")
        self.lines.append(f"scf.condition({more}) {passed} : !t }} do {{ ^bb0({inside}: !t):")
        if at_top:
            inside = self.advance(inside, step, names, self.body([*names, inside], depth))
        self.lines.append(f"scf.yield {inside} : !t }}")
        return result

    def flagged_loop(self, names, depth, lower, upper):
        """A loop that carries whether it goes on, as a front end writes `break`."""
        rng = self.rng
        step = self.constant(1, 1, -1, 2)
        stop = self.emit("arith.constant false")
        first = rng.choice([self.emit("arith.constant true"), self.condition(names, 0)])
        flag, counter = f"%f{len(self.lines)}", f"%i{len(self.lines)}"
        result = self.emit(f"scf.while ({flag}_ = {first}, {counter}_ = {lower})")
        self.lines[-1] = self.lines[-1].replace(result, f"{result}:2")
        self.lines.append(f": (i1, !t) -> (i1, !t) {{ scf.condition({flag}_) {flag}_, {counter}_")
        self.lines.append(f": i1, !t }} do {{ ^bb0({flag}: i1, {counter}: !t):")
        often = self.body([*names, counter], depth)
        passed = self.advance(counter, step, names, self.visit(counter))
        more = self.emit(f"arith.cmpi {rng.choice(['slt', 'ult', 'ne'])}, {passed}, {upper} : !t")
        arms = f"{{ scf.yield {rng.choice([flag, more])} : i1 }} else {{ scf.yield {stop} : i1 }}"
        more = self.emit(f"scf.if {often} -> i1 {arms}")
        self.lines.append(f"scf.yield {more}, {passed} : i1, !t }}")
        return f"{result}#1"

    def inlined_loop(self, names, depth, lower, upper):
        """Blocks in a region, as an inlined function leaves them, with a check after their loop."""
        rng = self.rng
        step = self.constant(1, 1, -1, 2)
        counter = f"%i{len(self.lines)}"
        result = self.emit(f"scf.execute_region -> !t {{ cf.br ^test({lower} : !t)")
        self.lines.append(f"^test({counter}: !t):")
        predicate = rng.choice(["slt", "ult", "ne", "sgt"])
        more = self.emit(f"arith.cmpi {predicate}, {counter}, {upper} : !t")
        self.lines.append(f"cf.cond_br {more}, ^body, ^done ^body:")
        often = self.body([*names, counter], depth)
        passed = self.advance(counter, step, names, self.visit(counter))
        self.lines.append(f"cf.cond_br {often}, ^test({passed} : !t), ^done ^done:")
        self.body([*names, counter], 1)
        self.lines.append(f"scf.yield {counter} : !t }}")
        return result

    def loop(self, names, depth):
        rng = self.rng
        lower = self.constant(0, 0, 1, 5) if rng.random() < 0.6 else self.integer(names, 1)
        rare = [self.inlined_loop, self.flagged_loop]
        build = rng.choice([self.counted_loop, self.open_loop] * 3 + rare)
        self.visit(build(names, depth, lower, self.integer(names, 1)))


def main():
    print(SUPPORT)
    for number in range(COUNT):
        nest = Nest(random.Random(SEED * 1000 + number))
        nest.loop(["%a", "%b"], nest.rng.choice([1, 1, 2]))
        print(f"func.func @nest{number}(%a: !t, %b: !t) {{", *nest.lines, "return }", sep="\n")
    print("func.func @main() {")
    for number in range(COUNT):
        print(f"%f{number} = func.constant @nest{number} : (!t, !t) -> ()")
        print(f"func.call @try(%f{number}) : ((!t, !t) -> ()) -> ()")
    print("return }")


main()
