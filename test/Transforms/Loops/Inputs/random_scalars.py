"""Prints a program of random nests that keep scalars in iter_args and in slots.

Usage: random_scalars.py SEED COUNT
"""

import random
import sys

SIDE = 14
GRID = f"memref<{SIDE}x{SIDE}xi64>"
BUFFERS = ["%a", "%b", "%c"]
SIGNATURE = f"({GRID}, {GRID}, {GRID}, index) -> i64"


class Nest:
    def __init__(self, rng):
        self.rng = rng
        self.lines = []
        self.slots = rng.sample(["%slot0", "%slot1"], rng.choice([0, 0, 1, 2]))
        self.written = BUFFERS[: rng.randint(1, 3)]

    def name(self):
        return f"%v{len(self.lines)}"

    def emit(self, text):
        name = self.name()
        self.lines.append(f"{name} = {text}")
        return name

    def element(self, buffers, counters):
        def subscript(usual):
            counter = usual if self.rng.random() < 0.6 else self.rng.choice(counters)
            if self.rng.random() < 0.8:
                return counter
            return self.emit(f"arith.addi {counter}, %c1 : index")

        row, column = subscript(counters[0]), subscript(counters[-1])
        return f"{self.rng.choice(buffers)}[{row}, {column}] : {GRID}"

    def load(self, counters):
        if self.slots and self.rng.random() < 0.3:
            return self.emit(f"memref.load {self.rng.choice(self.slots)}[] : memref<i64>")
        return self.emit(f"memref.load {self.element(BUFFERS, counters)}")

    def mix(self, value, values, counters):
        old = values and self.rng.random() < 0.3
        other = self.rng.choice(values) if old else self.load(counters)
        if self.rng.random() < 0.3:
            value = self.emit(f"arith.muli {value}, %three : i64")
        op = self.rng.choice(["addi", "addi", "subi", "xori"])
        values.append(self.emit(f"arith.{op} {value}, {other} : i64"))
        return values[-1]

    def store(self, value, counters, place=None):
        if not place and self.slots and self.rng.random() < 0.4:
            place = f"{self.rng.choice(self.slots)}[] : memref<i64>"
        place = place or self.element(self.written, counters)
        self.lines.append(f"memref.store {value}, {place}")

    def hand_on(self, carried, values, counters):
        """A block that ends by yielding what has become of `carried`."""
        values, carried = [*values, *carried], list(carried)
        for _ in range(self.rng.randint(1, 2)):
            choice = self.rng.random()
            if choice < 0.45 and len(counters) < 3:
                if carried and self.rng.random() < 0.5:
                    carried = self.loop(carried, values, counters)
                else:
                    self.sum(values, counters)
            elif choice < 0.55 and len(counters) > 1 and len(values) < 12:
                carried = self.branch(carried, values, counters)
            elif choice < 0.7 or not carried:
                first = self.rng.choice(values) if values else "%three"
                self.store(self.mix(first, values, counters), counters)
            else:
                carried = [self.mix(each, values, counters) for each in carried]
        if carried and self.rng.random() < 0.2:
            carried[0] = self.rng.choice(values)
        if carried:
            types = ", ".join(["i64"] * len(carried))
            self.lines.append(f"scf.yield {', '.join(carried)} : {types}")
        self.lines.append("}")

    def open(self, head, count):
        results = [f"{self.name()}_{k}" for k in range(count)]
        if count:
            head = f"{', '.join(results)} = {head} -> ({', '.join(['i64'] * count)})"
        self.lines.append(head + " {")
        return results

    def loop(self, initial, values, counters):
        counter = self.name()
        arguments = [f"{counter}_in{k}" for k in range(len(initial))]
        bounds = [("%c0", "%n")]
        if counters:
            bounds += [("%c0", counters[-1]), (counters[0], "%n")]
        lower, upper = self.rng.choice(bounds)
        head = f"scf.for {counter} = {lower} to {upper} step %c1"
        if initial:
            pairs = (f"{argument} = {initial[k]}" for k, argument in enumerate(arguments))
            head += f" iter_args({', '.join(pairs)})"
        results = self.open(head, len(initial))
        self.hand_on(arguments, values, [*counters, counter])
        values += results
        return results

    def branch(self, carried, values, counters):
        left, right = self.rng.sample(counters, 2)
        predicate = self.rng.choice(["slt", "ne"])
        test = self.emit(f"arith.cmpi {predicate}, {left}, {right} : index")
        results = self.open(f"scf.if {test}", len(carried))
        self.hand_on(carried, values, counters)
        if carried:
            types = ", ".join(["i64"] * len(carried))
            self.lines.append(f"else {{ scf.yield {', '.join(carried)} : {types} }}")
        values += results
        return results

    def sum(self, values, counters):
        """A loop whose results end in stores."""
        count = self.rng.choice([0, 1, 1, 1, 2])
        places = [self.element(self.written, counters) for _ in range(count)]
        initial = [
            self.emit(f"memref.load {place}") if self.rng.random() < 0.5 else "%three"
            for place in places
        ]
        if self.rng.random() < 0.4:
            value = self.mix("%three", values, counters)
            if self.rng.random() < 0.5:
                self.store(value, counters)
        for k, result in enumerate(self.loop(initial, values, counters)):
            mixed = self.rng.random() < 0.4
            self.store(self.mix(result, values, counters) if mixed else result, counters, places[k])

    def function(self, name):
        self.lines.append(
            f"func.func @{name}(%a: {GRID}, %b: {GRID}, %c: {GRID}, %n: index) -> i64 {{\n"
            "%c0 = arith.constant 0 : index\n"
            "%c1 = arith.constant 1 : index\n"
            "%three = arith.constant 3 : i64"
        )
        for slot in self.slots:
            self.lines.append(f"{slot} = memref.alloca() : memref<i64>")
            self.lines.append(f"memref.store %three, {slot}[] : memref<i64>")
        results = self.loop(["%three"] * self.rng.choice([0, 0, 1, 2]), [], [])
        for slot in self.slots[: self.rng.randint(0, 2)]:
            results.append(self.emit(f"memref.load {slot}[] : memref<i64>"))
        total = "%three"
        for result in results:
            total = self.emit(f"arith.muli {total}, %three : i64")
            total = self.emit(f"arith.addi {total}, {result} : i64")
        self.lines.append(f"return {total} : i64\n}}")
        return "\n".join(self.lines)


HARNESS = f"""
// Prints a hash of the grid, and fills it anew.
func.func @digest(%grid: {GRID}, %seed: i64) {{
  %odd = arith.constant 6364136223846793005 : i64
  %hash, %last = affine.for %k = 0 to {SIDE * SIDE}
      iter_args(%h = %seed, %x = %seed) -> (i64, i64) {{
    %old = affine.load %grid[%k floordiv {SIDE}, %k mod {SIDE}] : {GRID}
    %mixed = arith.addi %h, %old : i64
    %next = arith.muli %mixed, %odd : i64
    %new = arith.muli %x, %odd : i64
    affine.store %new, %grid[%k floordiv {SIDE}, %k mod {SIDE}] : {GRID}
    affine.yield %next, %new : i64, i64
  }} {{pare.final}}
  vector.print %hash : i64
  return
}}

func.func @try(%f: {SIGNATURE}, %a: {GRID}, %b: {GRID}, %c: {GRID}, %n: index) {{
  %result = func.call_indirect %f(%a, %b, %c, %n) : {SIGNATURE}
  vector.print %result : i64
  %s1 = arith.constant 1 : i64
  %s2 = arith.constant 5 : i64
  %s3 = arith.constant 11 : i64
  func.call @digest(%a, %s1) : ({GRID}, i64) -> ()
  func.call @digest(%b, %s2) : ({GRID}, i64) -> ()
  func.call @digest(%c, %s3) : ({GRID}, i64) -> ()
  return
}}

memref.global @a : {GRID} = dense<1>
memref.global @b : {GRID} = dense<2>
memref.global @c : {GRID} = dense<3>

func.func @main() {{
  %a = memref.get_global @a : {GRID}
  %b = memref.get_global @b : {GRID}
  %c = memref.get_global @c : {GRID}
  %none = arith.constant 0 : index
  %few = arith.constant 2 : index
  %most = arith.constant {SIDE - 1} : index
"""


def main():
    seed, count = map(int, sys.argv[1:])
    for number in range(count):
        print(Nest(random.Random(seed * 1000 + number)).function(f"nest{number}"))
    print(HARNESS)
    for number in range(count):
        print(f"%f{number} = func.constant @nest{number} : {SIGNATURE}")
        for rest in ["%b, %c, %none", "%b, %c, %few", "%b, %c, %most", "%a, %c, %most"]:
            types = f"({SIGNATURE}, {GRID}, {GRID}, {GRID}, index) -> ()"
            print(f"func.call @try(%f{number}, %a, {rest}) : {types}")
    print("return\n}")


if __name__ == "__main__":
    main()
