"""The step that runs a random loop nest over views of the function's arrays."""

import re
from typing import NamedTuple

from guest_steps import GuestSteps
from stages import nest_builder, nest_shapes, random_code, random_nests

RANKS, SIZES = nest_builder.RANKS, random_nests.SIZES
# The most accesses and elements of a nest that may run often, and of one that runs once.
SMALL, LARGE = 1500, 400_000


class Nest(random_nests.Nest):
    def __init__(self, rng, element, budget):
        nest_builder.NestBuilder.__init__(self, rng)
        self.element, self.is_float, self.budget = element, element[0] == "f", budget
        self.is_strided = rng.random() < 0.4
        rng.choice(nest_shapes.SHAPES)(self)
        self.seed = 0
        _, *self.body, end = self.function()
        self.result = end.split()[1]
        # A device rounds transcendental functions in its own way.
        self.body = [line.replace("math.sin", "math.ceil") for line in self.body]

    def buffers(self):
        return [it for it in RANKS if self.subscripts[it, 0]]

    def writes(self, buffer):
        return any(re.search(rf"memref.store \S+ %{buffer}\[", line) for line in self.body)


class Layout(NamedTuple):
    """Where a buffer lies in an array, which must have at least `end` elements."""

    offset: int
    shape: list
    strides: list
    end: int


class NestSteps(GuestSteps):
    def nest(self):
        code, rng = self.code, self.rng
        runs_once = code.name == self.case.name and self.depth == 0
        nest = Nest(rng, self.case.element, LARGE if runs_once else SMALL)
        sizes = {it: rng.randint(20, 300) if runs_once else rng.randint(2, 9) for it in SIZES}
        sizes = nest.afford(sizes, rng.choice("nm"))
        number = self.hidden if self.chance(0.7) else self.index
        bound = {name: self.size(size, number) for name, size in sizes.items()}
        layouts = {it: self.lay_out(nest, it, sizes) for it in nest.buffers()}
        results, holders = [], []
        for buffers in self.pools(nest):
            array = self.padded(nest.element_of(buffers[0]), max(layouts[it].end for it in buffers))
            written = any(map(nest.writes, buffers))
            if written:
                holders += self.share(array)
                changed, view = self.writable(array)
                results.append(changed)
            for it in buffers:
                # A view of the old array must not see the stores.
                is_old = not nest.writes(it) and (not written or self.chance(0.3))
                source = self.readable(array) if is_old else view
                bound[it] = self.cut(source, layouts[it], nest.type_of(it), number)
        digest = self.report([self.run_nest(nest, bound), *results, *holders])
        # Later steps would take too long on large arrays.
        return [digest] if runs_once else [digest, *holders, *results]

    def size(self, most, number):
        """A bound of loops. One that slips exceeds the buffers, in a late iteration."""
        code, size = self.code, number(most)
        if self.slips(0.5):
            return code.op("addi", size, code.op("shrui", self.below(5), 2))
        if self.chance(0.3):
            return code.op("subi", size, self.below(min(most, 9) + 1))
        return size

    def pools(self, nest):
        """Groups of buffers that lie in one array."""
        pools = []
        for buffer in nest.buffers():
            if pools and buffer != "d" and nest.may_alias and self.chance(0.2):
                self.rng.choice(pools).append(buffer)
            else:
                pools.append([buffer])
        return pools

    def lay_out(self, nest, buffer, sizes):
        shape = [max(1, it) for it in nest.shape_of(buffer, sizes)]
        strides = nest.choose_strides(shape)
        reaches = [(extent - 1) * stride for extent, stride in zip(shape, strides, strict=True)]
        offset = self.rng.choice([0, 0, 1, 2, 40, sum(reaches) + 1]) * nest.is_strided
        end = offset + sum(reaches) + 1
        for at, reach in enumerate(reaches):
            if nest.is_strided and self.chance(0.3):
                offset, strides[at] = offset + reach, -strides[at]
        return Layout(offset, shape, strides, end)

    def cut(self, view, layout, kind, number):
        names = random_code.names
        shape = [number(it) for it in layout.shape]
        if "strided" in kind:
            offset, strides = number(layout.offset), names([number(it) for it in layout.strides])
        else:
            offset, strides = 0, ", ".join([*map(str, shape[1:]), "1"])
        place = f"offset: [{offset}], sizes: [{names(shape)}], strides: [{strides}]"
        text = f"memref.reinterpret_cast {view} to {place} : {view.kind} to {kind}"
        return self.code.value(text, kind)

    def run_nest(self, nest, bound):
        """In place, or in a callee that is lent the views."""
        code, element = self.code, nest.element
        self.case.support.add(random_nests.callee(element))
        if self.chance(0.7):
            return random_code.Value(self.splice(nest.body, bound)(nest.result), element)
        callee, name = random_code.Code(), self.case.declare("nest", [], []).name
        callee.lines += [*nest.body, f"return {nest.result} : {element}"]
        parameters = ", ".join(f"%{it}: {value.kind}" for it, value in bound.items())
        self.case.mlir.append(callee.define(name, parameters, [element], self.chance(0.3)))
        return random_code.Code.call(code, name, bound.values(), [element])[0]
