"""The straight-line parts of random recursive functions: terms, effects and accumulator steps."""

from dataclasses import dataclass, field

from random_code import ARRAY, BUFFER, VIEW, Value, element, is_number, width

INTEGER_ROWS = [
    ["addi"],
    ["muli"],
    ["addi", "subi"],
    ["addi", "subi", "muli", "shli"],
    ["addi", "subi", "muli", "shli"],
    ["xori"],
    ["andi", "xori"],
    ["andi", "ori"],
    ["minsi", "maxsi", "slt", "sge"],
    ["minui", "maxui", "ule", "ugt"],
    ["shrsi"],
    ["shrui"],
]
FLOAT_ROWS = [["addf"], ["mulf"], *[["addf", "subf", "mulf", "negf", "fma"]] * 3]
FLOAT_ROWS += [["minimumf"], ["maximumf"], ["minnumf"], ["maxnumf"]]


def rows(kind):
    return FLOAT_ROWS if element(kind)[0] == "f" else INTEGER_ROWS


@dataclass
class Scope:
    """What may be used at a point. Each of `owned` must be given up on every path from it.

    So must each of `viewed`, but only at the end, since a view of it is among `values`.
    """

    values: list[Value] = field(default_factory=list)
    owned: list[Value] = field(default_factory=list)
    viewed: list[Value] = field(default_factory=list)

    def of(self, kind):
        return [value for value in self.values + self.owned if value.kind == kind]

    def inner(self, owned):
        """A nested scope that takes over `owned`, and borrows the other arrays."""
        held = [array for array in self.owned if array not in owned]
        return Scope(self.values + held, list(owned))


class Body:
    """Writes into one function of `group`, whose `features` say what it may contain."""

    def __init__(self, group):
        self.group, self.rng, self.code = group, group.rng, group.writer()
        self.features, self.stack = group.features, []

    def chance(self, probability):
        return self.rng.random() < probability

    def misstep(self):
        """Whether to do something here that is likely to keep a call."""
        return self.chance(self.group.missteps)

    def number(self, scope):
        code = self.code
        choices = [value for value in scope.values if is_number(value.kind)]
        first, second = (
            self.rng.choice(choices[-2:] * 3 + choices[-8:] + choices[:4]) for _ in range(2)
        )
        number = code.widen(first)
        return code.mix(number, code.widen(second)) if self.chance(0.4) else number

    def bits(self, scope, mask):
        mixed = self.code.op("muli", self.number(scope), self.rng.getrandbits(64) | 1)
        return self.code.op("andi", self.code.op("shrui", mixed, 40), mask)

    def test(self, scope, mask=1):
        return self.code.compare("ne", self.bits(scope, mask), 0)

    def position(self, scope):
        if "faults" in self.features and self.chance(0.4):
            return self.code.op("shrui", self.code.op("addi", self.bits(scope, 15), 1), 3)
        return self.rng.choice([0, 1]) if self.chance(0.6) else self.bits(scope, 1)

    def buffer(self, scope, is_written=True):
        if self.chance(0.1):
            sides = [self.buffer(scope, is_written), self.buffer(scope, is_written)]
            return self.code.select(self.test(scope), *sides)
        if (choices := scope.of(self.code.buffer)) and self.chance(0.6):
            return self.rng.choice(choices)
        return self.code.address(self.rng.choice(["left", "right"] + ["table"] * (not is_written)))

    def array(self, scope):
        """An array to borrow."""
        if not scope.of(ARRAY) or self.chance(0.15):
            scope.owned.append(self.new_array(scope))
        return self.rng.choice(scope.of(ARRAY))

    def new_array(self, scope):
        length = self.code.constant(2, "index")
        return self.code.value(f"rc.array.new {length}, {self.number(scope)} : {ARRAY}", ARRAY)

    def take_array(self, scope):
        """An array with a reference to give up."""
        if scope.owned and self.chance(0.8):
            return scope.owned.pop(self.rng.randrange(len(scope.owned)))
        if not scope.of(ARRAY) or self.chance(0.3):
            return self.new_array(scope)
        return self.retain(self.rng.choice(scope.of(ARRAY)))

    def retain(self, array):
        self.code.emit(f"rc.retain {array} : {ARRAY}")
        return array

    def release(self, scope):
        scope.owned += scope.viewed
        while scope.owned:
            array = scope.owned.pop(self.rng.randrange(len(scope.owned)))
            self.code.emit(f"rc.release {'precise ' * self.misstep()}{array} : {ARRAY}")

    def view(self, array):
        return self.code.value(f"rc.array.view {array} : {ARRAY}", VIEW)

    def term(self, scope, kind):
        """A value that does not depend on any tail call. An array is owned."""
        code, choices = self.code, scope.of(kind)
        if kind == ARRAY:
            return self.take_array(scope)
        if kind == code.buffer:
            return self.buffer(scope)
        if choices and self.chance(0.5):
            return self.rng.choice(choices)
        if kind == VIEW:
            if "arrays" in self.features and self.chance(0.7):
                return self.view(self.array(scope))
            source = self.buffer(scope, is_written=False)
            return code.value(f"memref.cast {source} : {BUFFER} to {VIEW}", VIEW)
        if self.chance(0.25):
            wide = [] if element(kind)[0] == "f" else [3, 77, 1 << (width(kind) - 1)]
            return code.constant(self.rng.choice([-1, 0, 1, 2, *wide]), kind)
        return code.narrow(self.number(scope), kind)

    def step(self, scope, value, row):
        """Combines the result of a call with a term."""
        code, kind = self.code, value.kind
        op = self.rng.choice(self.rng.choice(rows(kind)) if self.misstep() else row)
        sides = [value, value if self.misstep() and row in INTEGER_ROWS else self.term(scope, kind)]
        if "ignores" in self.features and self.chance(0.25):
            test = self.test(scope)
            if self.chance(0.5) and row in INTEGER_ROWS:
                test = code.compare("slt", self.term(scope, kind), self.term(scope, kind))
            return code.select(test, *self.rng.sample(sides, 2))
        if op.startswith("sh"):
            mask = (1 << (width(kind).bit_length() - 1)) - 1
            return code.op(op, value, code.op("andi", sides[1], mask))
        self.rng.shuffle(sides)
        if op[-1] in "te":
            return code.select(code.compare(op, *sides), *self.rng.sample(sides, 2))
        if op == "fma":
            sides.insert(self.rng.randrange(3), self.term(scope, kind))
        flags = "reassoc" if element(kind) == "f64" else ""
        return code.op(op, *([value] if op == "negf" else sides), flags=flags)

    # Each of these is a feature, and may stand before a call or after it.

    def loads(self, scope):
        if (views := scope.of(VIEW)) and self.chance(0.5):
            source = self.rng.choice(views)
        else:
            source = self.buffer(scope, is_written=False)
        scope.values.append(self.code.load(source, self.position(scope)))

    def divides(self, scope):
        divisor = self.bits(scope, 7)
        if "faults" not in self.features:
            divisor = self.code.op("addi", divisor, 1)
        op = self.rng.choice(["divsi", "divui", "remsi", "remui"])
        scope.values.append(self.code.op(op, self.number(scope), divisor))

    def calls(self, scope):
        if self.chance(0.5):
            scope.values += self.code.call("scramble", [self.number(scope)], ["i64"])
        else:
            scope.values += self.code.call("peek", [self.buffer(scope, False)], ["i64"])

    def asserts(self, scope):
        self.code.emit(f'cf.assert {self.test(scope, 7)}, "own {len(self.code.lines)}"')

    def exits(self, scope):
        self.code.call("exit_unless", [self.test(scope, 15)], [])

    def prints(self, scope):
        self.code.print(self.number(scope))

    def stores(self, scope):
        buffer, at = self.buffer(scope), self.position(scope)
        if self.chance(0.2):
            self.code.call("poke", [buffer, self.number(scope)], [])
        else:
            value = self.code.mix(self.code.load(buffer, at), self.number(scope))
            self.code.store(value, buffer, at)

    def slots(self, scope):
        slot = self.code.slot()
        for at in (0, 1):
            self.code.store(self.number(scope), slot, at)
        scope.values.append(slot)
        self.stack.append(slot)

    def arrays(self, scope):
        code, choice = self.code, self.rng.random()
        if choice < 0.15:
            scope.owned.append(self.retain(self.array(scope)))
        elif choice < 0.3:
            sides = [self.array(scope), self.array(scope)]
            scope.owned.append(self.retain(code.select(self.test(scope), *sides)))
        elif choice < 0.45:
            scope.viewed.append(self.take_array(scope))
            scope.values += [scope.viewed[-1], self.view(scope.viewed[-1])]
        elif choice < 0.65:
            scope.values.append(code.load(self.view(self.array(scope)), self.position(scope)))
        else:
            text = f"rc.array.mutable_view {self.take_array(scope)} : {ARRAY}"
            array, view = code.values(text, [ARRAY, VIEW])
            at = self.position(scope)
            code.store(code.mix(code.load(view, at), self.number(scope)), view, at)
            if self.chance(0.8):
                scope.owned.append(array)
            else:
                scope.viewed.append(array)
                scope.values.append(code.value(f"memref.cast {view} : {VIEW} to {BUFFER}", BUFFER))

    def nests(self, scope, is_late):
        """Statements in a loop or a fork that holds no tail call."""
        code, start, inner = self.code, self.number(scope), scope.inner([])
        if is_loop := self.chance(0.5):
            bounds = f"{code.constant(0)} to {self.bits(scope, 3)} step {code.constant(1)}"
            inner.values += code.fresh(["i64", "i64"])
            head = "scf.for {} = {bounds} iter_args({} = {start}) -> i64 : i64 {{"
            result = code.value(head.format(*inner.values[-2:], bounds=bounds, start=start), "i64")
        else:
            result = code.value(f"scf.if {self.test(scope)} -> i64 {{", "i64")
        self.statements(inner, is_late)
        value = code.mix(start, self.number(inner))
        self.release(inner)
        code.emit(f"scf.yield {value} : i64")
        code.emit("}" if is_loop else f"}} else {{\nscf.yield {start} : i64\n}}")
        scope.values.append(result)

    def statements(self, scope, is_late=False):
        if "nests" in self.features and self.chance(0.15):
            self.nests(scope, is_late)
        movable = ["loads", "divides", "calls", "asserts"]
        choices = [*movable, "exits", "prints", "stores", "slots", "arrays", "arrays"]
        if is_late and not self.misstep():
            choices = movable if self.chance(self.group.late) else []
        choices = [name for name in choices if name in self.features]
        for _ in range(self.rng.choice([0, 1, 1, 2]) if choices else 0):
            getattr(self, self.rng.choice(choices))(scope)
