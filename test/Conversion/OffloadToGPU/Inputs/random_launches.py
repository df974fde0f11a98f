"""Prints a program of random launches, each of which prints its seed and a checksum.

usage: random_launches.py FIRST_SEED COUNT [--tiny]

The launches have the forms for which kernels differ: guards, loops with triangular bounds, loads
that run along, across or not at all with each index, reductions and combinations. All numbers are
small integers, so any order of a sum gives the same bits.
"""

import math
import random
import sys

INDICES = ["i", "j", "l"]
INTEGER_UPDATES = ["addi", "addi", "subi", "maxsi", "minui", "xori", "muli"]
FLOAT_UPDATES = ["addf", "addf", "subf", "maximumf", "minnumf"]
COMBINERS = {"addi": "addi", "maxsi": "maxs", "minui": "minu", "xori": "xori", "addf": "addf"}


class Launch:
    def __init__(self, seed, tiny):
        self.random = random.Random(seed)
        self.seed = seed
        self.type = self.random.choice(["f32", "f32", "f64", "i32", "i64", "i8"])
        self.is_float = self.type[0] == "f"
        self.indices = INDICES[: self.random.choice([1, 2, 2, 2, 3])]
        self.sizes = self.choose_sizes(tiny)
        self.lines = []
        # The name and shape of each buffer. The first two are written.
        self.buffers = {"out": [self.sizes[index] for index in self.indices], "total": [2]}
        self.count = 0
        self.emit_body()

    def choose_sizes(self, tiny):
        pick = self.random.choice
        sides = [1, 5, 17, 33] if tiny else [1, 7, 16, 33, 64, 70, 131]
        sizes = {index: pick(sides) for index in self.indices}
        if len(sizes) == 1:
            sizes["i"] = pick([1, 3, 40] if tiny else [1, 3, 40, 300, 1025, 2500])
        if len(sizes) == 3:
            sizes[pick(self.indices[:2])] = pick([1, 2, 3])
        sizes["k"] = pick([0, 3, 16, 19] if tiny else [0, 3, 16, 37, 70])
        if len(self.indices) == 1:
            sizes["k"] = pick([0, 35, 70] if tiny else [0, 20, 130, 300, 600])
        return sizes | {"t": 2, "zero": 0}

    def chance(self, probability):
        return self.random.random() < probability

    def value(self, text):
        self.count += 1
        self.lines.append(f"%v{self.count} = {text}")
        return f"%v{self.count}"

    def index(self, number):
        return self.value(f"arith.constant {number} : index")

    def memref(self, name):
        return f"memref<{'?x' * len(self.buffers[name])}{self.type}>"

    def subscript(self, variables):
        """Returns a sum of multiples of `variables`, and the least extent that holds it."""
        factors = [self.random.choice([1] * 8 + [-1, 2]) for _ in variables]
        reaches = [f * max(self.sizes[v] - 1, 0) for f, v in zip(factors, variables, strict=True)]
        shift = self.random.choice([0, 0, 1, 3])
        total = self.index(shift - sum(min(reach, 0) for reach in reaches))
        for factor, variable in zip(factors, variables, strict=True):
            term = f"%{variable}"
            if factor != 1:
                term = self.value(f"arith.muli {term}, {self.index(factor)} : index")
            total = self.value(f"arith.addi {term}, {total} : index")
        return total, shift + sum(map(abs, reaches)) + 1

    def load(self, variables):
        variables = self.random.sample(variables, len(variables))
        groups = [[variable] for variable in variables]
        if len(groups) > 1 and self.chance(0.15):
            groups[-2:] = [variables[-2:]]
        subscripts = [self.subscript(group) for group in groups]
        name = f"in{len(self.buffers)}"
        has_neighbour = bool(groups) and self.chance(0.2)
        shape = [extent + has_neighbour for _, extent in subscripts]
        is_flat = len(shape) > 1 and self.seed % 3 == 1
        self.buffers[name] = [math.prod(shape)] if is_flat else shape

        def load_at(places):
            if is_flat:
                places = [self.flatten(places, shape)]
            return self.value(f"memref.load %{name}[{', '.join(places)}] : {self.memref(name)}")

        places = [place for place, _ in subscripts]
        if not has_neighbour:
            return load_at(places)
        after = [self.value(f"arith.addi {place}, %c1 : index") for place in places]
        return self.apply("add", load_at(places), load_at(after))

    def flatten(self, places, shape):
        flat = places[0]
        for place, extent in zip(places[1:], shape[1:], strict=True):
            length = self.index(extent)
            if self.seed % 2:
                # The same length, which is then no constant.
                length = self.value(f"arith.maxui {length}, %nzero : index")
            flat = self.value(f"arith.muli {flat}, {length} : index")
            flat = self.value(f"arith.addi {flat}, {place} : index")
        return flat

    def apply(self, operation, lhs, rhs):
        suffix = "f" if self.is_float else "i"
        return self.value(f"arith.{operation}{suffix} {lhs}, {rhs} : {self.type}")

    def some_indices(self):
        return [index for index in self.indices if self.chance(0.7)]

    def compare(self, predicate, lhs, rhs):
        if self.is_float:
            return self.value(f"arith.cmpf o{predicate} {lhs}, {rhs} : {self.type}")
        return self.value(f"arith.cmpi s{predicate} {lhs}, {rhs} : {self.type}")

    def condition(self):
        kind = self.random.choice(["triangle", "triangle", "uniform", "data"])
        if kind == "uniform":
            return self.value("arith.cmpi sgt, %nk, %c0 : index")
        if kind == "data":
            return self.compare("lt,", self.load(self.indices), self.load(self.some_indices()))
        predicate = self.random.choice(["slt", "sle", "sgt", "sge", "ne"])
        other = f"%{self.indices[0]}" if len(self.indices) > 1 else "%nk"
        return self.value(f"arith.cmpi {predicate}, %{self.indices[-1]}, {other} : index")

    def term(self, counters):
        if len(self.indices) > 1 and self.chance(0.7):
            *batch, row, column = self.indices
            if batch and self.chance(0.3):
                batch, row = [row], batch[0]
            factors = [[*batch, row, *counters], [column, *counters]]
        else:
            factors = [[*self.some_indices(), *counters] for _ in range(2)]
        term = self.apply("mul", *map(self.load, factors))
        if not self.is_float and self.chance(0.15):
            # All elements are positive, but those of a tile that no point uses need not be.
            term = self.value(f"arith.divsi {term}, {self.load(['k'])} : {self.type}")
        return term

    def loop(self, initials, counters):
        lower, upper = "%c0", "%nk"
        if self.chance(0.2):
            lower = f"%{self.random.choice(self.indices)}"
        if self.chance(0.2):
            upper = self.value(f"arith.minsi %nk, %{self.random.choice(self.indices)} : index")
        flags = "fastmath<reassoc>" if self.is_float and self.chance(0.5) else ""

        def update(carried):
            name = self.random.choice(FLOAT_UPDATES if self.is_float else INTEGER_UPDATES)
            term = self.term(counters)
            return self.value(f"arith.{name} {carried}, {term} {flags} : {self.type}")

        return self.repeat("k", lower, upper, initials, lambda sums: list(map(update, sums)))

    def repeat(self, counter, lower, upper, initials, body):
        carried = [f"%{counter}_sum{number}" for number in range(len(initials))]
        bindings = ", ".join(map(" = ".join, zip(carried, initials, strict=True)))
        types = ", ".join([self.type] * len(initials))
        self.lines.append(
            f"%{counter}_loop:{len(initials)} = scf.for %{counter} = {lower} to {upper} step %c1 "
            f"iter_args({bindings}) -> ({types}) {{"
        )
        self.lines.append(f"scf.yield {', '.join(body(carried))} : {types}\n}}")
        return [f"%{counter}_loop#{number}" for number in range(len(initials))]

    def emit_body(self):
        out = f"%out[{', '.join('%' + index for index in self.indices)}] : {self.memref('out')}"
        guards = self.random.choice([0, 0, 1, 1, 2])
        for _ in range(guards):
            if self.chance(0.3):
                self.lines.append(f"memref.store {self.load(self.indices)}, {out}")
            self.lines.append(f"scf.if {self.condition()} {{")
        values = [self.value(f"memref.load {out}")]
        if self.chance(0.25):
            values.append(self.load(self.indices))
        if self.chance(0.25):
            values.append(self.load(self.indices))
        elif self.chance(0.2):
            values = self.repeat("t", "%c0", "%nt", values, lambda it: self.loop(it, ["t", "k"]))
        else:
            values = self.loop(values, ["k"])
        result = values[0]
        for other in values[1:]:
            result = self.apply("add", result, other)
        self.lines.append(f"memref.store {result}, {out}")
        if self.chance(0.25):
            kinds = [kind for kind in COMBINERS if kind.endswith("f") == self.is_float]
            self.value(
                f"memref.atomic_rmw {COMBINERS[self.random.choice(kinds)]} "
                f"{self.load(self.indices)}, %total[%c1] : "
                f"({self.type}, {self.memref('total')}) -> {self.type}"
            )
        self.lines += ["}"] * guards

    def print(self):
        def part(name):
            offsets = ", ".join(["%c0"] * len(self.buffers[name]))
            sizes = ", ".join(["%all"] * len(self.buffers[name]))
            return f"%{name}[{offsets}][{sizes}] : {self.memref(name)}"

        is_static = self.chance(0.2)
        extents = [f"%{'static' if is_static else 'n'}{index}" for index in self.indices]
        parameters = [f"%n{name}: index" for name in self.sizes]
        parameters += [f"%{name}: {self.memref(name)}" for name in self.buffers]
        print(f"func.func @launch{self.seed}({', '.join(parameters)}) {{")
        for name, number in {"c0": 0, "c1": 1, "all": 10**9}.items():
            print(f"%{name} = arith.constant {number} : index")
        for index in self.indices:
            print(f"%static{index} = arith.constant {self.sizes[index]} : index")
        print(f"offload.launch ({', '.join('%' + index for index in self.indices)})")
        print(f"in ({', '.join(extents)}) reads({', '.join(map(part, self.buffers))})")
        print(f"writes({part('out')}, {part('total')}) {{", *self.lines, "}\nreturn\n}", sep="\n")

        self.lines = []
        arguments = [self.index(size) for size in self.sizes.values()]
        rows = []
        for number, (name, shape) in enumerate(self.buffers.items()):
            view, row = self.allocate(name, shape, number)
            arguments.append(view)
            rows.append(row)
        types = ", ".join(["index"] * len(self.sizes) + list(map(self.memref, self.buffers)))
        self.lines.append(f"call @launch{self.seed}({', '.join(arguments)}) : ({types}) -> ()")
        self.lines.append(f"vector.print {self.index(self.seed)} : index")
        for row in rows[:2]:
            self.lines.append(f"call @print_{self.type}({row}) : (memref<?x{self.type}>) -> ()")
        print(f"func.func @case{self.seed}() {{", *self.lines, "return\n}", sep="\n")

    def allocate(self, name, shape, salt):
        sizes = [self.index(extent) for extent in shape]
        view = self.value(f"memref.alloc({', '.join(sizes)}) : {self.memref(name)}")
        row = self.value(
            f"memref.reinterpret_cast {view} to offset: [0], "
            f"sizes: [{self.index(math.prod(shape))}], strides: [1] : "
            f"{self.memref(name)} to memref<?x{self.type}>"
        )
        self.lines.append(
            f"call @fill_{self.type}({row}, {self.index(salt)}) : "
            f"(memref<?x{self.type}>, index) -> ()"
        )
        return view, row


def print_helpers(element):
    is_float = element[0] == "f"
    to_element = "uitofp" if is_float else "bitcast" if element == "i64" else "trunci"
    to_i64 = "fptosi" if is_float else "bitcast" if element == "i64" else "extsi"
    print(f"""
func.func @fill_{element}(%row: memref<?x{element}>, %salt: index) {{
  %c0 = arith.constant 0 : index
  %size = memref.dim %row, %c0 : memref<?x{element}>
  affine.for %n = 0 to %size {{
    %small = affine.apply affine_map<(a)[b] -> ((a * 389 + b * 31) mod 1009 mod 5 + 1)>(%n)[%salt]
    %integer = arith.index_cast %small : index to i64
    %x = arith.{to_element} %integer : i64 to {element}
    memref.store %x, %row[%n] : memref<?x{element}>
  }}
  return
}}
func.func @print_{element}(%row: memref<?x{element}>) {{
  %c0 = arith.constant 0 : index
  %size = memref.dim %row, %c0 : memref<?x{element}>
  %prime = arith.constant 1000003 : i64
  %hash = affine.for %n = 0 to %size iter_args(%old = %prime) -> i64 {{
    %x = memref.load %row[%n] : memref<?x{element}>
    %integer = arith.{to_i64} %x : {element} to i64
    %mixed = arith.muli %old, %prime : i64
    %new = arith.addi %mixed, %integer : i64
    affine.yield %new : i64
  }}
  vector.print %hash : i64
  return
}}""")


def main():
    first, count = int(sys.argv[1]), int(sys.argv[2])
    seeds = range(first, first + count)
    for seed in seeds:
        Launch(seed, "--tiny" in sys.argv).print()
    for element in "f32", "f64", "i32", "i64", "i8":
        print_helpers(element)
    print("func.func @main() {", *(f"call @case{seed}() : () -> ()" for seed in seeds), sep="\n")
    print("return\n}")


main()
