"""What a function of the objects' generator needs in order to host the code of another."""

import re

from stages import bodies, object_types

NUMBER = object_types.NUMBER
# A public global, of which the optimizer cannot know that it stays zero.
ZERO = "memref.global @zero : memref<index> = dense<0>"


def padder(element):
    """A function that lengthens an array. One that is long enough stays shared if it was."""
    kind = f"!rc.array<{element}>"
    value = f"%x = arith.index_cast %small : index to {element}"
    if element[0] == "f":
        value = f"""%integer = arith.index_cast %small : index to i32
    %whole = arith.sitofp %integer : i32 to {element}
    %scale = arith.constant 0.0103 : {element}
    %x = arith.mulf %whole, %scale : {element}"""
    return f"""func.func private @pad_{element}(%short: {kind}, %length: index) -> {kind}
    attributes {{rc.implicit, no_inline}} {{
  %one = arith.constant 1 : index
  %prime = arith.constant 97 : index
  %start = rc.array.length %short : {kind}
  %long = scf.for %i = %start to %length step %one iter_args(%array = %short) -> {kind} {{
    %square = arith.muli %i, %i : index
    %small = arith.remui %square, %prime : index
    {value}
    %next = rc.array.append %array, %x : {kind}
    scf.yield %next : {kind}
  }}
  return %long : {kind}
}}"""


class GuestSteps(bodies.Body):
    def slips(self, probability):
        return super().slips(probability * self.case.clumsiness)

    def splice(self, lines, bound):
        """Emits lines whose free values are `bound`. Gives a function that renames as it did."""
        prefix = f"%s{next(self.code.numbers)}_"

        def rename(text):
            return re.sub(r"%(\w+)", lambda it: str(bound.get(it[1], prefix + it[1])), text)

        self.code.emit(rename("\n".join(lines)))
        return rename

    def hidden(self, number):
        cell = self.code.value("memref.get_global @zero : memref<index>", "memref<index>")
        zero = self.code.value(f"memref.load {cell}[] : {cell.kind}", "index")
        return self.code.op("addi", zero, number)

    def array_kind(self, element):
        kind = self.family.array_of(element)
        return next((it for it in self.family.kinds if it == kind), kind)

    def padded(self, element, length):
        """An array of at least this length, if possible one that the function already holds."""
        kind = self.array_kind(element)
        self.case.support.add(padder(element))
        return self.code.call(f"pad_{element}", [self.pick(kind), self.index(length)], [kind])[0]

    def share(self, array):
        """Perhaps leaves the array with a holder, at which a later step or the entry may look."""
        code, holders = self.code, []
        for kind in self.family.variants:
            holders += [(kind, tag) for tag, it in enumerate(kind.constructors) if array.kind in it]
        if self.chance(0.5) or array.kind not in self.family.kinds:
            return []
        if holders and self.chance(0.7):
            kind, tag = self.rng.choice(holders)
            fields = [array if it == array.kind else self.pick(it) for it in kind.constructors[tag]]
            return [code.new(kind, tag, fields)]
        if self.chance(0.5):
            closure = self.family.closure_of([], [NUMBER])
            return [code.closure(closure, self.case.digest(array.kind), [array])]
        return [array]

    def writable(self, array):
        view = f"memref<?x{array.kind.element}>"
        return self.code.values(f"rc.array.mutable_view {array} : {array.kind}", [array.kind, view])

    def readable(self, array):
        view = f"memref<?x{array.kind.element}>"
        return self.code.value(f"rc.array.view {array} : {array.kind}", view)

    def report(self, values):
        """Prints a digest, so that a guest's work shows even if nothing else uses it."""
        digest = self.mix(self.code.constant(1), values)
        self.code.print(digest)
        return digest
