"""Prints a seeded random program for comparing runs before and after a pass.

usage: random_programs.py SEED FUNCTIONS

Each function takes three 4-bit integers and folds the outcome of every comparison that it
makes into a hash. @main prints, for each function, a hash over all 4096 inputs. No input
meets undefined behaviour: an op with a no-wrap flag often makes poison, but that is replaced
before it is used.
"""

import random
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[3] / "Inputs"))
from emitter import Emitter

PREDICATES = ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]
TOTAL_OPS = ["addi", "subi"] * 4 + ["muli", "andi", "ori", "xori"]
TOTAL_OPS += ["minsi", "maxsi", "minui", "maxui"]
DIVISIONS = ["divsi", "divui", "remsi", "remui", "floordivsi", "ceildivsi", "ceildivui"]


class Function(Emitter):
    def constant(self, value, width="i4"):
        return self.emit(f"arith.constant {value} : {width}")

    def pick(self, values):
        """Favours recent values, so that the comparisons are related."""
        return self.rng.choice(values[-3:] if self.rng.random() < 0.6 else values)

    def operand(self, values):
        if self.rng.random() < 0.35:
            return self.constant(self.rng.choice([0, 0, 1, 1, -1, 2, 3, 4, 7, -4, -8]))
        return self.pick(values)

    def compare(self, predicate, lhs, rhs, width="i4"):
        return self.emit(f"arith.cmpi {predicate}, {lhs}, {rhs} : {width}")

    def choose(self, condition, lhs, rhs):
        return self.emit(f"arith.select {condition}, {lhs}, {rhs} : i4")

    def condition(self, values, depth=0):
        kind = self.rng.random()
        if kind < 0.75 or depth == 2:
            lhs = self.pick(values)
            rhs = self.operand([value for value in values if value != lhs] or values)
            return self.compare(self.rng.choice(PREDICATES), lhs, rhs)
        lhs = self.condition(values, depth + 1)
        if kind < 0.8:
            return self.emit(f"arith.xori {lhs}, %true : i1")
        op = self.rng.choice(["andi", "andi", "ori", "ori", "xori"])
        return self.emit(f"arith.{op} {lhs}, {self.condition(values, depth + 1)} : i1")

    def flagged(self, lhs, rhs):
        """Returns a result that may be poison, and whether it is not."""
        op = self.rng.choice(["addi", "subi", "muli"])
        flag, extend = self.rng.choice([("nsw", "extsi"), ("nuw", "extui")])
        wide = [self.emit(f"arith.{extend} {value} : i4 to i12") for value in (lhs, rhs)]
        exact = self.emit(f"arith.{op} {wide[0]}, {wide[1]} : i12")
        cut = self.emit(f"arith.trunci {exact} : i12 to i4")
        fits = self.compare("eq", exact, self.emit(f"arith.{extend} {cut} : i4 to i12"), "i12")
        return self.emit(f"arith.{op} {lhs}, {rhs} overflow<{flag}> : i4"), fits

    def divide(self, lhs, values):
        op = self.rng.choice(DIVISIONS)
        if self.rng.random() < 0.6:
            divisor = self.constant(self.rng.choice([1, 2, 3, 4, 7, -2, -3, -8]))
        else:
            raw = self.pick(values)
            shifted = self.emit(f"arith.addi {raw}, {self.constant(1)} : i4")
            is_safe = self.compare("ugt", shifted, self.constant(1))
            divisor = self.choose(is_safe, raw, self.constant(1))
        return self.emit(f"arith.{op} {lhs}, {divisor} : i4")

    def value(self, values):
        rng, lhs = self.rng, self.pick(values)
        kind = rng.choice(["total"] * 6 + ["divide", "divide", "shift", "select", "cast", "flag"])
        if kind == "total":
            return self.emit(f"arith.{rng.choice(TOTAL_OPS)} {lhs}, {self.operand(values)} : i4")
        if kind == "divide":
            return self.divide(lhs, values)
        if kind == "shift":
            amount = self.emit(f"arith.andi {self.operand(values)}, {self.constant(3)} : i4")
            return self.emit(f"arith.{rng.choice(['shli', 'shrsi', 'shrui'])} {lhs}, {amount} : i4")
        if kind == "select":
            return self.choose(self.condition(values), lhs, self.operand(values))
        if kind == "flag":
            result, fits = self.flagged(lhs, self.operand(values))
            return self.choose(fits, result, lhs)
        return self.cast(lhs, self.operand(values))

    def cast(self, lhs, rhs):
        rng = self.rng
        extensions = ["extsi", "extui"]
        if rng.random() < 0.3:
            narrow = rng.choice(["i1", "i3"])
            cut = self.emit(f"arith.trunci {lhs} : i4 to {narrow}")
            return self.emit(f"arith.{rng.choice(extensions)} {cut} : {narrow} to i4")
        wide, back = rng.choice([("i8", "trunci"), ("i70", "trunci"), ("index", "index_cast")])
        if wide == "index":
            extensions = ["index_cast", "index_castui"]
        a, b = (self.emit(f"arith.{rng.choice(extensions)} {x} : i4 to {wide}") for x in (lhs, rhs))
        mixed = self.emit(f"arith.{rng.choice(TOTAL_OPS)} {a}, {b} : {wide}")
        halved = self.emit(f"arith.shrui {mixed}, {self.constant(rng.randrange(3), wide)} : {wide}")
        return self.emit(f"arith.{back} {halved} : {wide} to i4")

    def observe(self, condition):
        self.lines.append(f"func.call @observe({condition}) : (i1) -> ()")

    def statements(self, values, depth):
        """Emits code within one block, and returns the values that are then in scope."""
        values = list(values)
        for _ in range(self.rng.randint(3, 6)):
            kind = self.rng.random()
            if kind < 0.3:
                values.append(self.value(values))
            elif kind < 0.75 or depth == 0:
                self.observe(self.condition(values))
            else:
                nested = [self.branch, self.branch, self.guarded, self.counted, self.repeated]
                values.append(self.rng.choice(nested)(values, depth - 1))
        return values

    def branch(self, values, depth, condition=None, only_then=()):
        result = self.emit(f"scf.if {condition or self.condition(values)} -> i4 {{")
        for visible, end in (([*values, *only_then], "} else {"), (values, "}")):
            yielded = self.pick(self.statements(visible, depth))
            self.lines.append(f"scf.yield {yielded} : i4 {end}")
        return result

    def guarded(self, values, depth):
        result, fits = self.flagged(self.pick(values), self.operand(values))
        return self.branch(values, depth, fits, [result])

    def advance(self, value, values):
        if self.rng.random() < 0.2:
            return self.pick(values)
        step = self.constant(self.rng.choice([1, 1, -1, -1, 2, -3]))
        moved = self.emit(f"arith.addi {value}, {step} : i4")
        return (
            self.choose(self.condition(values), moved, value) if self.rng.random() < 0.2 else moved
        )

    def counted(self, values, depth):
        step, is_signed = self.rng.choice([1, 1, 2, 3]), self.rng.random() < 0.6
        lower, upper, initial = (self.operand(values) for _ in range(3))
        # The increment must not overflow.
        limit = self.constant((8 if is_signed else 16) - step)
        upper = self.emit(f"arith.min{'s' if is_signed else 'u'}i {upper}, {limit} : i4")
        index, carried = self.name(), self.name()
        result = self.emit(
            f"scf.for {'' if is_signed else 'unsigned'} {index} = {lower} to {upper} "
            f"step {self.constant(step)} iter_args({carried} = {initial}) -> i4 : i4 {{"
        )
        inner = self.statements([*values, initial, carried, index], depth)
        self.lines.append(f"scf.yield {self.advance(carried, inner)} : i4 }}")
        return result

    def continues(self, tested, values):
        """A loop's condition, which also ends it when the shared fuel runs out."""
        wanted = self.compare(self.rng.choice(PREDICATES), tested, self.operand(values))
        return self.emit(f"arith.andi {wanted}, {self.emit('func.call @burn() : () -> i1')} : i1")

    def repeated(self, values, depth):
        initial, carried, passed = self.operand(values), self.name(), self.name()
        result = self.emit(f"scf.while ({carried} = {initial}) : (i4) -> i4 {{")
        visible = [*values, initial]
        tests_last = self.rng.random() < 0.4
        tested = carried
        if tests_last:
            tested = self.advance(carried, self.statements([*visible, carried], depth))
        self.lines.append(f"scf.condition({self.continues(tested, visible)}) {tested} : i4")
        self.lines.append(f"}} do {{ ^bb0({passed}: i4):")
        if not tests_last:
            passed = self.advance(passed, self.statements([*visible, passed], depth))
        self.lines.append(f"scf.yield {passed} : i4 }}")
        return result

    def graph(self, values):
        """Blocks with arbitrary edges, which make shared successors and irreducible loops."""
        count = self.rng.randint(2, 5)
        self.lines.append(f"cf.br ^b0({self.operand(values)} : i4)")
        for block in range(count):
            argument = self.name()
            self.lines.append(f"^b{block}({argument}: i4):")
            inner = self.statements([*values, argument], 0)
            if block == 0:
                values = inner
            passed = self.advance(argument, inner)
            onward = f"^b{block + 1}({self.pick(inner)} : i4)"
            later = f"^b{self.rng.randint(block + 1, count)}({passed} : i4)"
            kind = self.rng.random()
            if kind < 0.4:
                back = f"^b{self.rng.randint(0, block)}({passed} : i4)"
                self.lines.append(f"cf.cond_br {self.continues(passed, inner)}, {back}, {onward}")
            elif kind < 0.8:
                self.lines.append(f"cf.cond_br {self.condition(inner)}, {onward}, {later}")
            else:
                case = self.rng.randint(0, 7)
                self.lines.append(
                    f"cf.switch {argument} : i4, [default: {onward}, {case}: {later}]"
                )
        self.lines.append(f"^b{count}(%last: i4):")
        self.statements([*values, "%last"], 0)


HARNESS = """
memref.global @hash : memref<i64> = dense<0>
memref.global @fuel : memref<i64> = dense<0>
func.func @observe(%outcome: i1) {
  %prime = arith.constant 1099511628211 : i64
  %cell = memref.get_global @hash : memref<i64>
  %old = memref.load %cell[] : memref<i64>
  %bit = arith.extui %outcome : i1 to i64
  %scaled = arith.muli %old, %prime : i64
  %new = arith.addi %scaled, %bit : i64
  memref.store %new, %cell[] : memref<i64>
  return
}
func.func @burn() -> i1 {
  %one = arith.constant 1 : i64
  %cell = memref.get_global @fuel : memref<i64>
  %old = memref.load %cell[] : memref<i64>
  %new = arith.subi %old, %one : i64
  memref.store %new, %cell[] : memref<i64>
  %left = arith.cmpi sgt, %new, %one : i64
  return %left : i1
}
func.func @enumerate(%function: (i4, i4, i4) -> ()) {
  %hash = memref.get_global @hash : memref<i64>
  %fuel = memref.get_global @fuel : memref<i64>
  %tank = arith.constant 40 : i64
  memref.store %tank, %hash[] : memref<i64>
  affine.for %i = 0 to 16 { affine.for %j = 0 to 16 { affine.for %k = 0 to 16 {
    %x = arith.index_cast %i : index to i4
    %y = arith.index_cast %j : index to i4
    %z = arith.index_cast %k : index to i4
    memref.store %tank, %fuel[] : memref<i64>
    func.call_indirect %function(%x, %y, %z) : (i4, i4, i4) -> ()
  }}}
  %result = memref.load %hash[] : memref<i64>
  vector.print %result : i64
  return
}
"""


def main(seed, count):
    rng = random.Random(seed)
    print(HARNESS)
    for number in range(count):
        function, arguments = Function(rng), ["%x", "%y", "%z"]
        if number % 3 == 2:
            function.graph(arguments)
        else:
            function.statements([*arguments, function.branch(arguments, 2)], 1)
        print(f"func.func @f{number}(%x: i4, %y: i4, %z: i4) {{", "%true = arith.constant true")
        print(*function.lines, "return }", sep="\n")
    print("func.func @main() {")
    for number in range(count):
        print(f"%f{number} = func.constant @f{number} : (i4, i4, i4) -> ()")
        print(f"func.call @enumerate(%f{number}) : ((i4, i4, i4) -> ()) -> ()")
    print("return }")


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]))
