"""Prints a program of launches among host code that touches the same memory.

Usage: random_transfers.py SEED COUNT

The last case may fail a check. The sum of the global buffer is printed at exit,
so it shows whether the host's memory was up to date by then.
"""

import random
import sys

SIDE = 10
VIEW = "memref<?x?xi64, strided<[?, ?], offset: ?>>"
ROOT = f"memref<{4 * SIDE * SIDE}xi64>"
# The offset and the strides of a square in a root.
LAYOUTS = [
    (0, SIDE, 1),
    (0, SIDE, 1),
    (0, SIDE, 1),
    (0, 1, SIDE),
    (5, SIDE, 1),
    (0, 2 * SIDE, 2),
    (1, 2 * SIDE, 2),
    (SIDE * SIDE - 1, -SIDE, -1),
    (2 * SIDE * SIDE, SIDE, 1),
]
CONSTANTS = [f"%c{n} = arith.constant {n} : index" for n in range(SIDE + 1)] + [
    "%three = arith.constant 3 : i64",
    "%true = arith.constant true",
]

PRELUDE = f"""
memref.global "private" @shared : {ROOT} = dense<7>
func.func private @atexit(() -> ()) -> i32

func.func @fill(%root: {ROOT}) {{
  affine.for %i = 0 to {4 * SIDE * SIDE} {{
    %x = arith.index_cast %i : index to i64
    affine.store %x, %root[%i] : {ROOT}
  }}
  return
}}

func.func @show(%root: {ROOT}) {{
  %start = arith.constant 31 : i64
  %sum = affine.for %i = 0 to {4 * SIDE * SIDE} iter_args(%old = %start) -> i64 {{
    %x = affine.load %root[%i] : {ROOT}
    %scaled = arith.muli %old, %start : i64
    %new = arith.addi %scaled, %x : i64
    affine.yield %new : i64
  }}
  vector.print %sum : i64
  return
}}

func.func @show_shared() {{
  %root = memref.get_global @shared : {ROOT}
  call @show(%root) : ({ROOT}) -> ()
  return
}}

func.func @poke(%view: {VIEW}, %i: index) {{
  %x = arith.index_cast %i : index to i64
  memref.store %x, %view[%i, %i] : {VIEW}
  return
}}

func.func @poke_shared(%i: index) {{
  %root = memref.get_global @shared : {ROOT}
  %x = arith.index_cast %i : index to i64
  memref.store %x, %root[%i] : {ROOT}
  return
}}
"""


class Function:
    def __init__(self, rng):
        self.rng = rng
        self.lines = list(CONSTANTS)
        self.count = 0
        self.launches_left = 6

    def name(self):
        self.count += 1
        return f"%v{self.count}"

    def do(self, text):
        self.lines.append(text)

    def emit(self, text):
        name = self.name()
        self.do(f"{name} = {text}")
        return name

    def view(self, root, layout):
        offset, *strides = layout
        exact = f"memref<{SIDE}x{SIDE}xi64, strided<{strides}, offset: {offset}>>"
        if layout == (0, SIDE, 1):
            exact = f"memref<{SIDE}x{SIDE}xi64>"
        square = self.emit(
            f"memref.reinterpret_cast {root} to offset: [{offset}], sizes: [{SIDE}, {SIDE}],"
            f" strides: {strides} : {ROOT} to {exact}"
        )
        return self.emit(f"memref.cast {square} : {exact} to {VIEW}")

    def pick(self, views):
        """A view is a value, or else a root and a layout to make one from."""
        view = self.rng.choice(views)
        return view if isinstance(view, str) else self.view(*view)

    def index(self, counters, limit):
        """A value below the limit."""
        value = f"%c{self.rng.randrange(limit)}"
        if counters and self.rng.random() < 0.6:
            value = self.emit(f"arith.addi {value}, {self.rng.choice(counters)} : index")
            value = self.emit(f"arith.remui {value}, %c{limit} : index")
        return value

    def place(self, counters, sizes):
        return [self.index(counters, min(SIDE, SIDE - size + 1)) for size in sizes]

    def launch(self, views, counters):
        rng = self.rng
        self.launches_left -= 1
        target = self.pick(views)
        sources = [self.pick(views) for _ in range(rng.randint(0, 2))]
        sizes = [rng.choice([0, *[1, 2, 3, 5, 8, 9, SIDE] * 3]) for _ in range(2)]
        extents = ", ".join(f"%c{size}" for size in sizes)
        for source in sources:
            overlaps = self.emit(f"offload.overlap {target}, {source} : {VIEW}, {VIEW}")
            self.do(f"scf.if {overlaps} {{")
            self.row(views, counters)
            self.do("} else {")
        written = (target, self.place(counters, sizes))
        read = [(source, self.place(counters, sizes)) for source in sources]
        kind = rng.choice(["update", "update", "skip", "overwrite"])
        if kind == "update":
            read.append(written)

        def box(part):
            return f"{part[0]}[{', '.join(part[1])}][{extents}] : {VIEW}"

        def element(part):
            at = [
                self.emit(f"arith.addi %{i}, {o} : index")
                for i, o in zip("ij", part[1], strict=True)
            ]
            return f"{part[0]}[{', '.join(at)}] : {VIEW}"

        if kind == "overwrite":
            self.do(f"offload.prefetch discard {box(written)}")
        reads = f"reads({', '.join(map(box, read))})" if read else ""
        self.do(f"offload.launch (%i, %j) in ({extents}) {reads} writes({box(written)}) {{")
        value = self.emit(f"arith.constant {rng.randrange(1000)} : i64")
        for part in read:
            value = self.emit(f"arith.muli {value}, %three : i64")
            loaded = self.emit(f"memref.load {element(part)}")
            value = self.emit(f"arith.addi {value}, {loaded} : i64")
        stores = self.emit("arith.cmpi ne, %i, %j : index") if kind == "skip" else "%true"
        self.do(f"scf.if {stores} {{")
        self.do(f"memref.store {value}, {element(written)}")
        self.do("} }")
        if rng.random() < 0.3:
            self.do(f"memref.store %three, {target}[{', '.join(written[1])}] : {VIEW}")
        self.do("}" * len(sources))

    def prefetch(self, views, counters):
        offsets = ", ".join(self.place(counters, [1, 1]))
        sizes = ", ".join(self.place(counters, [1, 1]))
        self.do(f"offload.prefetch {self.pick(views)}[{offsets}][{sizes}] : {VIEW}")

    def element(self, views, counters):
        roots = [view[0] for view in views if not isinstance(view, str)]
        if roots and self.rng.random() < 0.3:
            at = self.emit(f"arith.constant {self.rng.randrange(SIDE * SIDE + SIDE)} : index")
            return f"{self.rng.choice(roots)}[{at}] : {ROOT}"
        return f"{self.pick(views)}[{', '.join(self.place(counters, [1, 1]))}] : {VIEW}"

    def load(self, views, counters):
        value = self.emit(f"memref.load {self.element(views, counters)}")
        self.do(f"vector.print {value} : i64")

    def store(self, views, counters):
        value = self.emit(f"arith.constant {self.rng.randrange(1000)} : i64")
        self.do(f"memref.store {value}, {self.element(views, counters)}")

    def row(self, views, counters):
        """A host loop from a row, a column or a diagonal to another."""
        counter = self.name()
        ends = []
        for _ in range(2):
            fixed = self.index(counters, SIDE)
            at = self.rng.choice([(fixed, counter), (counter, fixed), (counter, counter)])
            ends.append(f"{self.pick(views)}[{', '.join(at)}] : {VIEW}")
        self.do(f"scf.for {counter} = %c1 to %c{SIDE} step %c2 {{")
        value = self.emit(f"memref.load {ends[0]}")
        if self.rng.random() < 0.3:
            self.check(views, [counter])
        value = self.emit(f"arith.addi {value}, %three : i64")
        self.do(f"memref.store {value}, {ends[1]}")
        self.do("}")

    def patch(self, views, counters):
        """Two host loops that change a small box."""
        view, at = self.pick(views), []
        for first in self.place(counters, [4, 4]):
            end = self.emit(f"arith.addi {first}, %c{self.rng.randint(1, 3)} : index")
            counter = self.name()
            self.do(f"scf.for {counter} = {first} to {end} step %c{self.rng.randint(1, 2)} {{")
            at.append(self.emit(f"arith.addi {counter}, %c{self.rng.randint(0, 1)} : index"))
        element = f"{view}[{', '.join(at)}] : {VIEW}"
        value = "%three"
        if self.rng.random() < 0.5:
            value = self.emit(f"arith.addi {self.emit(f'memref.load {element}')}, %three : i64")
        self.do(f"memref.store {value}, {element} }} }}")

    def call(self, views, counters):
        view, at = self.pick(views), self.index(counters, SIDE)
        calls = [
            f"@poke({view}, {at}) : ({VIEW}, index) -> ()",
            f"@poke_shared({at}) : (index) -> ()",
            "@show_shared() : () -> ()",
        ]
        self.do(f"func.call {self.rng.choice(calls)}")

    def check(self, views, counters):
        holds = self.emit(f"arith.cmpi ne, {self.index(counters, 3)}, %forbidden : index")
        self.do(f'cf.assert {holds}, "at {holds[1:]}"')

    def branch(self, views, counters):
        holds = self.emit(f"arith.cmpi eq, {self.index(counters, 2)}, %c0 : index")
        self.do(f"scf.if {holds} {{")
        self.block(views, counters, 2)
        self.do("} else {")
        self.block(views, counters, 1)
        self.do("}")

    def loop(self, views, counters):
        """A loop in one of three forms, which may swap two views."""
        rng = self.rng
        first, second = self.pick(views), self.pick(views)
        counter, x, y, results = (self.name() for _ in range(4))
        trips = f"%c{rng.choice([0, 2, 3, 4, 7])}"
        types = f"index, {VIEW}, {VIEW}"
        arguments = f"({counter}: index, {x}: {VIEW}, {y}: {VIEW})"
        label = f"^{counter[1:]}"
        form = rng.choice(["for", "while", "branch"])
        if form == "for":
            self.do(
                f"{results}:3 = scf.for {counter} = %c0 to {trips} step %c1 iter_args("
                f"{self.name()} = %c0, {x} = {first}, {y} = {second}) -> ({types}) {{"
            )
        elif form == "while":
            self.do(
                f"{results}:3 = scf.while ({counter} = %c0, {x} = {first}, {y} = {second})"
                f" : ({types}) -> ({types}) {{"
            )
            goes_on = self.emit(f"arith.cmpi slt, {counter}, {trips} : index")
            self.do(f"scf.condition({goes_on}) {counter}, {x}, {y} : {types}")
            self.do(f"}} do {{ {label}{arguments}:")
        else:
            self.do(f"{results}:3 = scf.execute_region -> ({types}) {{")
            self.do(f"cf.br {label}(%c0, {first}, {second} : {types})")
            self.do(f"{label}{arguments}:")
            goes_on = self.emit(f"arith.cmpi slt, {counter}, {trips} : index")
            self.do(f"cf.cond_br {goes_on}, {label}_body, {label}_exit")
            self.do(f"{label}_exit: scf.yield {counter}, {x}, {y} : {types}")
            self.do(f"{label}_body:")
        self.block(views + [x, y] * rng.choice([0, 3]), [*counters, counter], rng.randint(2, 5))
        state = f"{self.emit(f'arith.addi {counter}, %c1 : index')}, {y}, {x} : {types}"
        self.do(f"cf.br {label}({state}) }}" if form == "branch" else f"scf.yield {state} }}")
        if rng.random() < 0.3:
            views.append(f"{results}#1")

    def block(self, views, counters, length):
        views = list(views)
        for _ in range(length):
            kinds = [
                self.load,
                self.load,
                self.store,
                self.row,
                self.patch,
                self.call,
                self.check,
                self.prefetch,
            ]
            if self.launches_left > 0:
                kinds += [self.launch] * 6
                if len(counters) < 2:
                    kinds += [self.branch, *[self.loop] * (2 if counters else 8)]
            self.rng.choice(kinds)(views, counters)


def case(seed):
    rng = random.Random(seed)
    f = Function(rng)
    own = f.emit(f"memref.alloc() : {ROOT}")
    f.do(f"func.call @fill({own}) : ({ROOT}) -> ()")
    roots = [own, own, f.emit(f"memref.get_global @shared : {ROOT}")]
    views = ["%p", "%q"] + [(rng.choice(roots), rng.choice(LAYOUTS)) for _ in range(3)]
    f.block(rng.sample(views, rng.randint(2, 4)), [], 6)
    if rng.random() < 0.8:
        f.do(f"func.call @show({own}) : ({ROOT}) -> ()")
    if seed % 2:
        f.do(f"memref.dealloc {own} : {ROOT}")
    head = f"func.func @case{seed}(%p: {VIEW}, %q: {VIEW}, %forbidden: index) {{"
    return "\n".join([head, *f.lines, "return }"])


def main():
    first, count = map(int, sys.argv[1:])
    print(PRELUDE)
    f = Function(random.Random(first))
    report = f.emit("func.constant @show_shared : () -> ()")
    f.emit(f"func.call @atexit({report}) : (() -> ()) -> i32")
    roots = [f.emit(f"memref.get_global @shared : {ROOT}"), f.emit(f"memref.alloca() : {ROOT}")]
    f.do(f"func.call @fill({roots[1]}) : ({ROOT}) -> ()")
    runs = [(seed, "%c3") for seed in range(first, first + count) for _ in range(3)]
    for seed in range(first, first + count):
        print(case(seed))
    for seed, forbidden in [*runs, (first, "%c2")]:
        p, q = (f.view(f.rng.choice(roots), f.rng.choice(LAYOUTS)) for _ in range(2))
        f.do(f'vector.print str "seed {seed}\\n"')
        f.do(f"func.call @case{seed}({p}, {q}, {forbidden}) : ({VIEW}, {VIEW}, index) -> ()")
        for root in roots:
            f.do(f"func.call @show({root}) : ({ROOT}) -> ()")
    print("\n".join(["func.func @main() {", *f.lines, "return }"]))


if __name__ == "__main__":
    main()
