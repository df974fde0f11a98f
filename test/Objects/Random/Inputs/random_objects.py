"""Prints a random functional program of independent cases, each of which has its own seed.

A function calls only those that were finished before it, or its own group on a field of its first
parameter or on a smaller number. A case that takes long all the same is drawn again.
"""

import argparse
import collections
import itertools
import random
from typing import NamedTuple

from bodies import Body, Function, RecursiveBody
from evaluator import evaluate
from object_types import ANY, NUMBER, Array, Box, Cell, Family, Variant, is_immutable, rank
from twin_objects import ObjectCode, literal

MAX_FUNCTIONS, MAX_LINES = 6, 750
# How many arguments a case that may fail is tried with.
ROUNDS = 4


class Case:
    """Some types, functions over them, and an entry that prints what those make."""

    writer = ObjectCode

    def __init__(self, rng, name, has_resources, may_fail, elements=()):
        """The types include an array of each of `elements`."""
        self.rng, self.name, self.may_fail = rng, name, may_fail
        self.family = Family(rng, name, has_resources, elements)
        self.mlir, self.python = list(self.family.declarations), []
        self.functions, self.digests, self.closures, self.globals = [], {}, {}, {}
        self.numbers, self.room = itertools.count(), rng.randint(1, MAX_FUNCTIONS)
        # Each case favours a few steps, so that those meet each other.
        self.weights = collections.defaultdict(lambda: rng.choice([1, 1, 2, 8]))
        # A function with a marked call is never inlined, and becomes no loop.
        self.musttail_chance, self.generic = rng.choice([0, 0, 0, 0, 0.5, 1]), None
        for kind in self.family.variants:
            if kind.finalizer:
                self.finalizer(kind)
        self.entry()

    def has_room(self):
        return self.room > 0

    def declare(self, role, parameters, results, counts_down=False):
        return Function(f"{self.name}_{role}{next(self.numbers)}", parameters, results, counts_down)

    def start(self, function, sort=Body, may_jump=True):
        may_jump &= self.rng.random() < 0.4
        arguments = function.name, function.parameters, may_jump, self.musttail_chance
        return sort(self, self.writer(self.rng, *arguments))

    def finish(self, function, body, values, is_entry=False, may_own=True):
        code = body.code
        if values is not None:
            code.leave(values)
        counted = [it for it in code.parameters if rank(it.kind) >= 0 or it.kind == ANY]
        owned = [it for it in counted if may_own and body.chance(0.6)]
        attributes = ["rc.implicit"] + ["no_inline"] * (is_entry or body.chance(0.3))
        mlir, python = code.twins(owned, function.results, body.chance(0.25), attributes)
        self.mlir.append(mlir)
        self.python.append(python)
        return function

    def define(self, role, parameters, results, most_steps):
        self.room -= 1
        function = self.declare(role, parameters, results)
        body = self.start(function)
        body.steps(0, most_steps)
        return self.finish(function, body, body.conclude(results))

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

    def some_global(self, kind):
        """The name of a global that is a cell of this type."""
        names = [name for name, it in self.globals.items() if it == kind]
        if names and self.rng.random() < 0.7:
            return self.rng.choice(names)
        name = f"{self.name}_global{next(self.numbers)}"
        spelling, content = literal(self.rng, kind.element)
        private = "private " * (self.rng.random() < 0.7)
        self.mlir.append(f"rc.global {private}@{name} : {kind.element} = {spelling}")
        self.python.append(f"{name} = static({content})")
        self.globals[name] = kind
        return name

    def chooser(self):
        """The name of the function that gives one of two boxes, whatever is in them."""
        if self.generic:
            return self.generic
        function = self.declare("generic", ["i1", ANY, ANY], [ANY])
        body = self.start(function)
        code, (test, first, second) = body.code, body.code.parameters
        if body.chance(0.5):
            chosen = code.select(test, first, second)
        else:
            array = code.array(self.family.array_of(ANY), body.index(1), first)
            chosen = code.get(code.append(array, second), code.narrow(code.widen(test), "index"))
        self.generic = self.finish(function, body, [chosen]).name
        return self.generic

    def finalizer(self, kind):
        """Prints a number that tells the object from most others."""
        function = Function(kind.finalizer, [kind], [])
        body = self.start(function)

        def arm(tag, fields, _):
            fields = [it for it in fields if rank(it.kind) < kind.rank and is_immutable(it.kind)]
            return [body.mix(body.code.constant(1000 * kind.rank + tag), fields)]

        tags = range(len(kind.constructors))
        body.code.print(*body.code.match(*body.code.parameters, tags, arm, [NUMBER]), "closed ")
        self.finish(function, body, [], may_own=False)

    def digest(self, kind):
        """The name of a function that makes a number of all that an object holds."""
        if kind in self.digests:
            return self.digests[kind]
        function = self.declare("digest", [kind], [NUMBER])
        self.digests[kind] = function.name
        body = self.start(function)
        code, (it,) = body.code, body.code.parameters

        def arm(tag, fields, _):
            return [body.mix(code.constant(tag + 1), fields)]

        if isinstance(kind, Variant):
            values = code.match(it, range(len(kind.constructors)), arm, [NUMBER], is_last=True)
        elif isinstance(kind, Array):
            values = [body.fold(it)]
        elif isinstance(kind, Box):
            values = [body.digest(code.unbox(it, kind.element))]
        elif isinstance(kind, Cell):
            values = [body.digest(code.content(it))]
        else:
            values = arm(0, code.apply(it, body.gather(kind.parameters)), False)
        return self.finish(function, body, values).name

    def entry(self):
        """Has one block. Its parameter is a number that the optimizer does not know."""
        function = Function(self.name, [NUMBER], [])
        body = self.start(function, may_jump=False)
        for kind in self.family.kinds:
            body.scope.append(body.make(kind, self.rng.randint(1, 3)))
        for _ in range(self.rng.randint(1, 4)):
            body.scope += body.call() or []
            body.steps(1, 4)
        shown = [it for it in body.scope if it not in body.used or body.chance(0.2)]
        for value in self.rng.sample(shown, len(shown)):
            body.code.print(body.digest(value))
            if self.family.has_resources and rank(value.kind) >= 0 and body.chance(0.3):
                body.code.keep_alive(value)
        for name, kind in list(self.globals.items()):
            body.code.print(body.digest(body.code.global_cell(kind, name)))
        self.finish(function, body, [], is_entry=True)


def draw(seed, has_resources, may_fail):
    """The text of a case, and its outcome in each round.

    One that may fail is called twice in a round, so that the second call sees what the first left.
    """
    rng, name = random.Random(seed), f"case{seed}"
    rounds = [[seed + it] * 2 for it in range(ROUNDS)] if may_fail else [[seed]]
    while True:
        case = Case(rng, name, has_resources, may_fail)
        text = "\n".join(case.mlir)
        if text.count("\n") > MAX_LINES:
            continue
        twin = compile("\n".join(case.python), name, "exec")
        outcomes = [evaluate(twin, name, arguments) for arguments in rounds]
        if not all(outcomes):
            continue
        failures = sum(it.fails() for it in outcomes)
        # Few cases may fail in every round, since what follows the check is then never run.
        is_mixed = 0 < failures < ROUNDS or (failures and rng.random() < 0.15)
        if is_mixed if may_fail else not failures and len(outcomes[0].lines) > 1:
            return text, outcomes


def call_case(seed, argument):
    return f'vector.print str "case{seed}\\n"\nfunc.call @case{seed}({argument}) : (i64) -> ()'


def call_all(seeds):
    """A `@main` that gives each case its seed."""
    lines = ["func.func @main(%one: i32, %arguments: !llvm.ptr) attributes {rc.implicit} {"]
    lines.append("%unknown = arith.extui %one : i32 to i64")
    for seed in seeds:
        lines.append(f"%known{seed} = arith.constant {seed} : i64")
        lines.append(f"%seed{seed} = arith.muli %known{seed}, %unknown : i64")
        lines.append(call_case(seed, f"%seed{seed}"))
    return "\n".join([*lines, "return\n}\n"])


def call_one(seeds):
    """A `@run` that calls the case of a seed."""
    lines = ["func.func @run(%seed: index, %argument: i64) attributes {rc.implicit} {"]
    lines.append("scf.index_switch %seed")
    lines += [f"case {seed} {{\n{call_case(seed, '%argument')}\nscf.yield\n}}" for seed in seeds]
    return "\n".join([*lines, "default {\nscf.yield\n}\nreturn\n}\n"])


RUN_FROM_COMMAND_LINE = """func.func private @atol(!llvm.ptr) -> i64
func.func @main(%count: i32, %words: !llvm.ptr) attributes {rc.implicit} {
%both = llvm.load %words : !llvm.ptr -> !llvm.array<3 x ptr>
%first = llvm.extractvalue %both[1] : !llvm.array<3 x ptr>
%second = llvm.extractvalue %both[2] : !llvm.array<3 x ptr>
%number = func.call @atol(%first) : (!llvm.ptr) -> i64
%seed = arith.index_cast %number : i64 to index
%argument = func.call @atol(%second) : (!llvm.ptr) -> i64
func.call @run(%seed, %argument) : (index, i64) -> ()
return
}
"""


class Program(NamedTuple):
    """A module with and without its `@main`, and for each seed the outcomes of its rounds."""

    text: str
    library: str
    outcomes: dict


def add_options(parser):
    parser.add_argument("seed", type=int)
    parser.add_argument("count", type=int)
    parser.add_argument("--resources", action="store_true", help="give types finalizers")
    parser.add_argument(
        "--failures",
        action="store_true",
        help="let checks fail; the program then takes the seed of one case, and its argument",
    )


def program(options):
    seeds = range(options.seed, options.seed + options.count)
    cases = {seed: draw(seed, options.resources, options.failures) for seed in seeds}
    library = "".join(f"{text}\n" for text, _ in cases.values())
    library += call_one(seeds) * options.failures
    text = library + (RUN_FROM_COMMAND_LINE if options.failures else call_all(seeds))
    return Program(text, library, {seed: it for seed, (_, it) in cases.items()})


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    add_options(parser)
    print(program(parser.parse_args()).text, end="")
