"""The kinds of random loop nests. Each leaves many choices to the builder's generator."""

from contextlib import ExitStack

from nest_builder import Index


def either_order(nest, row, column):
    return (column, row) if nest.rng.random() < 0.25 else (row, column)


def bounds(nest, outer, size):
    return nest.around(outer, size) if nest.rng.random() < 0.25 else {"size": size}


def free_form(nest):
    """An imperfect nest of statements that have no plan."""
    rng = nest.rng

    def subscripts(counters):
        pair = sorted(rng.sample(range(len(counters)), min(2, len(counters))))
        row, column = counters[pair[0]], counters[pair[-1]]
        if nest.is_odd():
            column = nest.add(column, rng.choice(counters))
        return [nest.shift(at, rng.choice([1] * 6 + [0, 2])) for at in (row, column)]

    def term(counters):
        operands = (nest.load(rng.choice("abbbbcccd"), *subscripts(counters)) for _ in range(2))
        return nest.combine(*operands)

    def statement(counters):
        value = term(counters)
        if len(counters) < 3 and rng.random() < 0.25:
            (value,) = nest.carry(
                [value],
                lambda k, total: [nest.combine(total, term([*counters, k]))],
                **bounds(nest, counters[-1], rng.choice("nml")),
            )
        write = nest.update if rng.random() < 0.6 else nest.store
        write(value, rng.choice("aaaaaab"), *subscripts(counters))

    def level(counters, sizes):
        limits = bounds(nest, counters[-1], sizes[0]) if counters else {"size": sizes[0]}
        with nest.loop(**limits, downward=nest.is_odd()) as counter:
            counters = [*counters, counter]
            if len(sizes) == 1 or rng.random() < 0.2:
                statement(counters)
            for _ in range(rng.choice([1, 1, 1, 2]) if sizes[1:] else 0):
                level(counters, sizes[1:])
            if rng.random() < 0.15:
                statement(counters)

    level([], rng.sample("nml", rng.choice([1, 2, 2, 3, 3, 3])))


def product(nest):
    """A product or a convolution over some semiring, summed in memory or in a scalar."""
    rng, op = nest.rng, nest.reduction()
    kind = rng.choice(["matrix"] * 4 + ["window", "flat"])

    def term(i, j, k):
        if kind == "flat":
            right = nest.load("row", nest.flatten(k, j))
        elif kind == "window":
            right = nest.load("c", i, nest.add(j, k))
        else:
            right = nest.load(rng.choice("bcccd"), *either_order(nest, k, j))
        return nest.combine(nest.load("b", *either_order(nest, i, k)), right)

    with nest.loop("n") as i:
        if rng.random() < 0.4:
            with nest.loop("m") as j:
                nest.update("%factor", "a", i, j)
            with nest.loop(**bounds(nest, i, "l")) as k, nest.loop(**bounds(nest, i, "m")) as j:
                nest.update(term(i, j, k), "a", i, j, op=op)
            return
        with nest.loop(**bounds(nest, i, "m")) as j:
            limits = bounds(nest, rng.choice([i, j]), "l")
            if rng.random() < 0.5:
                (total,) = nest.carry(
                    ["%factor"], lambda k, total: [nest.combine(total, term(i, j, k), op)], **limits
                )
                nest.store(total, "a", i, j)
            else:
                nest.store("%factor", "a", i, j)
                with nest.loop(**limits) as k:
                    nest.update(term(i, j, k), "a", i, j, op=op)
            if rng.random() < 0.25:
                nest.store(nest.read("a", i, j), "a", j, i)


def stencil(nest):
    """Sweeps in a time loop, in place or from one grid to another and back."""
    rng = nest.rng
    sizes = rng.choice(["n", "nm", "nm", "nm"])
    reach = rng.choice([1, 1, 2])
    offsets = [[rng.randint(0, 2 * reach) for _ in sizes] for _ in range(rng.randint(2, 5))]
    sweeps = rng.choice([["aa"], ["aa"], ["ab", "ba"], ["ab", "ba"], ["ab", "cb", "bc"]])
    is_masked = rng.random() < 0.2

    def cell(counters, offsets):
        return [nest.constant(0), *map(nest.shift, counters, offsets)][-2:]

    with nest.loop("t") as t:
        if rng.random() < 0.3:
            with nest.loop(sizes[-1]) as j:
                nest.store(nest.load("row", t), "a", nest.constant(0), j)
        for source, target in sweeps:
            with ExitStack() as loops:
                at = [loops.enter_context(nest.loop(s, downward=nest.is_odd())) for s in sizes]
                centre = cell(at, [reach, reach])
                if is_masked:
                    test = nest.exceeds(nest.read("d", *centre), "%factor")
                    nest.lines.append(f"scf.if {test} {{")
                    loops.callback(nest.lines.append, "}")
                value = nest.load(source, *cell(at, offsets[0]))
                for offset in offsets[1:]:
                    value = nest.combine(value, nest.load(source, *cell(at, offset)))
                nest.store(value, target, *centre)


def elimination(nest):
    """Each pivot updates the rest of the matrix, or all of it as shortest paths do."""
    is_whole = nest.rng.random() < 0.3
    with nest.loop("n") as k:
        first = None if is_whole else nest.shift(k, 1)
        with nest.loop("n", first) as i:
            if nest.rng.random() < 0.6:
                nest.update(nest.load("a", k, k), "a", i, k)
            with nest.loop(nest.rng.choice("nm"), first) as j:
                nest.update(nest.combine(nest.load("a", i, k), nest.load("a", k, j)), "a", i, j)


def factorization(nest):
    """Each element takes a dot product of finished ones, as in LU and Cholesky."""

    def finish(i, j, count):
        def term(k):
            return nest.combine(nest.load("a", i, k), nest.load("a", *either_order(nest, k, j)))

        if nest.rng.random() < 0.5:
            with nest.loop("n", upper=count) as k:
                nest.update(term(k), "a", i, j)
        else:
            (value,) = nest.carry(
                [nest.read("a", i, j)], lambda k, w: [nest.combine(w, term(k))], "n", upper=count
            )
            nest.store(value, "a", i, j)

    with nest.loop("n") as i:
        with nest.loop("n", upper=i) as j:
            finish(i, j, j)
            nest.update(nest.load("a", j, j), "a", i, j)
        if nest.rng.random() < 0.5:
            finish(i, i, i)
        else:
            with nest.loop(nest.rng.choice("nm"), i) as j:
                finish(i, j, i)


def substitution(nest):
    """Solves a triangular system, upward or downward, for one column or for many."""
    downward = nest.rng.random() < 0.5
    with nest.loop("n", downward=downward) as i, ExitStack() as loops:
        j = loops.enter_context(nest.loop("m")) if nest.rng.random() < 0.5 else None
        unknown = (lambda at: ("a", at, j)) if j else (lambda at: ("row", at))
        with nest.loop("n", nest.shift(i, 1)) if downward else nest.loop("n", upper=i) as k:
            term = nest.combine(nest.load("b", *either_order(nest, i, k)), nest.load(*unknown(k)))
            nest.update(term, *unknown(i))
        nest.update(nest.load("b", i, i), *unknown(i))


def row_buffer(nest):
    """Each outer iteration fills a row, or only a part of it, and then reads it."""
    rng = nest.rng
    with nest.loop("n") as i:
        with nest.loop(**bounds(nest, i, "m")) as j:
            if rng.random() < 0.8:
                nest.store("%factor", "row", j)
            with nest.loop("l") as k:
                nest.update(nest.combine(nest.load("a", i, k), nest.load("c", k, j)), "row", j)
        with nest.loop("m") as j:
            nest.store(nest.load("row", nest.shift(j, rng.choice([0, 0, 1]))), "a", i, j)


def pipeline(nest):
    """Stages that each read the last one's output, in nests of their own or under one loop."""
    rng = nest.rng
    with ExitStack() as shared:
        row = shared.enter_context(nest.loop("n")) if rng.random() < 0.5 else None
        for source, target in rng.choice([["cb", "ba"], ["cb", "ba", "ac"], ["cb", "ca"]]):
            with ExitStack() as loops:
                i = row or loops.enter_context(nest.loop("n"))
                j = loops.enter_context(nest.loop("m", downward=nest.is_odd()))
                near = [nest.shift(at, rng.choice([0, 0, 0, 1])) for at in either_order(nest, i, j)]
                value = nest.combine(nest.load(source, *near), nest.load("row", rng.choice([i, j])))
                if rng.random() < 0.35:
                    nest.update(value, "row", rng.choice([i, j]), op=nest.reduction())
                else:
                    nest.store(value, target, i, j)


def recurrence(nest):
    """A recursive filter along rows or columns, whose state is in scalars."""
    order = nest.rng.choice([1, -1])
    downward = nest.rng.random() < 0.4
    with nest.loop("n") as i:

        def step(j, last, before):
            at = (i, nest.mirror(j) if downward else j)[::order]
            value = nest.combine(nest.combine(nest.load("b", *at), last), before)
            nest.store(value, "a", *at)
            return [value, last]

        nest.store(nest.carry(["%factor", nest.load("row", i)], step, "m")[1], "row", i)


def total(nest):
    """Reduces a matrix to values that live after the nest, and may write on the way."""
    op, writes = nest.reduction(), nest.rng.random() < 0.4

    def add_element(i, j, running):
        value = nest.combine(nest.load("b", *either_order(nest, i, j)), nest.load("row", j))
        if writes:
            nest.store(nest.rng.choice([value, running]), "a", i, j)
        return [nest.combine(running, value, op)]

    def add_row(i, running, _):
        limits = bounds(nest, i, "m")
        return [*nest.carry([running], lambda j, it: add_element(i, j, it), **limits), running]

    nest.live += nest.carry(["%factor", "%factor"], add_row, "n")


def parallel(nest):
    """An scf.parallel or scf.forall. Its iterations must not touch what another writes."""
    nest.may_alias = False
    i, j = (Index(nest.name("%i"), lambda sizes, s=s: sizes[s] - 1, s) for s in "nm")
    zero, one, step = (nest.constant(value).name for value in (0, 1, nest.rng.choice([1, 1, 2])))
    counters, element = f"({i.name}, {j.name})", nest.element
    opening = f"scf.parallel {counters} = ({zero}, {zero}) to (%n, %m) step ({step}, {one})"
    kind = nest.rng.choice(["parallel", "forall"] + ["reduce"] * (not nest.is_float))
    if kind == "forall":
        opening = f"scf.forall {counters} in (%n, %m)"
    elif kind == "reduce":
        nest.live.append(nest.name())
        opening = f"{nest.live[-1]} = {opening} init (%factor) -> {element}"

    def add_term(k, running):
        return [nest.combine(running, nest.combine(nest.read("b", i, k), nest.read("c", k, j)))]

    with nest.region(opening, "n", "m"):
        value = nest.read("d", *either_order(nest, i, j))
        if nest.rng.random() < 0.6:
            (value,) = nest.carry([value], add_term, "l")
        nest.update(value, "a", i, j)
        if kind == "reduce":
            nest.lines.append(f"scf.reduce({value} : {element}) {{")
            nest.lines.append(f"^sum(%lhs: {element}, %rhs: {element}):")
            both = nest.apply("arith.addi", "%lhs", "%rhs")
            nest.lines.append(f"scf.reduce.return {both} : {element} }}")


SHAPES = [free_form, product, stencil, pipeline] * 2
SHAPES += [elimination, factorization, substitution, row_buffer, recurrence, total, parallel]
