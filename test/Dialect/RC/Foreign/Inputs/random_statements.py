"""Random statements on counted objects that keep track of which references the function owns."""

from writers import BOOL, INT, PTR

FIELD = 8
IMPRECISE = ", !clang.imprecise_release !0"


class Statements:
    """Variables below `fixed` keep their value. The others are carried from block to block."""

    def __init__(self, rng, writer, flavour, callees):
        self.rng, self.out, self.callees = rng, writer, callees
        self.objc, self.structured = flavour == "objc", flavour == "mlir"
        # With imprecise releases or autoreleases, only the pointer that is counted is protected.
        self.loose = self.objc and self.chance(0.5)
        self.imprecise = rng.choice([0.5, 1]) if self.loose else 0
        # A bold function also uses what it does not own. Its runs that fault are discarded.
        self.bold = not self.loose and self.chance(0.4)
        # The contract forbids losing a reference in one call and regaining it in another.
        self.gains = self.chance(0.15)
        self.disguise = rng.choice([0, 0, 0.1, 0.3])
        self.depth = 0
        self.menu = self.choose_menu()

    def chance(self, probability):
        return self.rng.random() < probability

    def choose_menu(self):
        """Few kinds in each function, since one hazard would hide a mistake about another."""
        rare = [self.drop, self.pass_to_dropper, self.temporary, self.borrow_result, self.keep]
        rare += [self.borrow_field, self.replace_field, self.read_shelf, self.spill, self.view]
        rare += [self.call_helper, self.call_helper, self.call_earlier, self.assign, self.exchange]
        rare += [self.hold_selected, self.promise, self.note, self.release_and_retain]
        rare += [self.give] if self.gains else [self.consume, self.shelve, self.lend_slot]
        rare += [self.pool, self.weak] if self.objc else [self.test, self.test]
        if self.loose and not self.gains:
            rare += [self.autorelease, self.handshake]
        menu = [self.retain_variable, self.release_variable, self.use_variable, self.pair] * 2
        menu += [self.assign, self.drop] if self.chance(0.6) else []
        menu += [self.if_else, self.for_loop, self.while_loop] if self.structured else []
        return menu + self.rng.sample(rare, self.rng.randint(1, 6))

    def statements(self, most=3):
        self.depth += 1
        for _ in range(self.rng.randint(0, most) if self.depth <= 3 else 0):
            self.rng.choice(self.menu)()
        self.depth -= 1

    # Values

    def draw(self, bits=1):
        """Takes bits from the function's number. All loops end once it is used up."""
        number = self.out.compute("and", self.number, self.out.integer(2**bits - 1))
        self.number = self.out.compute("lshr", self.number, self.out.integer(bits))
        return number

    def condition(self):
        return self.out.differ(self.draw(), self.out.integer(0))

    def carried(self):
        return [self.number, *self.values[self.fixed :]]

    def enter(self, carried, owned):
        self.number, *self.values[self.fixed :] = carried
        self.owned = list(owned)

    def pick(self):
        """The value of a variable that may be used, or null."""
        usable = [v for v, n in zip(self.values, self.owned, strict=True) if n or self.bold]
        return self.rng.choice(usable) if usable else self.out.null()

    def alias(self, value):
        """`value`, or the same pointer by another name."""
        if not self.chance(self.disguise):
            return value
        ways = ["offset", "slot", "select"]
        ways += [] if self.loose else ["hide", "cast", "same", "sameAtDepth"]
        match way := self.rng.choice(ways):
            case "offset":
                return self.out.offset(value, 0)
            case "slot":
                self.out.store(value, slot := self.out.slot())
                return self.out.load(PTR, slot)
            case "select":
                return self.out.select(self.condition(), value, self.out.offset(value, 0))
            case "hide" | "cast":
                return self.out.call(way, value, result=PTR)
        return self.out.call(way, value, value, self.draw(2), result=PTR)

    # Counts

    def arc(self, name, *arguments, result=PTR):
        return self.out.call(f"llvm.objc.{name}", *arguments, result=result)

    def retain(self, value):
        if self.structured:
            self.out.call("retain", self.alias(value))
            return value
        name = "llvm.objc.retain" if self.objc else "retain"
        return self.rng.choice([value, self.out.call(name, self.alias(value), result=PTR)])

    def release(self, value, precise=False):
        if not self.objc:
            self.out.call("release", self.alias(value))
            return
        suffix = IMPRECISE if self.chance(self.imprecise) and not precise else ""
        self.out.call("llvm.objc.release", self.alias(value), suffix=suffix)

    def settle(self, wanted):
        """Retains and releases until each variable owns as many references as `wanted` says."""
        order = self.rng.sample(range(len(wanted)), len(wanted))
        for i in order:
            for _ in range(wanted[i] - self.owned[i]):
                self.retain(self.values[i])
        for i in order:
            for _ in range(self.owned[i] - wanted[i]):
                self.release(self.values[i])
        self.owned = list(wanted)

    def spare(self):
        """Takes a reference from a variable that can do without it, or else makes one."""
        spare = [i for i, n in enumerate(self.owned) if n > self.floor[i]]
        if not spare:
            return self.retain(self.pick())
        self.owned[i := self.rng.choice(spare)] -= 1
        return self.values[i]

    def add(self, gain):
        i = self.rng.randrange(len(self.values))
        if self.owned[i] < 3 and (self.owned[i] or self.bold):
            gain(self.values[i])
            self.owned[i] += 1

    def use(self, value):
        if self.chance(0.5) or value[1] == "null":
            self.out.call("use", self.alias(value))
        else:
            self.read(self.alias(value))

    def read(self, pointer):
        payload, seen = self.out.load(INT, pointer), self.out.address("seen")
        self.out.store(self.out.compute("or", self.out.load(INT, seen), payload), seen)

    def work_with(self, owned):
        self.statements(2)
        if self.chance(0.7):
            self.use(owned)
            self.statements(1)
        self.release(owned)

    def create(self):
        return self.out.call(self.rng.choice(["create", "createDropper"]), result=PTR)

    # Statements for every runtime

    def retain_variable(self):
        self.add(self.retain)

    def release_variable(self):
        self.release(self.spare())

    def use_variable(self):
        self.use(self.pick())

    def pair(self):
        self.work_with(self.retain(self.pick()))

    def release_and_retain(self):
        if self.bold:
            self.release(value := self.pick())
            self.statements(1)
            self.retain(value)

    def note(self):
        self.out.call("note", self.out.integer(self.rng.randrange(100)))

    def drop(self):
        call = self.out.call_indirectly if self.chance(0.2) else self.out.call
        call("maybeDrop" if self.bold or self.chance(0.5) else "drop")

    def pass_to_dropper(self):
        self.out.call("sendMessage" if self.objc else "dropAndUse", self.alias(self.pick()))

    def keep(self):
        self.out.call("keep", self.alias(self.pick()))

    def give(self):
        self.add(lambda value: self.out.call("give", self.alias(value)))

    def consume(self):
        value = self.alias(self.spare())
        if self.chance(0.5):
            self.out.call("consume", value)
        else:
            self.out.call("releaseAtDepth", value, self.out.null(), self.draw(2))

    def test(self):
        if self.chance(0.7):
            self.out.call("is_unique", self.alias(self.pick()), result=BOOL)
        else:
            self.out.call("testAtDepth", self.pick(), self.pick(), self.draw(2))

    def temporary(self):
        self.work_with(self.create())

    def borrow_result(self):
        value = self.out.call("fetch", result=PTR)
        if self.objc and self.chance(0.5):
            self.work_with(self.arc("retainAutoreleasedReturnValue", value))
        else:
            self.work_with(self.retain(value))

    def borrow_field(self):
        field = self.out.load(PTR, self.out.offset(self.pick(), FIELD))
        if self.chance(0.3):
            self.use(field)
        else:
            self.work_with(self.retain(field))

    def overwrite(self, address, owned):
        old = self.out.load(PTR, address)
        self.out.store(owned, address)
        self.release(old)

    def replace_field(self):
        self.overwrite(self.out.offset(self.pick(), FIELD), self.create())

    def shelve(self):
        self.overwrite(self.out.address("shelf"), self.spare())

    def read_shelf(self):
        value = self.retain(self.out.load(PTR, self.out.address("shelf")))
        self.statements(2)
        self.out.call("use", value)
        self.release(value)

    def spill(self):
        value, slot = self.retain(self.pick()), self.out.slot()
        self.out.store(value, slot)
        self.statements(2)
        self.use(reloaded := self.out.load(PTR, slot))
        self.release(self.rng.choice([value, reloaded]))

    def lend_slot(self):
        self.out.store(self.spare(), slot := self.out.slot())
        self.statements(2)
        self.out.call("clearSlot", slot)

    def view(self):
        value = self.retain(self.pick())
        inside = self.out.offset(value, FIELD)
        self.statements(2)
        self.read(self.out.offset(inside, -FIELD))
        self.release(value)

    def promise(self):
        """A precise release protects even a use that the optimizer cannot trace to the object."""
        value = self.retain(self.pick())
        hidden = self.out.call("hide", value, result=PTR)
        self.statements(2)
        self.use(hidden)
        self.release(value, precise=True)

    def selected(self):
        return self.out.select(self.condition(), self.pick(), self.pick())

    def hold_selected(self):
        self.work_with(self.retain(self.selected()))

    def assign(self):
        if self.fixed == len(self.values):
            return
        i = self.rng.randrange(self.fixed, len(self.values))
        source = self.rng.choice([self.pick, self.pick, self.selected, self.out.null, self.create])
        new, owned = source(), 1
        if source != self.create:
            if self.bold and self.chance(0.5):
                owned = 0
            elif source != self.out.null or self.chance(0.5):
                new = self.retain(new)
        for _ in range(self.owned[i]):
            self.release(self.values[i])
        self.values[i], self.owned[i] = new, owned

    def exchange(self):
        if len(self.values) - self.fixed < 2:
            return
        left, right = self.values[-2:]
        if self.owned[-1] == self.owned[-2] and self.chance(0.5):
            swap = self.condition()
            left, right = self.out.select(swap, left, right), self.out.select(swap, right, left)
        self.values[-2:], self.owned[-2:] = [right, left], self.owned[:-3:-1]

    def call_helper(self):
        name = self.rng.choice(["useAtDepth", "useAtDepth", "dropAtDepth", "eitherAtDepth"])
        result = PTR if name == "eitherAtDepth" else None
        value = self.out.call(name, self.pick(), self.pick(), self.draw(2), result=result)
        if value and not self.loose:
            self.work_with(self.retain(value))

    def call_earlier(self):
        if fitting := [name for name, loose in self.callees if self.loose or not loose]:
            self.out.call(self.rng.choice(fitting), self.pick(), self.pick(), self.draw(6))

    # Statements for Objective-C

    def pool(self):
        token = self.arc("autoreleasePoolPush")
        value = self.retain(self.out.call("fetchPooled", result=PTR)) if self.chance(0.6) else None
        self.statements(2)
        self.arc("autoreleasePoolPop", token, result=None)
        if value:
            self.work_with(value)

    def weak(self):
        slot = self.out.slot()
        value = self.retain(self.pick()) if self.loose else self.pick()
        self.arc("initWeak", slot, value)
        for _ in range(self.rng.randint(0, 2)):
            self.statements(2)
            self.out.call("use", loaded := self.arc("loadWeakRetained", slot))
            self.release(loaded)
        self.arc("destroyWeak", slot, result=None)
        # The loads would show when an imprecise release takes effect.
        if self.loose:
            self.release(value, precise=True)

    def autorelease(self):
        value = self.arc("autorelease", self.create() if self.chance(0.4) else self.spare())
        if self.chance(0.5):
            self.drop()
            self.use(value)

    def handshake(self):
        value = self.arc("autoreleaseReturnValue", self.spare())
        if self.chance(0.7):
            self.work_with(self.arc("retainAutoreleasedReturnValue", value))
        else:
            self.arc("unsafeClaimAutoreleasedReturnValue", value)

    # Structured control flow

    def vary(self):
        """Other numbers of references that the variables could be made to own."""
        return [
            self.rng.randint(floor, 2) if (n or self.bold) and self.chance(0.2) else n
            for n, floor in zip(self.owned, self.floor, strict=True)
        ]

    def region(self, start, end):
        def write(carried):
            outer = self.floor
            self.floor = [max(f, n > 0 and not self.bold) for f, n in zip(outer, end, strict=True)]
            self.enter(carried, start)
            self.statements()
            self.settle(end)
            self.floor = outer
            return self.carried()

        return write

    def if_else(self):
        condition, end = self.condition(), self.vary()
        arm = self.region(self.owned, end)
        self.enter(self.out.if_else(condition, self.carried(), arm, arm), end)

    def for_loop(self):
        first = self.draw() if self.chance(0.3) else self.out.integer(0)
        end = self.draw(2) if self.chance(0.8) else self.out.integer(self.rng.randrange(3))
        owned = list(self.owned)
        self.enter(self.out.for_loop(first, end, self.carried(), self.region(owned, owned)), owned)

    def while_loop(self):
        top = list(self.owned)
        bottom = [max(new, old > 0) for new, old in zip(self.vary(), top, strict=True)]

        def before(carried):
            self.region(top, bottom)(carried)
            return self.condition(), self.carried()

        self.enter(self.out.while_loop(self.carried(), before, self.region(bottom, top)), bottom)
