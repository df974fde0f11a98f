"""Prints a module of random programs that mix the generators of all stages.

Usage: programs.py FIRST_SEED COUNT

A program is a case of the objects' generator, in whose functions the others are guests. The
module's @main takes a seed, and then the numbers to call that program with.
"""

import contextlib
import random
import sys
from typing import NamedTuple

from constraint_steps import ConstraintSteps
from guest_steps import ZERO
from nest_steps import NestSteps
from recursion_steps import RecursionSteps
from stages import bodies, nest_builder, object_types, random_objects, twin_objects

# The time to compile a program decides how many can be run.
MAX_LINES, MAX_FUNCTIONS, MAX_STEPS = 500, 3, 2

MAIN = """func.func private @atol(!llvm.ptr) -> i64
func.func private @word(%words: !llvm.ptr, %at: i32) -> i64 {
%place = llvm.getelementptr %words[%at] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.ptr
%word = llvm.load %place : !llvm.ptr -> !llvm.ptr
%number = func.call @atol(%word) : (!llvm.ptr) -> i64
return %number : i64
}
func.func @main(%count: i32, %words: !llvm.ptr) attributes {rc.implicit} {
%one = arith.constant 1 : i32
%two = arith.constant 2 : i32
%number = func.call @word(%words, %one) : (!llvm.ptr, i32) -> i64
%seed = arith.index_cast %number : i64 to index
scf.for %at = %two to %count step %one : i32 {
%argument = func.call @word(%words, %at) : (!llvm.ptr, i32) -> i64
func.call @run(%seed, %argument) : (index, i64) -> ()
}
return
}
"""


class Code(twin_objects.ObjectCode):
    def widen(self, value):
        """A nest may compute a NaN, whose sign and payload are open."""
        if value.kind in ("f32", "f64"):
            is_nan = self.value(f"arith.cmpf uno, {value}, {value} : {value.kind}", "i1")
            mark = self.value(f"arith.constant 12345.0 : {value.kind}", value.kind)
            value = self.select(is_nan, mark, value)
        return super().widen(value)


class TooLongError(Exception):
    """Most attempts are, so they are given up early."""


class Body(NestSteps, ConstraintSteps, RecursionSteps):
    def steps(self, least, most):
        """Wherever the host may take a step, a guest may: in a case, a loop or a closure."""
        self.case.require_room()
        while self.case.guests and self.chance(0.35):
            self.scope += getattr(self, self.case.guests.pop())()
            self.case.require_room()
        super().steps(least, min(most, MAX_STEPS))


class RecursiveBody(Body, bodies.RecursiveBody):
    pass


class Case(random_objects.Case):
    writer = Code

    def __init__(self, rng, name, guests):
        self.guests, self.support, self.started = list(guests), {ZERO}, []
        self.element = rng.choice([*nest_builder.NARROWER, object_types.NUMBER, "f64"])
        self.clumsiness = rng.choice([0.2, 0.5, 1])
        elements = [self.element, object_types.NUMBER]
        super().__init__(rng, name, rng.random() < 0.2, rng.random() < 0.5, elements)

    def entry(self):
        self.room = min(self.room, MAX_FUNCTIONS)
        super().entry()

    def start(self, function, sort=bodies.Body, may_jump=True):
        body = super().start(function, Body if sort is bodies.Body else RecursiveBody, may_jump)
        self.started.append(body)
        return body

    def finish(self, function, body, *arguments, **options):
        self.started.remove(body)
        super().finish(function, body, *arguments, **options)
        self.require_room()
        return function

    def require_room(self):
        texts = [*self.mlir, *(line for it in self.started for line in it.code.lines)]
        if "\n".join(texts).count("\n") > MAX_LINES:
            raise TooLongError


class Program(NamedTuple):
    seed: int
    text: str
    # The definitions that it may have in common with other programs.
    support: set


def draw(seed):
    rng = random.Random(seed)
    guests = rng.sample(["sweep", "sweep", "arithmetic", "flow", "trace", "counted_group"], 2)
    guests += ["nest"] * (rng.random() < 0.5)
    while True:
        with contextlib.suppress(TooLongError):
            case = Case(rng, f"case{seed}", rng.sample(guests, len(guests)))
            if not case.guests:
                return Program(seed, "\n".join(case.mlir), case.support)


def stub(program):
    """Does nothing, and has as many lines, so that the checks of other programs stay in place."""
    text = f"func.func @case{program.seed}(%x: i64) {{ return }}"
    return program._replace(text=text + "\n" * program.text.count("\n"))


def definitions(programs):
    support = sorted(set().union(*(it.support for it in programs)))
    return [*support, *(it.text for it in programs)]


def module(programs):
    run = random_objects.call_one([it.seed for it in programs])
    return "\n".join([*definitions(programs), run, MAIN])


def alone(program, arguments):
    """A module that takes no words. Their count, 1, hides the arguments from the optimizer."""
    lines = ["func.func @main(%count: i32, %words: !llvm.ptr) attributes {rc.implicit} {"]
    lines.append("%one = arith.extui %count : i32 to i64")
    for at, argument in enumerate(arguments):
        lines.append(f"%known{at} = arith.constant {argument} : i64")
        lines.append(f"%hidden{at} = arith.muli %known{at}, %one : i64")
        lines.append(f"func.call @case{program.seed}(%hidden{at}) : (i64) -> ()")
    return "\n".join([*definitions([program]), *lines, "return\n}\n"])


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:])
    print(module([draw(seed) for seed in range(first, first + count)]), end="")
