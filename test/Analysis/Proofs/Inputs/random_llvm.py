"""Prints a seeded random program in the llvm dialect, to be judged and never run.

usage: random_llvm.py SEED FUNCTIONS

Its 5-bit integers and 8-bit pointers meet flags, poison and undefined behaviour freely. The
functions have joins, switches and loops, and the internal ones are called by the others.
"""

import random
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[3] / "Inputs"))
from emitter import Emitter

PREDICATES = ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]
CONSTANTS = [0, 0, 1, 1, 1, -1, -1, 2, 3, 4, 7, -4, 15, -16]
WRAP_FLAGS = ["", "overflow<nsw>", "overflow<nuw>", "overflow<nsw, nuw>"]
INTRINSICS = ["smin", "smax", "umin", "umax", "uadd.sat", "usub.sat", "sadd.sat", "ssub.sat"]
PAIR = "!llvm.struct<(i5, i1)>"
PARAMETERS = "(i5, i5, i5, !llvm.ptr)"


class Function(Emitter):
    def __init__(self, rng, callees):
        super().__init__(rng)
        self.callees = callees

    def emit(self, text):
        return super().emit(f"llvm.{text}")

    def constant(self, value):
        return self.emit(f"mlir.constant({value} : i5) : i5")

    def pick(self, values):
        return self.rng.choice(values[-3:] if self.rng.random() < 0.6 else values)

    def operand(self, values):
        is_constant = self.rng.random() < 0.35
        return self.constant(self.rng.choice(CONSTANTS)) if is_constant else self.pick(values)

    def pointer(self, values):
        base = "%p"
        for _ in range(self.rng.choice([0, 1, 1, 2])):
            flags = self.rng.choice(["", "inbounds", "inbounds", "nuw", "nusw", "inbounds|nuw"])
            element = self.rng.choice(["i8", "i8", "i32", "!llvm.array<3 x i8>"])
            base = self.emit(
                f"getelementptr {flags} {base}[{self.operand(values)}] "
                f": (!llvm.ptr, i5) -> !llvm.ptr, {element}"
            )
        return base

    def compare(self, lhs, rhs, kind="i5"):
        flag = "{pare.samesign}" if self.rng.random() < 0.1 else ""
        return self.emit(f'icmp "{self.rng.choice(PREDICATES)}" {lhs}, {rhs} {flag} : {kind}')

    def with_overflow(self, values, field):
        name = self.rng.choice("su") + self.rng.choice(["add", "sub", "mul"])
        operands = f"{self.pick(values)}, {self.operand(values)}"
        pair = self.name()
        self.lines.append(
            f'{pair} = "llvm.intr.{name}.with.overflow"({operands}) : (i5, i5) -> {PAIR}'
        )
        return self.emit(f"extractvalue {pair}[{field}] : {PAIR}")

    def condition(self, values):
        kind = self.rng.random()
        if kind < 0.65:
            return self.compare(self.pick(values), self.operand(values))
        if kind < 0.75:
            return self.compare(self.pointer(values), self.pointer(values), "!llvm.ptr")
        if kind < 0.8:
            return self.with_overflow(values, 1)
        if kind < 0.83:
            return self.emit(f"freeze {self.condition(values)} : i1")
        lhs, rhs = self.condition(values), self.condition(values)
        if kind < 0.93:
            return self.emit(f"{self.rng.choice(['and', 'or'])} {lhs}, {rhs} : i1")
        arms = self.rng.choice([f"{rhs}, %false", f"%true, {rhs}"])
        return self.emit(f"select {lhs}, {arms} : i1, i1")

    def cast(self, value):
        rng = self.rng
        extension = rng.choice(["sext", "zext", "zext nneg"])
        if rng.random() < 0.5:
            cut = self.emit(f"trunc {value} {rng.choice(WRAP_FLAGS)} : i5 to i3")
            return self.emit(f"{extension} {cut} : i3 to i5")
        wide = self.emit(f"{extension} {value} : i5 to i8")
        twice = self.emit(f"add {wide}, {wide} {rng.choice(WRAP_FLAGS)} : i8")
        return self.emit(f"trunc {twice} {rng.choice(WRAP_FLAGS)} : i8 to i5")

    def value(self, values):
        rng, lhs, rhs = self.rng, self.pick(values), self.operand(values)
        wrapping = rng.choice(["add", "add", "sub", "sub", "mul", "shl"])
        dividing = rng.choice(["udiv", "sdiv", "lshr", "ashr"]) + rng.choice(["", " exact"])
        other = rng.choice(["and", "or", "or disjoint", "xor", "urem", "srem", dividing, dividing])
        makers = [lambda: self.emit(f"{wrapping} {lhs}, {rhs} {rng.choice(WRAP_FLAGS)} : i5")] * 6
        makers += [lambda: self.emit(f"{other} {lhs}, {rhs} : i5")] * 3
        makers += [
            lambda: self.emit(f"intr.{rng.choice(INTRINSICS)}({lhs}, {rhs}) : (i5, i5) -> i5"),
            lambda: self.emit(f"select {self.condition(values)}, {lhs}, {rhs} : i1, i5"),
            lambda: self.emit(f"freeze {lhs} : i5"),
            lambda: self.with_overflow(values, 0),
            lambda: self.cast(lhs),
            lambda: self.absolute(lhs),
        ]
        return rng.choice(makers)()

    def absolute(self, value):
        name, flag = self.name(), self.rng.choice(["true", "false"])
        self.lines.append(
            f'{name} = "llvm.intr.abs"({value}) <{{is_int_min_poison = {flag}}}> : (i5) -> i5'
        )
        return name

    def statements(self, values, depth):
        """Returns the values that are in scope afterwards."""
        values = list(values)
        for _ in range(self.rng.randint(2, 5)):
            kind = self.rng.random()
            if kind < 0.3:
                values.append(self.value(values))
            elif kind < 0.37:
                self.lines.append(f"llvm.intr.assume {self.condition(values)} : i1")
            elif kind < 0.45 and self.callees:
                arguments = ", ".join(self.operand(values) for _ in range(3))
                callee = self.rng.choice(self.callees)
                self.lines.append(f"llvm.call {callee}({arguments}, %p) : {PARAMETERS} -> ()")
            elif kind < 0.7 or depth == 0:
                self.lines.append(f"llvm.call @observe({self.condition(values)}) : (i1) -> ()")
            else:
                values += self.rng.choice([self.diamond, self.loop])(values, depth - 1)
        return values

    def diamond(self, values, depth):
        left, right, join, joined = (*(self.name("^b") for _ in range(3)), self.name())
        if self.rng.random() < 0.8:
            self.lines.append(f"llvm.cond_br {self.condition(values)}, {left}, {right}")
        else:
            cases = ", ".join(f"{case}: {right}" for case in self.rng.sample(range(5), 2))
            self.lines.append(f"llvm.switch {self.pick(values)} : i5, {left} [{cases}]")
        for block in (left, right):
            self.lines.append(f"{block}:")
            passed = self.operand(self.statements(values, depth))
            self.lines.append(f"llvm.br {join}({passed} : i5)")
        self.lines.append(f"{join}({joined}: i5):")
        return [joined]

    def loop(self, values, depth):
        rng = self.rng
        header, body, done = (self.name("^b") for _ in range(3))
        counter, other, bound = self.name(), self.name(), self.operand(values)
        initial = f"{self.operand(values)}, {self.operand(values)}"
        self.lines.append(f"llvm.br {header}({initial} : i5, i5)")
        self.lines.append(f"{header}({counter}: i5, {other}: i5):")
        tests_last = rng.random() < 0.4
        if not tests_last:
            limit = rng.choice([bound, bound, other])
            self.lines.append(f"llvm.cond_br {self.compare(counter, limit)}, {body}, {done}")
            self.lines.append(f"{body}:")
        inner = self.statements([*values, bound, other, counter], depth)
        moved = [
            self.emit(f"add {value}, {step} {rng.choice(WRAP_FLAGS)} : i5")
            for value in (counter, other)
            for step in [self.constant(rng.choice([1, 1, 1, -1, -1, 2, -3]))]
        ]
        back = f"{header}({moved[0]}, {rng.choice([moved[1], other, self.pick(inner)])} : i5, i5)"
        if tests_last:
            self.lines.append(f"llvm.cond_br {self.compare(moved[0], bound)}, {back}, {done}")
        else:
            self.lines.append(f"llvm.br {back}")
        self.lines.append(f"{done}:")
        return [other, counter]


def main(seed, count):
    rng = random.Random(seed)
    print("module attributes {dlti.dl_spec = #dlti.dl_spec<")
    print("  !llvm.ptr = dense<8> : vector<4xi64>>} {")
    print("llvm.func @observe(i1)")
    internal = []
    for number in range(count):
        function, linkage = Function(rng, internal[-1:]), "" if number % 2 else "internal"
        function.statements(function.statements(["%x", "%y", "%z"], 2), 0)
        print(f"llvm.func {linkage} @f{number}(%x: i5, %y: i5, %z: i5, %p: !llvm.ptr) {{")
        print("%true = llvm.mlir.constant(true) : i1\n%false = llvm.mlir.constant(false) : i1")
        print(*function.lines, "llvm.return }", sep="\n")
        if linkage:
            internal.append(f"@f{number}")
    print("}")


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]))
