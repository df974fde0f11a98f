"""Prints seeded random loops that carry several 4-bit values and call private functions.

`@main` runs each function on all its inputs, and prints a hash of the comparisons that it saw.
"""

import random
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[3] / "Inputs"))
from emitter import Emitter

PREDICATES = ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]
TYPES = "i4, i4, i4"
PRELUDE = """memref.global "private" @hash : memref<i64> = dense<0>
memref.global "private" @fuel : memref<i64> = dense<0>
func.func @see(%seen: i1) {
  %hash = memref.get_global @hash : memref<i64>
  %old = memref.load %hash[] : memref<i64>
  %prime = arith.constant 1000003 : i64
  %one = arith.constant 1 : i64
  %bit = arith.select %seen, %prime, %one : i64
  %mixed = arith.muli %old, %prime : i64
  %new = arith.addi %mixed, %bit : i64
  memref.store %new, %hash[] : memref<i64>
  return
}
func.func @burn() -> i1 {
  %fuel = memref.get_global @fuel : memref<i64>
  %old = memref.load %fuel[] : memref<i64>
  %one = arith.constant 1 : i64
  %new = arith.subi %old, %one : i64
  memref.store %new, %fuel[] : memref<i64>
  %any = arith.cmpi sge, %new, %one : i64
  return %any : i1
}"""


class Function(Emitter):
    def __init__(self, rng, callee):
        super().__init__(rng)
        self.callee = callee

    def constant(self, choices):
        return self.emit(f"arith.constant {self.rng.choice(choices)} : i4")

    def operand(self, values):
        if self.rng.random() < 0.3:
            return self.constant([0, 0, 1, 2, 6, 7, -1, -8])
        return self.rng.choice(values[-5:])

    def move(self, value):
        return self.emit(f"arith.addi {value}, {self.constant([0, 1, 1, 1, 2, 3, -1, -2])} : i4")

    def compare(self, values):
        lhs = self.rng.choice(values[-3:])
        lhs = self.move(lhs) if self.rng.random() < 0.2 else lhs
        predicate = self.rng.choice(PREDICATES)
        return self.emit(f"arith.cmpi {predicate}, {lhs}, {self.operand(values)} : i4")

    def observe(self, values):
        for _ in range(2):
            self.lines.append(f"func.call @see({self.compare(values)}) : (i1) -> ()")

    def close(self, values):
        self.lines.append(f"scf.yield {', '.join(values)} : {TYPES} }}")

    def open(self, text):
        name = self.name()
        self.lines.append(f"{name}:3 = {text}")
        return [f"{name}#{i}" for i in range(3)]

    def branch(self, values, depth):
        results = self.open(f"scf.if {self.compare(values)} -> ({TYPES}) {{")
        self.close(self.step(values, depth))
        self.lines.append("else {")
        self.close(self.step(values, depth))
        return results

    def counted(self, values, depth):
        lower, index, carried = self.operand(values), self.name(), [self.name() for _ in range(3)]
        # The increment must not overflow.
        upper = self.emit(f"arith.minsi {self.operand(values)}, {self.constant([5])} : i4")
        starts = ", ".join(f"{name} = {self.operand([*values, lower])}" for name in carried)
        results = self.open(
            f"scf.for {index} = {lower} to {upper} step {self.constant([1, 1, 2, 3])} "
            f"iter_args({starts}) -> ({TYPES}) : i4 {{"
        )
        self.close(self.step([*values, index, *carried], depth))
        self.observe([*values, lower, upper, *results])
        return results

    def fuelled(self, condition):
        fuel = self.emit("func.call @burn() : () -> i1")
        return self.emit(f"arith.andi {condition}, {fuel} : i1")

    def repeated(self, values, depth):
        carried, passed = ([self.name() for _ in range(3)] for _ in range(2))
        starts = ", ".join(f"{name} = {self.operand(values)}" for name in carried)
        results = self.open(f"scf.while ({starts}) : ({TYPES}) -> ({TYPES}) {{")
        tests_last = self.rng.random() < 0.4
        tested = self.step(values + carried, depth) if tests_last else carried
        condition = self.fuelled(self.compare(values + tested))
        self.lines.append(f"scf.condition({condition}) {', '.join(tested)} : {TYPES}")
        self.lines.append(f"}} do {{ ^bb0({', '.join(f'{name}: i4' for name in passed)}):")
        self.close(passed if tests_last else self.step(values + passed, depth))
        return results

    def call(self, values):
        self.lines.append(f"scf.if {self.fuelled(self.compare(values))} {{")
        arguments = ", ".join(self.move(value) for value in values[-3:])
        self.lines.append(f"func.call @{self.callee}({arguments}) : ({TYPES}) -> () }}")

    def step(self, values, depth):
        """Returns what becomes of the last three of `values`."""
        self.observe(values)
        if self.rng.random() < 0.15:
            self.call(values)
        if depth > 0 and self.rng.random() < 0.6:
            kind = self.rng.choice([self.branch, self.branch, self.counted, self.repeated])
            return kind(values, depth - 1)
        return [self.move(value) if self.rng.random() < 0.7 else value for value in values[-3:]]


def main(seed, count):
    rng = random.Random(seed)
    print(PRELUDE)
    for i in range(count):
        inner, outer = Function(rng, f"inner{i}"), Function(rng, f"inner{i}")
        inner.step(["%x", "%y", "%z"], 1)
        print(f"func.func private @inner{i}(%x: i4, %y: i4, %z: i4) {{", *inner.lines, sep="\n")
        values = ["%x", "%y", outer.constant([0, 1])]
        values += rng.choice([outer.counted, outer.repeated])(values, 2)
        outer.observe(values)
        print(f"return }}\nfunc.func @outer{i}(%x: i4, %y: i4) {{", *outer.lines, sep="\n")
        print("return }")
    print("""func.func @main() {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %c4 = arith.constant 4 : i64
  %c40 = arith.constant 40 : i64
  %c256 = arith.constant 256 : i64
  %fuel = memref.get_global @fuel : memref<i64>
  %hash = memref.get_global @hash : memref<i64>""")
    for i in range(count):
        print(f"""  scf.for %input = %c0 to %c256 step %c1 : i64 {{
    %high = arith.shrui %input, %c4 : i64
    %x = arith.trunci %input : i64 to i4
    %y = arith.trunci %high : i64 to i4
    memref.store %c40, %fuel[] : memref<i64>
    func.call @outer{i}(%x, %y) : (i4, i4) -> ()
  }}
  %hash{i} = memref.load %hash[] : memref<i64>
  vector.print %hash{i} : i64""")
    print("  return\n}")


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]))
