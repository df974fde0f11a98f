"""The parts that random loop nests are made of: loops, subscripts, accesses and arithmetic.

A nest is a function of the sizes n, m, l and t, the matrices a, b and c, a matrix d of narrower
elements, and a vector `row`. No subscript is negative, and the builder knows how large each can
get, so that the buffers can be just large enough.
"""

import sys
from collections import defaultdict
from collections.abc import Callable
from contextlib import contextmanager
from dataclasses import dataclass
from math import prod
from pathlib import Path

sys.path.append(str(Path(__file__).parents[3] / "Inputs"))
from emitter import Emitter

NARROWER = {"f64": "f32", "f32": "i8", "i64": "i32", "i32": "i8", "i16": "i8"}
RANKS = {"a": 2, "b": 2, "c": 2, "row": 1, "d": 2}


@dataclass(frozen=True)
class Index:
    name: str
    # Its greatest value, given the sizes.
    peak: Callable
    # The size that a loop's counter stays below.
    size: str = ""


class NestBuilder(Emitter):
    def __init__(self, rng):
        super().__init__(rng)
        self.element = rng.choice(["f64", "f64", "f32", "i32", "i32", "i64", "i16"])
        self.is_float = self.element[0] == "f"
        self.is_strided = rng.random() < 0.15
        # How likely each chance for an irregularity is taken. Plain nests are transformed most.
        self.oddness = rng.choice([0, 0, 0.05, 0.1, 0.2])
        self.may_alias = True
        self.prologue, self.live = [], []
        self.open_loops, self.accesses = [], []
        self.subscripts = defaultdict(list)

    def is_odd(self):
        return self.rng.random() < self.oddness

    def element_of(self, buffer):
        return NARROWER[self.element] if buffer == "d" else self.element

    def type_of(self, buffer):
        rank = RANKS[buffer]
        layout = f", strided<[{', '.join('?' * rank)}], offset: ?>" if self.is_strided else ""
        return f"memref<{'?x' * rank}{self.element_of(buffer)}{layout}>"

    def shape_of(self, buffer, sizes):
        return [
            max([0, *(index.peak(sizes) + 1 for index in self.subscripts[buffer, dimension])])
            for dimension in range(RANKS[buffer])
        ]

    def count_accesses(self, sizes):
        return sum(prod(sizes[size] for size in loops) for loops in self.accesses)

    # Subscripts.

    def index_op(self, op, lhs, rhs):
        if isinstance(rhs, int):
            rhs = self.constant(rhs).name
        return self.emit(f"arith.{op} {lhs}, {rhs} : index")

    def constant(self, value):
        return Index(self.emit(f"arith.constant {value} : index"), lambda _: value)

    def shift(self, index, offset):
        if offset == 0:
            return index
        name = self.index_op("addi" if offset > 0 else "subi", index.name, abs(offset))
        return Index(name, lambda sizes: index.peak(sizes) + offset)

    def add(self, lhs, rhs):
        name = self.index_op("addi", lhs.name, rhs.name)
        return Index(name, lambda sizes: lhs.peak(sizes) + rhs.peak(sizes))

    def mirror(self, counter):
        last = self.index_op("subi", f"%{counter.size}", 1)
        return Index(self.index_op("subi", last, counter.name), counter.peak, counter.size)

    def flatten(self, row, column):
        start = self.index_op("muli", row.name, f"%{column.size}")
        name = self.index_op("addi", start, column.name)
        return Index(name, lambda sizes: sizes[row.size] * sizes[column.size] - 1)

    def distort(self, index):
        op = self.rng.choice(["shift", "shift", "mirror", "muli", "divsi", "remui", "square"])
        if op == "shift" or not index.size:
            return self.shift(index, self.rng.choice([1, 2]))
        if op == "mirror":
            return self.mirror(index)
        if op == "square":
            square = self.index_op("muli", index.name, index.name)
            return Index(self.index_op("remui", square, 7), lambda _: 6)
        factor = 2 if op == "muli" else 1
        return Index(self.index_op(op, index.name, 2), lambda sizes: index.peak(sizes) * factor)

    # Accesses.

    def place(self, buffer, *indices):
        for dimension, index in enumerate(indices):
            self.subscripts[buffer, dimension].append(index)
        self.accesses.append(tuple(self.open_loops))
        return f"%{buffer}[{', '.join(index.name for index in indices)}] : {self.type_of(buffer)}"

    def read(self, buffer, *indices):
        value = self.emit(f"memref.load {self.place(buffer, *indices)}")
        if buffer != "d":
            return value
        widen = {"f64": "extf", "f32": "sitofp"}.get(self.element)
        widen = widen or self.rng.choice(["extsi", "extui"])
        return self.emit(f"arith.{widen} {value} : {self.element_of(buffer)} to {self.element}")

    def load(self, buffer, *indices):
        """Reads an operand: this element, or now and then another."""
        if buffer != "row" and self.is_odd():
            buffer = self.rng.choice("abcdd")
        return self.read(buffer, *(self.distort(at) if self.is_odd() else at for at in indices))

    def store(self, value, buffer, *indices):
        line = f"memref.store {value}, {self.place(buffer, *indices)}"
        if self.is_odd():
            line = f"scf.if {self.condition(value, indices)} {{ {line} }}"
        self.lines.append(line)

    def update(self, term, buffer, *indices, op=None):
        self.store(self.combine(self.read(buffer, *indices), term, op), buffer, *indices)

    def condition(self, value, indices):
        if self.rng.random() < 0.4:
            return self.exceeds(value, "%factor")
        predicate = self.rng.choice(["slt", "ne", "uge", "eq"])
        other = self.rng.choice([indices[0].name, "%m", self.constant(4).name])
        return self.emit(f"arith.cmpi {predicate}, {indices[-1].name}, {other} : index")

    # Arithmetic.

    def exceeds(self, lhs, rhs):
        compare = "cmpf ogt" if self.is_float else "cmpi sgt"
        return self.emit(f"arith.{compare}, {lhs}, {rhs} : {self.element}")

    def apply(self, op, *operands):
        return self.emit(f"{op} {', '.join(operands)} : {self.element}")

    def reduction(self):
        floats, integers = ["addf", "subf", "maximumf"], ["addi", "subi", "minsi", "maxui", "xori"]
        ops = floats if self.is_float else integers
        return "arith." + self.rng.choice(ops[:1] * 3 + ops)

    def combine(self, lhs, rhs, op=None):
        """Applies `op`, or mixes the values so that order matters and floats stay in range."""
        if op:
            return self.apply(op, lhs, rhs)
        if self.is_odd():
            lhs = self.decorate(lhs, rhs)
        if self.is_float:
            value = self.apply("arith." + self.rng.choice(["addf", "subf", "mulf"]), lhs, rhs)
            return self.apply("math.fma", value, "%factor", "%factor")
        value = self.apply("arith." + self.rng.choice(["addi", "subi", "xori"]), lhs, rhs)
        return self.apply("arith.muli", value, "%factor")

    def decorate(self, value, other):
        """Passes a value through a math op, a callee, or a choice that depends on it."""
        kind, element = self.rng.choice(["math", "math", "call", "select", "if"]), self.element
        if kind == "call":
            signature = f"({element}, {element}) -> {element}"
            return self.emit(f"func.call @blend_{element}({value}, {other}) : {signature}")
        if kind == "select":
            return self.apply("arith.select", self.exceeds(value, other), value, "%factor")
        if kind == "if":
            arms = (f"{{ scf.yield {arm} : {element} }}" for arm in (value, "%factor"))
            return self.emit(
                f"scf.if {self.exceeds(value, other)} -> {element} {' else '.join(arms)}"
            )
        if not self.is_float:
            return self.apply("math." + self.rng.choice(["absi", "ctpop", "ctlz"]), value)
        op = self.rng.choice(["sqrt", "sqrt", "floor", "sin"])
        return self.apply(f"math.{op}", self.apply("math.absf", value))

    # Loops.

    def header(self, size, lower, upper):
        """Returns a counter from 0 or `lower`, up to `size` or an `upper` that is no greater."""
        lower = (lower or self.constant(int(self.is_odd()))).name
        upper = upper.name if upper else f"%{size}"
        step = self.constant(self.rng.choice([2, 3]) if self.is_odd() else 1).name
        counter = Index(self.name("%i"), lambda sizes: sizes[size] - 1, size)
        return counter, f"scf.for {counter.name} = {lower} to {upper} step {step}"

    def around(self, outer, size):
        """Random bounds that depend on the counter `outer`: a triangle or a band."""
        kind = self.rng.choice(["below", "through", "from", "above", "band"])
        if kind in ("from", "above"):
            return {"size": size, "lower": self.shift(outer, int(kind == "above"))}
        if kind != "band":
            return {"size": outer.size, "upper": self.shift(outer, int(kind == "through"))}
        lower = self.index_op("maxsi", self.shift(outer, -self.rng.choice([2, 19])).name, 0)
        upper = self.index_op("minsi", self.shift(outer, self.rng.choice([3, 40])).name, f"%{size}")
        return {"size": size, "lower": Index(lower, None), "upper": Index(upper, None)}

    @contextmanager
    def region(self, opening, *sizes):
        self.lines.append(opening + " {")
        self.open_loops += sizes
        yield
        del self.open_loops[-len(sizes) :]
        self.lines.append("}")

    @contextmanager
    def loop(self, size, lower=None, upper=None, *, downward=False):
        counter, header = self.header(size, lower, upper)
        with self.region(header, size):
            yield self.mirror(counter) if downward else counter

    def carry(self, starts, step, size, lower=None, upper=None):
        """A loop that takes scalars from `starts` through `step(counter, *scalars)`."""
        counter, header = self.header(size, lower, upper)
        if self.rng.random() < 0.3:
            return self.carry_in_slots(starts, step, counter, header)
        result, carried = self.name(), [self.name() for _ in starts]
        arguments = ", ".join(map(" = ".join, zip(carried, starts, strict=True)))
        types = ", ".join([self.element] * len(starts))
        opening = f"{result}:{len(starts)} = {header} iter_args({arguments}) -> ({types})"
        with self.region(opening, size):
            self.lines.append(f"scf.yield {', '.join(step(counter, *carried))} : {types}")
        return [f"{result}#{position}" for position in range(len(starts))]

    def carry_in_slots(self, starts, step, counter, header):
        kind = f"memref<{self.element}>"
        slots = [self.name() for _ in starts]
        self.prologue += [f"{slot} = memref.alloca() : {kind}" for slot in slots]

        def save(values):
            for value, slot in zip(values, slots, strict=True):
                self.lines.append(f"memref.store {value}, {slot}[] : {kind}")

        def restore():
            return [self.emit(f"memref.load {slot}[] : {kind}") for slot in slots]

        save(starts)
        with self.region(header, counter.size):
            save(step(counter, *restore()))
        return restore()
