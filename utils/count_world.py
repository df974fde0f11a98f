"""Counted objects, and an environment that drops its references to them when that hurts.

Every choice is a hash of the seed and of what it is about. So two versions of a function meet the
same choices, in whatever order they ask.
"""

from collections import Counter
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import NamedTuple


class Pointer(NamedTuple):
    base: str
    offset: int = 0

    def __repr__(self) -> str:
        return f"{self.base}+{self.offset}" if self.offset else self.base


NULL = Pointer("null")


class RunEndedError(Exception):
    """Its argument says how the run ended."""


@dataclass
class Scenario:
    seed: int
    # Whether pointers of different origins may be one object.
    aliases: bool = False
    # The objects that can die. The function starts with `owned` references to each, and callees
    # may take over `surplus` of those that it makes.
    mortal: set[str] = field(default_factory=set)
    owned: Counter[str] = field(default_factory=Counter)
    surplus: Counter[str] = field(default_factory=Counter)

    def draw(self, bound: int, *about: object) -> int:
        digest = blake2b(repr((self.seed, about)).encode(), digest_size=8).digest()
        return int.from_bytes(digest) % bound


class World:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.harsh = scenario.draw(2, "harsh") == 0
        self.events: list[str] = []
        self.output: list[str] = []
        self.output_limit: int | None = None
        self.updates = 0
        # Whether the function has done anything that leaves the time of a destruction open.
        self.loose = False
        # How much output there was at each object's last precise release, and at its death.
        self.promised: dict[str, int] = {}
        self.died: dict[str, int] = {}
        self.counts: dict[str, int] = {}
        # The function's own net effect on each count, and the lowest that it has been.
        self.balance: Counter[str] = Counter()
        self.lowest: Counter[str] = Counter()
        # The objects that the environment still holds, each with the object that it is a field of.
        self.lent: dict[str, str | None] = {}
        self.escaped: set[str] = set()
        self.surplus = Counter(scenario.surplus)
        self.pool: list[Pointer] = []

    def meet(self, name: str, owner: str | None = None) -> Pointer:
        if name not in self.counts:
            self.counts[name] = 1 + self.scenario.owned[name]
            self.lent[name] = owner
        return Pointer(name)

    def is_dead(self, name: str) -> bool:
        return name in self.scenario.mortal and self.counts.get(name, 1) <= 0

    def use(self, pointer: Pointer, fault: str = "use after free") -> None:
        if self.is_dead(pointer.base):
            raise RunEndedError(f"{fault} of {pointer.base}")

    def show(self, event: str) -> None:
        self.events.append(event)
        self.output.append(event)
        if len(self.output) == self.output_limit:
            raise RunEndedError("limit")

    def change(self, name: str, amount: int) -> None:
        if name not in self.counts:
            return
        self.use(Pointer(name), "use after free" if amount > 0 else "over-release")
        self.counts[name] += amount
        if self.is_dead(name):
            self.events.append(f"~{name}")
            self.died[name] = len(self.output)
            self.drop([held for held, owner in self.lent.items() if self.harsh or owner == name])

    def drop(self, names: list[str]) -> None:
        for name in sorted(names):
            if name in self.lent:
                del self.lent[name]
                self.change(name, -1)

    def count(self, pointer: Pointer, amount: int) -> None:
        """A change that the function asks for."""
        name = pointer.base
        if name in self.counts:
            self.balance[name] += amount
            self.lowest[name] = min(self.lowest[name], self.balance[name])
            self.change(name, amount)

    def autorelease(self, pointer: Pointer) -> None:
        self.use(pointer)
        self.pool.append(pointer)
        self.loose = True

    def pop_pool(self, depth: int) -> None:
        while len(self.pool) > depth:
            self.count(self.pool.pop(), -1)

    def interfere(self, arguments: list[Pointer]) -> None:
        """What unknown code may do. It protects its arguments first, as ARC has it."""
        draw, moment = self.scenario.draw, len(self.output)
        for argument in arguments:
            self.change(argument.base, 1)
            self.escaped.add(argument.base)
        self.drop([name for name in self.lent if self.harsh or draw(3, moment, name) == 0])
        for name in sorted(self.escaped):
            if self.surplus[name] > 0 and draw(2, "consume", moment, name) == 0:
                self.surplus[name] -= 1
                self.change(name, -1)
        for argument in arguments:
            self.change(argument.base, -1)
