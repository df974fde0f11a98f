"""Prints a random functional program of independent cases, each of which has its own seed.

usage: random_objects.py SEED COUNT

A function calls only those that were finished before it, or its own group on a field of its first
parameter or on a smaller number. So every case ends, and one that takes long is drawn again.
"""

import contextlib
import functools
import itertools
import random
import sys
from typing import NamedTuple

from object_types import NUMBER, VIEW, Array, Cell, Closure, Family, Variant, has_view, rank
from twin_code import TwinCode, evaluate, kinds_of

MAX_FUNCTIONS, MAX_DEPTH, MAX_LINES = 6, 3, 700


class Function(NamedTuple):
    name: str
    parameters: list
    results: list
    counts_down: bool = False


class Body:
    """Fills a function. Values not yet used are preferred, so objects are often unshared."""

    def __init__(self, case, parameters, may_jump):
        self.case, self.rng, self.family = case, case.rng, case.family
        self.code = TwinCode(self.rng, may_jump)
        self.parameters = self.code.fresh(parameters)
        self.scope, self.used, self.depth = list(self.parameters), set(), 0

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

    # Operands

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
            length = code.op("addi", self.below(4), self.rng.choice([1] * 15 + [62]))
            return code.array(kind, length, self.pick(kind.element, size - 1))
        if isinstance(kind, Cell):
            return code.cell(kind, self.pick(kind.element, size - 1))
        if isinstance(kind, Closure):
            found = [
                self.find(lambda other: other != VIEW and rank(other) <= kind.rank)
                for _ in range(self.rng.randint(0, 3) * self.case.has_room())
            ]
            captures = [it for it in found if it]
            function = self.case.closure_body(kind, kinds_of(captures))
            return code.closure(kind, function.name, captures)
        op = self.rng.choice(["addi", "subi", "muli", "xori"])
        first, second = self.number(), self.number()
        second = self.rng.randrange(1000) if first == second else second
        return code.narrow(code.op(op, first, second), kind)

    def arguments(self, function):
        values = []
        for kind in function.parameters:
            lent = kind == VIEW and self.find(lambda other: other == VIEW)
            values.append(lent or (self.code.view(values[-1]) if kind == VIEW else self.pick(kind)))
        if function.counts_down:
            values[0] = self.code.op("remui", values[0], 7)
        return values

    # Steps. Each gives its new values, or None if it found nothing to work on.

    def steps(self, least, most):
        simple = [self.construct, self.select, self.observe, self.call, self.call, self.apply]
        simple += [self.read, self.update, self.lend, self.use_cell] * 2
        compound = [self.branch, self.match, self.match, self.repeat, self.walk, self.overwrite]
        for _ in range(self.rng.randint(least, most)):
            values = None
            while values is None:
                may_nest = self.depth < MAX_DEPTH and self.chance(0.4 / (1 + self.depth))
                values = self.rng.choice(compound if may_nest else simple)()
            self.scope += values

    def block(self, results, values=()):
        with self.nested(values):
            self.steps(0, 2)
            return self.gather(results)

    def construct(self):
        return [self.make(*self.some_kinds(1, 1), 1)]

    def select(self):
        if first := self.find(lambda kind: rank(kind) >= 0 or kind == VIEW):
            second = self.find(lambda kind: kind == first.kind)
            return [self.code.select(self.test(), first, second)]
        return None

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

    def observe(self):
        if value := self.find(lambda kind: rank(kind) >= 0 or kind == VIEW):
            number = self.digest(value)
            if self.chance(0.3):
                self.code.print(number)
            return [number]
        return None

    def call(self):
        if self.case.has_room() and self.chance(0.6):
            define = self.case.recursive_group if self.chance(0.7) else self.case.plain_function
            define(self.some_kinds(0, 2, has_views=True), self.some_kinds(1, 2))
            function = self.case.functions[-1]
        elif self.case.functions:
            function = self.rng.choice(self.case.functions)
        else:
            return None
        return self.code.call(function.name, self.arguments(function), function.results)

    def apply(self):
        it = self.find_instance(Closure)
        return it and self.code.apply(it, self.gather(it.kind.parameters))

    def position(self, array):
        return self.code.constant(0, "index") if self.chance(0.3) else self.within(array)

    def within(self, array):
        return self.below(self.code.length(array))

    def read(self):
        it = self.find(lambda kind: isinstance(kind, Array) or kind == VIEW)
        return it and [self.code.get(it, self.position(it))]

    def update(self):
        it = self.find_instance(Array)
        return it and [self.code.set(it, self.position(it), self.pick(it.kind.element))]

    def lend(self):
        it = self.find(has_view)
        return it and [self.code.view(it)]

    def overwrite(self):
        if not (old := self.find(has_view)):
            return None
        array, view = self.code.mutable_view(old)

        def write(at, state):
            self.code.write(array, view, at, self.mix(self.number(), [self.code.get(view, at)]))
            return state

        if self.chance(0.5):
            write(self.position(view), [])
        else:
            self.code.repeat(self.code.length(array), [], write)
        return [array]

    def use_cell(self):
        if not (it := self.find_instance(Cell)):
            return None
        self.used.discard(it)
        if self.chance(0.4):
            return [self.code.content(it)]
        return self.code.exchange(it, self.pick(it.kind.element), self.chance(0.5))

    def branch(self):
        results = self.some_kinds(0, 2, has_views=True)
        return self.code.branch(self.test(), [lambda _: self.block(results)] * 2, results)

    def cases(self, kind):
        tags = self.rng.sample(range(len(kind.constructors)), len(kind.constructors))
        if len(tags) > 3:
            return [*sorted(tags, key=kind.tags(False).__contains__)[:3], None]
        return [*tags[:-1], None] if self.chance(0.15) else tags

    def rebuild(self, kind, tag, fields, replacements):
        """The same or a like constructor, with most of the same fields."""
        alike = [at for at, it in enumerate(kind.constructors) if it == kinds_of(fields)]
        fields = [
            replacements.get(it) or (it if self.chance(0.7) else self.pick(it.kind))
            for it in fields
        ]
        return self.code.new(kind, tag if self.chance(0.7) else self.rng.choice(alike), fields)

    def match(self):
        if not (it := self.find_instance(Variant)):
            return None
        results = [it.kind] * self.chance(0.5) + self.some_kinds(0, 1, has_views=True)

        def arm(tag, fields, _):
            with self.nested(fields):
                self.steps(0, 1)
                if fields and it.kind in results and self.chance(0.7):
                    self.scope.append(self.rebuild(it.kind, tag, fields, {}))
                return self.gather(results)

        return self.code.match(it, self.cases(it.kind), arm, results)

    def repeat(self):
        kinds = self.some_kinds(0, 3, has_views=True)
        count = self.rng.randint(0, 4) if self.chance(0.4) else self.below(5)
        return self.code.repeat(
            count, self.gather(kinds), lambda at, state: self.block(kinds, [at, *state])
        )

    def walk(self):
        """A loop down the spine of a variant."""
        if not (it := self.find(lambda kind: isinstance(kind, Variant) and kind.tags(True))):
            return None
        tag, kinds = self.rng.choice(it.kind.tags(True)), self.some_kinds(0, 2)
        if it.kind not in it.kind.constructors[tag]:
            return None

        def advance(state):
            fields = self.code.fields(state[0], tag)
            rest = self.rng.choice([field for field in fields if field.kind == it.kind])
            others = [field for field in fields if field != rest]
            return [rest, *self.block(kinds, [*state[1:], *others])]

        def test(state):
            return self.code.compare("eq", self.code.tag(state[0]), tag)

        return self.code.loop([it, *self.gather(kinds)], test, advance)


class RecursiveBody(Body):
    """Fills a member of a group of functions that have the same results."""

    def fill(self, group):
        self.group, self.results = group, group[0].results
        subject = self.parameters[0]
        self.used.add(subject)
        self.steps(0, int(self.chance(0.2)))
        if subject.kind != NUMBER:
            return self.descend(subject, [], [], is_last=True)

        def more(is_last):
            with self.nested():
                return self.ending([self.code.op("subi", subject, 1)], [], is_last)

        arms = [lambda _: self.block(self.results), more]
        return self.code.branch(self.code.compare("eq", subject, 0), arms, self.results, True)

    def descend(self, subject, smaller, opened, is_last):
        def arm(tag, fields, is_last):
            parts = [it for it in fields if rank(it.kind) == subject.kind.rank]
            shapes = [(subject.kind, tag, fields)] * bool(fields)
            with self.nested(fields):
                return self.ending(smaller + parts, opened + shapes, is_last)

        self.used.add(subject)
        return self.code.match(subject, self.cases(subject.kind), arm, self.results, is_last)

    def recurse(self, subject):
        callee = self.rng.choice([it for it in self.group if it.parameters[0] == subject.kind])
        self.used.add(subject)
        rest = self.arguments(Function(callee.name, callee.parameters[1:], []))
        return self.code.call(callee.name, [subject, *rest], self.results)

    def ending(self, smaller, opened, is_last):
        """`smaller` may be recursed on, and `opened` lists the constructors that were matched."""
        self.steps(0, int(self.chance(0.4)))
        if not smaller or (self.depth > 1 and self.chance(0.15)):
            return self.gather(self.results)
        subject = self.rng.choice(smaller)
        if self.depth < MAX_DEPTH and self.chance(0.4 / self.depth):
            if subject.kind != NUMBER and self.chance(0.4):
                others = [it for it in smaller if it != subject]
                return self.descend(subject, others, opened, is_last)

            def arm(is_last):
                with self.nested():
                    return self.ending(smaller, opened, is_last)

            return self.code.branch(self.test(), [arm, arm], self.results, is_last)
        if self.chance(0.25):
            return self.recurse(subject)
        if isinstance(self.results[0], Variant) and self.chance(0.75):
            return self.wrap(subject, smaller, opened)
        if self.results == [NUMBER] and self.chance(0.5):
            return [self.code.op("addi", self.number(), *self.recurse(subject))]
        for it in self.rng.sample(smaller, min(len(smaller), 2)):
            self.scope += self.recurse(it)
        self.steps(0, 2)
        return self.gather(self.results)

    def wrap(self, subject, smaller, opened):
        """A call under constructors, as in a map, an append or an insertion."""
        kind = self.results[0]
        shapes = [it for it in opened if it[0] == kind == subject.kind and subject in it[2]]
        if shapes and self.chance(0.8):
            _, tag, fields = shapes[0]
            others = [it for it in fields if it in smaller and it != subject and it.kind == kind]
            replacements = {it: self.recurse(it)[0] for it in others if self.chance(0.4)}
            replacements[subject], *rest = self.recurse(subject)
            return [self.rebuild(kind, tag, fields, replacements), *rest]
        value, *rest = self.recurse(subject)
        tags = [tag for tag, fields in enumerate(kind.constructors) if kind in fields]
        for _ in range(self.rng.choice([1, 1, 2]) if tags else 0):
            tag = self.rng.choice(tags)
            fields = kind.constructors[tag]
            hole = self.rng.choice([at for at, it in enumerate(fields) if it == kind])
            fields = [value if at == hole else self.pick(it) for at, it in enumerate(fields)]
            value = self.code.new(kind, tag, fields)
        return [value, *rest]


class Case:
    """Some types, functions over them, and an entry that prints what those make."""

    def __init__(self, rng, name):
        self.rng, self.name, self.family = rng, name, Family(rng, name)
        self.mlir = [kind.declaration() for kind in self.family.variants]
        self.python, self.functions, self.digests, self.closures = [], [], {}, {}
        self.numbers, self.room = itertools.count(), rng.randint(1, MAX_FUNCTIONS)
        self.entry()

    def has_room(self):
        return self.room > 0

    def declare(self, role, parameters, results, counts_down=False):
        return Function(f"{self.name}_{role}{next(self.numbers)}", parameters, results, counts_down)

    def start(self, function, sort=Body):
        return sort(self, function.parameters, may_jump=self.rng.random() < 0.4)

    def finish(self, function, body, values, is_entry=False):
        if values is not None:
            body.code.leave(values)
        owned = [it for it in body.parameters if rank(it.kind) >= 0 and body.chance(0.6)]
        attributes = ["rc.implicit"] + ["no_inline"] * (is_entry or body.chance(0.3))
        mlir, python = body.code.twins(
            function.name, body.parameters, owned, function.results, body.chance(0.25), attributes
        )
        self.mlir.append(mlir)
        self.python.append(python)
        return function

    def define(self, role, parameters, results, most_steps):
        self.room -= 1
        function = self.declare(role, parameters, results)
        body = self.start(function)
        body.steps(0, most_steps)
        return self.finish(function, body, body.gather(results))

    def plain_function(self, parameters, results):
        self.functions.append(self.define("plain", parameters, results, 4))

    def closure_body(self, kind, captures):
        key = (kind, *captures)
        if key not in self.closures or self.has_room():
            parameters = captures + kind.parameters
            self.closures[key] = self.define(
                "lambda", parameters, kind.results, 2 * self.has_room()
            )
        return self.closures[key]

    def recursive_group(self, extras, results):
        rng = self.rng
        kind = rng.choice([it for it in self.family.variants if it.tags(True)])
        subjects = [it for it in self.family.variants if it.rank == kind.rank]
        if rng.random() < 0.25:
            subjects = [NUMBER]
        if len(subjects) == 1 and rng.random() < 0.25:
            subjects *= 2
        if rng.random() < 0.7:
            results = [kind] + results[1:] * (rng.random() < 0.3)
        self.room -= len(subjects)
        group = [self.declare("rec", [it, *extras], results, it == NUMBER) for it in subjects]
        for function in group:
            body = self.start(function, RecursiveBody)
            self.finish(function, body, body.fill(group))
        self.functions += group

    def digest(self, kind):
        """The name of a function that makes a number of all that an object holds."""
        if kind in self.digests:
            return self.digests[kind]
        function = self.declare("digest", [kind], [NUMBER])
        self.digests[kind] = function.name
        body = self.start(function)
        code, (it,) = body.code, body.parameters

        def arm(tag, fields, _):
            return [body.mix(code.constant(tag + 1), fields)]

        if isinstance(kind, Variant):
            values = code.match(it, range(len(kind.constructors)), arm, [NUMBER], is_last=True)
        elif isinstance(kind, Array):
            values = [body.fold(it)]
        elif isinstance(kind, Cell):
            values = [body.digest(code.content(it))]
        else:
            values = arm(0, code.apply(it, body.gather(kind.parameters)), False)
        return self.finish(function, body, values).name

    def entry(self):
        """Has one block. Its parameter is a number that the optimizer does not know."""
        function = Function(self.name, [NUMBER], [])
        body = Body(self, function.parameters, may_jump=False)
        for kind in self.family.kinds:
            body.scope.append(body.make(kind, self.rng.randint(1, 3)))
        for _ in range(self.rng.randint(1, 4)):
            body.scope += body.call() or []
            body.steps(0, 3)
        shown = [it for it in body.scope if it not in body.used or body.chance(0.2)]
        for value in self.rng.sample(shown, len(shown)):
            body.code.print(body.digest(value))
        self.finish(function, body, [], is_entry=True)


def draw(seed):
    """The text of a case, and what it prints when it is given its seed."""
    rng, name = random.Random(seed), f"case{seed}"
    while True:
        case = Case(rng, name)
        text = "\n".join(case.mlir)
        if text.count("\n") > MAX_LINES:
            continue
        if printed := evaluate("\n".join(case.python), name, seed):
            return text, printed


def program(first, count):
    """The text of a module, and for each seed the numbers that its case prints."""
    cases = {seed: draw(seed) for seed in range(first, first + count)}
    lines = [text for text, _ in cases.values()]
    lines.append("func.func @main(%one: i32, %arguments: !llvm.ptr) attributes {rc.implicit} {")
    lines.append("%unknown = arith.extui %one : i32 to i64")
    for seed in cases:
        lines.append(f"%known{seed} = arith.constant {seed} : i64")
        lines.append(f"%seed{seed} = arith.muli %known{seed}, %unknown : i64")
        lines.append(f'vector.print str "case{seed}\\n"')
        lines.append(f"func.call @case{seed}(%seed{seed}) : (i64) -> ()")
    return "\n".join([*lines, "return\n}\n"]), {seed: it for seed, (_, it) in cases.items()}


if __name__ == "__main__":
    print(program(*map(int, sys.argv[1:]))[0], end="")
