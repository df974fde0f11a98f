"""Writes the ops of the `rc` dialect twice: in MLIR, and in Python that says what they mean.

In Python a variant or a value is a tuple of its tag and its fields, an array or a view is a tuple,
a cell is a list, and a box is its content. Nothing there is counted, or updated in place.
"""

import functools
import struct

from evaluator import signed
from object_types import FLOATS, NUMBER, VIEW, Array, Inline, Variant, rank, width
from twin_code import TwinCode, bare, declared, float_bits, listed, names, passed


def scalar_literal(kind, number):
    """A scalar made of the bits of `number`: its spelling, and its own bits."""
    bits = number % 2 ** width(kind)
    if kind not in FLOATS:
        return ["false", "true"][bits] if kind == "i1" else str(signed(bits, width(kind))), bits
    keep, set_ = float_bits(kind)
    bits = bits & keep | set_
    data = b"\0\0" * (kind == "bf16") + bits.to_bytes(width(kind) // 8, "little")
    (real,) = struct.unpack({2: "<e", 4: "<f", 8: "<d"}[len(data)], data)
    return f"{real:.17e}", bits


def has_literals(kind):
    return rank(kind.element) < 0 and width(kind.element) in (1, 8, 16, 32, 64, 128)


def literal(rng, kind):
    """A constant array, or what a global starts with: its spelling, and its meaning."""

    def number():
        return rng.choice([rng.randrange(3), rng.getrandbits(128)])

    if isinstance(kind, Variant):
        tag = rng.choice([tag for tag, fields in enumerate(kind.constructors) if not fields])
        return f"@C{tag}", (tag,)
    if not isinstance(kind, Array):
        return scalar_literal(kind, number())
    length = rng.choice([0, 1, 2, 3, 5, 9] * 4 + [140]) * has_literals(kind)
    if not length:
        return "[]", ()
    literals = [scalar_literal(kind.element, number()) for _ in range(length)]
    spellings, elements = zip(*literals, strict=True)
    if kind.element == "i8" and rng.random() < 0.7:
        return '"' + "".join(f"\\{byte:02X}" for byte in elements) + '"', elements
    return f"array<{kind.element.replace('index', NUMBER)}: {', '.join(spellings)}>", elements


def spans(array, start, count):
    return f"{bare(start)} + {bare(count)} <= len({bare(array)})"


def part(array, start, count):
    return f"{bare(array)}[{bare(start)}:{bare(start)} + {bare(count)}]"


def replaced(array, at, element):
    return f"(*{bare(array)}[:{bare(at)}], {bare(element)}, *{bare(array)}[{bare(at)} + 1:])"


class ObjectCode(TwinCode):
    # Variants and values

    def new(self, kind, tag, fields):
        text = f"rc.new {'value ' * isinstance(kind, Inline)}@{kind.name}::@C{tag}{passed(fields)}"
        meaning = f"({tag}, *{listed(fields)})"
        if kind.finalizer and fields:
            meaning = f"resource({meaning}, {kind.finalizer})"
        return self.both(text, kind, meaning)

    def tag(self, it):
        return self.both(f"rc.tag {it} : {it.kind}", "index", f"{bare(it)}[0]")

    def fields(self, it, tag):
        self.has_read_resource |= bool(it.kind.finalizer)
        return [
            self.both(
                f"rc.field {it} as @C{tag}[{at}] : {it.kind} -> {kind}",
                kind,
                f"{bare(it)}[{at + 1}]",
            )
            for at, kind in enumerate(it.kind.constructors[tag])
        ]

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
            self.has_read_resource |= bool(it.kind.finalizer)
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

    def keep_alive(self, it):
        self.emit(f"rc.keep_alive {it} : {it.kind}")
        self.say(f"keep_alive({bare(it)})")

    # Arrays

    def array(self, kind, length, filler):
        text = f"rc.array.new {length}, {filler} : {kind}"
        return self.both(text, kind, f"({bare(filler)},) * {bare(length)}")

    def constant_array(self, kind):
        spelling, elements = literal(self.rng, kind)
        return self.both(f"rc.constant {spelling} : {kind}", kind, elements)

    def length(self, it):
        op = "rc.array.length"
        text = f"memref.dim {it}, {self.constant(0, 'index')}" if it.kind == VIEW else f"{op} {it}"
        return self.both(f"{text} : {it.kind}", "index", f"len({bare(it)})")

    def indexed(self, text, it, at):
        return self.checked(f"{text} : {it.kind}", f"{bare(at)} < len({bare(it)})")

    def get(self, it, at):
        op, kind = ("memref.load", NUMBER) if it.kind == VIEW else ("rc.array.get", it.kind.element)
        return self.both(self.indexed(f"{op} {it}[{at}]", it, at), kind, f"{bare(it)}[{bare(at)}]")

    def set(self, it, at, element):
        text = self.indexed(f"rc.array.set {it}[{at}], {element}", it, at)
        return self.both(text, it.kind, replaced(it, at, element))

    def append(self, it, element):
        text = f"rc.array.append {it}, {element} : {it.kind}"
        return self.both(text, it.kind, f"grown((*{bare(it)}, {bare(element)}))")

    def copy(self, it, at, source, start, count):
        text = f"rc.array.copy {it}[{at}], {source}[{start}], {count} : {it.kind}"
        fits = f"{bare(at)} <= len({bare(it)}) and {spans(source, start, count)}"
        before, after = f"{bare(it)}[:{bare(at)}]", f"{bare(it)}[{bare(at)} + {bare(count)}:]"
        meaning = f"grown({before} + {part(source, start, count)} + {after})"
        return self.both(self.checked(text, fits), it.kind, meaning)

    def truncate(self, it, count):
        text = f"rc.array.truncate {it}, {count} : {it.kind}"
        fits = f"{bare(count)} <= len({bare(it)})"
        return self.both(self.checked(text, fits), it.kind, f"{bare(it)}[:{bare(count)}]")

    def reserve(self, it, count):
        text = f"rc.array.reserve {it}, {count} : {it.kind}"
        return self.both(self.checked(text, f"{bare(count)} < 2**63"), it.kind, bare(it))

    def order(self, lhs, rhs):
        """Compares two ranges, each of which is an array, a start and a count."""
        ranges = ", ".join(f"{array}[{start}, {count}]" for array, start, count in (lhs, rhs))
        text = f"rc.array.compare {ranges} : {lhs[0].kind}"
        text = self.checked(text, f"{spans(*lhs)} and {spans(*rhs)}")
        return self.both(text, "i32", f"order({part(*lhs)}, {part(*rhs)}) % 2**32")

    def view(self, it):
        return self.both(f"rc.array.view {it} : {it.kind}", VIEW, bare(it))

    def mutable_view(self, it):
        text = f"rc.array.mutable_view {it} : {it.kind}"
        return self.several(text, [it.kind, VIEW], listed([it, it]))

    def write(self, array, view, at, element):
        self.emit(self.indexed(f"memref.store {element}, {view}[{at}]", view, at))
        self.say(f"{bare(array)} = {bare(view)} = {replaced(view, at, element)}")

    # Closures, boxes and cells

    def closure(self, kind, function, captures):
        text = f"rc.closure @{function}{passed(captures)} : {kind}"
        return self.both(text, kind, f"partial({function}, *{listed(captures)})")

    def apply(self, it, arguments):
        text = f"rc.apply {it}({names(arguments)}) : {it.kind}"
        results = self.several(text, it.kind.results, f"{bare(it)}(*{listed(arguments)})")
        return self.end_call(arguments, results)

    def box(self, kind, content):
        return self.both(f"rc.box {content} : {content.kind}", kind, bare(content))

    def unbox(self, it, kind):
        return self.both(f"rc.unbox {it} : {kind}", kind, bare(it))

    def global_cell(self, kind, name):
        return self.both(f"rc.get_global @{name} : {kind}", kind, name)

    def cell(self, kind, content):
        return self.both(f"rc.cell.new {content} : {kind}", kind, listed([content]))

    def content(self, it):
        return self.both(f"rc.cell.get {it} : {it.kind}", it.kind.element, f"{bare(it)}[0]")

    def exchange(self, it, content, keeps_old):
        text = f"rc.cell.set {it}, {content} : {it.kind}" + f" -> {content.kind}" * keeps_old
        old = self.several(text, [content.kind] * keeps_old, f"{bare(it)}[:{int(keeps_old)}]")
        self.say(f"{bare(it)}[0] = {bare(content)}")
        return old
