"""Writes scalars, calls and control flow twice: in MLIR, and in Python that says what they mean.

In Python a scalar is its bits, as an unsigned integer. The evaluator has the functions it calls.
"""

import contextlib
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[3] / "Transforms/TailRecursion/Inputs"))
from evaluator import signed
from object_types import FLOATS, NUMBER, POINTER, VIEW, rank, width
from random_code import Code, declared, kinds, names, typed

OPERATORS = {"addi": "+", "subi": "-", "muli": "*", "xori": "^", "andi": "&", "remui": "%"}
OPERATORS |= {"ori": "|", "shrui": ">>", "eq": "==", "ne": "!=", "ult": "<", "uge": ">="}


def bare(value):
    return value.name[1:]


def listed(values):
    return f"[{', '.join(map(bare, values))}]"


def kinds_of(values):
    return [value.kind for value in values]


def passed(values):
    return f"({typed(values)})" * bool(values)


def arrow(results):
    return f" -> ({', '.join(results)})" * bool(results)


def float_bits(kind):
    """The bits to keep and those to set, so that any bits become a normal, finite float."""
    return 2 ** width(kind) - 1 - 2 ** (width(kind) - 2), 2 ** (width(kind) - 3)


class TwinCode(Code):
    """The lines of one function. Control flow takes one of its forms at random."""

    def __init__(self, rng, name, parameters, may_jump, musttail_chance):
        super().__init__()
        self.rng, self.name, self.parameters = rng, name, self.fresh(parameters)
        self.may_jump, self.musttail_chance = may_jump, musttail_chance
        self.python, self.indent, self.has_read_resource = [], 1, False
        self.end_calls([], [])
        self.say("step()")

    def say(self, line):
        self.python.append("    " * self.indent + line)

    def both(self, text, kind, meaning):
        result = self.value(text, kind)
        self.say(f"{bare(result)} = {meaning}")
        return result

    def several(self, text, results, meaning):
        results = self.values(text, results)
        self.say(f"{listed(results)} = {meaning}")
        return results

    def assign(self, targets, values):
        self.say(f"{listed(targets)} = {listed(values)}")

    def checked(self, text, condition):
        """Ends the line of an op in a comment, by which the evaluator names it if it fails."""
        marker = f"{self.name}.{next(self.numbers)}"
        self.say(f"check({condition}, '{marker}')")
        return f"{text} // {marker}"

    def require(self, test):
        self.emit(self.checked(f'cf.assert {test}, "unlucky"', bare(test)))

    # Scalars

    def constant(self, number, kind=NUMBER):
        bits = number % 2 ** width(kind)
        return self.both(self.spell_constant(signed(bits, width(kind)), kind), kind, bits)

    def op(self, op, first, second):
        lhs, rhs = self.operands(first, [second])
        text = self.spell(op, [lhs, rhs], "")
        if op == "remui" and type(second) is not int:
            text = self.checked(text, bare(rhs))
        meaning = f"({bare(lhs)} {OPERATORS[op]} {bare(rhs)}) % 2**{width(lhs.kind)}"
        return self.both(text, lhs.kind, meaning)

    def compare(self, predicate, lhs, rhs):
        lhs, rhs = self.operands(lhs, [rhs])
        text = f"arith.cmpi {predicate}, {lhs}, {rhs} : {lhs.kind}"
        return self.both(text, "i1", f"int({bare(lhs)} {OPERATORS[predicate]} {bare(rhs)})")

    def select(self, test, lhs, rhs):
        result = super().select(test, lhs, rhs)
        self.say(f"{bare(result)} = {bare(lhs)} if {bare(test)} else {bare(rhs)}")
        return result

    def cast(self, op, value, kind):
        result = super().cast(op, value, kind)
        self.say(f"{bare(result)} = {bare(value)} % 2**{width(kind)}")
        return result

    def narrow(self, number, kind):
        if kind in FLOATS:
            keep, set_ = float_bits(kind)
            bits = self.op("andi", self.narrow(number, f"i{width(kind)}"), keep)
            return self.cast("bitcast", self.op("ori", bits, set_), kind)
        if kind == POINTER:
            # An `llvm.inttoptr` would draw a warning in a library.
            null = self.value(f"llvm.mlir.zero : {kind}", kind)
            text = f"llvm.getelementptr {null}[{number}] : ({kind}, {NUMBER}) -> {kind}, i8"
            return self.both(text, kind, bare(number))
        if kind == "i128":
            return self.op("muli", self.cast("extui", number, kind), 3**80)
        return super().narrow(number, kind)

    def widen(self, value):
        if value.kind in FLOATS:
            return self.widen(self.cast("bitcast", value, f"i{width(value.kind)}"))
        if value.kind == POINTER:
            return self.both(f"llvm.ptrtoint {value} : {POINTER} to {NUMBER}", NUMBER, bare(value))
        if value.kind == "i128":
            return self.cast("trunci", self.op("xori", value, self.op("shrui", value, 64)), NUMBER)
        op = "index_cast" if value.kind == "index" else "extui"
        return value if value.kind == NUMBER else self.cast(op, value, NUMBER)

    def print(self, value, prefix=""):
        if prefix:
            self.emit(f'vector.print str "{prefix}"')
        super().print(value)
        self.say(f"show('{prefix}', {bare(value)})")

    # Functions

    def call(self, callee, arguments, results):
        results = super().call(callee, arguments, results)
        self.say(f"{listed(results)} = {callee}(*{listed(arguments)})")
        return self.end_call(arguments, results)

    def end_call(self, arguments, results):
        may_be_marked = not any(map(self.may_need_caller, arguments))
        return self.end_calls([len(self.lines) - 1] * may_be_marked, results)

    def may_need_caller(self, argument):
        """A view keeps its array alive, and a scalar the resource that it was read from."""
        if argument in self.parameters:
            return False
        return argument.kind == VIEW or (self.has_read_resource and rank(argument.kind) < 0)

    def end_calls(self, lines, results):
        """Notes that only yields and branches lead from the calls on these lines to here."""
        self.last_calls = lines, results, len(self.lines)
        return results

    def calls_that_end_in(self, values):
        lines, results, end = self.last_calls
        return lines if (results, end) == (values, len(self.lines)) else []

    def leave(self, values):
        for at in self.calls_that_end_in(values):
            if self.rng.random() < self.musttail_chance:
                self.lines[at] = self.lines[at].replace(") : ", ") {pare.musttail} : ", 1)
        super().leave(values)
        self.say(f"return {listed(values)}")

    def twins(self, owned, results, is_public, attributes):
        marked = [declared([it]) + " {rc.owned}" * (it in owned) for it in self.parameters]
        attributes = f" attributes {{{', '.join(attributes)}}}"
        head = f"def {self.name}({', '.join(map(bare, self.parameters))}):"
        mlir = self.define(self.name, ", ".join(marked), results, is_public, attributes)
        return mlir, "\n".join([head, *self.python])

    # Control flow

    @contextlib.contextmanager
    def suite(self, head, may_jump):
        """A block of Python, which in MLIR is a region unless it `may_jump`."""
        self.say(head)
        outer, self.may_jump = self.may_jump, may_jump
        self.indent += 1
        yield
        self.indent -= 1
        self.may_jump = outer

    def jumps(self):
        return self.may_jump and self.rng.random() < 0.6

    def start(self, label, arguments=()):
        self.emit(label + f"({declared(arguments)})" * bool(arguments) + ":")

    def fork(self, heads, arms, results, is_last):
        """Fills the blocks that a jump has led to. If they return, the result is None."""
        returns, join = is_last and self.rng.random() < 0.7, self.label()
        results, calls = self.fresh(results), []
        for (label, head), arm in zip(heads, arms, strict=True):
            self.start(label)
            with self.suite(head, True):
                values = arm(returns)
                if not returns:
                    calls += self.calls_that_end_in(values)
                    self.assign(results, values)
                    self.emit(f"cf.br {join}{passed(values)}")
                elif values is not None:
                    self.leave(values)
        if returns:
            return None
        self.start(join, results)
        return self.end_calls(calls, results)

    def regions(self, text, terminator, heads, arms, results):
        spelled = arrow(results)
        if text.startswith("scf.index_switch") and results:
            spelled = f" -> {', '.join(results)}"
        results, calls = self.values(text + spelled, results), []
        for (opening, head), arm in zip(heads, arms, strict=True):
            self.emit(f"{opening} {{")
            with self.suite(head, False):
                values = arm(False)
                calls += self.calls_that_end_in(values)
                self.assign(results, values)
            self.emit(f"{terminator} {typed(values)}\n}}")
        return self.end_calls(calls, results)

    def branch(self, test, arms, results, is_last=False):
        """Each arm is told whether it may return by itself, and gives None if it has."""
        heads = [f"if {bare(test)}:", "else:"]
        if self.jumps():
            labels = [self.label(), self.label()]
            self.emit(f"cf.cond_br {test}, {', '.join(labels)}")
            return self.fork(zip(labels, heads, strict=True), arms, results, is_last)
        heads = zip(["", "else"], heads, strict=True)
        return self.regions(f"scf.if {test}", "scf.yield", heads, arms, results)

    def repeat(self, count, initial, body):
        """Runs `body(index, carried)` so many times. A constant count may make it affine."""
        is_affine = type(count) is int and self.rng.random() < 0.5
        if type(count) is int and not is_affine:
            count = self.constant(count, "index")
        zero, one = self.constant(0, "index"), self.constant(1, "index")
        if not is_affine and self.rng.random() < 0.4:
            return self.loop(
                [zero, *initial],
                lambda state: self.compare("ult", state[0], count),
                lambda state: [self.op("addi", state[0], one), *body(state[0], state[1:])],
            )[1:]
        at, *carried = self.fresh(["index", *kinds_of(initial)])
        dialect, bounds = "scf", f"{zero} to {count} step {one}"
        if is_affine:
            dialect, bounds = "affine", f"0 to {count}"
        state = f" iter_args({self.bindings(carried, initial)})" * bool(initial)
        text = f"{dialect}.for {at} = {bounds}{state}{arrow(kinds_of(initial))} {{"
        results = self.values(text, kinds_of(initial))
        self.assign(carried, initial)
        with self.suite(f"for {bare(at)} in range({count if is_affine else bare(count)}):", False):
            self.say("step()")
            following = body(at, carried)
            self.assign(carried, following)
        self.emit(f"{dialect}.yield {typed(following)}\n}}")
        self.assign(results, carried)
        return results

    @staticmethod
    def bindings(targets, values):
        return ", ".join(f"{a} = {b}" for a, b in zip(targets, values, strict=True))

    def loop(self, initial, test, body):
        """Replaces the state by `body(state)` while `test(state)` holds."""
        jumps = self.jumps()
        tested, carried, results = (self.fresh(kinds_of(initial)) for _ in range(3))
        header, inside, after = self.label(), self.label(), self.label()
        if jumps:
            carried = results = tested
            self.emit(f"cf.br {header}{passed(initial)}")
            self.start(header, tested)
        else:
            signature = f"({kinds(initial)}) -> ({kinds(initial)})"
            bindings = self.bindings(tested, initial)
            self.emit(f"{names(results)} = scf.while ({bindings}) : {signature} {{")
        self.assign(tested, initial)
        with self.suite("while True:", jumps):
            self.say("step()")
            more = test(tested)
            self.say(f"if not {bare(more)}: break")
            self.assign(carried, tested)
            if jumps:
                self.emit(f"cf.cond_br {more}, {inside}, {after}")
            else:
                self.emit(f"scf.condition({more}) {typed(tested)}\n}} do {{")
            self.start(inside, [] if jumps else carried)
            following = body(carried)
            self.assign(tested, following)
        if jumps:
            self.emit(f"cf.br {header}{passed(following)}")
            self.start(after)
        else:
            self.emit(f"scf.yield {typed(following)}\n}}")
        self.assign(results, tested)
        return results
