"""Prints a module of random functions that count foreign objects.

usage: random_graphs.py objc|user|mlir FIRST_SEED COUNT
"""

import random
import sys

from random_statements import Statements
from writers import BOOL, INT, PTR, LLVMWriter, MLIRWriter


def write_helpers(out, flavour):
    """Callees whose bodies the optimizer sees. Most recurse on their number before they act."""
    prefix = "llvm.objc." if flavour == "objc" else ""

    def recursive(name, act, result=None, callee=None, swap=False):
        with out.function(name, result) as (x, y, n):
            deeper, bottom = out.fresh("deeper"), out.fresh("bottom")
            out.branch(out.differ(n, out.integer(0)), (deeper, []), (bottom, []))
            out.block(deeper)
            rest = out.compute("lshr", n, out.integer(1))
            value = out.call(callee or name, *([y, x] if swap else [x, y]), rest, result=result)
            out.leave(*[value] * bool(result))
            out.block(bottom)
            act(x)
            out.leave(*[x] * bool(result))

    def read(x):
        seen = out.address("seen")
        out.store(out.compute("or", out.load(INT, seen), out.load(INT, x)), seen)

    def drop(x):
        out.call("sendMessage" if flavour == "objc" else "dropAndUse", x)

    with out.function("same", PTR) as (x, _, _):
        out.leave(x)
    recursive("sameAtDepth", lambda x: None, PTR)
    recursive("eitherAtDepth", lambda x: None, PTR, swap=True)
    recursive("useAtDepth", read, swap=True)
    recursive("releaseAtDepth", lambda x: out.call(f"{prefix}release", x))
    # Only the second of this cycle releases.
    recursive("dropAtDepth", read, callee="dropFurtherDown")
    recursive("dropFurtherDown", drop, callee="dropAtDepth")
    if flavour != "objc":
        recursive("testAtDepth", lambda x: out.call("is_unique", x, result=BOOL), swap=True)


class Function(Statements):
    """Any edge may exist, so loops nest, overlap and have several entries."""

    def write(self, name):
        self.plan_graph()
        comment = "inputs: random" + ("; unordered" if self.loose else "")
        # The contract forbids living on a reference that was taken through an unrelated pointer.
        if self.bold and self.release_and_retain in self.menu:
            comment += "; worlds: apart field owner destructor survivor null"
        with self.out.function(name, comment=comment) as (x, y, self.number):
            self.start(x, y)
            self.plan_ownership()
            self.pads = {}
            self.settle(self.wanted[0])
            self.out.jump((self.labels[0], self.carried()))
            for block in range(len(self.labels)):
                self.write_block(block)

    def plan_graph(self):
        """The first successor is the next block, so all are reached and zeros lead to the end."""
        size = self.rng.randint(1, 4 if self.structured else 8)
        self.labels = [self.out.fresh("b") for _ in range(size)]
        self.kinds, self.successors = [], []
        kinds = ["jump", "branch", "branch", "branch", "branch", "switch", "null", "leave"]
        kinds += ["invoke"] * 3 if not self.structured and self.chance(0.3) else []
        handler = self.rng.randrange(size)
        for block in range(size - 1):
            kind = self.rng.choice(kinds)
            forward = kind == "null" or self.chance(0.4)
            others = [self.rng.randrange(block + 1 if forward else 0, size) for _ in range(2)]
            others = [handler] if kind == "invoke" else others
            count = {"jump": 0, "leave": 0, "switch": 2}.get(kind, 1)
            self.kinds.append(kind)
            self.successors.append([block + 1, *others[:count]])
        self.kinds.append("return")
        self.successors.append([])
        self.returns = True

    def reachable(self, start):
        found = [start]
        for block in found:
            found += set(self.successors[block]) - set(found)
        return found

    def start(self, x, y):
        self.values = [x, y] if self.bold else [self.retain(x), self.retain(y)]
        self.owned = [int(not self.bold)] * 2
        for _ in range(self.rng.choice([0, 0, 1, 2])):
            self.values.append(self.create() if self.chance(0.5) else self.retain(self.pick()))
            self.owned.append(1)
        self.fixed = max(0, len(self.values) - self.rng.choice([0, 0, 1, 2]))

    def plan_ownership(self):
        """Blocks share a few states, so that many edges need no code and stay critical."""
        choices = [0, 0, 1, 1, 2] if self.bold else [1, 1, 1, 2]
        states = [
            [self.rng.choice(choices) for _ in self.values] for _ in range(self.rng.randint(1, 3))
        ]
        self.wanted = [list(self.rng.choice(states)) for _ in self.labels]
        for i in range(self.fixed):
            if self.chance(0.4):
                for block in self.reachable(self.rng.randrange(len(self.labels))):
                    self.wanted[block][i] = 0

    def write_block(self, block):
        kinds = [kind for kind, _ in self.carried()]
        self.enter(self.out.block(self.labels[block], kinds), self.wanted[block])
        successors = self.successors[block]
        needed = [
            max((self.wanted[successor][i] for successor in successors), default=0)
            for i in range(len(self.values))
        ]
        self.floor = [
            int(not self.bold and (n > 0 or i >= self.fixed)) for i, n in enumerate(needed)
        ]
        self.statements(4)
        if not successors:
            self.write_return()
            return
        if self.chance(0.8):
            self.settle(needed)
        self.pending = []
        self.write_terminator(self.kinds[block], successors)
        carried, owned = self.carried(), list(self.owned)
        for write in self.pending:
            self.enter(carried, owned)
            write()

    def write_terminator(self, kind, successors):
        if kind == "jump":
            self.out.jump(self.edge(successors[0]))
        elif kind == "switch":
            self.out.switch(self.draw(2), *map(self.edge, successors))
        elif kind == "invoke":
            edges = self.edge(successors[0]), self.unwind_edge(successors[1])
            self.out.invoke("mayThrow", self.pick(), *edges)
        elif kind == "leave":
            exits = [self.write_return, self.write_exit, self.write_endless_loop]
            condition = self.condition()
            self.out.branch(condition, self.later(self.rng.choice(exits)), self.edge(successors[0]))
        else:
            null = kind == "null"
            condition = self.out.differ(self.pick(), self.out.null()) if null else self.condition()
            self.out.branch(condition, *map(self.edge, reversed(successors)))

    def later(self, write):
        """An edge to a new block, which `write` fills after the terminator."""
        label = self.out.fresh("edge")
        self.pending.append(lambda: (self.out.block(label), write()))
        return label, []

    def go_to(self, block):
        self.settle(self.wanted[block])
        self.out.jump((self.labels[block], self.carried()))

    def edge(self, block):
        if self.owned == self.wanted[block]:
            return self.labels[block], self.carried()
        return self.later(lambda: self.go_to(block))

    def unwind_edge(self, block):
        """Invokes that own the same share a pad, whose edges cannot be split."""
        key = block, tuple(self.owned)
        if key not in self.pads:
            self.pads[key] = self.out.fresh("pad")
            self.pending.append(lambda: self.write_pad(self.pads[key], block))
        return self.pads[key], self.carried()

    def write_pad(self, label, block):
        self.enter(self.out.block(label, [kind for kind, _ in self.carried()]), self.owned)
        exception = self.out.landing_pad()
        if self.chance(0.6):
            self.go_to(block)
            return
        self.returns = False
        self.settle([0] * len(self.values))
        self.out.resume(exception)

    def write_return(self):
        self.settle([0] * len(self.values))
        self.out.leave()

    def write_exit(self):
        self.returns = False
        self.statements(2)
        self.out.call("finish")
        self.out.unreachable()

    def write_endless_loop(self):
        self.returns = False
        label, owned = self.out.fresh("forever"), list(self.owned)
        self.floor = [int(n > 0) for n in owned]
        self.out.jump((label, self.carried()))
        self.enter(self.out.block(label, [kind for kind, _ in self.carried()]), owned)
        self.statements(2)
        self.settle(owned)
        self.out.call("spin")
        self.out.jump((label, self.carried()))


def main():
    flavour, first, count = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
    out = MLIRWriter() if flavour == "mlir" else LLVMWriter()
    write_helpers(out, flavour)
    callees = []
    for seed in range(first, first + count):
        function = Function(random.Random(f"{flavour}{seed}"), out, flavour, callees[-4:])
        function.write(f"f{seed}")
        # A bold function would break Objective-C's rule that a callee protects its arguments.
        if function.returns and not function.bold and function.call_earlier not in function.menu:
            callees.append((f"f{seed}", function.loose))
    print(out.module())


if __name__ == "__main__":
    main()
