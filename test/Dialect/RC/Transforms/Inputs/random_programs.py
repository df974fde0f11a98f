"""Prints a random program that keeps the ownership contract.

usage: random_programs.py SEED FUNCTIONS
"""

import itertools
import random
import sys
from collections import Counter

A = "!rc.array<i64>"
VIEW = "memref<?xi64>"
PRELUDE = f"""
func.func private @roll() -> index
func.func @show(%v: {VIEW}) {{
  %c0 = arith.constant 0 : index
  %x = memref.load %v[%c0] : {VIEW}
  vector.print %x : i64
  return
}}
func.func @read(%a: {A}) {{
  rc.retain %a : {A}
  %v = rc.array.view %a : {A}
  call @show(%v) : ({VIEW}) -> ()
  rc.release %a : {A}
  return
}}
func.func @drop_then_read(%a: {A} {{rc.owned}}, %b: {A}) {{
  rc.release %a : {A}
  call @read(%b) : ({A}) -> ()
  return
}}
func.func @drop(%a: {A} {{rc.owned}}) {{
  rc.release %a : {A}
  return
}}
func.func @same(%a: {A} {{rc.owned}}) -> {A} {{
  return %a : {A}
}}
func.func @update(%a: {A} {{rc.owned}}) -> {A} {{
  %c0 = arith.constant 0 : index
  %b, %v = rc.array.mutable_view %a : {A}
  %x = memref.load %v[%c0] : {VIEW}
  %y = arith.addi %x, %x : i64
  memref.store %y, %v[%c0] : {VIEW}
  return %b : {A}
}}
"""
CONSTANTS = "\n".join(f"%c{i} = arith.constant {i} : index" for i in range(3))


class Function:
    """Tracks which references are held while it prints random statements."""

    def __init__(self, rng):
        self.rng = rng
        self.numbers = itertools.count()
        self.arrays = ["%borrowed", "%first", "%second"]
        self.views = []
        self.held = Counter({"%first": 1, "%second": 1})
        self.lenders = {"%borrowed": []}
        # Values whose last reference must outlast the region at hand.
        self.pinned = set()

    def define(self, text):
        name = f"%v{next(self.numbers)}"
        print(f"{name} = {text}")
        return name

    def own(self, name):
        self.arrays.append(name)
        self.held[name] = 1
        return name

    def is_alive(self, name):
        lenders = self.lenders.get(name)
        return self.held[name] > 0 or (lenders is not None and all(map(self.is_alive, lenders)))

    def pick(self):
        return self.rng.choice([name for name in self.arrays if self.is_alive(name)])

    def retain(self, name):
        print(f"rc.retain {name} : {A}")
        self.held[name] += 1

    def release(self, name):
        precise = "precise " if self.rng.random() < 0.03 else ""
        print(f"rc.release {precise}{name} : {A}")
        self.held[name] -= 1

    def can_spend(self, name):
        return self.held[name] > (name in self.pinned)

    def take(self):
        """Gives up a reference, for the next op to consume."""
        name = self.pick()
        if not self.can_spend(name) or self.rng.random() < 0.6:
            self.retain(name)
        self.held[name] -= 1
        return name

    def settle(self, target):
        for name, count in target.items():
            while self.held[name] < count:
                self.retain(name)
        surplus = list((self.held - target).elements())
        self.rng.shuffle(surplus)
        for name in surplus:
            self.release(name)

    def condition(self):
        roll = self.define("func.call @roll() : () -> index")
        return self.define(f"arith.cmpi ult, {roll}, %c2 : index")

    def region(self, depth, target, carried=(), results=0):
        saved = self.arrays[:], self.views[:], self.held.copy(), self.pinned
        self.pinned = self.pinned | {name for name in target if self.held[name] and target[name]}
        for name in carried:
            self.own(name)
        self.statements(depth + 1)
        yielded = [self.take() for _ in range(results)]
        self.settle(target)
        if yielded:
            print(f"scf.yield {', '.join(yielded)} : {', '.join([A] * results)}")
        self.arrays, self.views, self.held, self.pinned = saved

    def open_op(self, results, text):
        names = [f"%v{next(self.numbers)}" for _ in range(results)]
        types = f" -> ({', '.join([A] * results)})" if names else ""
        print(f"{', '.join(names)}{' = ' if names else ''}{text}{types} {{")
        return names

    def branch(self, depth):
        target = +self.held
        has_else = self.rng.random() < 0.7
        results = self.rng.randrange(3) if has_else else 0
        if has_else and target and self.rng.random() < 0.5:
            name = self.rng.choice(list(target))
            target[name] += self.rng.choice([-1, 1]) if self.can_spend(name) else 1
        names = self.open_op(results, f"scf.if {self.condition()}")
        self.region(depth, target, results=results)
        if has_else:
            print("} else {")
            self.region(depth, target, results=results)
        print("}")
        self.held = target
        for name in names:
            self.own(name)

    def loop(self, depth):
        trips = self.define("func.call @roll() : () -> index")
        carried = {f"%v{next(self.numbers)}": self.take() for _ in range(self.rng.randrange(3))}
        arguments = ", ".join(f"{name} = {start}" for name, start in carried.items())
        header = f"scf.for %v{next(self.numbers)} = %c0 to {trips} step %c1"
        names = self.open_op(len(carried), header + (f" iter_args({arguments})" if carried else ""))
        self.region(depth, +self.held, carried, len(carried))
        print("}")
        for name in names:
            self.own(name)

    def pair(self, depth):
        name = self.pick()
        self.retain(name)
        self.statements(depth + 1)
        if self.can_spend(name):
            self.release(name)

    def lend(self, text, lenders, names):
        name = self.define(text)
        self.lenders[name] = lenders
        names.append(name)

    def simple(self):
        a, b = self.pick(), self.pick()
        match self.rng.randrange(14):
            case 0:
                self.retain(a)
            case 1 | 2 if self.can_spend(a):
                self.release(a)
            case 3:
                filler = self.define(f"arith.constant {self.rng.randrange(1, 999)} : i64")
                self.own(self.define(f"rc.array.new %c1, {filler} : {A}"))
            case 4:
                self.lend(f"rc.array.view {a} : {A}", [a], self.views)
            case 5 if views := [view for view in self.views if self.is_alive(view)]:
                print(f"func.call @show({self.rng.choice(views)}) : ({VIEW}) -> ()")
            case 6:
                self.lend(f"arith.select {self.condition()}, {a}, {b} : {A}", [a, b], self.arrays)
            case 7:
                print(f"func.call @drop({self.take()}) : ({A}) -> ()")
            case 8:
                print(f"func.call @drop_then_read({self.take()}, {self.pick()}) : ({A}, {A}) -> ()")
            case 9:
                self.own(self.define(f"func.call @same({self.take()}) : ({A}) -> {A}"))
            case 10:
                self.own(self.define(f"func.call @update({self.take()}) : ({A}) -> {A}"))
            case 11 if self.rng.random() < 0.2:
                pointer = self.define(f"builtin.unrealized_conversion_cast {a} : {A} to !llvm.ptr")
                cast = f"builtin.unrealized_conversion_cast {pointer} : !llvm.ptr to {A}"
                self.lend(cast, [a], self.arrays)
            case 12:
                # Two references change names, in an order known only at run time.
                condition, a, b = self.condition(), self.take(), self.take()
                self.own(self.define(f"arith.select {condition}, {a}, {b} : {A}"))
                self.own(self.define(f"arith.select {condition}, {b}, {a} : {A}"))
            case _:
                print(f"func.call @read({a}) : ({A}) -> ()")

    def statements(self, depth):
        for _ in range(self.rng.randrange(4) + (depth == 0)):
            if depth < 3 and self.rng.random() < 0.5:
                self.rng.choice([self.branch, self.branch, self.loop, self.pair, self.pair])(depth)
            else:
                self.simple()


def print_caller(name):
    """Calls `name` with distinct arrays, and then with one array several times."""
    for borrowed, first, second in ("abc", "aab", "abb"):
        print("scf.for %i = %c0 to %c2 step %c1 {")
        for array, count in Counter(borrowed + first + second).items():
            print(f"%filler_{array} = arith.constant {ord(array)} : i64")
            print(f"%{array} = rc.array.new %c1, %filler_{array} : {A}")
            print(f"rc.retain %{array} : {A}\n" * (count - 1))
        print(f"func.call {name}(%{borrowed}, %{first}, %{second}) : ({A}, {A}, {A}) -> ()")
        print(f"func.call @read(%a) : ({A}) -> ()\nrc.release %a : {A}\n}}")


def main(seed, count):
    rng = random.Random(seed)
    print(PRELUDE)
    for index in range(count):
        owned = f"{A} {{rc.owned}}"
        print(f"func.func @f{index}(%borrowed: {A}, %first: {owned}, %second: {owned}) {{")
        print(CONSTANTS)
        function = Function(rng)
        function.statements(0)
        function.settle(Counter())
        print(f"return\n}}\nfunc.func @call{index}() {{\n{CONSTANTS}")
        print_caller(f"@f{index}")
        print("return\n}")
    calls = "\n".join(f"call @call{index}() : () -> ()" for index in range(count))
    print(f"func.func @main() {{\n{calls}\nreturn\n}}")


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]))
