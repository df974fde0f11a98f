"""Writes each operation twice: in MLIR, and in Python that says what it means.

In Python a scalar is an unsigned integer, a variant is a tuple of its tag and its fields, an array
or a view is a tuple, and a cell is a list. Nothing there is counted, or updated in place.
"""

import contextlib
import functools
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[3] / "Transforms/TailRecursion/Inputs"))
from object_types import NUMBER, VIEW
from random_code import Code, declared, kinds, names, typed, width

OPERATORS = {"addi": "+", "subi": "-", "muli": "*", "xori": "^", "andi": "&", "remui": "%"}
OPERATORS |= {"shrui": ">>", "eq": "==", "ne": "!=", "ult": "<", "uge": ">="}
MAX_STEPS = 5000


class TooLongError(Exception):
    pass


def evaluate(python, entry, argument):
    """The numbers that `entry` prints, or None if that takes too long."""
    printed, steps = [], iter(range(MAX_STEPS))

    def step():
        if next(steps, None) is None:
            raise TooLongError

    def show(number):
        printed.append(number - (number >> 63 << 64))

    scope = {"step": step, "show": show, "partial": functools.partial}
    exec(python, scope)
    try:
        scope[entry](argument)
    except (TooLongError, RecursionError):
        return None
    return printed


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


class TwinCode(Code):
    """The lines of one function. Control flow takes one of its forms at random."""

    def __init__(self, rng, may_jump):
        super().__init__()
        self.rng, self.may_jump = rng, may_jump
        self.python, self.indent = [], 1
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

    # Scalars

    def constant(self, number, kind=NUMBER):
        return self.both(self.spell_constant(number, kind), kind, number)

    def op(self, op, first, second):
        lhs, rhs = self.operands(first, [second])
        meaning = f"({bare(lhs)} {OPERATORS[op]} {bare(rhs)}) % 2**64"
        return self.both(self.spell(op, [lhs, rhs], ""), lhs.kind, meaning)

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
        if kind[0] == "f":
            return self.cast("uitofp", self.op("andi", number, 1023), kind)
        return super().narrow(number, kind)

    def widen(self, value):
        op = {"index": "index_cast", "f32": "fptoui", "f64": "fptoui"}.get(value.kind, "extui")
        return value if value.kind == NUMBER else self.cast(op, value, NUMBER)

    def print(self, value):
        super().print(value)
        self.say(f"show({bare(value)})")

    # Objects

    def new(self, kind, tag, fields):
        text = f"rc.new @{kind.name}::@C{tag}{passed(fields)}"
        return self.both(text, kind, f"({tag}, *{listed(fields)})")

    def tag(self, it):
        return self.both(f"rc.tag {it} : {it.kind}", "index", f"{bare(it)}[0]")

    def fields(self, it, tag):
        return [
            self.both(
                f"rc.field {it} as @C{tag}[{at}] : {it.kind} -> {kind}",
                kind,
                f"{bare(it)}[{at + 1}]",
            )
            for at, kind in enumerate(it.kind.constructors[tag])
        ]

    def array(self, kind, length, filler):
        text = f"rc.array.new {length}, {filler} : {kind}"
        return self.both(text, kind, f"({bare(filler)},) * {bare(length)}")

    def length(self, it):
        op = "rc.array.length"
        text = f"memref.dim {it}, {self.constant(0, 'index')}" if it.kind == VIEW else f"{op} {it}"
        return self.both(f"{text} : {it.kind}", "index", f"len({bare(it)})")

    def get(self, it, at):
        op, kind = ("memref.load", NUMBER) if it.kind == VIEW else ("rc.array.get", it.kind.element)
        return self.both(f"{op} {it}[{at}] : {it.kind}", kind, f"{bare(it)}[{bare(at)}]")

    @staticmethod
    def replaced(it, at, element):
        return f"(*{bare(it)}[:{bare(at)}], {bare(element)}, *{bare(it)}[{bare(at)} + 1:])"

    def set(self, it, at, element):
        text = f"rc.array.set {it}[{at}], {element} : {it.kind}"
        return self.both(text, it.kind, self.replaced(it, at, element))

    def view(self, it):
        return self.both(f"rc.array.view {it} : {it.kind}", VIEW, bare(it))

    def mutable_view(self, it):
        text = f"rc.array.mutable_view {it} : {it.kind}"
        return self.several(text, [it.kind, VIEW], listed([it, it]))

    def write(self, array, view, at, element):
        self.emit(f"memref.store {element}, {view}[{at}] : {VIEW}")
        self.say(f"{bare(array)} = {bare(view)} = {self.replaced(view, at, element)}")

    def closure(self, kind, function, captures):
        text = f"rc.closure @{function}{passed(captures)} : {kind}"
        return self.both(text, kind, f"partial({function}, *{listed(captures)})")

    def apply(self, it, arguments):
        text = f"rc.apply {it}({names(arguments)}) : {it.kind}"
        return self.several(text, it.kind.results, f"{bare(it)}(*{listed(arguments)})")

    def cell(self, kind, content):
        return self.both(f"rc.cell.new {content} : {kind}", kind, listed([content]))

    def content(self, it):
        return self.both(f"rc.cell.get {it} : {it.kind}", it.kind.element, f"{bare(it)}[0]")

    def exchange(self, it, content, keeps_old):
        text = f"rc.cell.set {it}, {content} : {it.kind}" + f" -> {content.kind}" * keeps_old
        old = self.several(text, [content.kind] * keeps_old, f"{bare(it)}[:{int(keeps_old)}]")
        self.say(f"{bare(it)}[0] = {bare(content)}")
        return old

    # Functions

    def call(self, callee, arguments, results):
        results = super().call(callee, arguments, results)
        self.say(f"{listed(results)} = {callee}(*{listed(arguments)})")
        return results

    def leave(self, values):
        super().leave(values)
        self.say(f"return {listed(values)}")

    def twins(self, name, parameters, owned, results, is_public, attributes):
        marked = ", ".join(declared([it]) + " {rc.owned}" * (it in owned) for it in parameters)
        attributes = f" attributes {{{', '.join(attributes)}}}"
        head = f"def {name}({', '.join(map(bare, parameters))}):"
        mlir = self.define(name, marked, results, is_public, attributes)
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
        results = self.fresh(results)
        for (label, head), arm in zip(heads, arms, strict=True):
            self.start(label)
            with self.suite(head, True):
                values = arm(returns)
                if not returns:
                    self.assign(results, values)
                    self.emit(f"cf.br {join}{passed(values)}")
                elif values is not None:
                    self.leave(values)
        if returns:
            return None
        self.start(join, results)
        return results

    def regions(self, text, terminator, heads, arms, results):
        spelled = arrow(results)
        if text.startswith("scf.index_switch") and results:
            spelled = f" -> {', '.join(results)}"
        results = self.values(text + spelled, results)
        for (opening, head), arm in zip(heads, arms, strict=True):
            self.emit(f"{opening} {{")
            with self.suite(head, False):
                values = arm(False)
                self.assign(results, values)
            self.emit(f"{terminator} {typed(values)}\n}}")
        return results

    def branch(self, test, arms, results, is_last=False):
        """Each arm is told whether it may return by itself, and gives None if it has."""
        heads = [f"if {bare(test)}:", "else:"]
        if self.jumps():
            labels = [self.label(), self.label()]
            self.emit(f"cf.cond_br {test}, {', '.join(labels)}")
            return self.fork(zip(labels, heads, strict=True), arms, results, is_last)
        heads = zip(["", "else"], heads, strict=True)
        return self.regions(f"scf.if {test}", "scf.yield", heads, arms, results)

    def match(self, it, tags, arm, results, is_last=False):
        """Calls `arm(tag, fields, is_last)` for each of `tags`. A last one of None is a default."""
        heads = [f"if {bare(it)}[0] == {tag}:" for tag in tags[:-1]] + ["if True:"]
        heads[1:] = [f"el{head}" for head in heads[1:]]

        def load(tag, is_last):
            return arm(tag, [] if tag is None else self.fields(it, tag), is_last)

        arms = [functools.partial(load, tag) for tag in tags]
        if self.jumps():
            labels = [self.label() for _ in tags]
            if len(tags) == 2:
                self.emit(f"cf.cond_br {self.compare('eq', self.tag(it), tags[0])}, ")
                self.lines[-1] += ", ".join(labels)
            else:
                cases = "".join(f", {a}: {b}" for a, b in zip(tags[:-1], labels, strict=False))
                tag = self.cast("index_cast", self.tag(it), "i32")
                self.emit(f"cf.switch {tag} : i32, [default: {labels[-1]}{cases}]")
            return self.fork(zip(labels, heads, strict=True), arms, results, is_last)
        if self.rng.random() < 0.15:
            openings = [f"case {tag}" for tag in tags[:-1]] + ["default"]
            text, terminator = f"scf.index_switch {self.tag(it)}", "scf.yield"
            return self.regions(text, terminator, zip(openings, heads, strict=True), arms, results)

        def bind(tag, fields, is_last):
            self.say(f"{listed(fields)} = {bare(it)}[1:{len(fields) + 1}]")
            return arm(tag, fields, is_last)

        openings, arms = [], []
        for tag in tags:
            fields = [] if tag is None else self.fresh(it.kind.constructors[tag])
            case = f"case @C{tag}" + f"({declared(fields)})" * bool(fields)
            openings.append("default" if tag is None else case)
            arms.append(functools.partial(bind, tag, fields))
        heads = zip(openings, heads, strict=True)
        return self.regions(f"rc.match {it} : {it.kind}", "rc.yield", heads, arms, results)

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
