"""The steps that recurse over the function's arrays."""

import re

from guest_steps import NUMBER, GuestSteps
from stages import (
    object_types,
    random_bodies,
    random_code,
    random_groups,
    random_recursions,
    random_support,
)

CELL, Code = random_recursions.CELL, random_code.Code
GROUP_SUPPORT = "\n".join(
    ["llvm.func @exit(i32)", *random_support.variables(Code), *random_support.helpers(Code)]
)


def bridge(group, name):
    """A function with counts. It lends its array to the group, and gives what came of that."""
    caller = random_bodies.Body(group)
    code = caller.code
    parameters = code.fresh([NUMBER, NUMBER, random_code.ARRAY])
    scope, digest = random_bodies.Scope(list(parameters)), parameters[1]
    for result in group.functions[0].call_from(caller, scope, parameters[0]):
        if result.kind == random_code.ARRAY:
            scope.owned.append(result)
        else:
            digest = code.mix(digest, code.widen(result))
    for it in "left", "right":
        digest = code.mix(digest, code.mix(*(code.load(code.address(it), at) for at in (0, 1))))
    array = caller.take_array(scope)
    caller.release(scope)
    code.leave([digest, array])
    return code.define(name, random_code.declared(parameters), [NUMBER, array.kind], False)


class RecursionSteps(GuestSteps):
    def sweep(self):
        """Calls a recursion over the positions of an array, which may go one too far."""
        code = self.code
        array = self.find_instance(object_types.Array) or self.padded(NUMBER, 9)
        state, is_upward = [array, self.number()], self.chance(0.6)
        extras = self.gather(self.some_kinds(0, 2, has_views=True))
        parameters = ["index", "index", *(it.kind for it in state + extras)]
        function = self.case.declare("sweep", parameters, [array.kind, NUMBER])
        body = self.case.start(function)
        self.case.finish(function, body, body.fill_sweep(function, is_upward))
        ends = [self.index(0), code.length(array)][:: 1 if is_upward else -1]
        if self.slips(1):
            beyond = code.op("addi", ends[1], 1 if is_upward else -1)
            ends[1] = code.select(self.test(), beyond, ends[1])
        holders = self.share(array)
        results = code.call(function.name, ends + state + extras, function.results)
        return [self.report(results), *holders, *results]

    def fill_sweep(self, function, is_upward):
        """Ends because each call touches the next position of an array whose length stays."""
        code = self.code
        at, end, array, total, *extras = code.parameters

        def more(_):
            with self.nested():
                following = code.op("addi" if is_upward else "subi", at, 1)
                self.steps(0, 1)
                if self.chance(0.4):
                    code.print(total)
                position = at if is_upward else following
                state = self.touch(array, position, total)
                if self.chance(0.5):
                    state = self.touch(state[0], position, state[1])
                term = self.number()
                arguments = [following, end, *state, *extras]
                changed, result = code.call(function.name, arguments, function.results)
                if self.chance(0.4):
                    result = code.op(self.rng.choice(["addi", "xori", "muli"]), term, result)
                return [changed, result]

        is_done = code.compare("uge" if is_upward and self.chance(0.5) else "eq", at, end)
        return code.branch(is_done, [lambda _: [array, total], more], function.results, True)

    def trace(self):
        """Calls a recursion on scalars, which leaves its trace in an element of an array."""
        code, name = self.code, self.case.declare("trace", [], []).name
        array = self.padded(NUMBER, 1)
        holders = self.share(array)
        array, view = self.writable(array)
        place = "offset: [0], sizes: [], strides: []"
        cell = code.value(
            f"memref.reinterpret_cast {view} to {place} : {view.kind} to {CELL}", CELL
        )
        if self.chance(0.5):
            recursion, results = random_recursions.Counter(self.rng, name), []
            calls = random_recursions.Code()
            recursion.exercise(calls, tries=2)
            self.splice(calls.lines, {"cell": cell})
        else:
            recursion = random_recursions.Shape(self.rng, name)
            arguments = [cell, code.op("remui", self.number(), 8), self.number(), self.number()]
            results = Code.call(code, name, arguments, [NUMBER] * 2)
        private = "private " * self.chance(0.7)
        self.case.mlir.append(recursion.define().replace("@", f"{private}@", 1))
        return [self.report([*results, array]), *holders, array]

    def counted_group(self):
        """Lends an array to recursive functions that have counts of their own."""
        code, name = self.code, self.case.declare("group", [], []).name
        family = "checks" if self.slips(0.7) else self.rng.choice(["arrays"] * 3 + ["accumulators"])
        group = random_groups.Group(family, self.rng.getrandbits(32))
        for it in group.functions:
            # The mark of an entry would have some groups refused.
            it.is_entry = False
        text = "\n".join([*(it.define() for it in group.functions), bridge(group, name)])
        self.case.mlir.append(re.sub(rf"@{group.name}_", f"@{name}_", text))
        self.case.support.add(GROUP_SUPPORT)
        array = code.truncate(self.padded(NUMBER, 2), self.index(2))
        holders = self.share(array)
        arguments = [code.op("remui", self.number(), 8), self.number(), array]
        results = code.call(name, arguments, [NUMBER, array.kind])
        return [self.report(results), *holders, results[1]]
