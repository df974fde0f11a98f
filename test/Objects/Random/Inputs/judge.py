"""Builds a random functional program in several ways, and compares each run with the evaluator.

Prints a line for each way that passes. To study a case that fails, give its seed and a count of 1:
the program is left in SCRATCH.mlir.
"""

import argparse
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

from random_objects import program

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


class FaultError(Exception):
    pass


def call(*command, text=None, env=None):
    result = subprocess.run(command, input=text, capture_output=True, text=True, env=env)
    if result.returncode:
        cases = re.findall(r"^case\d+$", result.stdout, re.M)
        place = "".join(f" in {case}" for case in cases[-1:])
        spelled = shlex.join(map(str, command))
        raise FaultError(f"status {result.returncode}{place}: {spelled}\n{result.stderr[:3000]}")
    return result


class Judge:
    def __init__(self, limit, library, scratch, seed, count):
        self.limit, self.library, self.scratch = shlex.split(limit), library, scratch
        self.faults = []
        self.text, self.expected = program(seed, count)
        Path(f"{scratch}.mlir").write_text(self.text)

    def attempt(self, title, check, *arguments):
        try:
            check(*arguments)
            print(f"{title}: passed")
        except FaultError as fault:
            self.faults.append(f"{title}: {fault}")

    def transform(self, text, *options):
        return call(*self.limit, "pare-opt", *options, text=text)

    def compare(self, output):
        cases = dict(re.findall(r"case(\d+)\n([^c]*)", output))
        for seed, numbers in self.expected.items():
            if (actual := cases.get(str(seed), "").split()) != list(map(str, numbers)):
                raise FaultError(f"case{seed} printed {actual}, not {numbers}")

    def run(self, text, *options):
        self.compare(call(*self.limit, "pare", "run", "-", *options, text=text).stdout)

    def run_sanitized(self, text, *options):
        """The sanitizer reserves terabytes of address space, so it caps memory itself."""
        options += ("--threads=1", "--emit=llvm", "-o-")
        llvm = call(*self.limit, "pare", "build", "-", *options, text=text)
        marked = re.sub(r"^(define .*\)(?: \w+_addr)?)(.* \{)$", mark, llvm.stdout, flags=re.M)
        sources = [HERE / "allocator.c", RUNTIME / "Objects.c", RUNTIME / "Arrays.c"]
        executable = f"{self.scratch}.exe"
        flags = ["-fsanitize=address", "-w", "-I", RUNTIME / "include", "-o", executable]
        inputs = [*sources, "-x", "ir", "-", "-x", "none", self.library, "-lm"]
        call(*self.limit, "clang", *flags, *inputs, text=marked)
        self.compare(call("timeout", "60", executable, env=os.environ | SANITIZER).stdout)

    def judge_runs(self):
        for options in "-O0", "-O0 --check-rc", "-O3", "-O3 --check-rc", "-O3 --atomic-rc":
            self.attempt(options, self.run, self.text, *options.split())

    def judge_sanitized(self):
        for level in "-O0", "-O3":
            self.attempt(f"{level} sanitized", self.run_sanitized, self.text, level)

    def judge_passes(self):
        def check(passes):
            verified = [option for it in passes.split() for option in (it, "--rc-verify")]
            self.run(self.transform(self.text, *verified).stdout, "-O0", "--check-rc")

        for title, passes in ORDERS.items():
            self.attempt(title, check, passes)

    def judge_pipeline(self):
        """Some passes of the pipeline have no option, so what each one leaves is printed."""

        def check():
            options = ["--mlir-print-ir-after-all", "--mlir-print-ir-after-change"]
            dumps = self.transform(self.text, "--insert-checks", "--pare-optimize", *options).stderr
            stages = re.findall(
                r"^// -+// IR Dump After (\w+).*\n(module (?s:.*?)^}$)", dumps, re.M
            )
            for name, text in stages:
                try:
                    self.transform(text, "--rc-verify", "-o", os.devnull)
                except FaultError as fault:
                    raise FaultError(f"after {name}: {fault}") from None
                print(f"verified after {name}")
            statistics = self.transform(self.text, "--pare-optimize", "--mlir-pass-statistics")
            print(statistics.stderr)

        self.attempt("pipeline", check)

    def plant(self, copies, kind):
        """Repeats the last release of a `kind` that an entry is sure to reach, or drops it."""
        counted = self.transform(self.text, "--rc-insert").stdout
        entries = re.finditer(r"^  func.func [^@]*@case\d+\((?s:.*?)^  }$", counted, re.M)
        release = re.compile(rf"^    rc.release %\S+ : !rc.{kind}<.*\n", re.M)
        *_, last = (it for entry in entries for it in release.finditer(counted, *entry.span()))
        text = counted[: last.start()] + last[0] * copies + counted[last.end() :]
        self.attempt("--rc-verify", self.transform, text, "--rc-verify")
        self.attempt("--check-rc", self.run, text, "-O0", "--check-rc")
        self.attempt("sanitized", self.run_sanitized, text, "-O0")


def mark(definition):
    return f"{definition[1]} sanitize_address{definition[2]}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("limit", help="the command that limits the time and memory of another")
    parser.add_argument("library", help="Pare's runtime")
    parser.add_argument("scratch", help="the prefix of temporary files")
    parser.add_argument("seed", type=int)
    parser.add_argument("count", type=int)
    parser.add_argument("ways", nargs="*", help="any of: runs, sanitized, passes, pipeline")
    parser.add_argument(
        "--drop", metavar="KIND", help="plant a leak of a ref, array, cell or closure"
    )
    parser.add_argument("--repeat", metavar="KIND", help="plant a double release")
    options = parser.parse_args()

    judge = Judge(options.limit, options.library, options.scratch, options.seed, options.count)
    for way in options.ways:
        getattr(judge, f"judge_{way}")()
    if kind := options.drop or options.repeat:
        judge.plant(0 if options.drop else 2, kind)
    sys.exit("\n".join(judge.faults) or None)


if __name__ == "__main__":
    main()
