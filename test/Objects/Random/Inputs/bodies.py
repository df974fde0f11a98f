"""Fills functions with random steps."""

from typing import NamedTuple

from array_steps import ArraySteps
from object_types import (
    ANY,
    NUMBER,
    SCALARS,
    VIEW,
    Array,
    Box,
    Cell,
    Closure,
    Composite,
    Variant,
    may_be_global,
    rank,
)
from twin_code import kinds_of

MAX_DEPTH = 3


class Function(NamedTuple):
    name: str
    parameters: list
    results: list
    counts_down: bool = False


class Body(ArraySteps):
    """Each step gives its new values, or None if it found nothing to work on."""

    def steps(self, least, most):
        simple = [self.construct, self.select, self.observe, self.call, self.call, self.apply]
        simple += [self.lend, self.compare_arrays, self.use_generic, self.keep_alive, self.require]
        simple += [self.read, self.update, self.use_cell, self.unbox] * 2
        simple += [self.resize] * 6 + [self.use_cell, self.compare_arrays]
        compound = [self.branch, self.match, self.match, self.match, self.repeat, self.walk]
        compound += [self.overwrite, self.grow, self.grow, self.grow, self.drain, self.drain]
        for _ in range(self.rng.randint(least, most)):
            values = None
            while values is None:
                may_nest = self.depth < MAX_DEPTH and self.chance(0.4 / (1 + self.depth))
                steps = compound if may_nest else simple
                weights = [self.case.weights[it.__name__] for it in steps]
                values = self.rng.choices(steps, weights)[0]()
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
            parameters, results = self.some_kinds(0, 2, has_views=True), self.some_kinds(1, 2)
            closures = [it for it in self.family.kinds if isinstance(it, Closure)]
            if closures and self.chance(0.3):
                parameters.append(self.rng.choice(closures))
                results = parameters[-1].results
            define(parameters, results)
            function = self.case.functions[-1]
        elif self.case.functions:
            function = self.rng.choice(self.case.functions)
        else:
            return None
        return self.code.call(function.name, self.arguments(function), function.results)

    def apply(self):
        it = self.find_instance(Closure)
        return it and self.code.apply(it, self.gather(it.kind.parameters))

    def conclude(self, results, is_last=True):
        """Ends a function, often in a tail call."""
        if self.depth < 2 and self.chance(0.1):

            def arm(is_last):
                with self.nested():
                    return self.conclude(results, is_last)

            return self.code.branch(self.test(), [arm, arm], results, is_last)
        if self.chance(0.5 if self.case.musttail_chance else 0.1):
            if it := self.find(lambda kind: isinstance(kind, Closure) and kind.results == results):
                return self.code.apply(it, self.gather(it.kind.parameters))
            if self.case.has_room() and self.chance(0.4):
                it = self.make(self.family.closure_of(self.some_kinds(0, 4), results), 1)
                return self.code.apply(it, self.gather(it.kind.parameters))
            if self.case.has_room():
                self.case.plain_function(self.some_kinds(0, 4), results)
            if callees := [it for it in self.case.functions if it.results == results]:
                callee = self.rng.choice(callees)
                return self.code.call(callee.name, self.arguments(callee), results)
        return self.gather(results)

    def use_cell(self):
        if self.case.globals and self.chance(0.4):
            name, kind = self.rng.choice(list(self.case.globals.items()))
            it = self.code.global_cell(kind, name)
        elif self.chance(0.15) and may_be_global(element := self.family.part()):
            kind = self.family.cell_of(element)
            it = self.code.global_cell(kind, self.case.some_global(kind))
        elif not (it := self.find_instance(Cell)):
            return None
        self.used.discard(it)
        if isinstance(it.kind.element, Array) and self.chance(0.5):
            return self.edit_in_cell(it)
        if self.chance(0.4):
            return [self.code.content(it)]
        return self.code.exchange(it, self.pick(it.kind.element), self.chance(0.5))

    def unbox(self):
        it = self.find_instance(Box)
        return it and [self.code.unbox(it, it.kind.element)]

    def use_generic(self):
        """Has a function that knows nothing of two values choose one."""
        if self.chance(0.6):
            return None
        code, first = self.code, self.chance(0.6) and self.find(lambda kind: kind != VIEW)
        first = first or self.make_edge(self.rng.choice(SCALARS))
        boxes = [code.box(ANY, it) for it in (first, self.pick(first.kind))]
        (chosen,) = code.call(self.case.chooser(), [self.test(), *boxes], [ANY])
        return [code.unbox(chosen, first.kind)]

    def keep_alive(self):
        is_tried = self.chance(0.6 if self.family.has_resources else 0.1)
        if not (it := is_tried and self.find_instance(Composite)):
            return None
        self.code.print(self.number())
        self.code.keep_alive(it)
        return []

    def require(self):
        if not self.case.may_fail or self.chance(0.5):
            return None
        self.code.require(self.code.compare("ne", self.below(self.rng.choice([3, 5, 11])), 1))
        return []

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
        subject = self.code.parameters[0]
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
            return self.conclude(self.results, is_last)
        subject = self.rng.choice(smaller)
        if self.depth < MAX_DEPTH and self.chance(0.4 / self.depth):
            if subject.kind != NUMBER and self.chance(0.4):
                others = [it for it in smaller if it != subject]
                return self.descend(subject, others, opened, is_last)

            def arm(is_last):
                with self.nested():
                    return self.ending(smaller, opened, is_last)

            return self.code.branch(self.test(), [arm, arm], self.results, is_last)
        if self.chance(0.5 if self.case.musttail_chance else 0.25):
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
