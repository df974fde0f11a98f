"""Random families of types. Each type is its own spelling in MLIR.

An object holds only what is of its own rank or a lower one, and a cell only what is of a lower
one. So no program can make a cycle.
"""

NUMBER, POINTER, VIEW, ANY = "i64", "!llvm.ptr", "memref<?xi64>", "!rc.any"
FLOATS = ["f16", "bf16", "f32", "f64"]
COMPARABLE = ["i8", "i16", "i32", NUMBER, "index"]
SCALARS = [NUMBER] * 9 + ["i1", "i8", "i16", "i32", "index", "f32", "f64"] * 2
SCALARS += ["i24", "i63", "i128", "f16", "bf16", POINTER]


class Composite(str):
    def __new__(cls, spelling, rank, **parts):
        kind = super().__new__(cls, spelling)
        vars(kind).update(parts, rank=rank)
        return kind


class Variant(Composite):
    """Has a `name`, and a list of fields for each of its `constructors`."""

    finalizer = None

    def declaration(self):
        constructors = [
            f"C{tag}" + f"({', '.join(fields)})" * bool(fields)
            for tag, fields in enumerate(self.constructors)
        ]
        finalizer = f" finalizer @{self.finalizer}" * bool(self.finalizer)
        return f"rc.type @{self.name}{finalizer} {{ {', '.join(constructors)} }}"

    def tags(self, is_recursive):
        return [
            tag
            for tag, fields in enumerate(self.constructors)
            if is_recursive == any(rank(field) == self.rank for field in fields)
        ]


class Inline(Variant):
    """An `!rc.value`."""


class Array(Composite):
    """Has an `element`."""


class Cell(Composite):
    """Has an `element`."""


class Box(Composite):
    """An alias of `!rc.any`, which a program uses for one type of `element` only."""


class Closure(Composite):
    """Has `parameters` and `results`."""


def rank(kind):
    return getattr(kind, "rank", -1)


def width(kind):
    return 64 if kind in ("index", POINTER) else int(kind.lstrip("bfi"))


def has_view(kind):
    return isinstance(kind, Array) and kind.element == NUMBER


def is_immutable(kind, outer=()):
    """Whether reading all of it has no effect, and gives the same at any time."""
    if isinstance(kind, Variant):
        fields = {it for fields in kind.constructors for it in fields} - {*outer}
        return all(is_immutable(it, [kind, *outer]) for it in fields)
    if isinstance(kind, Array | Box):
        return is_immutable(kind.element)
    return rank(kind) < 0


def may_be_global(kind):
    """Whether a global can start with something of this type."""
    if isinstance(kind, Variant):
        return [] in kind.constructors
    return isinstance(kind, Array) or (rank(kind) < 0 and kind != POINTER)


class Family:
    """A few types, so that the values of a program often fit together."""

    def __init__(self, rng, prefix, has_resources, elements=()):
        self.rng, self.prefix, self.has_resources = rng, prefix, has_resources
        self.kinds, self.declarations = [], []
        for element in elements:
            self.add_holder(self.array_of(element))
        recursive = [self.add_list, self.add_list, self.add_tree, self.add_term, self.add_pair]
        others = [self.add_enum, self.add_record, self.add_value_of_variant]
        others += [self.add_array] * 5 + [self.add_value] * 4
        others += [self.add_cell] * 3 + [self.add_closure, self.add_box] * 2
        makers = [rng.choice(recursive), *rng.sample(recursive + others, rng.randint(1, 5))]
        makers += [self.add_array] * (rng.random() < 0.35)
        rng.shuffle(makers)
        # What comes first is likely to be a part of the others.
        first = [self.add_handle] * has_resources + [self.add_value] * (rng.random() < 0.3)
        for add in first + makers:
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
            self.declarations.append(variant.declaration())
        self.kinds += variants

    def name(self, role):
        return f"{self.prefix}_{role}{len(self.kinds)}"

    def variant(self, role):
        name = self.name(role)
        it = Variant(f"!rc.ref<@{name}>", len(self.kinds), name=name, constructors=[])
        if self.has_resources and (role == "Handle" or self.rng.random() < 0.15):
            it.finalizer = f"{name}_close"
        return it

    def value(self, name, constructors):
        return Inline(f"!rc.value<@{name}>", len(self.kinds), name=name, constructors=constructors)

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

    def add_handle(self):
        it = self.variant("Handle")
        it.constructors += [[NUMBER, *self.parts(0, 1)]]
        it.constructors += [self.parts(0, 2) for _ in range(self.rng.randint(0, 1))]
        self.add(it)

    def add_value(self):
        record, wrapper = [self.parts(2, 4)], [self.parts(1, 1)]
        option, enum = [[], self.parts(1, 2)], [[] for _ in range(self.rng.randint(1, 3))]
        union = [self.parts(0, 4) for _ in range(self.rng.randint(2, 4))]
        shapes = [record, record, wrapper, option, option, enum, union, union, union]
        self.add(self.value(self.name("Value"), self.rng.choice(shapes)))
        if self.rng.random() < 0.25:
            self.add_holder(self.array_of(self.kinds[-1]))

    def add_value_of_variant(self):
        """One declaration that is used both ways."""
        variants = [it for it in self.kinds if type(it) is Variant and not it.finalizer]
        if not variants:
            return self.add_value()
        variant = self.rng.choice(variants)
        return self.kinds.append(self.value(variant.name, variant.constructors))

    def array_of(self, element):
        return Array(f"!rc.array<{element}>", len(self.kinds), element=element)

    def cell_of(self, element):
        return Cell(f"!rc.cell<{element}>", len(self.kinds), element=element)

    def closure_of(self, parameters, results):
        spelling = f"!rc.closure<({', '.join(parameters)}) -> ({', '.join(results)})>"
        return Closure(spelling, len(self.kinds), parameters=parameters, results=results)

    def add_holder(self, holder):
        if holder not in self.kinds:
            self.kinds.append(holder)

    def add_array(self):
        element = self.rng.choice([NUMBER, "i8", self.rng.choice(COMPARABLE), *self.parts(4, 4)])
        self.add_holder(self.array_of("i8" if element == POINTER else element))

    def add_box(self):
        alias = f"!{self.name('Any')}"
        self.declarations.append(f"{alias} = {ANY}")
        self.add_holder(Box(alias, len(self.kinds), element=self.part()))

    def add_cell(self):
        self.add_holder(self.cell_of(self.part()))

    def add_closure(self):
        self.add_holder(self.closure_of(self.parts(0, 2), self.parts(1, 2)))
