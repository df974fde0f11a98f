"""Random families of types. Each type is its own spelling in MLIR.

An object holds only what is of its own rank or a lower one, and a cell only what is of a lower
one. So no program can make a cycle, or recurse through a closure in a cell.
"""

NUMBER, VIEW = "i64", "memref<?xi64>"
SCALARS = [NUMBER] * 6 + ["i1", "i8", "i16", "i32", "index", "f32", "f64"]


class Reference(str):
    def __new__(cls, spelling, rank, **parts):
        kind = super().__new__(cls, spelling)
        vars(kind).update(parts, rank=rank)
        return kind


class Variant(Reference):
    """Has a `name`, and a list of fields for each of its `constructors`."""

    def declaration(self):
        constructors = [
            f"C{tag}" + f"({', '.join(fields)})" * bool(fields)
            for tag, fields in enumerate(self.constructors)
        ]
        return f"rc.type @{self.name} {{ {', '.join(constructors)} }}"

    def tags(self, is_recursive):
        return [
            tag
            for tag, fields in enumerate(self.constructors)
            if is_recursive == any(rank(field) == self.rank for field in fields)
        ]


class Array(Reference):
    """Has an `element`."""


class Cell(Reference):
    """Has an `element`."""


class Closure(Reference):
    """Has `parameters` and `results`."""


def rank(kind):
    return getattr(kind, "rank", -1)


def has_view(kind):
    return isinstance(kind, Array) and kind.element == NUMBER


class Family:
    """A few types, so that the values of a program often fit together."""

    def __init__(self, rng, prefix):
        self.rng, self.prefix, self.kinds = rng, prefix, []
        recursive = [self.add_list, self.add_list, self.add_tree, self.add_term, self.add_pair]
        others = [self.add_enum, self.add_record, self.add_array, self.add_array]
        others += [self.add_array, self.add_cell, self.add_cell, self.add_closure, self.add_closure]
        makers = [rng.choice(recursive), *rng.sample(recursive + others, rng.randint(1, 4))]
        rng.shuffle(makers)
        for add in makers:
            add()
        self.variants = [kind for kind in self.kinds if isinstance(kind, Variant)]

    def part(self):
        return self.rng.choice(self.kinds if self.kinds and self.rng.random() < 0.5 else SCALARS)

    def parts(self, least, most):
        return [self.part() for _ in range(self.rng.randint(least, most))]

    def add(self, *variants):
        for variant in variants:
            self.rng.shuffle(variant.constructors)
            for fields in variant.constructors:
                self.rng.shuffle(fields)
        self.kinds += variants

    def variant(self, name):
        name = f"{self.prefix}_{name}{len(self.kinds)}"
        return Variant(f"!rc.ref<@{name}>", len(self.kinds), name=name, constructors=[])

    def add_list(self):
        it = self.variant("List")
        it.constructors += [[], [self.part(), it]]
        self.add(it)

    def add_tree(self):
        it = self.variant("Tree")
        it.constructors += [self.parts(0, 1), [it, it, *self.parts(0, 2)]]
        self.add(it)

    def add_term(self):
        it = self.variant("Term")
        unary = [it, *self.parts(0, 2)]
        it.constructors += [self.parts(0, 1), self.parts(0, 2), unary, unary[:], [it, it]]
        self.add(it)

    def add_pair(self):
        rose, forest = self.variant("Rose"), self.variant("Forest")
        rose.constructors += [self.parts(0, 1), [self.part(), forest]]
        forest.constructors += [[], [rose, forest]]
        self.add(rose, forest)

    def add_enum(self):
        it = self.variant("Enum")
        it.constructors += [[] for _ in range(self.rng.randint(1, 4))]
        self.add(it)

    def add_record(self):
        it = self.variant("Record")
        it.constructors += [self.parts(1, 4) for _ in range(self.rng.randint(1, 3))]
        self.add(it)

    def add_holder(self, holder, spelling, **parts):
        if spelling not in self.kinds:
            self.kinds.append(holder(spelling, len(self.kinds), **parts))

    def add_array(self):
        element = self.rng.choice([NUMBER, self.part()])
        self.add_holder(Array, f"!rc.array<{element}>", element=element)

    def add_cell(self):
        element = self.part()
        self.add_holder(Cell, f"!rc.cell<{element}>", element=element)

    def add_closure(self):
        parameters, results = self.parts(0, 2), self.parts(1, 2)
        spelling = f"!rc.closure<({', '.join(parameters)}) -> ({', '.join(results)})>"
        self.add_holder(Closure, spelling, parameters=parameters, results=results)
