"""Compares random programs at -O0 and in other configurations, and shrinks those that differ."""

import argparse
import collections
import functools
import multiprocessing
import os
import random
import resource
import sys
import tempfile
import time
from pathlib import Path

import configurations
import programs
from configurations import REFERENCE
from running import FaultError, Tools
from shrinking import Finding, Shrinker, provoke

# How many numbers each program is tried with.
ROUNDS = 5


class Batch:
    """Programs that share a module, so that each configuration builds once."""

    def __init__(self, tools, seeds):
        self.tools, self.programs = tools, [programs.draw(seed) for seed in seeds]
        self.arguments = {seed: [*range(seed, seed + ROUNDS)] for seed in seeds}
        self.expected, self.findings = {}, []

    def words(self, seed):
        return [str(it) for it in (seed, *self.arguments[seed])]

    def survey(self, executable, seed):
        """A failed check ends the process, so the call that fails latest is made last."""
        runs = {}
        for it in self.arguments[seed]:
            if not (run := self.tools.expect(executable, [str(seed), str(it)])):
                return
            runs[it] = run
        failing = sorted(
            (it for it in runs if runs[it].status), key=lambda it: len(runs[it].output)
        )
        self.arguments[seed] = [it for it in runs if it not in failing] + failing[-1:]
        if run := self.tools.expect(executable, self.words(seed)):
            self.expected[seed] = run

    def report(self, title, configuration, fault, text, words):
        self.findings.append(Finding(title, configuration, text, words, fault.symptom, str(fault)))

    def fails_alone(self, configuration, program):
        text = programs.alone(program, self.arguments[program.seed])
        if fault := provoke(self.tools, configuration, text, []):
            self.report(f"seed {program.seed}", configuration, fault, text, [])
        return bool(fault)

    def build(self, configuration):
        """The executable, and the programs in it. Those that stop the compiler are left out."""
        kept, suspects = list(self.programs), iter(self.programs)
        while kept:
            text = programs.module(
                [it if it in kept else programs.stub(it) for it in self.programs]
            )
            try:
                return self.tools.build(configuration, text, "batch"), kept
            except FaultError as fault:
                culprit = next((it for it in suspects if self.fails_alone(configuration, it)), None)
                if not culprit:
                    title = f"batch {self.programs[0].seed}"
                    self.report(title, configuration, fault, text, self.words(kept[0].seed))
                    break
                kept.remove(culprit)
        return None, []

    def judge(self, configuration):
        executable, kept = self.build(configuration)
        for program in kept:
            try:
                if configuration == REFERENCE:
                    self.survey(executable, program.seed)
                elif expected := self.expected.get(program.seed):
                    self.tools.compare(executable, self.words(program.seed), expected)
            except FaultError as fault:
                if not self.fails_alone(configuration, program):
                    title, text = (
                        f"seed {program.seed} in its batch",
                        programs.module(self.programs),
                    )
                    self.report(title, configuration, fault, text, self.words(program.seed))


def cpu_seconds():
    usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(it.ru_utime + it.ru_stime for it in usages)


def judge(options, seeds):
    """Counts for the summary, and the findings."""
    start = cpu_seconds()
    with tempfile.TemporaryDirectory(prefix="pare-fuzz-") as scratch:
        batch = Batch(Tools(options.bin, Path(scratch)), seeds)
        batch.judge(REFERENCE)
        names, turn = options.only, seeds[0] // options.batch
        names = [names[turn % len(names)]] if options.rotate else names
        for it in configurations.choose(names, seeds[0]) if batch.expected else []:
            batch.judge(it)
    counts = collections.Counter(programs=len(seeds), compared=len(batch.expected))
    counts["failing"] = sum(it.fails_check() for it in batch.expected.values())
    counts["seconds"] = cpu_seconds() - start
    return counts, batch.findings


def record(options, finding, seconds):
    with tempfile.TemporaryDirectory(prefix="pare-fuzz-") as scratch:
        if seconds:
            finding = Shrinker(Tools(options.bin, Path(scratch)), finding, seconds).shrink()
    path = options.output / f"{finding.title}-{finding.configuration.name}.mlir".replace(" ", "-")
    options.output.mkdir(parents=True, exist_ok=True)
    path.write_text(finding.file(path.name))
    print(f"FAILED: {finding.title}, {finding.configuration.name}: {finding.report}")
    print(f"wrote {len(finding.text.splitlines())} lines to {path}", flush=True)


def parse_options():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--bin", type=Path, default="build/bin", help="the directory of pare and pare-opt")
    add("--seed", type=int, help="the first seed (default: a random one)")
    add("--count", type=int, default=10_000, help="how many programs to run")
    add("--batch", type=int, default=8, help="how many programs share a module")
    add("--jobs", type=int, default=len(os.sched_getaffinity(0)), help="batches at a time")
    add("--only", nargs="+", choices=configurations.NAMES, help="the configurations to compare")
    add("--rotate", action="store_true", help="give each batch one configuration, in turn")
    add("--shrink", type=float, default=120, metavar="SECONDS", help="the time for one failure")
    add("--output", type=Path, default="build/fuzz", help="the directory for failures")
    options = parser.parse_args()
    if min(options.count, options.batch, options.jobs) < 1 or (options.seed or 0) < 0:
        parser.error("--count, --batch and --jobs must be positive, and --seed not negative")
    for tool in "pare", "pare-opt":
        if not os.access(options.bin / tool, os.X_OK):
            parser.error(f"there is no {tool} in {options.bin}")
    if options.seed is None:
        options.seed = random.randrange(10**9)
    if not options.only:
        options.only = list(configurations.NAMES)
        if not configurations.has_opencl():
            print("skipping opencl, for lack of a driver")
            options.only.remove("opencl")
    return options


def main():
    options = parse_options()
    seeds = range(options.seed, options.seed + options.count)
    batches = [seeds[at : at + options.batch] for at in range(0, len(seeds), options.batch)]
    print(f"seeds {seeds[0]} to {seeds[-1]}: {', '.join(options.only)}", flush=True)
    total, shrunk, start = collections.Counter(), set(), time.monotonic()
    with multiprocessing.Pool(options.jobs) as pool:
        for counts, findings in pool.imap(functools.partial(judge, options), batches):
            total.update(counts, faults=len(findings))
            for finding in findings:
                # One fault often shows in several configurations.
                key = finding.title, finding.symptom
                record(options, finding, options.shrink * (key not in shrunk))
                shrunk.add(key)
            done = total["programs"]
            left = (time.monotonic() - start) / done * (len(seeds) - done)
            print(
                f"{done}/{len(seeds)} programs: {total['compared']} compared,"
                f" {total['failing']} end in a failed check, {total['faults']} faults;"
                f" {total['seconds'] / done:.2f} CPU-seconds each, {left / 60:.0f} min left",
                flush=True,
            )
    sys.exit(total["faults"] > 0)


if __name__ == "__main__":
    main()
