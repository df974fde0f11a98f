"""The steps in which random arithmetic and loops on 4-bit integers index an array."""

from guest_steps import NUMBER, GuestSteps
from stages import random_flow, random_programs

VIEW, CELL = "memref<?xi64>", "memref<i64>"


def touch(guest, position):
    """Updates an element of `%view`, and gives a part of what it was."""
    at = guest.emit(f"arith.index_castui {position} : i4 to index")
    old = guest.emit(f"memref.load %view[{at}] : {VIEW}")
    step = guest.emit(f"arith.constant {guest.rng.randrange(1, 99)} : i64")
    new = guest.emit(f"arith.addi {old}, {step} : i64")
    guest.lines.append(f"memref.store {new}, %view[{at}] : {VIEW}")
    return guest.emit(f"arith.trunci {old} : i64 to i4")


class Arithmetic(random_programs.Function):
    def value(self, values):
        return touch(self, self.pick(values)) if self.rng.random() < 0.4 else super().value(values)


class Flow(random_flow.Function):
    def observe(self, values):
        self.lines.append(f"func.call @observe({self.compare(values)}) : (i1) -> ()")
        if self.rng.random() < 0.6:
            touch(self, self.rng.choice(values[-3:]))

    def call(self, values):
        """The callee needs the view too."""
        super().call(values)
        call = self.lines.pop()
        self.lines.append(call.replace(") : (", ", %view) : (").replace(") ->", f", {VIEW}) ->"))


class ConstraintSteps(GuestSteps):
    def arithmetic(self):
        guest, values = Arithmetic(self.rng), ["%x", "%y", "%z"]
        guest.lines.append("%true = arith.constant true")
        if self.chance(0.25):
            guest.lines.append("scf.execute_region {")
            guest.graph(values)
            guest.lines.append("scf.yield }")
        else:
            touch(guest, self.rng.choice([guest.counted, guest.repeated, guest.branch])(values, 0))
        return self.host(guest)

    def flow(self):
        name, values = self.case.declare("flow", [], []).name, ["%x", "%y", "%z"]
        callee, guest = Flow(self.rng, name), Flow(self.rng, name)
        callee.observe(values)
        callee.call(values)
        head = f"func.func private @{name}(%x: i4, %y: i4, %z: i4, %view: {VIEW}) {{"
        self.case.mlir.append("\n".join([head, *callee.lines, "return }"]))
        guest.call(self.rng.choice([guest.counted, guest.repeated])(values, 1))
        return self.host(guest)

    def host(self, guest):
        code = self.code
        self.case.support.add(random_programs.HARNESS)
        array = self.padded(NUMBER, 16)
        if self.chance(0.6):
            # With a length that is known, some positions are proved.
            array = code.truncate(array, self.index(16 - self.slips(1)))
        holders = self.share(array)
        array, view = self.writable(array)
        fuel, hash_ = (
            code.value(f"memref.get_global @{it} : {CELL}", CELL) for it in ("fuel", "hash")
        )
        code.emit(f"memref.store {code.constant(20)}, {fuel}[] : {CELL}")
        inputs = {it: code.narrow(self.number(), "i4") for it in "xyz"}
        self.splice(guest.lines, inputs | {"view": view})
        seen = code.value(f"memref.load {hash_}[] : {CELL}", NUMBER)
        return [self.report([seen, array]), *holders, array]
