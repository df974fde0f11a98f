"""Interprets LLVM IR that calls `llvm.objc.*`, in a world that invents whatever is undefined."""

import operator
import re
from collections.abc import Callable

from count_world import NULL, Pointer, RunEndedError, Scenario, World
from llvm_text import Function, Group, Instruction, Module, Phrase, Token, find_call, width

Value = int | Pointer
Frame = dict[str, Value]

MAX_DEPTH = 50
ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
    "shl": lambda value, by: value << by % 128,
    "lshr": operator.rshift,
}
RETAINS = {"retain", "retainBlock", "retainAutoreleasedReturnValue"}
AUTORELEASES = {"autorelease", "autoreleaseReturnValue"}
FUSED = {"retainAutorelease", "retainAutoreleaseReturnValue"}
CLAIM = "unsafeClaimAutoreleasedReturnValue"
INERT = {"retainedObject", "unretainedObject", "unretainedPointer", "clang.arc.noop.use"}
PRINTERS = {"@printf", "@puts"}
WRITES_NOTHING = re.compile(r"memory\((?:(?:\w+: )?(?:none|read)(?:, )?)+\)")


class UnwindError(Exception):
    """An exception of the interpreted program."""


def signed(value: Value, kind: Token) -> int:
    assert isinstance(value, int)
    return value - (value >> (width(kind) - 1) << width(kind))


def as_pointer(value: Value) -> Pointer:
    return value if isinstance(value, Pointer) else Pointer("null", value)


def type_of(operand: Phrase) -> Token:
    """Flags may come before the type, and attributes after it."""
    for token in operand:
        if isinstance(token, Group) or re.fullmatch(r"ptr|void|i\d+|float|double|%.*", token):
            return token
    return operand[0]


class Machine:
    def __init__(self, module: Module, scenario: Scenario, steps: int, vary: bool) -> None:
        self.module, self.steps, self.vary = module, steps, vary
        self.world = World(scenario)
        self.draw = scenario.draw
        self.memory: dict[Pointer, tuple[Token, Value]] = {}
        self.weak: dict[Pointer, Pointer] = {}
        self.slots = self.tosses = self.calls = self.depth = 0
        self.slot_names: dict[str, str] = {}

    def run(self, name: str) -> str:
        """Returns how the run ended."""
        function = self.module.functions[name]
        arguments: list[Value] = []
        for position, parameter in enumerate(function.parameters):
            arguments.append(self.invent(parameter[0], f"argument{position}", arguments))
        try:
            try:
                result = self.execute(function, arguments)
                self.world.use(as_pointer(result))
                self.world.show(f"return {self.describe(result)}")
            except UnwindError:
                self.world.show("unwind")
            self.world.pop_pool(0)
        except RunEndedError as ending:
            return str(ending)
        return "return"

    # Values

    def invent(self, kind: Token, name: str, peers: list[Value], owner: str | None = None) -> Value:
        if kind != "ptr":
            return self.draw(2 if kind == "i1" else 3, name)
        if self.draw(12, name, "null") == 0:
            return NULL
        others = [peer for peer in peers if as_pointer(peer).base in self.world.counts]
        if others and self.world.scenario.aliases and self.draw(2, name, "alias") == 0:
            return others[self.draw(len(others), name)]
        return self.world.meet(name, owner)

    def describe(self, value: Value) -> str:
        """Stack slots are numbered as they come to light, since unused ones may be removed."""
        if isinstance(value, Pointer) and value.base.startswith("slot"):
            name = self.slot_names.setdefault(value.base, f"stack{len(self.slot_names)}")
            return repr(Pointer(name, value.offset))
        return repr(value)

    def evaluate(self, operand: Phrase, frame: Frame, kind: Token | None = None) -> Value:
        kind, token = kind or type_of(operand), operand[-1]
        if isinstance(token, Group):
            if "getelementptr" in operand:
                return self.address(token.parts, frame)
            return self.draw(2**32, [part[-1] for part in token.parts])
        if token[0] == "%":
            return frame[token]
        if token[0] == "@":
            return Pointer(token)
        if kind == "ptr":
            return NULL
        if re.fullmatch(r"-?\d+", token):
            return int(token) % (1 << width(kind))
        if token in ("true", "false", "undef", "poison", "zeroinitializer"):
            return int(token == "true")
        return self.draw(2**32, token)

    def address(self, parts: tuple[Phrase, ...], frame: Frame) -> Pointer:
        base = as_pointer(self.evaluate(parts[1], frame))
        indices = [signed(self.evaluate(part, frame), part[0]) for part in parts[2:]]
        return Pointer(base.base, base.offset + self.module.offset(parts[0][-1], indices))

    def compare(self, predicate: str, kind: Token, left: Value, right: Value) -> int:
        if predicate in ("eq", "ne"):
            return int((left == right) == (predicate == "eq"))
        if predicate[0] == "s" and kind != "ptr":
            left, right = signed(left, kind), signed(right, kind)
        return int(getattr(operator, predicate[1:])(left, right))

    def compute(self, instruction: Instruction, frame: Frame) -> Value:
        opcode, parts = instruction.opcode, instruction.parts
        if opcode == "getelementptr":
            return self.address(parts, frame)
        if opcode == "select":
            return self.evaluate(parts[1 if self.evaluate(parts[0], frame) else 2], frame)
        kind = type_of(parts[0])
        if "to" in parts[0]:
            value = self.evaluate(parts[0][: parts[0].index("to")], frame)
            value = signed(value, kind) if opcode == "sext" else value
            return value % (1 << width(parts[0][-1])) if isinstance(value, int) else value
        values = [self.evaluate(part, frame, kind if len(part) == 1 else None) for part in parts]
        if opcode == "freeze":
            return values[0]
        if opcode == "icmp":
            return self.compare(str(parts[0][parts[0].index(kind) - 1]), kind, *values)
        match values:
            case [int(left), int(right)] if opcode in ARITHMETIC:
                return ARITHMETIC[opcode](left, right) % (1 << width(kind))
        # Nothing that is judged rewrites the other operations, so any function will do for them.
        return self.draw(2 if opcode == "fcmp" else 2**32, opcode, *map(self.describe, values))

    # Memory

    def load(self, kind: Token, address: Pointer) -> Value:
        self.world.use(address)
        if address in self.memory and self.memory[address][0] == kind:
            return self.memory[address][1]
        if address.base in self.module.constants:
            return Pointer(f"*{address}") if kind == "ptr" else self.draw(3, address)
        # Each unknown call may have written something new.
        name = f"[{self.describe(address)}]{self.calls}"
        if len(name) > 60:
            name = f"[{self.draw(2**48, name):x}]"
        return self.invent(kind, name, [], address.base)

    def access(self, instruction: Instruction, frame: Frame) -> Value:
        first, second = instruction.parts[:2]
        ordered = "volatile" in first or "atomic" in first
        address = as_pointer(self.evaluate(second[:2] if "atomic" in first else second, frame))
        self.world.use(address)
        if instruction.opcode == "load":
            if not ordered:
                return self.load(type_of(first), address)
            self.world.show(f"load {self.describe(address)}")
            return self.invent(type_of(first), f"load{len(self.world.output)}", [])
        value = self.evaluate(first, frame)
        self.memory[address] = type_of(first), value
        if not address.base.startswith("slot"):
            self.world.escaped.add(as_pointer(value).base)
            self.world.show(f"store {self.describe(value)} to {address}")
        if ordered:
            self.world.interfere([])
        return 0

    def reachable(self, arguments: list[Value]) -> list[Pointer]:
        """The pointers among the arguments, and those in the stack slots among them."""
        pointers = [argument for argument in arguments if isinstance(argument, Pointer)]
        slots = {pointer.base for pointer in pointers if pointer.base.startswith("slot")}
        stored = (value for address, (_, value) in self.memory.items() if address.base in slots)
        return pointers + [value for value in stored if isinstance(value, Pointer)]

    # Calls

    def weak_target(self, slot: Pointer) -> Pointer:
        if slot not in self.weak:
            self.weak[slot] = as_pointer(self.load("ptr", slot))
        return NULL if self.world.is_dead(self.weak[slot].base) else self.weak[slot]

    def call_weak(self, name: str, slot: Pointer, other: Pointer = NULL) -> Value:
        if slot == NULL:
            raise RunEndedError("undefined")
        self.world.loose = True
        self.world.use(slot)
        self.world.use(other)
        if name.startswith("load"):
            target = self.weak_target(slot)
            self.call_runtime("retain" if "Retained" in name else "retainAutorelease", [target])
            return target
        self.weak[slot] = self.weak_target(other) if name in ("copyWeak", "moveWeak") else other
        if not slot.base.startswith("slot"):
            self.world.show(f"{name} {slot} {self.describe(self.weak[slot])}")
        return self.weak[slot]

    def call_runtime(self, name: str, pointers: list[Pointer]) -> Value | None:
        """Returns None if the runtime has no such function."""
        world, first = self.world, pointers[0] if pointers else NULL
        if name.endswith(("Weak", "WeakRetained")):
            return self.call_weak(name, *pointers)
        if name == "autoreleasePoolPush":
            return Pointer("pool", len(world.pool))
        if name == "autoreleasePoolPop":
            world.pop_pool(first.offset if first.base == "pool" else 0)
        elif name == "clang.arc.use":
            for pointer in pointers:
                world.use(pointer)
        elif name in ("sync.enter", "sync.exit"):
            world.use(first)
            world.show(f"{name} {self.describe(first)}")
        elif name in {"release", CLAIM} | RETAINS | AUTORELEASES | FUSED:
            world.updates += 2 if name in FUSED else 1
            if name in {CLAIM} | RETAINS | FUSED:
                world.count(first, 1)
            if name in ("release", CLAIM):
                world.count(first, -1)
            if name in AUTORELEASES | FUSED:
                world.autorelease(first)
        elif name not in INERT:
            return None
        return 0 if name.startswith("sync.") else first

    def call_unknown(self, name: str, arguments: list[Value], attributes: str) -> str:
        """Returns a name for the result."""
        pointers = self.reachable(arguments)
        # Markers and hints may outlive what they name.
        for pointer in pointers if not name.startswith(("@llvm.life", "@llvm.dbg")) else []:
            self.world.use(pointer)
        if re.match(r"@llvm\.(?!objc\.)", name) or WRITES_NOTHING.search(attributes):
            return f"{name}.{self.calls}"
        self.calls += 1
        self.world.show(f"{name}({', '.join(map(self.describe, arguments))})")
        if name not in PRINTERS:
            self.world.interfere(pointers)
        self.weak = {slot: it for slot, it in self.weak.items() if slot.base.startswith("slot")}
        self.world.show("back")
        if "noreturn" in attributes:
            raise RunEndedError("exit")
        return f"result{self.calls}"

    def call(self, instruction: Instruction, frame: Frame) -> Value:
        phrase = instruction.parts[0]
        position, operands = find_call(phrase)
        name = self.describe(self.evaluate(("ptr", phrase[position]), frame))
        arguments = [self.evaluate(part, frame) for part in operands if part[0] != "metadata"]
        if name.startswith("@llvm.objc."):
            pointers = [as_pointer(argument) for argument in arguments]
            if "!clang.imprecise_release" in instruction.metadata:
                self.world.loose = True
            elif name == "@llvm.objc.release":
                self.world.promised[pointers[0].base] = len(self.world.output)
            if (known := self.call_runtime(name.removeprefix("@llvm.objc."), pointers)) is not None:
                return known
        callee = self.module.functions.get(name, Function(name, (), ""))
        if callee.blocks:
            result = self.execute(callee, arguments)
        else:
            attributes = callee.attributes + self.module.attributes(phrase)
            label = self.call_unknown(name, arguments, attributes)
            may_throw = instruction.opcode == "invoke" and "nounwind" not in attributes
            if may_throw and self.draw(3, label, "throw") == 0:
                raise UnwindError
            returned = [
                argument
                for argument, parameter in zip(arguments, callee.parameters, strict=False)
                if "returned" in parameter
            ]
            result = returned[0] if returned else self.invent(type_of(phrase), label, arguments)
        attached = re.search(
            r"clang\.arc\.attachedcall.*?@(?:llvm\.objc\.|objc_)(\w+)", str(phrase)
        )
        if attached:
            self.call_runtime(attached[1], [as_pointer(result)])
        return result

    # Control flow

    def branch(self, instruction: Instruction, function: Function, frame: Frame) -> Token:
        first, *edges = instruction.parts
        if not edges:
            return first[-1]
        if instruction.opcode == "switch":
            table = edges[0][-1]
            assert isinstance(table, Group)
            tokens = [token for part in table.parts for token in part]
            for start in range(0, len(tokens), 4):
                if self.evaluate((first[0], tokens[start + 1]), {}) == self.evaluate(first, frame):
                    return tokens[start + 3]
            return edges[0][1]
        if self.vary and any(first[-1] == parameter[-1] for parameter in function.parameters):
            self.tosses += 1
            return edges[self.draw(2, "toss", self.tosses)][-1]
        return edges[0 if self.evaluate(first, frame) else 1][-1]

    def incoming(self, phi: Instruction, source: str, frame: Frame) -> Value:
        for part in phi.parts:
            pair = part[-1]
            if isinstance(pair, Group) and pair.parts[1] == (source,):
                return self.evaluate(pair.parts[0], frame, type_of(phi.parts[0]))
        raise ValueError(f"{phi.result} has no value for {source}")

    def step(self, instruction: Instruction, frame: Frame) -> Value:
        match instruction.opcode:
            case "call":
                return self.call(instruction, frame)
            case "load" | "store":
                return self.access(instruction, frame)
            case "alloca":
                self.slots += 1
                return Pointer(f"slot{self.slots}")
            case "landingpad":
                return 0
            case "fence" | "atomicrmw" | "cmpxchg":
                self.call_unknown(instruction.opcode, [], "")
                return self.draw(2, "atomic", self.calls)
        return self.compute(instruction, frame)

    def invoke(self, instruction: Instruction, frame: Frame) -> Token:
        phrase = instruction.parts[0]
        try:
            frame[instruction.result] = self.call(instruction, frame)
        except UnwindError:
            return phrase[-1]
        return phrase[-4]

    def execute(self, function: Function, arguments: list[Value]) -> Value:
        names = (str(parameter[-1]) for parameter in function.parameters)
        frame = dict(zip(names, arguments, strict=False))
        source, label = "", next(iter(function.blocks))
        self.depth += 1
        try:
            while self.steps > 0 and self.depth < MAX_DEPTH:
                self.steps -= 1
                *body, last = function.blocks[label]
                phis = [instruction for instruction in body if instruction.opcode == "phi"]
                frame |= {phi.result: self.incoming(phi, source, frame) for phi in phis}
                for instruction in body[len(phis) :]:
                    frame[instruction.result] = self.step(instruction, frame)
                match last.opcode:
                    case "ret":
                        return self.evaluate(last.parts[0], frame) if last.parts[0][1:] else 0
                    case "resume":
                        raise UnwindError
                    case "unreachable":
                        raise RunEndedError("exit")
                    case "invoke":
                        source, label = label, str(self.invoke(last, frame))
                    case _:
                        source, label = label, str(self.branch(last, function, frame))
            raise RunEndedError("limit")
        finally:
            self.depth -= 1
