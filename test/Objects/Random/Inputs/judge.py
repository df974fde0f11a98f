"""Builds a random functional program in several ways, and compares each run with the evaluator.

Prints a line for each way that passes. To study a case that fails, give its seed, a count of 1
and the same options: the program is left in SCRATCH.mlir.
"""

import argparse
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import transcripts
from random_objects import ROUNDS, add_options, program
from transcripts import FaultError

HERE = Path(__file__).resolve().parent
RUNTIME = HERE.parents[3] / "runtime"
PARE_PASSES = """--rc-infer-borrows --rc-insert --rc-reuse --rc-pair --eliminate-tail-recursion
    --insert-checks --eliminate-constraints --hoist-checks
    --optimize-loops --rc-use-stack"""
# Upstream's passes meet the program before it has counts, with them, and with reuse and contexts.
# Each further round of its inliner would multiply the size of a group with many recursive calls.
UPSTREAM = "--canonicalize --cse --inline=max-iterations=1"
ORDERS = {
    "Pare's passes": PARE_PASSES,
    "upstream first": f"{UPSTREAM} --rc-insert --rc-reuse --rc-pair --rc-use-stack",
    "upstream between": f"--rc-insert {UPSTREAM} --rc-infer-borrows --rc-pair --rc-reuse",
    "upstream last": f"--rc-insert --rc-reuse --eliminate-tail-recursion {UPSTREAM} --rc-pair",
    "counted, then optimized": "--rc-insert --pare-optimize",
}
# A stale pointer on the stack must not hide a leak.
SANITIZER = {
    "ASAN_OPTIONS": "hard_rss_limit_mb=4000",
    "LSAN_OPTIONS": "use_stacks=0:use_registers=0",
}


def call(*command, text=None, env=None, statuses=(0,)):
    result = subprocess.run(command, input=text, capture_output=True, text=True, env=env)
    if result.returncode not in statuses:
        cases = re.findall(r"^case\d+$", result.stdout, re.M)
        place = "".join(f" in {case}" for case in cases[-1:])
        spelled = shlex.join(map(str, command))
        raise FaultError(f"status {result.returncode}{place}: {spelled}\n{result.stderr[:3000]}")
    return result


class Judge:
    def __init__(self, options):
        self.options, self.scratch = options, options.scratch
        self.limit = shlex.split(options.limit)
        self.text, self.library, self.outcomes = program(options)
        self.source, self.faults, self.first_runs = self.text.splitlines(), [], {}
        Path(f"{self.scratch}.mlir").write_text(self.text)

    def attempt(self, title, check, *arguments):
        try:
            check(*arguments)
            print(f"{title}: passed")
        except FaultError as fault:
            self.faults.append(f"{title}: {fault}")

    def transform(self, text, *options):
        return call(*self.limit, "pare-opt", *options, text=text)

    def agree(self, seed, round_, transcript):
        """Finalizers run at the same points as in the first run, and checks say the same."""
        first = self.first_runs.setdefault((seed, round_), transcript)
        transcripts.require_same(f"case{seed}, against the first run", transcript, first)

    def compare(self, output, keeps_order=True):
        printed = transcripts.split(output)
        for seed, (outcome,) in self.outcomes.items():
            transcripts.require_outcome(printed.get(seed, []), outcome, self.source)
            if keeps_order:
                self.agree(seed, 0, printed[seed])

    def run(self, text, *options, keeps_order=True):
        self.compare(call(*self.limit, "pare", "run", "-", *options, text=text).stdout, keeps_order)

    def run_sanitized(self, text, *options):
        """The sanitizer reserves terabytes of address space, so it caps memory itself."""
        options += ("--threads=1", "--emit=llvm", "-o-")
        llvm = call(*self.limit, "pare", "build", "-", *options, text=text)
        marked = re.sub(r"^(define .*\)(?: \w+_addr)?)(.* \{)$", mark, llvm.stdout, flags=re.M)
        sources = [HERE / "allocator.c", RUNTIME / "Objects.c", RUNTIME / "Arrays.c"]
        executable = f"{self.scratch}.exe"
        flags = ["-fsanitize=address", "-w", "-I", RUNTIME / "include", "-o", executable]
        inputs = [*sources, "-x", "ir", "-", "-x", "none", self.options.runtime, "-lm"]
        call(*self.limit, "clang", *flags, *inputs, text=marked)
        self.compare(call("timeout", "60", executable, env=os.environ | SANITIZER).stdout)

    def run_executable(self, level):
        """A failed check ends the program, so each call of a case has a process of its own."""
        executable = f"{self.scratch}.exe"
        call(*self.limit, "pare", "build", "-", level, "-o", executable, text=self.text)
        for seed, outcomes in self.outcomes.items():
            for round_, outcome in enumerate(outcomes):
                run = call(*self.limit, executable, str(seed), str(seed + round_), statuses=(0, 3))
                error = re.sub(r"^.*?:(\d+:\d+:) error: check failed:", r"failed \1", run.stderr)
                lines = (run.stdout + error).splitlines()
                transcripts.require_lines(lines, transcripts.first_call(outcome.lines), self.source)
                self.agree(seed, round_, lines)

    def run_library(self, level):
        directory = Path(f"{self.scratch}.library")
        directory.mkdir(exist_ok=True)
        library, main = directory / "librandom.so", directory / "main"
        options = [level, "--shared", "--check-rc", "-o", library]
        warnings = call(*self.limit, "pare", "build", "-", *options, text=self.library).stderr
        if leak := re.search(r".*may leak.*", warnings):
            raise FaultError(leak[0])
        inputs = ["-x", "c", HERE / "library_main.c.in", "-x", "none", library]
        call(*self.limit, self.options.cc, "-Wall", "-Werror", "-I", directory, *inputs, "-o", main)
        for round_ in range(ROUNDS):
            arguments = map(str, (self.options.seed, self.options.count, round_))
            printed = transcripts.split(call(*self.limit, main, *arguments).stdout)
            for seed, outcomes in self.outcomes.items():
                transcripts.require_outcome(printed.get(seed, []), outcomes[round_], self.source)
                if executable := self.first_runs.get((seed, round_)):
                    first = transcripts.first_call(printed[seed])
                    transcripts.require_same_call(f"case{seed}", first, executable)

    def judge_library(self):
        for level in "-O0", "-O3":
            self.attempt(f"{level} executable", self.run_executable, level)
            self.attempt(f"{level} library", self.run_library, level)

    def judge_runs(self):
        for options in "-O0", "-O0 --check-rc", "-O3", "-O3 --check-rc", "-O3 --atomic-rc":
            self.attempt(options, self.run, self.text, *options.split())

    def judge_sanitized(self):
        for level in "-O0", "-O3":
            self.attempt(f"{level} sanitized", self.run_sanitized, self.text, level)

    def judge_passes(self):
        def check(passes):
            verified = [option for it in passes.split() for option in (it, "--rc-verify")]
            # Ahead of `--rc-insert`, upstream's passes may remove the last use of a resource, and
            # inline a marked call into a place that is no tail.
            is_early = passes.startswith(UPSTREAM)
            text = self.text.replace("{pare.musttail}", "") if is_early else self.text
            text = self.transform(text, *verified).stdout
            self.run(text, "-O0", "--check-rc", keeps_order=not is_early)

        for title, passes in ORDERS.items():
            self.attempt(title, check, passes)

    def judge_pipeline(self):
        """Some passes of the pipeline have no option, so what each one leaves is printed."""

        def check():
            options = ["--insert-checks", "--pare-optimize", "--mlir-pass-statistics"]
            options += ["--mlir-print-ir-after-all", "--mlir-print-ir-after-change"]
            log = self.transform(self.text, *options).stderr
            stage = r"^// -+// IR Dump After (\w+).*\n((?:#.*\n)*module (?s:.*?)^}$)"
            for name, text in re.findall(stage, log, re.M):
                try:
                    self.transform(text, "--rc-verify", "-o", os.devnull)
                except FaultError as fault:
                    raise FaultError(f"after {name}: {fault}") from None
                print(f"verified after {name}")
            print(log[log.index("Pass statistics report") :])

        self.attempt("pipeline", check)

    def plant(self, copies, kind):
        """Repeats the last release of a `kind` that an entry is sure to reach, or drops it."""
        counted = self.transform(self.text, "--rc-insert").stdout
        entries = re.finditer(r"^  func.func [^@]*@case\d+\((?s:.*?)^  }$", counted, re.M)
        release = re.compile(rf"^    rc.release %\S+ : !rc.{kind}<.*\n", re.M)
        releases = [it for entry in entries for it in release.finditer(counted, *entry.span())]
        if not releases:
            sys.exit(f"no entry of these cases releases an !rc.{kind}: choose other seeds")
        last = releases[-1]
        text = counted[: last.start()] + last[0] * copies + counted[last.end() :]
        self.attempt("--rc-verify", self.transform, text, "--rc-verify")
        self.attempt("--check-rc", self.run, text, "-O0", "--check-rc")
        self.attempt("sanitized", self.run_sanitized, text, "-O0")

    def plant_early_finalizers(self):
        text = re.sub(r"^rc.keep_alive .*", "", self.text, flags=re.M)
        self.attempt("without rc.keep_alive", self.run, text, "-O0")


def mark(definition):
    return f"{definition[1]} sanitize_address{definition[2]}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("limit", help="the command that limits the time and memory of another")
    parser.add_argument("runtime", help="Pare's runtime")
    parser.add_argument("scratch", help="the prefix of temporary files")
    parser.add_argument("cc", help="the C compiler")
    add_options(parser)
    parser.add_argument(
        "ways", nargs="*", help="any of: pipeline, runs, sanitized, passes, library"
    )
    parser.add_argument(
        "--drop", metavar="KIND", help="plant a leak of a ref, array, cell or closure"
    )
    parser.add_argument("--repeat", metavar="KIND", help="plant a double release")
    parser.add_argument("--hasten", action="store_true", help="plant finalizers that run too early")
    options = parser.parse_intermixed_args()
    possible = ["pipeline", *(["library"] if options.failures else ["runs", "sanitized", "passes"])]
    if not {*options.ways} <= {*possible}:
        parser.error(f"the ways to judge this program are: {', '.join(possible)}")

    judge = Judge(options)
    for way in options.ways:
        getattr(judge, f"judge_{way}")()
    if kind := options.drop or options.repeat:
        judge.plant(0 if options.drop else 2, kind)
    if options.hasten:
        judge.plant_early_finalizers()
    sys.exit("\n".join(judge.faults) or None)


if __name__ == "__main__":
    main()
