"""Writes the same operations in the standard dialects or in the `llvm` dialect."""

import itertools
from typing import NamedTuple

ARRAY, VIEW, BUFFER, POINTER = "!rc.array<i64>", "memref<?xi64>", "memref<2xi64>", "!llvm.ptr"
PAIR = "!llvm.array<2 x i64>"
CONVERSIONS = {"extsi": "sext", "trunci": "trunc", "maximumf": "intr.maximum"}
CONVERSIONS |= {"minimumf": "intr.minimum", "maxnumf": "intr.maxnum", "minnumf": "intr.minnum"}
LLVM_NAMES = CONVERSIONS | {name + "i": name for name in ("add", "sub", "mul", "and", "or", "xor")}
LLVM_NAMES |= {name + "f": "f" + name for name in ("add", "sub", "mul", "neg")}
LLVM_NAMES |= {"shli": "shl", "shrsi": "ashr", "shrui": "lshr", "fma": "intr.fma"}
for sign in "su":
    LLVM_NAMES |= {f"{name}{sign}i": sign + name for name in ("div", "rem")}
    LLVM_NAMES |= {f"{name}{sign}i": f"intr.{sign}{name}" for name in ("min", "max")}


class Value(NamedTuple):
    name: str
    kind: str

    def __str__(self):
        return self.name


def element(kind):
    return kind.removeprefix("vector<2x").removesuffix(">") if "vector" in kind else kind


def is_number(kind):
    return element(kind)[0] in "if"


def width(kind):
    return 64 if kind == "index" else int(element(kind)[1:])


def names(values):
    return ", ".join(value.name for value in values)


def kinds(values):
    return ", ".join(value.kind for value in values)


def typed(values):
    return f"{names(values)} : {kinds(values)}" if values else ""


def declared(values):
    return ", ".join(f"{value}: {value.kind}" for value in values)


class Code:
    """The lines of a function in the standard dialects."""

    dialect, branches, buffer = "func", "cf", BUFFER

    def __init__(self):
        self.lines, self.numbers = [], itertools.count()
        self.emit = self.lines.append

    def fresh(self, kinds):
        return [Value(f"%v{next(self.numbers)}", kind) for kind in kinds]

    def label(self):
        return f"^b{next(self.numbers)}"

    def values(self, text, kinds):
        results = self.fresh(kinds)
        self.emit(f"{names(results)} = {text}" if results else text)
        return results

    def value(self, text, kind):
        return self.values(text, [kind])[0]

    def spell_constant(self, literal, kind):
        return f"arith.constant {literal} : {kind}"

    def constant(self, number, kind="i64"):
        half = 1 << (width(kind) - 1)
        literal = float(number) if element(kind)[0] == "f" else (number + half) % (2 * half) - half
        literal = f"dense<{literal}>" if "vector" in kind else literal
        return self.value(self.spell_constant(literal, kind), kind)

    def operands(self, first, others):
        return [first, *(self.constant(it, first.kind) if type(it) is int else it for it in others)]

    def spell(self, op, operands, flags):
        dialect = "math" if op == "fma" else "arith"
        flags = flags and f"fastmath<{flags}>"
        return f"{dialect}.{op} {names(operands)} {flags} : {operands[0].kind}"

    def op(self, op, first, *others, flags=""):
        return self.value(self.spell(op, self.operands(first, others), flags), first.kind)

    def spell_comparison(self, predicate):
        return f"arith.cmpi {predicate},"

    def compare(self, predicate, lhs, rhs):
        text = f"{self.spell_comparison(predicate)} {names(self.operands(lhs, [rhs]))} : {lhs.kind}"
        return self.value(text, "vector<2xi1>" if "vector" in lhs.kind else "i1")

    def select(self, test, lhs, rhs):
        dialect = "llvm" if self.dialect == "llvm" else "arith"
        text = f"{dialect}.select {test}, {lhs}, {rhs} : {test.kind}, {lhs.kind}"
        return self.value(text, lhs.kind)

    def cast(self, op, value, kind):
        return self.value(f"arith.{op} {value} : {value.kind} to {kind}", kind)

    def pack(self, lanes, kind):
        return self.value(f"vector.from_elements {names(lanes)} : {kind}", kind)

    def lane(self, vector, position):
        kind = element(vector.kind)
        return self.value(f"vector.extract {vector}[{position}] : {kind} from {vector.kind}", kind)

    def narrow(self, number, kind):
        """An `i64` as a `kind`. An `f64` is a small integer, and an `f32` is inexact."""
        if "vector" in kind:
            lanes = [number, self.op("shrui", number, 2)]
            return self.pack([self.narrow(lane, element(kind)) for lane in lanes], kind)
        if kind[0] == "f":
            small = self.cast("sitofp", self.op("subi", self.op("andi", number, 3), 1), kind)
            return self.op("addf", small, self.constant(0.3, kind)) if kind == "f32" else small
        op = "index_cast" if kind == "index" else "trunci"
        return number if kind == "i64" else self.cast(op, number, kind)

    def widen(self, value):
        """An `i64` that depends on all of `value`."""
        if "vector" in value.kind:
            return self.mix(*(self.widen(self.lane(value, position)) for position in (0, 1)))
        if value.kind == "f32":
            return self.widen(self.cast("bitcast", value, "i32"))
        op = {"index": "index_cast", "f64": "fptosi"}.get(value.kind, "extsi")
        return value if value.kind == "i64" else self.cast(op, value, "i64")

    def mix(self, lhs, rhs):
        return self.op("addi", self.op("muli", lhs, 1000003), rhs)

    def address(self, name):
        return self.value(f"memref.get_global @{name} : {BUFFER}", BUFFER)

    def slot(self):
        return self.value(f"memref.alloca() : {BUFFER}", BUFFER)

    def place(self, buffer, at):
        at = self.constant(at, "index") if type(at) is int else self.narrow(at, "index")
        return f"{buffer}[{at}] : {buffer.kind}"

    def load(self, buffer, at):
        return self.value(f"memref.load {self.place(buffer, at)}", "i64")

    def store(self, value, buffer, at):
        self.emit(f"memref.store {value}, {self.place(buffer, at)}")

    def stash(self, buffer=None):
        """Puts an address into a global, or takes it from there."""
        cell = self.value(f"memref.get_global @stash : memref<{BUFFER}>", f"memref<{BUFFER}>")
        if buffer:
            return self.emit(f"memref.store {buffer}, {cell}[] : {cell.kind}")
        return self.value(f"memref.load {cell}[] : {cell.kind}", BUFFER)

    def print(self, value):
        self.emit(f"vector.print {value} : i64")

    def call(self, callee, arguments, results, attributes=None):
        text = f"func.call @{callee}({names(arguments)}) : ({kinds(arguments)})"
        return self.values(f"{text} -> ({', '.join(results)})", results)

    def leave(self, values):
        self.emit(f"{self.dialect}.return {typed(values)}")

    def define(self, name, parameters, results, is_public, attributes=""):
        private = "" if is_public else "private " if self.dialect == "func" else "internal "
        results = f" -> ({', '.join(results)})" * bool(results)
        head = f"{self.dialect}.func {private}@{name}({parameters}){results}{attributes} {{"
        return "\n".join([head, *self.lines, "}"])


class LLVMCode(Code):
    """The lines of an `llvm.func`."""

    dialect, branches, buffer = "llvm", "llvm", POINTER

    def spell_constant(self, literal, kind):
        return f"llvm.mlir.constant({literal} : {kind}) : {kind}"

    def spell(self, op, operands, flags):
        flags = flags and f"{{fastmathFlags = #llvm.fastmath<{flags}>}}"
        name, kind = LLVM_NAMES[op], operands[0].kind
        if name.startswith("intr."):
            return f"llvm.{name}({names(operands)}) {flags} : ({kinds(operands)}) -> {kind}"
        return f"llvm.{name} {names(operands)} {flags} : {kind}"

    def spell_comparison(self, predicate):
        return f'llvm.icmp "{predicate}"'

    def cast(self, op, value, kind):
        return self.value(f"llvm.{LLVM_NAMES.get(op, op)} {value} : {value.kind} to {kind}", kind)

    def pack(self, lanes, kind):
        vector = self.value(f"llvm.mlir.poison : {kind}", kind)
        for position, lane in enumerate(lanes):
            at = self.constant(position)
            vector = self.value(f"llvm.insertelement {lane}, {vector}[{at} : i64] : {kind}", kind)
        return vector

    def lane(self, vector, position):
        text = f"llvm.extractelement {vector}[{self.constant(position)} : i64] : {vector.kind}"
        return self.value(text, element(vector.kind))

    def address(self, name):
        return self.value(f"llvm.mlir.addressof @{name} : {POINTER}", POINTER)

    def slot(self):
        return self.value(f"llvm.alloca {self.constant(1)} x {PAIR} : (i64) -> {POINTER}", POINTER)

    def place(self, buffer, at):
        if at == 0:
            return buffer
        at = self.constant(at) if type(at) is int else at
        text = f"llvm.getelementptr {buffer}[{at}] : ({POINTER}, i64) -> {POINTER}, i64"
        return self.value(text, POINTER)

    def load(self, buffer, at):
        return self.value(f"llvm.load {self.place(buffer, at)} : {POINTER} -> i64", "i64")

    def store(self, value, buffer, at):
        self.emit(f"llvm.store {value}, {self.place(buffer, at)} : {value.kind}, {POINTER}")

    def stash(self, buffer=None):
        if buffer:
            return self.store(buffer, self.address("stash"), 0)
        return self.value(f"llvm.load {self.address('stash')} : {POINTER} -> {POINTER}", POINTER)

    def print(self, value):
        self.call("printI64", [value], [])
        self.call("printNewline", [], [])

    def call(self, callee, arguments, results, attributes=None):
        attributes = attributes or [""] * len(arguments)
        types = ", ".join(it.kind + more for it, more in zip(arguments, attributes, strict=True))
        text = f"llvm.call @{callee}({names(arguments)}) : ({types}) -> ({', '.join(results)})"
        return self.values(text, results)
