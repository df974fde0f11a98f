"""Prints a program of random loop nests, which prints a seed and a checksum for each call.

Usage: random_nests.py FIRST_SEED COUNT

Each nest runs on empty, odd and large sizes, and on buffers that overlap. No access fails.
"""

import random
import sys
from math import prod

from nest_builder import NARROWER, RANKS, NestBuilder
from nest_shapes import SHAPES

SIZES = "nmlt"
SMALL = [(0, 5, 3, 2), (6, 0, 0, 1), (1, 1, 1, 1), (7, 3, 5, 0), (13, 37, 9, 3)]
# The most accesses and elements in one call.
BUDGET = 1_000_000


class Nest(NestBuilder):
    def __init__(self, seed, budget):
        super().__init__(random.Random(seed))
        self.seed = seed
        self.budget = budget
        self.shape = self.rng.choice(SHAPES)
        self.shape(self)

    def function(self):
        result = "%factor"
        for value in self.live:
            result = self.combine(result, value)
        parameters = [f"%{buffer}: {self.type_of(buffer)}" for buffer in RANKS]
        parameters += [f"%{size}: index" for size in SIZES]
        return [
            f"func.func @nest{self.seed}({', '.join(parameters)}) -> {self.element} {{",
            f"%factor = arith.constant {0.34375 if self.is_float else 3} : {self.element}",
            *self.prologue,
            *self.lines,
            f"return {result} : {self.element} }}",
        ]

    def driver(self):
        """Cuts the buffers out of two pools, calls the nest, and prints a checksum of it all."""
        self.lines = []
        wide, narrow = self.element, NARROWER[self.element]
        pools = {
            element: self.emit(f"func.call @fill_{element}({length}) : (index) -> memref<?xi8>")
            for element, length in ((wide, "%wide"), (narrow, "%narrow"))
        }
        parameters = [f"%{size}" for size in SIZES] + ["%wide", "%narrow"]
        views = []
        for buffer, rank in RANKS.items():
            layout = [self.name() for _ in range(1 + 2 * rank)]
            parameters += layout
            views.append(self.view(buffer, pools[self.element_of(buffer)], *layout))
        types = ", ".join([*map(self.type_of, RANKS), *["index"] * len(SIZES)])
        arguments = ", ".join(views + parameters[: len(SIZES)])
        result = self.emit(f"func.call @nest{self.seed}({arguments}) : ({types}) -> {wide}")
        total = self.emit(f"func.call @bits_{wide}({result}) : ({wide}) -> index")
        total = self.emit(
            f"func.call @hash_{wide}({pools[wide]}, %wide, {total})"
            " : (memref<?xi8>, index, index) -> index"
        )
        return [
            f"func.func @run{self.seed}({', '.join(f'{it}: index' for it in parameters)}) {{",
            *self.lines,
            f'vector.print str "seed {self.seed} {self.shape.__name__}: "',
            f"vector.print {total} : index",
            *(f"memref.dealloc {pool} : memref<?xi8>" for pool in pools.values()),
            "return }",
        ]

    def view(self, buffer, pool, offset, *layout):
        element, kind = self.element_of(buffer), self.type_of(buffer)
        shape, strides = ", ".join(layout[: RANKS[buffer]]), ", ".join(layout[RANKS[buffer] :])
        if not self.is_strided:
            start = self.index_op("muli", offset, int(element[1:]) // 8)
            return self.emit(f"memref.view {pool}[{start}][{shape}] : memref<?xi8> to {kind}")
        flat, length = f"memref<?x{element}>", "%narrow" if buffer == "d" else "%wide"
        start = self.constant(0).name
        whole = self.emit(f"memref.view {pool}[{start}][{length}] : memref<?xi8> to {flat}")
        return self.emit(
            f"memref.reinterpret_cast {whole} to offset: [{offset}], sizes: [{shape}],"
            f" strides: [{strides}] : {flat} to {kind}"
        )

    def choose_strides(self, shape):
        if not self.is_strided:
            return [*shape[1:], 1]
        step = self.rng.choice([1, 1, 2])
        if len(shape) == 1:
            return [step]
        if self.rng.random() < 0.3:
            return [step, shape[0] * step + 1]
        return [shape[1] * step + self.rng.choice([0, 3]), step]

    def lay_out(self, sizes, overlap):
        """The driver's arguments. With an `overlap`, one buffer starts that far into another."""
        ends, layouts = {"wide": 0, "narrow": 0}, []
        intruder = self.rng.choice(["b", "c", "row"])
        for buffer in RANKS:
            pool = "narrow" if buffer == "d" else "wide"
            shape = self.shape_of(buffer, sizes)
            strides = self.choose_strides(shape)
            # The gaps show a stray store.
            offset = ends[pool] + self.rng.choice([0, 5])
            if overlap is not None and buffer == intruder:
                offset = layouts[0] + overlap
            span = max(extent * stride for extent, stride in zip(shape, strides, strict=True))
            ends[pool] = max(ends[pool], offset + span)
            layouts += [offset, *shape, *strides]
        return [*sizes.values(), *(end + 16 for end in ends.values()), *layouts]

    def afford(self, sizes, favoured):
        """Shrinks the sizes to the budget, and the favoured one last."""
        while (
            self.count_accesses(sizes) + sum(prod(self.shape_of(it, sizes)) for it in RANKS)
            > self.budget
        ):
            others = [size for size in SIZES if size != favoured and sizes[size] > 9]
            size = max(others, key=sizes.get, default=favoured)
            if sizes[size] == 0:
                break
            sizes[size] = sizes[size] * 7 // 8
        return sizes

    def calls(self):
        small = [dict(zip(SIZES, sizes, strict=True)) for sizes in SMALL]
        for sizes in small:
            yield self.lay_out(sizes, None)
        for overlap in (0, self.rng.choice([1, 2, 40])) if self.may_alias else ():
            yield self.lay_out(small[-1], overlap)
        # Each size in turn is large enough to cross the boundaries of tiles.
        for favoured in sorted({size for loops in self.accesses for size in loops}):
            sizes = {size: self.rng.randint(20, 150) for size in SIZES}
            sizes[favoured] = self.rng.randint(200, 700)
            yield self.lay_out(self.afford(sizes, favoured), None)


def callee(element):
    return f"""
func.func private @blend_{element}(%x: {element}, %y: {element}) -> {element} {{
  %least = arith.{"minimumf" if element[0] == "f" else "minsi"} %x, %y : {element}
  return %least : {element}
}}"""


def support(element):
    """A callee for the nests, and functions that fill and hash a pool. Their loops are final."""
    is_float, bits = element[0] == "f", f"i{element[1:]}"
    flat = f"memref<?x{element}>"
    value = f"%x = arith.index_cast %small : index to {element}"
    pattern = f"%bits = arith.bitcast %x : {element} to {bits}"
    if is_float:
        value = f"""%integer = arith.index_cast %small : index to {bits}
    %whole = arith.sitofp %integer : {bits} to {element}
    %scale = arith.constant 0.0103 : {element}
    %x = arith.mulf %whole, %scale : {element}"""
        # The sign and the payload of a NaN may differ.
        pattern = f"""%is_nan = arith.cmpf uno, %x, %x : {element}
  %mark = arith.constant 12345.0 : {element}
  %number = arith.select %is_nan, %mark, %x : {element}
  %bits = arith.bitcast %number : {element} to {bits}"""
    return f"""{callee(element)}
func.func @fill_{element}(%length: index) -> memref<?xi8> {{
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c97 = arith.constant 97 : index
  %c9973 = arith.constant 9973 : index
  %width = arith.constant {int(element[1:]) // 8} : index
  %bytes = arith.muli %length, %width : index
  %pool = memref.alloc(%bytes) : memref<?xi8>
  %all = memref.view %pool[%c0][%length] : memref<?xi8> to {flat}
  scf.for %i = %c0 to %length step %c1 {{
    %square = arith.muli %i, %i : index
    %key = arith.remui %square, %c9973 : index
    %small = arith.remui %key, %c97 : index
    {value}
    memref.store %x, %all[%i] : {flat}
  }} {{pare.final}}
  return %pool : memref<?xi8>
}}
func.func @bits_{element}(%x: {element}) -> index {{
  {pattern}
  %wide = arith.index_cast %bits : {bits} to index
  return %wide : index
}}
func.func @hash_{element}(%pool: memref<?xi8>, %length: index, %start: index) -> index {{
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %prime = arith.constant 1000003 : index
  %all = memref.view %pool[%c0][%length] : memref<?xi8> to {flat}
  %hash = scf.for %i = %c0 to %length step %c1 iter_args(%old = %start) -> index {{
    %x = memref.load %all[%i] : {flat}
    %bits = func.call @bits_{element}(%x) : ({element}) -> index
    %scaled = arith.muli %old, %prime : index
    %next = arith.addi %scaled, %bits : index
    scf.yield %next : index
  }} {{pare.final}}
  return %hash : index
}}"""


def generate(seeds, budget=BUDGET):
    nests = [Nest(seed, budget) for seed in seeds]
    elements = {nest.element_of(buffer) for nest in nests for buffer in RANKS}
    lines = [support(element) for element in sorted(elements)]
    for nest in nests:
        lines += [*nest.function(), *nest.driver()]
    calls = [(nest.seed, arguments) for nest in nests for arguments in nest.calls()]
    lines.append("func.func @main() {")
    for value in sorted({value for _, arguments in calls for value in arguments}):
        lines.append(f"%c{value} = arith.constant {value} : index")
    for seed, arguments in calls:
        values, types = ", ".join(f"%c{it}" for it in arguments), ["index"] * len(arguments)
        lines.append(f"func.call @run{seed}({values}) : ({', '.join(types)}) -> ()")
    return "\n".join([*lines, "return }", ""])


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:])
    print(generate(range(first, first + count)), end="")
