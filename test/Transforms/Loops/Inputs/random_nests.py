"""Prints a program of random loop nests that prints a checksum after each call.

Usage: random_nests.py SEED COUNT

Each nest runs on empty, tiny and odd sizes, and on one buffer passed twice. No access fails.
"""

import random
import sys

SIZES = [(0, 5), (1, 1), (7, 3), (45, 37), (34, 70)]
# Subscripts stay within MARGIN of a sum or difference of two counters.
MARGIN = 80
EXTENT = 3 * MARGIN
STRIDED = "memref<?x?x{}, strided<[?, ?], offset: ?>>"


class Nest:
    def __init__(self, rng, name):
        self.rng = rng
        self.name = name
        self.element = rng.choice(["i64", "i32", "f64", "f32", "i16"])
        self.is_strided = rng.random() < 0.15
        # Regular nests look like products and stencils, and tend to vectorize.
        self.is_regular = rng.random() < 0.6
        self.across = rng.choice([1, 1, 2])
        self.dense = f"memref<?x?x{self.element}>"
        self.type = STRIDED.format(self.element) if self.is_strided else self.dense
        self.lines = []
        self.values = 0

    def emit(self, text):
        self.values += 1
        self.lines.append(f"%v{self.values} = {text}")
        return f"%v{self.values}"

    def constant(self, value):
        return self.emit(f"arith.constant {value} : index")

    def add(self, lhs, rhs, op="addi"):
        return self.emit(f"arith.{op} {lhs}, {rhs} : index")

    def subscript(self, counters, preferred):
        rng = self.rng
        counter = preferred if rng.random() < 0.75 else rng.choice(counters)
        kind = rng.random()
        if kind < 0.06:
            counter = self.add(counter, rng.choice(counters), rng.choice(["addi", "subi"]))
        elif kind < 0.09:
            counter = self.add("%n", counter, "subi")
        elif kind < 0.12:
            counter = self.add(counter, self.constant(2), rng.choice(["divsi", "muli", "remui"]))
        elif kind < 0.14:
            counter = self.add(self.add(counter, counter, "muli"), self.constant(7), "remui")
        elif kind < 0.18:
            counter = self.constant(3)
        return self.add(counter, self.constant(MARGIN + rng.choice([0, 0, 0, 0, 1, -1])))

    def regular_place(self, buffer, counters):
        rng = self.rng
        across = counters[min(self.across, len(counters) - 1)]
        others = [counter for counter in counters if counter != across] or [self.constant(0)]
        if buffer == "%a":
            pair = [others[0], across]
        elif buffer == "%b":
            pair = [rng.choice(others), rng.choice(others)]
        else:
            pair = [others[-1], across][:: rng.choice([1, 1, 1, -1])]
        offsets = [rng.choice([0] * 7 + [1, -1]) for _ in pair]
        row, column = (
            self.add(counter, self.constant(MARGIN + offset))
            for counter, offset in zip(pair, offsets, strict=True)
        )
        return f"{buffer}[{row}, {column}] : {self.type}"

    def place(self, buffer, counters):
        if self.is_regular:
            return self.regular_place(buffer, counters)
        pair = sorted(self.rng.sample(range(len(counters)), min(2, len(counters))))
        row, column = (self.subscript(counters, counters[at]) for at in (pair[0], pair[-1]))
        return f"{buffer}[{row}, {column}] : {self.type}"

    def load(self, counters):
        buffer = self.rng.choice(["%a"] + ["%b", "%c"] * 4)
        return self.emit(f"memref.load {self.place(buffer, counters)}")

    def combine(self, lhs, rhs):
        is_float = self.element[0] == "f"
        # Halving and minima keep floats finite, so that a checksum tells them apart.
        op = self.rng.choice(["addf", "subf", "minimumf"] if is_float else ["addi", "muli", "subi"])
        value = self.emit(f"arith.{op} {lhs}, {rhs} : {self.element}")
        if is_float:
            return self.emit(f"arith.mulf {value}, %factor : {self.element}")
        return self.emit(f"arith.addi {value}, %factor : {self.element}")

    def header(self, counters):
        rng = self.rng
        lower = rng.choice([self.constant(0)] * 4 + [self.constant(1)] + counters[-1:])
        upper = rng.choice(["%n", "%m"] * 2 + counters[-1:])
        step = self.constant(rng.choice([1] * 8 + [2, 3]))
        self.values += 1
        counter = f"%i{self.values}"
        return counter, f"scf.for {counter} = {lower} to {upper} step {step}"

    def sum(self, counters):
        start = self.load(counters)
        counter, header = self.header(counters)
        carried = f"%s{self.values}"
        result = self.emit(f"{header} iter_args({carried} = {start}) -> {self.element} {{")
        term = self.combine(self.load([*counters, counter]), self.load([*counters, counter]))
        self.lines.append(f"scf.yield {self.combine(carried, term)} : {self.element} }}")
        return result

    def statement(self, counters):
        rng = self.rng
        target = self.place(rng.choice(["%a"] * 7 + ["%b"]), counters)
        if len(counters) < 3 and rng.random() < 0.25:
            value = self.sum(counters)
        else:
            value = self.combine(self.load(counters), self.load(counters))
        if rng.random() < 0.6:
            value = self.combine(self.emit(f"memref.load {target}"), value)
        kind = rng.random()
        if kind < 0.1:
            predicate = rng.choice(["slt", "ne", "uge"])
            other = rng.choice([*counters, "%m"])
            test = self.emit(f"arith.cmpi {predicate}, {counters[-1]}, {other} : index")
        elif kind < 0.15:
            compare = "cmpf ogt" if self.element[0] == "f" else "cmpi sgt"
            test = self.emit(f"arith.{compare}, {value}, %factor : {self.element}")
        else:
            self.lines.append(f"memref.store {value}, {target}")
            return
        self.lines.append(f"scf.if {test} {{ memref.store {value}, {target} }}")

    def loop(self, counters, depth):
        counter, header = self.header(counters)
        counters = [*counters, counter]
        self.lines.append(header + " {")
        if len(counters) == depth or self.rng.random() < 0.2:
            self.statement(counters)
        if len(counters) < depth:
            self.loop(counters, depth)
        if self.rng.random() < 0.15:
            self.statement(counters)
        self.lines.append("}")

    def function(self):
        self.loop([], self.rng.choice([1, 2, 2, 3, 3, 3]))
        factor = "0.46875" if self.element[0] == "f" else "3"
        buffers = ", ".join(f"%{name}: {self.type}" for name in "abc")
        return "\n".join(
            [
                f"func.func @{self.name}({buffers}, %n: index, %m: index) {{",
                f"%factor = arith.constant {factor} : {self.element}",
                *self.lines,
                "return }",
            ]
        )

    def driver(self):
        """A function that calls the nest, with %a as %b too if asked, and prints checksums."""
        self.lines = []
        extent = self.constant(EXTENT)
        owners = [
            self.emit(
                f"func.call @fill_{self.element}({extent}, {self.constant(seed)})"
                f" : (index, index) -> {self.dense}"
            )
            for seed in (1, 2, 3)
        ]
        a, b, c = owners
        b = self.emit(f"arith.select %alias, {a}, {b} : {self.dense}")
        if self.is_strided:
            flipped = f"memref<?x?x{self.element}, strided<[1, ?]>>"
            a = self.emit(f"memref.transpose {a} (i, j) -> (j, i) : {self.dense} to {flipped}")
            a = self.emit(f"memref.cast {a} : {flipped} to {self.type}")
            b, c = (self.emit(f"memref.cast {it} : {self.dense} to {self.type}") for it in (b, c))
        types = ", ".join([self.type] * 3)
        self.lines.append(
            f"func.call @{self.name}({a}, {b}, {c}, %n, %m) : ({types}, index, index) -> ()"
        )
        for owner in owners:
            self.lines.append(f"func.call @report_{self.element}({owner}) : ({self.dense}) -> ()")
        header = f"func.func @run_{self.name}(%n: index, %m: index, %alias: i1) {{"
        return "\n".join([header, *self.lines, "return }"])


def support(element):
    """Functions that fill a buffer and print its checksum. Their loops are final."""
    is_float = element[0] == "f"
    bits = f"i{element[1:]}"
    buffer = f"memref<?x?x{element}>"
    convert = f"arith.sitofp %small : {bits} to {element}" if is_float else None
    return f"""
func.func @fill_{element}(%extent: index, %seed: index) -> {buffer} {{
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c97 = arith.constant 97 : index
  %a = memref.alloc(%extent, %extent) : {buffer}
  scf.for %i = %c0 to %extent step %c1 {{
    scf.for %j = %c0 to %extent step %c1 {{
      %row = arith.addi %i, %seed : index
      %product = arith.muli %row, %j : index
      %key = arith.addi %product, %row : index
      %residue = arith.remui %key, %c97 : index
      %small = arith.index_cast %residue : index to {bits}
      %x = {convert or f"arith.bitcast %small : {bits} to {bits}"}
      memref.store %x, %a[%i, %j] : {buffer}
    }}
  }} {{pare.final}}
  return %a : {buffer}
}}
func.func @report_{element}(%a: {buffer}) {{
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %prime = arith.constant 1000003 : index
  %extent = memref.dim %a, %c0 : {buffer}
  %hash = scf.for %i = %c0 to %extent step %c1 iter_args(%outer = %c0) -> index {{
    %row = scf.for %j = %c0 to %extent step %c1 iter_args(%inner = %outer) -> index {{
      %x = memref.load %a[%i, %j] : {buffer}
      %bits = arith.bitcast %x : {element} to {bits}
      %wide = arith.index_cast %bits : {bits} to index
      %scaled = arith.muli %inner, %prime : index
      %next = arith.addi %scaled, %wide : index
      scf.yield %next : index
    }}
    scf.yield %row : index
  }} {{pare.final}}
  vector.print %hash : index
  memref.dealloc %a : {buffer}
  return
}}"""


def main():
    seed, count = map(int, sys.argv[1:])
    nests = [Nest(random.Random(seed * 1000 + number), f"nest{number}") for number in range(count)]
    for element in sorted({nest.element for nest in nests}):
        print(support(element))
    for nest in nests:
        print(nest.function(), nest.driver(), sep="\n")
    print("func.func @main() {\n%false = arith.constant false\n%true = arith.constant true")
    for size in sorted({size for pair in SIZES for size in pair}):
        print(f"%c{size} = arith.constant {size} : index")
    for nest in nests:
        print(f'vector.print str "{nest.name}\\n"')
        for n, m, alias in [*((n, m, "false") for n, m in SIZES), (*SIZES[-1], "true")]:
            print(f"func.call @run_{nest.name}(%c{n}, %c{m}, %{alias}) : (index, index, i1) -> ()")
    print("return }")


main()
