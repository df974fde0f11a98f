"""Builds random groups of recursive functions in several ways, and compares each trial with -O0.

Prints the statistics of the pass and how the trials ended. Arrays come from a runtime that
reports leaks and uses after free.
"""

import argparse
import collections
import graphlib
import re
import subprocess
import sys
from pathlib import Path

from random_groups import FAMILIES, program
from random_support import TRIALS

ROOT = Path(__file__).resolve().parents[4]
PASS, CHECKS = "--eliminate-tail-recursion", "--insert-checks"
MARK = " attributes {pare.tailrec}"
ENDINGS = {0: "returned", 3 << 8: "failed a check", 7 << 8: "exited"}


def call(*command, may_fail=False):
    """Both streams of a command's output, in order."""
    result = subprocess.run(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, timeout=100
    )
    if result.returncode < 0 or (result.returncode and not may_fail):
        sys.exit(f"{' '.join(map(str, command))}: {result.returncode}\n{result.stdout[:4000]}")
    return result.stdout


def find_cycle(llvm, roots):
    """A cycle of calls in LLVM's text that one of `roots` reaches."""
    bodies = dict(re.findall(r'^define [^@]*@"?([\w.]+)(.*?)^}', llvm, re.M | re.S))
    graph, pending = {}, list(roots)
    while pending:
        if (name := pending.pop()) not in graph:
            graph[name] = re.findall(r'\bcall [^@\n]*@"?([\w.]+)', bodies.get(name, ""))
            pending += graph[name]
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        return error.args[1]
    return None


class Judge:
    def __init__(self, compiler, scratch, family, seed, count):
        self.marked, self.entries = program(family, seed, count)
        self.source, self.changed = Path(f"{scratch}.mlir"), Path(f"{scratch}.changed.mlir")
        self.runtime, self.executable = f"{scratch}.o", f"{scratch}.exe"
        self.faults = []
        fence = ROOT / "test/Dialect/RC/Transforms/Inputs/fence.c"
        call(compiler, "-c", "-fPIC", "-I", ROOT / "runtime/include", fence, "-o", self.runtime)
        self.mark([])
        self.expected = self.run(self.source, "-O0")
        for trial, (output, status) in enumerate(self.expected):
            if status not in ENDINGS or (status == 0 and re.search("leaked: [^0]", output)):
                sys.exit(f"the reference is wrong in {self.describe(trial)}: {status}\n{output}")

    def describe(self, trial):
        return f"@{self.entries[trial // TRIALS]} at depth {trial % TRIALS}"

    def mark(self, entries):
        """Writes the program, with `pare.tailrec` on `entries` only."""
        lines = self.marked.splitlines()
        for at, line in enumerate(lines):
            if MARK in line and re.search(r"@(\w+)", line)[1] not in entries:
                lines[at] = line.replace(MARK, "")
        self.source.write_text("\n".join(lines))

    def run(self, source, *options):
        call("pare", "build", source, *options, self.runtime, "-o", self.executable)
        trials = []
        for output, status in re.findall(r"(.*?)status (\d+)\n", call(self.executable), re.S):
            # An array may be optimized away, and one that is alive at a failure has not leaked.
            output = re.sub(r"leaked: 0\n" if status == "0" else r"leaked: \d+\n", "", output)
            trials.append((output, int(status)))
        return trials

    def compare(self, title, trials, is_checked=True):
        for trial, (expected, actual) in enumerate(zip(self.expected, trials, strict=True)):
            is_undefined = not is_checked and re.search("check failed: (?!own)", expected[0])
            if expected != actual and not is_undefined:
                self.faults.append(f"{title}: {self.describe(trial)}: {expected} became {actual}")

    def transform(self, title, *passes, mistake=None):
        options = ["--mlir-print-debuginfo", "--mlir-print-local-scope", "--mlir-pass-statistics"]
        statistics = call("pare-opt", self.source, *passes, *options, "-o", self.changed)
        if mistake:
            call("sed", "-i", "-E", mistake, self.changed)
        self.compare(title, self.run(self.changed, "-O0", "--unchecked"), CHECKS in passes)
        return statistics

    def refused(self, *command):
        errors = call(*command, self.source, "-o", self.changed, may_fail=True)
        return set(re.findall(r"error: this recursive call keeps @(g\d+)_", errors))

    def guarantee(self, levels):
        """Marks the groups that the pass accepts. Every build must then keep the promise."""
        self.mark(self.entries)
        refused = self.refused("pare-opt", CHECKS, f"{PASS}=check-only")
        accepted = [name for name in self.entries if name.split("_")[0] not in refused]
        print(f"{len(accepted)} entries accepted, {len(self.entries) - len(accepted)} refused")
        for level in levels:
            self.mark(self.entries)
            if other := refused ^ self.refused("pare", "build", level, "--emit=llvm"):
                self.faults.append(f"marked {level}: another verdict on {sorted(other)}")
            self.mark(accepted)
            self.compare(f"marked {level}", self.run(self.source, level))
            llvm = call("pare", "build", self.source, level, "--emit=llvm", "-o", "-")
            if cycle := find_cycle(llvm, [f"{name}_trial" for name in accepted]):
                self.faults.append(f"marked {level}: still recursive: {cycle}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("compiler", help="for C")
    parser.add_argument("scratch", help="the prefix of temporary files")
    parser.add_argument("family", choices=FAMILIES)
    parser.add_argument("seed", type=int)
    parser.add_argument("count", type=int)
    parser.add_argument("--optimize", action="store_true", help="also use the whole optimizer")
    parser.add_argument("--plant", help="judge only the pass's output, as this sed script edits it")
    options = parser.parse_args()

    judge = Judge(options.compiler, options.scratch, options.family, options.seed, options.count)
    print(judge.transform("alone", PASS, mistake=options.plant))
    if not options.plant:
        judge.transform("checked", CHECKS, PASS)
        judge.transform("twice", CHECKS, PASS, "--canonicalize", PASS)
        judge.guarantee(["-O0"] + ["-O3"] * options.optimize)
    if options.optimize:
        judge.mark([])
        judge.compare("optimized", judge.run(judge.source))
    for status, count in collections.Counter(status for _, status in judge.expected).items():
        print(f"{count} trials {ENDINGS[status]}")
    sys.exit("\n".join(judge.faults) or None)


if __name__ == "__main__":
    main()
