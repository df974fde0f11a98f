"""Makes a program with a fault small, and writes it out."""

import time
from typing import NamedTuple

from configurations import REFERENCE, Configuration
from edits import Module
from running import FaultError


class Finding(NamedTuple):
    """A module that goes wrong in a configuration, when it is run with these words."""

    title: str
    configuration: Configuration
    text: str
    words: list
    symptom: str
    report: str

    def file(self, name):
        commands = [
            it.spell(name, self.words) for it in dict.fromkeys([REFERENCE, self.configuration])
        ]
        head = [f"{self.title}, {self.configuration.name}: {self.symptom}", *commands]
        return "".join(f"// {line}\n" for line in head) + self.text


def provoke(tools, configuration, text, words):
    """The fault of a module, if it has one. One of the reference counts only for the reference."""
    is_judged = configuration == REFERENCE
    try:
        expected = tools.expect(tools.build(REFERENCE, text, "probe"), words)
        if configuration != REFERENCE and expected:
            is_judged = True
            tools.compare(tools.build(configuration, text, "probe"), words, expected)
    except FaultError as fault:
        return fault if is_judged else None
    return None


class Shrinker:
    def __init__(self, tools, finding, seconds):
        self.tools, self.best, self.deadline = tools, finding, time.monotonic() + seconds
        self.tried = set()

    def has_time(self):
        return time.monotonic() < self.deadline

    def attempt(self, **changes):
        it = self.best._replace(**changes)
        if (it.configuration, it.text) in self.tried:
            return False
        self.tried.add((it.configuration, it.text))
        fault = provoke(self.tools, it.configuration, it.text, it.words)
        if fault and fault.symptom == it.symptom:
            self.best = it._replace(report=str(fault))
        return self.best.text == it.text and self.best.configuration == it.configuration

    def drop_passes(self):
        for at in reversed(range(len(self.best.configuration.passes))):
            passes = self.best.configuration.passes
            if len(passes) > 1 and self.has_time():
                fewer = passes[:at] + passes[at + 1 :]
                self.attempt(configuration=self.best.configuration._replace(passes=fewer))

    def printed(self, text, *options):
        return self.tools.compile("pare-opt", "--mlir-print-local-scope", *options, text=text)

    def drop_ops(self, size, forwards):
        """Tries to take out each run of so many ops."""
        at = 0
        while self.has_time():
            module = Module(self.best.text)
            if not (numbers := set(module.candidates()[at : at + size])):
                break
            text = module.without(numbers, forwards)
            is_smaller = len(Module(text).candidates()) < len(module.candidates())
            if not (is_smaller and self.attempt(text=text)):
                at += size

    def shrink(self):
        self.drop_passes()
        try:
            generic = self.printed(self.best.text, "--mlir-print-op-generic")
        except FaultError:
            return self.best
        if not (self.attempt(text=Module(generic).swept()) or self.attempt(text=generic)):
            return self.best
        size = len(Module(self.best.text).candidates())
        while size > 1:
            size = (size + 2) // 3
            self.drop_ops(size, forwards=True)
        before = None
        while before != self.best and self.has_time():
            before = self.best
            self.drop_ops(1, forwards=False)
            self.drop_ops(1, forwards=True)
            self.drop_passes()
        if not self.attempt(text=self.printed(self.best.text, "--cse")):
            self.attempt(text=self.printed(self.best.text))
        return self.best
