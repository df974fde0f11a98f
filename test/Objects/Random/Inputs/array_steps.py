"""The steps of a function that work on arrays.

Positions are mostly in range by construction, and often at its very end. In a case that may fail,
some of them slip.
"""

from object_types import COMPARABLE, NUMBER, VIEW, Array, has_view, rank, width
from operands import Operands

# Past this many bytes, an array moves to another allocator.
SMALL = 1024


class ArraySteps(Operands):
    # Positions

    def index(self, number):
        return self.code.constant(number, "index")

    def slips(self, probability):
        return self.case.may_fail and self.chance(probability)

    def slip(self, position):
        """Sometimes off by one, or by so much that a sum of two positions wraps."""
        if not self.slips(0.12):
            return position
        wrong = self.code.op("addi", position, self.rng.choice([1, 1, 1, -1, -1, 2**63]))
        return self.code.select(self.test(), wrong, position) if self.chance(0.6) else wrong

    def up_to(self, limit):
        if self.chance(0.5):
            return limit if self.chance(0.6) else self.index(0)
        return self.below(self.code.op("addi", limit, 1))

    def position(self, array):
        """Fails if the array is empty."""
        if self.chance(0.25):
            return self.slip(self.index(0))
        length = self.code.length(array)
        return self.slip(
            self.code.op("subi", length, 1) if self.chance(0.3) else self.below(length)
        )

    def span(self, array):
        length = self.code.length(array)
        start = self.index(0) if self.chance(0.5) else self.up_to(length)
        rest = self.code.op("subi", length, start)
        return array, self.slip(start), self.slip(rest if self.chance(0.4) else self.up_to(rest))

    def access(self, array, use, otherwise, kind):
        """Gives `use(position)`, or may test the position first and fall back on `otherwise()`."""
        if self.chance(0.6):
            return use(self.position(array))
        at = self.below(6)
        is_inside = self.code.compare("ult", at, self.code.length(array))

        def arm(make):
            with self.nested():
                return [make()]

        arms = [lambda _: arm(lambda: use(self.slip(at))), lambda _: arm(otherwise)]
        return self.code.branch(is_inside, arms, [kind])[0]

    # Edits. Each takes an array, and gives the next.

    def replace(self, array):
        def use(at):
            return self.code.set(array, at, self.pick(array.kind.element))

        return self.access(array, use, lambda: array, array.kind)

    def append(self, array):
        return self.code.append(array, self.pick(array.kind.element))

    def copy(self, array):
        at = self.slip(self.up_to(self.code.length(array)))
        source = array if self.chance(0.3) else self.pick(array.kind)
        return self.code.copy(array, at, *self.span(source))

    def double(self, array):
        length = self.code.length(array)
        return self.code.copy(array, length, array, self.index(0), self.slip(length))

    def substring(self, array):
        return self.code.copy(
            self.code.constant_array(array.kind), self.index(0), *self.span(array)
        )

    def truncate(self, array):
        return self.code.truncate(array, self.slip(self.up_to(self.code.length(array))))

    def reserve(self, array):
        room = self.below(self.rng.choice([3, 20, 300, 3 * SMALL]))
        return self.code.reserve(array, self.slip(room))

    def edit(self, array):
        edits = [self.append, self.append, self.append, self.copy, self.copy, self.copy]
        edits += [self.replace, self.double, self.substring, self.truncate, self.reserve]
        return self.rng.choice(edits)(array)

    # Steps

    def read(self):
        if not (it := self.find(lambda kind: isinstance(kind, Array) or kind == VIEW)):
            return None
        kind = NUMBER if it.kind == VIEW else it.kind.element
        return [self.access(it, lambda at: self.code.get(it, at), lambda: self.pick(kind), kind)]

    def update(self):
        it = self.find_instance(Array)
        return it and [self.replace(it)]

    def resize(self):
        if not (it := self.find_instance(Array)):
            return None
        if self.chance(0.25):
            # A later step is likely to look at the old array, which is then shared here.
            self.used.discard(it)
        if self.chance(0.25):
            end = self.code.length(it)
            it = self.append(self.reserve(it) if self.chance(0.3) else it)
            return self.touch(it, self.slip(end), self.number())
        it = self.edit(it)
        return [self.edit(it) if self.chance(0.3) else it]

    def edit_in_cell(self, cell):
        """Takes the array out for the edit, or leaves it shared with the cell."""
        if self.chance(0.5):
            (array,) = self.code.exchange(cell, self.code.constant_array(cell.kind.element), True)
        else:
            array = self.code.content(cell)
        return self.code.exchange(cell, self.edit(array), False)

    def compare_arrays(self):
        it = self.find(lambda kind: isinstance(kind, Array) and kind.element in COMPARABLE)
        if not it:
            return None
        other = self.edit(it) if self.chance(0.5) else self.pick(it.kind)
        return [self.code.order(self.span(it), self.span(other))]

    def lend(self):
        it = self.find(has_view)
        return it and [self.code.view(it)]

    def overwrite(self):
        if not (old := self.find(has_view)):
            return None
        array, view = self.code.mutable_view(old)

        def write(at, state):
            number = self.number()
            with self.nested():
                element = self.mix(number, [self.code.get(view, self.slip(at))])
            self.code.write(array, view, at, element)
            return state

        if self.chance(0.5):
            write(self.position(view), [])
        else:
            self.code.repeat(self.code.length(array), [], write)
        return [array]

    # Loops that carry an array whose length changes

    def touch(self, array, at, total):
        """Reads an element into the total, or writes it."""
        if self.chance(0.35):
            return [self.code.set(array, at, self.pick(array.kind.element)), total]
        return [array, self.mix(total, [self.code.get(array, at)])]

    def grow(self):
        if not (it := self.find_instance(Array)):
            return None
        code, element = self.code, it.kind.element
        start, count = code.length(it), self.rng.choice([3, 7, 20])
        if self.depth == 0 and self.chance(0.3):
            count += SMALL * 8 // (64 if rank(element) >= 0 else max(8, width(element)))
        count = count if self.chance(0.5) else code.op("addi", self.below(3), count - 1)

        def body(at, state):
            with self.nested([at, state[1]]):
                array = self.extend(state[0])
                return self.touch(array, self.landmark(array, at, start), state[1])

        return code.repeat(count, [it, code.constant(1)], body)

    def extend(self, array):
        """Adds an element, unless it slips."""
        code = self.code

        def arm(edit):
            with self.nested():
                return [edit(array)]

        if self.slips(0.4):
            otherwise = self.rng.choice([self.truncate, self.reserve, self.replace])
            arms = [lambda _: arm(self.append), lambda _: arm(otherwise)]
            return code.branch(self.test(), arms, [array.kind])[0]
        if self.chance(0.2):
            one = code.array(array.kind, self.index(1), self.pick(array.kind.element))
            return code.copy(array, code.length(array), one, self.index(0), self.index(1))
        return self.append(array)

    def landmark(self, array, at, start):
        """A position that exists if each iteration up to `at` has added an element."""
        if self.slips(0.2):
            return self.code.op(self.rng.choice(["muli", "addi"]), at, 2)
        if self.chance(0.3):
            return self.slip(self.code.op("subi", self.code.length(array), 1))
        return self.slip(at if self.chance(0.5) else self.code.op("addi", start, at))

    def drain(self):
        """Pops elements. A position that was in range when the loop began need not stay so."""
        if not (it := self.find_instance(Array)):
            return None
        code, initial = self.code, [it, self.code.constant(1)]

        def pop(at, state):
            with self.nested():
                last = code.op("subi", code.length(state[0]), 1)
                at = at if at and self.slips(0.4) else self.slip(last)
                array, total = self.touch(state[0], at, state[1])
                return [code.truncate(array, last), total]

        def is_long(state):
            return code.compare("uge", code.length(state[0]), self.rng.randint(1, 3))

        if self.chance(0.5):
            return code.loop(initial, is_long, lambda state: pop(None, state))
        return code.repeat(self.up_to(code.length(it)), initial, pop)
