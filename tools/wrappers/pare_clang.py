"""Runs clang with Pare between LLVM's simplification and its loop optimizations.

Clang's driver is asked which jobs it would run, so every one of its options keeps
its meaning. Each job that compiles with optimization is then split in three:

    clang -cc1 (no LLVM passes) | opt (inline and simplify) | Pare | clang -cc1
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from middle_end import exit_after, get_flags, run, run_pare

QUOTED_WORD = re.compile(r'"((?:[^"\\]|\\.)*)"', re.S)
JOB = re.compile(r'^(?: "(?:[^"\\]|\\.)*")+$', re.S | re.M)
WARNING = re.compile(r"^\S+: warning: .*\n", re.M)
PAIRING = re.compile(r"\b(rc-pair|pare-optimize)\b")
CODE_ACTIONS = {"-emit-obj", "-S", "-emit-llvm", "-emit-llvm-bc"}


def ask_driver(driver: list[str], scratch: Path) -> str:
    """The driver's messages and the jobs that it would run, or nothing if it would fail."""
    listing = subprocess.run(
        [*driver, "-###"], capture_output=True, env={**os.environ, "TMPDIR": str(scratch)}
    )
    return os.fsdecode(listing.stderr) if listing.returncode == 0 else ""


def split_job(job: str) -> list[str]:
    return [re.sub(r"\\(.)", r"\1", word) for word in QUOTED_WORD.findall(job)]


def find_level(job: list[str]) -> str | None:
    """The level of a job that generates optimized code, as LLVM's pipelines name it."""
    if job[1:2] != ["-cc1"] or CODE_ACTIONS.isdisjoint(job):
        return None
    levels = [word[1:] for word in job if re.fullmatch(r"-O(\d*|[szg]|fast)", word)]
    if not levels or levels[-1] == "O0":
        return None
    aliases = {"O": "O1", "Og": "O1"} | {name: name for name in ("O1", "O2", "Os", "Oz")}
    return aliases.get(levels[-1], "O3")


def compile_with_pare(job: list[str], level: str, scratch: Path) -> None:
    # A job ends in "-x LANGUAGE INPUT", and the last action and output win.
    options, source = job[:-3], job[-3:]
    emitted, simplified = scratch / "emitted.bc", scratch / "simplified.bc"
    front_end = [word for word in options if word not in CODE_ACTIONS]
    run(*front_end, "-emit-llvm-bc", "-disable-llvm-passes", "-o", emitted, *source)
    run("opt", f"-passes=thinlto-pre-link<{level}>", emitted, "-o", simplified)
    if any(PAIRING.search(flag) for flag in get_flags()):
        # LLVM's ARC optimizer relies on retains in callees that pairing may have removed.
        options = [word for word in options if word != "-fobjc-arc"]
    run(*options, "-x", "ir", run_pare(simplified))


def main() -> None:
    driver = sys.argv[1:]
    with tempfile.TemporaryDirectory() as directory:
        scratch = Path(directory)
        listing = "" if "-###" in driver else ask_driver(driver, scratch)
        jobs = [split_job(job) for job in JOB.findall(listing)]
        if not any(map(find_level, jobs)):
            run(*driver)
            return
        sys.stderr.writelines(WARNING.findall(listing))
        for job in jobs:
            if level := find_level(job):
                compile_with_pare(job, level, scratch)
            else:
                run(*job)


if __name__ == "__main__":
    exit_after(main)
