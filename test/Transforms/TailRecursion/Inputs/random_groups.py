"""Prints a program of random groups of functions that call themselves and each other.

Usage: random_groups.py FAMILY SEED COUNT

Each group has a seed of its own, so that `SEED 1` gives one of them alone. The program runs each
trial in a new process, and prints its status. Every entry point is marked `pare.tailrec`.
"""

import random
import sys

from random_bodies import Body, Scope, rows
from random_code import (
    ARRAY,
    BUFFER,
    PAIR,
    POINTER,
    VIEW,
    Code,
    LLVMCode,
    declared,
    is_number,
    typed,
)
from random_support import support

NUMBERS = ["i1", "i3", "i8", "i16", "i32", "i64", "i64", "i64", "index", "f32", "f64", "f64"]
NUMBERS += ["vector<2xi8>", "vector<2xi64>", "vector<2xf64>"]
OWNED, BY_VALUE = " {rc.owned}", f" {{llvm.byval = {PAIR}}}"
MEMORY = {"loads": 0.8, "stores": 0.5, "calls": 0.4, "divides": 0.3, "prints": 0.3}
CHECKS = {"asserts": 0.6, "faults": 0.5, "exits": 0.15, "loads": 0.5, "divides": 0.5}
SLOTS = {"slots": 0.7, "stashes": 0.15, "lends": 0.3}
# The chance that a group has each feature.
FAMILIES = {
    "accumulators": {"prints": 0.3},
    "memory": MEMORY | SLOTS,
    "checks": CHECKS | {"calls": 0.3, "prints": 0.2, "stores": 0.2, "arrays": 0.1},
    "arrays": {"arrays": 1, "loads": 0.3, "prints": 0.3, "asserts": 0.1, "faults": 0.1},
    "llvm": MEMORY | SLOTS | {"exits": 0.2, "asserts": 0.1},
}


class Function(Body):
    """Ends because each call lowers `fuel`, or goes to a later function of the group."""

    def __init__(self, group, position):
        super().__init__(group)
        rng, code = self.rng, self.code
        self.position_in_group, self.name = position, f"{group.name}_f{position}"
        self.is_entry = position == 0 or self.chance(0.15)
        self.results = [kind for kind in group.results if self.chance(0.9)]
        if self.chance(0.2):
            rng.shuffle(self.results)
        kinds = rng.choices(group.parameters, k=rng.randint(0, 4))
        self.parameters = code.fresh(["i64", *kinds, rng.choice(group.counters)])
        self.fuel = self.parameters[-1]
        rng.shuffle(self.parameters)
        optional = {ARRAY: OWNED, POINTER: BY_VALUE}
        self.attributes = [optional.get(it.kind, "") * self.chance(0.5) for it in self.parameters]

    def argument(self, caller, scope, at, fuel):
        parameter, code = self.parameters[at], caller.code
        if parameter == self.fuel:
            is_same = fuel.kind == parameter.kind
            return fuel if is_same else code.narrow(code.widen(fuel), parameter.kind)
        if caller is self and parameter in scope.values and self.chance(0.5):
            is_stepped = parameter.kind[0] == "i" and self.chance(0.4)
            return code.op("addi", parameter, self.rng.randint(-2, 3)) if is_stepped else parameter
        if parameter.kind == ARRAY:
            return caller.array(scope)
        if parameter.kind == code.buffer and not (self.attributes[at] or "lends" in self.features):
            return caller.buffer(Scope([it for it in scope.values if it not in caller.stack]))
        return caller.term(scope, parameter.kind)

    def call_from(self, caller, scope, fuel):
        """Owned arguments leave the scope first, so that what is lent outlives the call."""
        arguments = [caller.take_array(scope) if it == OWNED else None for it in self.attributes]
        arguments = [
            it or self.argument(caller, scope, at, fuel) for at, it in enumerate(arguments)
        ]
        if "stashes" in self.features:
            if self.chance(0.5):
                caller.code.stash(caller.buffer(scope))
            else:
                caller.code.call("keep", [caller.buffer(scope)], [])
        return caller.code.call(self.name, arguments, self.results, self.attributes)

    def recur(self, scope):
        functions, at = self.group.functions, self.position_in_group
        if not self.is_guarded:
            return self.rng.choice(functions[at + 1 : at + 3]).call_from(self, scope, self.fuel)
        following = functions[(at + 1) % len(functions)]
        callee = self.rng.choice([self, following, following, self.rng.choice(functions)])
        fuel = self.code.op("subi", self.fuel, self.rng.choice([1, 1, 1, 1, 2]))
        return callee.call_from(self, scope, fuel)

    def inner_call(self, scope):
        """A call whose results feed those that follow."""
        fuel = self.code.op("subi", self.fuel, 3)
        for result in self.rng.choice(self.group.functions).call_from(self, scope, fuel):
            if result.kind == ARRAY:
                scope.owned.append(result)
            else:
                scope.values.append(self.code.widen(result))

    def finish(self, scope, found):
        """Makes the function's results from what a call or a fork gave, and releases the rest."""
        if self.misstep():
            scope.values += [self.code.widen(it) for it in found if is_number(it.kind)]
        self.statements(scope, is_late=True)
        found, results = list(found), []
        if self.misstep():
            found.reverse()
        for at, kind in enumerate(self.results):
            value = next((it for it in found if it.kind == kind), None)
            if not value or ("ignores" in self.features and kind != ARRAY and self.chance(0.1)):
                results.append(self.term(scope, kind))
                continue
            found.remove(value)
            row = self.group.rows.get((kind, self.results[:at].count(kind)))
            for _ in range(self.rng.choice([0, 0, 1, 1, 2]) if row else 0):
                value = self.step(scope, value, row)
            results.append(value)
        scope.owned += [it for it in found if it.kind == ARRAY]
        self.release(scope)
        return results

    def outcomes(self, scope, is_root):
        """A test, and for each of its outcomes whether it may lead to a call."""
        if not is_root:
            return self.test(scope), [True, True]
        predicate = self.rng.choice(["sgt", "sle"])
        return self.code.compare(predicate, self.fuel, 0), [predicate == "sgt", predicate == "sle"]

    def branches(self, scope, depth, is_root, leave):
        """A fork of blocks. An arm may `leave` the region rather than go to the join."""
        code, dialect = self.code, self.code.branches
        test, arms = self.outcomes(scope, is_root)
        join, *labels = (code.label() for _ in range(4))
        if is_root or self.chance(0.7):
            code.emit(f"{dialect}.cond_br {test}, {labels[0]}, {labels[1]}")
        else:
            arms += [True] * self.chance(0.7)
            flag = code.narrow(self.bits(scope, 3), "i32")
            cases = ", ".join(f"{at}: {labels[at]}" for at in range(1, len(arms)))
            if dialect == "cf":
                code.emit(f"cf.switch {flag} : i32, [default: {labels[0]}, {cases}]")
            else:
                code.emit(f"llvm.switch {flag} : i32, {labels[0]} [{cases}]")
        given = self.give(scope)
        leave, joins = None if scope.owned or scope.viewed else leave, False
        for recurs, label in zip(arms, labels, strict=False):
            code.emit(f"{label}:")
            values = self.tree(scope.inner(given), depth, recurs, True, leave)
            if values is not None and leave and self.chance(0.5):
                leave(values)
            elif values is not None:
                code.emit(f"{dialect}.br {join}" + f"({typed(values)})" * bool(values))
                joins = True
        if not joins:
            return None
        values = code.fresh(self.results)
        code.emit(f"{join}({declared(values)}):")
        return values

    def regions(self, scope, depth, is_root):
        """An op that runs one of its regions."""
        code, types = self.code, f"({', '.join(self.results)})"
        forms = ["if"] * 4 + ["switch", "affine"] + ["execute", "execute", "scope"] * (not is_root)
        if code.dialect == "llvm":
            forms = [form for form in forms if form in ("if", "execute")]
        form, terminator, arms, middles = self.rng.choice(forms), "scf.yield", [True], []
        if form == "execute":
            head = f"scf.execute_region -> {types}"
        elif form == "scope":
            head, terminator = f"memref.alloca_scope -> {types}", "memref.alloca_scope.return"
        elif form == "affine":
            test = "s0 - 1 >= 0" if is_root else f"s0 mod {self.rng.choice([2, 3])} == 0"
            head = f"affine.if affine_set<()[s0] : ({test})>()[{self.symbol}] -> {types}"
            terminator, arms, middles = "affine.yield", [True, not is_root], ["else"]
        else:
            test, arms = self.outcomes(scope, is_root)
            head, middles = f"scf.if {test} -> {types}", ["else"]
        if form == "switch":
            flag, middles = code.cast("index_castui", test, "index"), ["default"]
            if not is_root:
                flag, arms = code.narrow(self.bits(scope, 3), "index"), [True] * 3
                middles.insert(0, "case 2")
            head = (
                f"scf.index_switch {flag}" + f" -> {types[1:-1]}" * bool(self.results) + " case 1"
            )

        def leave(values):
            code.emit(f"{terminator} {typed(values)}")

        given, results = self.give(scope), code.values(head + " {", self.results)
        for recurs, end in zip(arms, [*(f"}} {it} {{" for it in middles), "}"], strict=True):
            values = self.tree(scope.inner(given), depth, recurs, form == "execute", leave)
            if values is not None:
                leave(values)
            code.emit(end)
        return results

    def give(self, scope):
        """The references that the arms of a fork give up. The others outlive the join."""
        given = [at for at in range(len(scope.owned)) if self.chance(0.7)]
        return [scope.owned.pop(at) for at in reversed(given)]

    def tree(self, scope, depth, recurs, has_blocks, leave, is_root=False):
        """The results, or None if every path has left the region."""
        self.statements(scope)
        if recurs and not is_root and self.is_guarded and self.misstep() and self.chance(0.5):
            self.inner_call(scope)
        if is_root or (recurs and self.rng.randrange(depth + 1)):
            if has_blocks and self.chance(self.flatness):
                found = self.branches(scope, depth - 1, is_root, leave)
            else:
                found = self.regions(scope, depth - 1, is_root)
        elif recurs and not self.chance(self.group.early_exits):
            found = self.recur(scope)
        else:
            found = []
        return None if found is None else self.finish(scope, found)

    def observe(self, scope):
        """Makes what the function computes or prints depend on all the memory that it is given."""
        code, digest = self.code, self.number(scope)
        for value in scope.values + scope.owned:
            if not is_number(value.kind):
                source = self.view(value) if value.kind == ARRAY else value
                digest = code.mix(code.mix(digest, code.load(source, 0)), code.load(source, 1))
        scope.values.append(digest)
        if "prints" in self.features:
            code.print(digest)
        elif "stores" in self.features:
            trace = code.address("left")
            code.store(code.mix(code.load(trace, 0), digest), trace, 0)

    def define(self):
        code, scope = self.code, Scope()
        self.flatness = self.rng.choice(self.group.flatness)
        self.is_guarded = self is self.group.functions[-1] or self.chance(0.85)
        pairs = list(zip(self.parameters, self.attributes, strict=True))
        for parameter, attribute in pairs:
            (scope.owned if attribute == OWNED else scope.values).append(parameter)
        self.stack += [parameter for parameter, attribute in pairs if attribute == BY_VALUE]
        if code.dialect == "func":
            is_index = self.fuel.kind == "index"
            self.symbol = self.fuel if is_index else code.cast("index_cast", self.fuel, "index")
        if "stashes" in self.features:
            scope.values.append(code.stash())
        if self.chance(0.7):
            self.observe(scope)
        depth = self.rng.choice([1, 1, 2, 3] if len(self.group.functions) > 3 else [1, 2, 3, 4])
        values = self.tree(scope, depth, True, True, code.leave, self.is_guarded)
        if values is not None:
            code.leave(values)
        parameters = ", ".join(f"{it}: {it.kind}{attribute}" for it, attribute in pairs)
        mark = " attributes {pare.tailrec}" * self.is_entry
        is_public = self.chance(0.5 if self.is_entry else 0.1)
        return code.define(self.name, parameters, self.results, is_public, mark)

    def trial(self):
        """A function that calls this one, and prints all that came of it."""
        caller = Body(self.group)
        code = caller.code
        parameters = code.fresh(["i64", "i64"])
        scope = Scope(list(parameters))
        for result in self.call_from(caller, scope, parameters[0]):
            if is_number(result.kind):
                code.print(code.widen(result))
            else:
                scope.owned.append(result)
        buffers = [code.address("left"), code.address("right"), *map(caller.view, scope.owned)]
        for buffer in buffers:
            code.print(code.mix(code.load(buffer, 0), code.load(buffer, 1)))
        caller.release(scope)
        code.leave([])
        return code.define(f"{self.name}_trial", declared(parameters), [], is_public=True)


class Group:
    def __init__(self, family, seed):
        self.rng = rng = random.Random(f"{family} {seed}")
        self.name, self.writer = f"g{seed}", LLVMCode if family == "llvm" else Code
        chances = FAMILIES[family] | {"ignores": 0.3, "nests": 0.3}
        self.features = {name for name, chance in chances.items() if rng.random() < chance}
        self.missteps = rng.choice([0, 0, 0, 0.03, 0.1])
        self.late, self.early_exits = rng.choice([0, 0.3, 0.8]), rng.choice([0, 0, 0.2])
        self.flatness = rng.choice([[0], [1], [0, 0.5, 1]] + [[1]] * 3 * (family == "llvm"))
        numbers = [kind for kind in NUMBERS if kind != "index" or family != "llvm"]
        self.counters = ["i64", "i32", "i8"] + ["index"] * (family != "llvm")
        arrays = [ARRAY] * ("arrays" in self.features)
        numbers = rng.choices(numbers, k=2)
        count = rng.choice([0, 1, 1, 1] + [2, 2, 3] * (family != "llvm"))
        self.results = rng.choices(numbers + arrays, k=count)
        self.rows = {(kind, at): rng.choice(rows(kind)) for kind in numbers for at in range(3)}
        self.parameters = numbers + arrays * 5
        if family != "accumulators":
            self.parameters += [POINTER] * 3 if family == "llvm" else [BUFFER, VIEW]
        size = rng.choice([1] * 8 + [2] * 5 + [3, 3, 4, rng.randint(5, 12)])
        self.functions = [Function(self, position) for position in range(size)]


def program(family, seed, count):
    """The text, and the entry points in the order of their trials."""
    groups = [Group(family, seed + number) for number in range(count)]
    functions = [function for group in groups for function in group.functions]
    entries = [function for function in functions if function.is_entry]
    parts = [it.define() + ("\n" + it.trial() if it.is_entry else "") for it in functions]
    names = [entry.name for entry in entries]
    return "\n".join([*parts, support(groups[0].writer, names)]), names


if __name__ == "__main__":
    print(program(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))[0])
