"""Finds or makes the operands of a function's ops, and makes numbers of their results."""

import contextlib
import functools

from object_types import (
    NUMBER,
    VIEW,
    Array,
    Box,
    Cell,
    Closure,
    Variant,
    has_view,
    may_be_global,
    rank,
)
from twin_code import kinds_of
from twin_objects import has_literals


class Operands:
    """The values in scope. Those not yet used are preferred, so objects are often unshared."""

    def __init__(self, case, code):
        self.case, self.rng, self.family, self.code = case, case.rng, case.family, code
        self.scope, self.used, self.depth = list(code.parameters), set(), 0

    def chance(self, probability):
        return self.rng.random() < probability

    @contextlib.contextmanager
    def nested(self, values=()):
        outer = self.scope, self.used
        self.scope, self.used = [*self.scope, *values], set(self.used)
        self.depth += 1
        yield
        self.depth -= 1
        self.scope, self.used = outer

    def find(self, fits):
        values = [it for it in self.scope if fits(it.kind)]
        unused = [it for it in values if it not in self.used]
        if not values:
            return None
        value = self.rng.choice(unused[-2:] if unused and self.chance(0.8) else values)
        self.used.add(value)
        return value

    def find_instance(self, sort):
        return self.find(lambda kind: isinstance(kind, sort))

    def pick(self, kind, size=1):
        value = self.chance(0.9) and self.find(lambda other: other == kind)
        return value or self.make(kind, size)

    def gather(self, kinds):
        """A view comes after its array, which it must not leave behind."""
        values = []
        for kind in kinds:
            values.append(self.code.view(values[-1]) if kind == VIEW else self.pick(kind))
        return values

    def some_kinds(self, least, most, has_views=False):
        kinds = []
        for _ in range(self.rng.randint(least, most)):
            present = [it.kind for it in self.scope if it.kind in self.family.kinds]
            kinds.append(self.rng.choice([NUMBER, *self.family.kinds, *present[-4:]]))
            kinds += [VIEW] * (has_views and has_view(kinds[-1]) and self.chance(0.3))
        return kinds

    def number(self):
        value = self.chance(0.8) and self.find(lambda kind: rank(kind) < 0 and kind != VIEW)
        return self.code.widen(value) if value else self.code.constant(self.rng.randrange(1000))

    def below(self, limit):
        return self.code.op("remui", self.code.narrow(self.number(), "index"), limit)

    def test(self):
        if self.chance(0.25) and (earlier := self.find(lambda kind: kind == "i1")):
            return earlier
        if self.chance(0.3):
            test = self.code.compare(self.rng.choice(["ult", "uge"]), self.number(), self.number())
        else:
            test = self.code.compare(self.rng.choice(["eq", "ne"]), self.below(3), 0)
        self.scope.append(test)
        return test

    def make(self, kind, size):
        code = self.code
        if isinstance(kind, Variant):
            tags = (size > 0 and self.chance(0.85) and kind.tags(True)) or kind.tags(False)
            tag = self.rng.choice(tags)
            take = self.pick if size < 2 else self.make
            return code.new(kind, tag, [take(it, size - 1) for it in kind.constructors[tag]])
        if isinstance(kind, Array):
            return self.make_array(kind, size)
        if isinstance(kind, Box):
            return code.box(kind, self.pick(kind.element, size - 1))
        if isinstance(kind, Cell):
            if may_be_global(kind.element) and self.chance(0.4):
                return code.global_cell(kind, self.case.some_global(kind))
            return code.cell(kind, self.pick(kind.element, size - 1))
        if isinstance(kind, Closure):
            found = [
                self.find(lambda other: other != VIEW and rank(other) <= kind.rank)
                for _ in range(self.rng.randint(0, 3) * self.case.has_room())
            ]
            captures = [it for it in found if it]
            function = self.case.closure_body(kind, kinds_of(captures))
            return code.closure(kind, function.name, captures)
        return self.make_edge(kind) if self.chance(0.1) else self.make_scalar(kind)

    def make_array(self, kind, size):
        code = self.code
        if self.chance(0.35 if has_literals(kind) else 0.2):
            array = code.constant_array(kind)
            for _ in range(self.rng.choice([0, 1, 1, 2])):
                array = code.append(array, self.pick(kind.element, size - 1))
            return array
        length = code.op("addi", self.below(4), self.rng.choice([1] * 20 + [0, 0, 62, 126]))
        return code.array(kind, length, self.pick(kind.element, size - 1))

    def make_edge(self, kind):
        """A scalar on either side of a limit, such as that of the boxes that need no memory."""
        code, limit = self.code, self.rng.choice([2**62, -(2**62)] * 2 + [2**63, 0])
        below = code.constant(self.rng.randrange(2)) if self.chance(0.3) else self.number()
        return code.narrow(code.op("subi", code.constant(limit), code.op("andi", below, 1)), kind)

    def make_scalar(self, kind):
        op = self.rng.choice(["addi", "subi", "muli", "xori"])
        first, second = self.number(), self.number()
        second = self.rng.randrange(1000) if first == second else second
        return self.code.narrow(self.code.op(op, first, second), kind)

    def arguments(self, function):
        values = []
        for kind in function.parameters:
            lent = kind == VIEW and self.find(lambda other: other == VIEW)
            values.append(lent or (self.code.view(values[-1]) if kind == VIEW else self.pick(kind)))
        if function.counts_down:
            values[0] = self.code.op("remui", values[0], 7)
        return values

    def digest(self, value):
        if value.kind == VIEW:
            return self.fold(value)
        if rank(value.kind) < 0:
            return self.code.widen(value)
        return self.code.call(self.case.digest(value.kind), [value], [NUMBER])[0]

    def mix(self, number, values):
        return functools.reduce(self.code.mix, map(self.digest, values), number)

    def fold(self, array):
        def add(at, state):
            return [self.mix(state[0], [self.code.get(array, at)])]

        return self.code.repeat(self.code.length(array), [self.code.constant(1)], add)[0]
