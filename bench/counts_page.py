"""Runs the benchmarks of reference counting, and can put their tables into the manual."""

import argparse
import os
import platform
import subprocess
import sys
from pathlib import Path

from count_tools import add_pare_option
from report import cpu_model, update_page

BENCH = Path(__file__).resolve().parent
PAGE = BENCH.parent / "docs/counts-benchmark.md"
SCRIPTS = {"objc": "count_updates.py", "numba": "numba_counts.py", "scaling": "pair_scaling.py"}


def measure(part: str, options: argparse.Namespace) -> str:
    command: list[str | Path] = [sys.executable, BENCH / SCRIPTS[part], "--bin", options.bin]
    if part == "objc":
        command += ["--clang", options.clang]
    result = subprocess.run(command, stdout=subprocess.PIPE, text=True)
    if result.returncode != 0:
        sys.exit(result.returncode)
    if part != "scaling":
        return result.stdout
    machine = f"{cpu_model()}, {len(os.sched_getaffinity(0))} cores, {platform.machine()} Linux"
    return f"{result.stdout}\nMeasured on {machine}.\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_pare_option(parser)
    parser.add_argument("--clang", default="clang-22")
    parser.add_argument("--only", nargs="+", choices=SCRIPTS, default=list(SCRIPTS))
    parser.add_argument("--update", action="store_true", help=f"rewrite the tables in {PAGE.name}")
    options = parser.parse_args()
    for part in options.only:
        text = measure(part, options)
        print(f"## {part}\n\n{text}", flush=True)
        if options.update:
            update_page(PAGE, part, text)


if __name__ == "__main__":
    main()
