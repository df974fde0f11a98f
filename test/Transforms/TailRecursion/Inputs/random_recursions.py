"""Prints a program of random recursive functions, whose @main prints all that they compute.

Usage: random_recursions.py counters|shapes SEED COUNT
"""

import operator
import random
import sys

WIDTHS = {"i3": 3, "i8": 8, "i16": 16, "i64": 64, "index": 64}
RELATIONS = {"lt": operator.lt, "le": operator.le, "gt": operator.gt, "ge": operator.ge}
PREDICATES = ["eq", "ne"] * 2 + [sign + relation for sign in "su" for relation in RELATIONS]
COMBINERS = ["addi", "muli", "andi", "ori", "xori", "minsi", "maxsi", "minui", "maxui"]
MAX_DEPTH = 300
CELL = "memref<i64>"


def wrap(value: int, kind: str) -> int:
    half = 1 << (WIDTHS[kind] - 1)
    return (value + half) % (2 * half) - half


def holds(predicate: str, lhs: int, rhs: int) -> bool:
    if predicate in ("eq", "ne"):
        return (lhs == rhs) == (predicate == "eq")
    if predicate[0] == "u":
        lhs, rhs = lhs % 2**64, rhs % 2**64
    return bool(RELATIONS[predicate[1:]](lhs, rhs))


class Code:
    """The lines of one function's body."""

    def __init__(self) -> None:
        self.lines: list[str] = []

    def emit(self, line: str) -> None:
        self.lines.append(line)

    def value(self, op: str, count: int = 1) -> str:
        name = f"%v{len(self.lines)}"
        self.emit(f"{name}:{count} = {op}")
        return name

    def constant(self, number: int, kind: str = "i64") -> str:
        return self.value(f"arith.constant {wrap(number, kind)} : {kind}")

    def binary(self, op: str, lhs: str, rhs: str, kind: str = "i64", flags: str = "") -> str:
        return self.value(f"arith.{op} {lhs}, {rhs} {flags} : {kind}")

    def mix(self, digest: str, value: str, kind: str = "i64") -> str:
        if kind != "i64":
            cast = "index_cast" if kind == "index" else "extsi"
            value = self.value(f"arith.{cast} {value} : {kind} to i64")
        return self.binary("addi", self.binary("muli", digest, self.constant(1000003)), value)

    def record(self, value: str, kind: str = "i64") -> None:
        """Leaves a trace of `value` in %cell that depends on the order of all such traces."""
        digest = self.mix(self.value(f"memref.load %cell[] : {CELL}"), value, kind)
        self.emit(f"memref.store {digest}, %cell[] : {CELL}")

    def show(self, values: list[str]) -> None:
        digest = self.value(f"memref.load %cell[] : {CELL}")
        for value in values:
            digest = self.mix(digest, value)
        self.emit(f"vector.print {digest} : i64")

    def function(self, header: str) -> str:
        return "\n".join([f"func.func {header} {{", *self.lines, "}"])


class Counter:
    """A recursion that counts in any way, called with values at the ends of their range."""

    def __init__(self, rng: random.Random, name: str) -> None:
        self.rng, self.name = rng, name
        self.kind, self.other_kind = rng.choices(list(WIDTHS), [1, 4, 1, 1, 2], k=2)
        self.step = wrap(rng.choice([1, 1, 1, 2, 3, 7, 100, 128]) * rng.choice([1, -1]), self.kind)
        self.predicate = rng.choice(PREDICATES)
        self.mirrored, self.goes_on, self.no_wrap = (rng.random() < p for p in (0.5, 0.5, 0.25))
        self.offset, self.limit_offset = rng.choices([0, 0, 0, 1, -1, 5], k=2)
        self.fixed_limit = self.extreme() if rng.random() < 0.3 else None
        self.type = f"({CELL}, {self.kind}, {self.kind}, {self.other_kind}, i64) -> i64"

    def extreme(self) -> int:
        anchor = self.rng.choice([0, 1 << (WIDTHS[self.kind] - 1)])
        return wrap(anchor + self.rng.choice([0, -1, self.rng.randint(-9, 9)]), self.kind)

    def ends(self, counter: int, limit: int) -> bool:
        """Whether this call returns soon, without undefined behaviour."""
        for _ in range(MAX_DEPTH):
            sides = [wrap(counter + self.offset, self.kind)]
            sides.insert(not self.mirrored, wrap(limit + self.limit_offset, self.kind))
            if holds(self.predicate, *sides) != self.goes_on:
                return True
            exact = counter + self.step
            counter = wrap(exact, self.kind)
            if self.no_wrap and counter != exact:
                break
        return False

    def define(self) -> str:
        code, kind, other = Code(), self.kind, self.other_kind

        def plus(value: str, number: int, kind: str, flags: str = "") -> str:
            if not flags and self.rng.random() < 0.5:
                return code.binary("subi", value, code.constant(-number, kind), kind)
            return code.binary("addi", value, code.constant(number, kind), kind, flags)

        code.record("%i", kind)
        limit = "%n" if self.fixed_limit is None else code.constant(self.fixed_limit, kind)
        sides = [plus("%i", self.offset, kind)]
        sides.insert(not self.mirrored, plus(limit, self.limit_offset, kind))
        test = code.value(f"arith.cmpi {self.predicate}, {sides[0]}, {sides[1]} : {kind}")
        digest = code.mix(code.mix("%digest", "%j", other), "%i", kind)
        result = code.value(f"scf.if {test} -> i64 {{")
        for is_true in (True, False):
            if is_true == self.goes_on:
                i = plus("%i", self.step, kind, "overflow<nsw>" * self.no_wrap)
                j = plus("%j", self.rng.choice([1, -1, 6, self.step, -2 * self.step]), other)
                call = f"func.call @{self.name}(%cell, {i}, %n, {j}, {digest}) : {self.type}"
                code.emit(f"scf.yield {code.value(call)} : i64")
            else:
                code.emit(f"scf.yield {digest} : i64")
            code.emit("} else {" if is_true else "}")
        code.emit(f"return {result} : i64")
        parameters = f"%cell: {CELL}, %i: {kind}, %n: {kind}, %j: {other}, %digest: i64"
        return code.function(f"@{self.name}({parameters}) -> i64")

    def exercise(self, code: Code, tries: int = 12) -> None:
        for _ in range(tries):
            limit = self.extreme() if self.fixed_limit is None else self.fixed_limit
            near = limit - self.step * self.rng.randint(-2, 5) + self.rng.choice([0, 0, 1, -1])
            start = self.rng.choice([wrap(near, self.kind), self.extreme()])
            if self.ends(start, limit):
                i, n = (code.constant(number, self.kind) for number in (start, limit))
                j, seed = code.constant(126, self.other_kind), code.constant(1)
                call = f"func.call @{self.name}(%cell, {i}, {n}, {j}, {seed}) : {self.type}"
                code.show([code.value(call)])


class Shape:
    """A recursion through a random tree of branches, with calls of all kinds at its leaves."""

    TYPE = f"({CELL}, i64, i64, i64) -> (i64, i64)"

    def __init__(self, rng: random.Random, name: str) -> None:
        self.rng, self.name = rng, name
        self.combiners = rng.choices(COMBINERS, k=2)
        self.exits = rng.choice([0, 0.3])
        self.code = Code()

    def operand(self) -> str:
        lhs, rhs = self.rng.choices(["%n", "%a", "%b", self.code.constant(77)], k=2)
        return self.rng.choice([lhs, self.code.binary("subi", self.code.mix(lhs, rhs), "%n")])

    def call(self) -> list[str]:
        code = self.code
        n = code.binary("subi", "%n", code.constant(self.rng.choice([1, 1, 1, 1, 2])))
        a = self.rng.choice(["%a", "%a", "%b", self.operand()])
        b = self.rng.choice(["%b", "%b", "%a", code.binary("addi", "%b", code.constant(3))])
        results = code.value(f"func.call @{self.name}(%cell, {n}, {a}, {b}) : {self.TYPE}", 2)
        return [f"{results}#0", f"{results}#1"]

    def combine(self, value: str, combiner: str) -> str:
        if self.rng.random() < 0.1:
            combiner = self.rng.choice([*COMBINERS, "subi", "subi", "select", "select"])
        sides = self.rng.sample([value, self.operand()], 2)
        if combiner != "select":
            return self.code.binary(combiner, sides[0], sides[1])
        test = self.code.binary(f"cmpi {self.rng.choice(PREDICATES)},", sides[0], sides[1])
        self.rng.shuffle(sides)
        return self.code.value(f"arith.select {test}, {sides[0]}, {sides[1]} : i64")

    def finish(self, values: list[str]) -> str:
        values = [
            self.combine(value, combiner) if self.rng.random() < 0.4 else value
            for value, combiner in zip(values, self.combiners, strict=True)
        ]
        if self.rng.random() < 0.03:
            values.reverse()
        if self.rng.random() < 0.03:
            self.code.record(self.operand())
        return f"{values[0]}, {values[1]} : i64, i64"

    def effect(self) -> None:
        code, value = self.code, self.operand()
        if self.rng.random() < 0.2:
            slot = code.value(f"memref.alloca() : {CELL}")
            code.emit(f"memref.store {value}, {slot}[] : {CELL}")
            value = code.value(f"memref.load {slot}[] : {CELL}")
        code.record(self.call()[0] if self.rng.random() < 0.03 else value)

    def choice(self, at_root: bool) -> tuple[str, list[bool]]:
        """A condition, and for each outcome whether it may lead to a call."""
        if at_root:
            predicate = self.rng.choice(["sgt", "sle"])
            test = self.code.binary(f"cmpi {predicate},", "%n", self.code.constant(0))
            return test, [predicate == "sgt", predicate == "sle"]
        self.effect()
        return self.code.value(f"arith.trunci {self.operand()} : i64 to i1"), [True, True]

    def structured(self, depth: int, recurs: bool, at_root: bool = False) -> list[str]:
        code = self.code
        if not recurs or (depth == 0 and self.rng.random() < self.exits):
            return [self.operand(), self.operand()]
        if depth == 0:
            return self.call()
        test, arms = self.choice(at_root)
        head, middle = f"scf.if {test} -> (i64, i64) {{", "} else {"
        if self.rng.random() < 0.2:
            flag = code.value(f"arith.index_castui {test} : i1 to index")
            head, middle = f"scf.index_switch {flag} -> i64, i64 case 1 {{", "} default {"
        results = code.value(head, 2)
        for arm, end in zip(arms, [middle, "}"], strict=True):
            code.emit(f"scf.yield {self.finish(self.structured(self.rng.randrange(depth), arm))}")
            code.emit(end)
        return [f"{results}#0", f"{results}#1"]

    def branching(self, depth: int, recurs: bool, at_root: bool = False) -> None:
        code = self.code
        if depth == 0 or not recurs:
            values = self.finish(self.structured(self.rng.choice([0, 0, 1]), recurs))
            code.emit(self.rng.choice([f"return {values}", f"cf.br ^shared({values})"]))
            return
        test, arms = self.choice(at_root)
        labels = [f"^{side}{len(code.lines)}" for side in ("then", "else")]
        code.emit(f"cf.cond_br {test}, {labels[0]}, {labels[1]}")
        for arm, label in zip(arms, labels, strict=True):
            code.emit(f"{label}:")
            self.branching(self.rng.randrange(depth), arm)

    def define(self) -> str:
        self.code.record("%a")
        if self.rng.random() < 0.5:
            values = self.structured(4, recurs=True, at_root=True)
        else:
            self.branching(3, recurs=True, at_root=True)
            self.code.emit("^shared(%first: i64, %second: i64):")
            values = ["%first", "%second"]
        self.code.emit(f"return {self.finish(values)}")
        parameters = f"%cell: {CELL}, %n: i64, %a: i64, %b: i64"
        return self.code.function(f"@{self.name}({parameters}) -> (i64, i64)")

    def exercise(self, code: Code) -> None:
        for depth in (0, 1, 4, 7):
            numbers = (depth, self.rng.randint(-99, 99), self.rng.getrandbits(64))
            arguments = ", ".join(code.constant(number) for number in numbers)
            results = code.value(f"func.call @{self.name}(%cell, {arguments}) : {self.TYPE}", 2)
            code.show([f"{results}#0", f"{results}#1"])


def main() -> None:
    family, seed, count = sys.argv[1:]
    rng = random.Random(int(seed))
    entry = Code()
    entry.emit(f"%cell = memref.alloca() : {CELL}")
    entry.emit(f"memref.store {entry.constant(0)}, %cell[] : {CELL}")
    for number in range(int(count)):
        name = f"f{number}"
        recursion = Counter(rng, name) if family == "counters" else Shape(rng, name)
        print(recursion.define())
        calls = Code()
        recursion.exercise(calls)
        calls.emit("return")
        print(calls.function(f"@call_{name}(%cell: {CELL})"))
        entry.emit(f"func.call @call_{name}(%cell) : ({CELL}) -> ()")
    entry.emit("return")
    print(entry.function("@main()"))


if __name__ == "__main__":
    main()
