"""Writes the same functions as LLVM IR, or as MLIR in `func`, `cf` and `scf`.

A value is a pair of a type, as LLVM spells it, and a name. An edge is a pair of a label and the
values for its block's arguments.
"""

from collections import defaultdict
from contextlib import contextmanager

PTR, INT, BOOL = "ptr", "i64", "i1"
PARAMETERS = [(PTR, "%x"), (PTR, "%y"), (INT, "%n")]


class Writer:
    def __init__(self):
        self.functions = []
        self.defined = set()
        self.signatures = {}
        self.names = 0

    def fresh(self, prefix):
        self.names += 1
        return f"{prefix}{self.names}"

    def emit(self, text, result=None):
        value = (result, self.fresh("%v")) if result else None
        self.lines.append(f"  {value[1]} = {text}" if value else f"  {text}")
        return value

    @contextmanager
    def function(self, name, result=None, comment=None):
        self.defined.add(name)
        self.lines, self.slots = [], []
        yield PARAMETERS
        heading = [f"{self.COMMENT} {comment}"] if comment else []
        self.functions.append("\n".join([*heading, *self.definition(name, result), "}"]))

    def module(self):
        declarations = [
            self.declaration(name, *signature)
            for name, signature in self.signatures.items()
            if name not in self.defined
        ]
        return "\n\n".join(["\n".join([self.PRELUDE, *declarations]), *self.functions])

    def declare(self, name, arguments, result):
        self.signatures[name] = [kind for kind, _ in arguments], result


def typed(*values):
    return ", ".join(f"{kind} {name}" for kind, name in values)


class LLVMWriter(Writer):
    COMMENT = ";"
    PRELUDE = """@seen = external global i64
@shelf = external global ptr
!0 = !{}
declare i32 @__gcc_personality_v0(...)"""

    def __init__(self):
        super().__init__()
        self.incoming = defaultdict(list)

    def declaration(self, name, parameters, result):
        return f"declare {result or 'void'} @{name}({', '.join(parameters)})"

    def definition(self, name, result):
        head = f"define {result or 'void'} @{name}({typed(*PARAMETERS)})"
        yield head + " personality ptr @__gcc_personality_v0 {"
        yield "entry:"
        yield from self.slots
        for line in self.lines:
            yield line if isinstance(line, str) else self.phi(*line)

    def phi(self, label, index, value):
        sources = (f"[{values[index][1]}, %{source}]" for source, values in self.incoming[label])
        return f"  {value[1]} = phi {value[0]} {', '.join(sources)}"

    @contextmanager
    def function(self, *arguments, **options):
        self.label = "entry"
        with super().function(*arguments, **options) as parameters:
            yield parameters

    def integer(self, number):
        return INT, str(number)

    def null(self):
        return PTR, "null"

    def address(self, name):
        return PTR, f"@{name}"

    def slot(self):
        name = self.fresh("%slot")
        self.slots.append(f"  {name} = alloca ptr")
        return PTR, name

    def compute(self, operation, left, right):
        return self.emit(f"{operation} {typed(left)}, {right[1]}", INT)

    def differ(self, left, right):
        return self.emit(f"icmp ne {typed(left)}, {right[1]}", BOOL)

    def select(self, condition, left, right):
        return self.emit(f"select {typed(condition, left, right)}", left[0])

    def offset(self, pointer, size):
        return self.emit(f"getelementptr i8, {typed(pointer)}, i64 {size}", PTR)

    def load(self, kind, pointer):
        return self.emit(f"load {kind}, {typed(pointer)}", kind)

    def store(self, value, pointer):
        self.emit(f"store {typed(value, pointer)}")

    def call(self, name, *arguments, result=None, suffix=""):
        self.declare(name, arguments, result)
        return self.emit(f"call {result or 'void'} @{name}({typed(*arguments)}){suffix}", result)

    def call_indirectly(self, name):
        self.declare(name, [], None)
        self.emit(f"call void {self.call('hide', self.address(name), result=PTR)[1]}()")

    def block(self, label, kinds=()):
        self.label = label
        values = [(kind, self.fresh("%v")) for kind in kinds]
        self.lines += [f"{label}:", *((label, *numbered) for numbered in enumerate(values))]
        return values

    def target(self, edge):
        label, values = edge
        self.incoming[label].append((self.label, values))
        return f"label %{label}"

    def jump(self, edge):
        self.emit(f"br {self.target(edge)}")

    def branch(self, condition, taken, other):
        self.emit(f"br {typed(condition)}, {self.target(taken)}, {self.target(other)}")

    def switch(self, number, default, *cases):
        table = " ".join(f"i64 {i + 1}, {self.target(edge)}" for i, edge in enumerate(cases))
        self.emit(f"switch {typed(number)}, {self.target(default)} [{table}]")

    def invoke(self, name, argument, normal, unwind):
        self.declare(name, [argument], None)
        edges = f"to {self.target(normal)} unwind {self.target(unwind)}"
        self.emit(f"invoke void @{name}({typed(argument)}) {edges}")

    def landing_pad(self):
        return self.emit("landingpad { ptr, i32 } cleanup", "{ ptr, i32 }")

    def resume(self, exception):
        self.emit(f"resume {typed(exception)}")

    def leave(self, *values):
        self.emit(f"ret {typed(*values) or 'void'}")

    def unreachable(self):
        self.emit("unreachable")


def spell(kinds):
    return ", ".join("!llvm.ptr" if kind == PTR else kind for kind in kinds if kind)


def names(values):
    return ", ".join(name for _, name in values)


def types(values):
    return spell(kind for kind, _ in values)


def formals(values):
    return ", ".join(f"{name}: {spell([kind])}" for kind, name in values)


def operands(values):
    return f"{names(values)} : {types(values)}" if values else ""


class MLIRWriter(Writer):
    COMMENT = "//"
    PRELUDE = """llvm.mlir.global external @seen() : i64
llvm.mlir.global external @shelf() : !llvm.ptr"""

    def declaration(self, name, parameters, result):
        return f"func.func private @{name}({spell(parameters)}) -> ({spell([result])})"

    def definition(self, name, result):
        yield f"func.func @{name}({formals(PARAMETERS)}) -> ({spell([result])}) {{"
        yield "  %one = arith.constant 1 : i64"
        yield from self.slots
        yield from self.lines

    def integer(self, number):
        return self.emit(f"arith.constant {number} : i64", INT)

    def null(self):
        return self.emit("llvm.mlir.zero : !llvm.ptr", PTR)

    def address(self, name):
        return self.emit(f"llvm.mlir.addressof @{name} : !llvm.ptr", PTR)

    def slot(self):
        name = self.fresh("%slot")
        self.slots.append(f"  {name} = llvm.alloca %one x !llvm.ptr : (i64) -> !llvm.ptr")
        return PTR, name

    def compute(self, operation, left, right):
        name = {"and": "andi", "or": "ori", "lshr": "shrui"}[operation]
        return self.emit(f"arith.{name} {names([left, right])} : i64", INT)

    def differ(self, left, right):
        compare = 'llvm.icmp "ne"' if left[0] == PTR else "arith.cmpi ne,"
        return self.emit(f"{compare} {names([left, right])} : {types([left])}", BOOL)

    def select(self, condition, left, right):
        text = f"arith.select {names([condition, left, right])} : {types([left])}"
        return self.emit(text, left[0])

    def offset(self, pointer, size):
        text = f"llvm.getelementptr {pointer[1]}[{size}] : (!llvm.ptr) -> !llvm.ptr, i8"
        return self.emit(text, PTR)

    def load(self, kind, pointer):
        return self.emit(f"llvm.load {operands([pointer])} -> {spell([kind])}", kind)

    def store(self, value, pointer):
        self.emit(f"llvm.store {operands([value, pointer])}")

    def call(self, name, *arguments, result=None):
        self.declare(name, arguments, result)
        signature = f"({types(arguments)}) -> ({spell([result])})"
        return self.emit(f"func.call @{name}({names(arguments)}) : {signature}", result)

    def call_indirectly(self, name):
        self.declare(name, [], None)
        callee = self.emit(f"func.constant @{name} : () -> ()", "() -> ()")
        self.emit(f"func.call_indirect {callee[1]}() : () -> ()")

    def block(self, label, kinds=()):
        values = [(kind, self.fresh("%v")) for kind in kinds]
        self.lines.append(f"^{label}({formals(values)}):")
        return values

    def target(self, edge):
        label, values = edge
        return f"^{label}({operands(values)})" if values else f"^{label}"

    def jump(self, edge):
        self.emit(f"cf.br {self.target(edge)}")

    def branch(self, condition, taken, other):
        self.emit(f"cf.cond_br {condition[1]}, {self.target(taken)}, {self.target(other)}")

    def switch(self, number, default, *cases):
        table = ", ".join(f"{i + 1}: {self.target(edge)}" for i, edge in enumerate(cases))
        self.emit(f"cf.switch {number[1]} : i64, [default: {self.target(default)}, {table}]")

    def leave(self, *values):
        self.emit(f"func.return {operands(values)}")

    def unreachable(self):
        self.emit("ub.unreachable")

    # Each region is written by a function from its arguments to what it yields.

    def copies(self, values):
        return [(kind, self.fresh("%v")) for kind, _ in values]

    def open(self, like, text):
        results = self.copies(like)
        self.emit(f"{names(results)} = {text} {{")
        return results

    def close(self, values, text="}"):
        self.emit(f"scf.yield {operands(values)}")
        self.emit(text)

    def bindings(self, arguments, values):
        return ", ".join(f"{a[1]} = {v[1]}" for a, v in zip(arguments, values, strict=True))

    def if_else(self, condition, values, then, otherwise):
        results = self.open(values, f"scf.if {condition[1]} -> ({types(values)})")
        self.close(then(values), "} else {")
        self.close(otherwise(values))
        return results

    def for_loop(self, start, end, values, body):
        arguments = self.copies(values)
        head = f"scf.for {self.fresh('%i')} = {start[1]} to {end[1]} step %one"
        carried = f"iter_args({self.bindings(arguments, values)}) -> ({types(values)})"
        results = self.open(values, f"{head} {carried} : i64")
        self.close(body(arguments))
        return results

    def while_loop(self, values, before, after):
        arguments, kinds = self.copies(values), types(values)
        head = f"scf.while ({self.bindings(arguments, values)}) : ({kinds}) -> ({kinds})"
        results = self.open(values, head)
        condition, passed = before(arguments)
        self.emit(f"scf.condition({condition[1]}) {operands(passed)}")
        self.emit("} do {")
        self.close(after(self.block(self.fresh("body"), [kind for kind, _ in values])))
        return results
