"""Runs the Python twin of a case, and says what the compiled case has to print."""

import functools
from typing import NamedTuple

MAX_STEPS, MAX_LENGTH = 12000, 3000


class TooLongError(Exception):
    pass


class CheckError(Exception):
    pass


class Outcome(NamedTuple):
    """A failed check is a line too. Each finalizer's comes with how many others must precede it."""

    lines: list[str]
    finalized: list[tuple[str, int]]

    def fails(self):
        return any(line.startswith("failed") for line in self.lines)


def signed(bits, width=64):
    return bits - (bits >> (width - 1) << width)


def reachable(root):
    """The identities of all that `root` holds."""
    seen, work = set(), [root]
    while work:
        it = work.pop()
        if type(it) is not int and id(it) not in seen:
            seen.add(id(it))
            work += it.args if callable(it) else it
    return seen


class Run:
    """The state of a twin, which may call the public methods."""

    def __init__(self):
        self._lines, self._steps, self._globals = [], 0, []
        self._resources, self._needed_until = {}, {}

    def step(self):
        self._steps += 1
        if self._steps > MAX_STEPS:
            raise TooLongError

    def show(self, prefix, number):
        self._lines.append(f"{prefix}{signed(number)}")

    def static(self, content):
        self._globals.append([content])
        return self._globals[-1]

    def resource(self, it, finalizer):
        self._resources[id(it)] = it, finalizer
        self._needed_until[id(it)] = len(self._lines)
        return it

    def keep_alive(self, it):
        if self._resources:
            self._needed_until |= dict.fromkeys(reachable(it), len(self._lines))

    @staticmethod
    def check(holds, marker):
        if not holds:
            raise CheckError(marker)

    @staticmethod
    def grown(array):
        if len(array) > MAX_LENGTH:
            raise TooLongError
        return array

    @staticmethod
    def order(lhs, rhs):
        return (lhs > rhs) - (lhs < rhs)

    def __call__(self, twin, entry, arguments):
        scope = {name: getattr(self, name) for name in dir(self) if name[0] != "_"}
        scope["partial"] = functools.partial
        exec(twin, scope)
        for argument in arguments:
            self._lines.append(entry)
            try:
                scope[entry](argument)
            except CheckError as marker:
                self._lines.append(f"failed {marker}")
        # A finalizer reads only what cannot change, so it prints the same now as at its own time.
        held, finalized = reachable(self._globals), []
        for identity, (it, finalizer) in self._resources.items():
            if identity not in held:
                finalizer(it)
                finalized.append((self._lines.pop(), self._needed_until[identity]))
        return Outcome(self._lines, finalized)


def evaluate(twin, entry, arguments):
    """The outcome of calling `entry` with each argument in turn, or None if that takes long."""
    try:
        return Run()(twin, entry, arguments)
    except (TooLongError, RecursionError):
        return None
