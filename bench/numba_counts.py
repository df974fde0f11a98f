"""Counts the increfs and decrefs that Numba's pruner and --rc-pair leave, and those executed.

Fails if a function changes its result,
updates the count of a dead object, or leaks more than it does unpruned.
"""

import argparse
import json
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

from count_tools import add_pare_option, comparison_table, run
from harness import BenchmarkError

WORKER = Path(__file__).resolve().with_name("numba_worker.py")
VARIANTS = ("neither", "pruner", "pruner+raise", "shipped", "Pare")
ENVIRONMENT = (
    "NUMBA_NRT_STATS=1",
    # Vector widths decide how LLVM copies loops, and with them the counts.
    "NUMBA_CPU_NAME=generic",
    "OPENBLAS_NUM_THREADS=1",
    # Overwrites what is freed, so that reading it changes the result.
    "GLIBC_TUNABLES=glibc.malloc.tcache_count=0:glibc.malloc.perturb=165",
)

# By program and variant.
Measurements = dict[str, dict[str, Any]]


def measure(*flags: str | Path) -> Measurements:
    measurements: Measurements = defaultdict(dict)
    for mode in (), ("--shipped",):
        output = run("env", *ENVIRONMENT, sys.executable, "-B", WORKER, *mode, *flags)
        for row in map(json.loads, output.splitlines()):
            measurements[row["program"]][row["variant"]] = row
    return measurements


def verify(name: str, rows: dict[str, Any]) -> None:
    for variant, row in rows.items():
        for call, unpruned in zip(row["calls"], rows["neither"]["calls"], strict=True):
            if call["outcome"] != unpruned["outcome"]:
                raise BenchmarkError(f"{name}, {variant}: the result has changed")
            # Numba emits no decrefs on a path that raises.
            allowed = unpruned["leaked"] if call["raised"] else 0
            if not 0 <= call["leaked"] <= allowed:
                raise BenchmarkError(f"{name}, {variant}: {call['leaked']} objects leak")


def table(measurements: Measurements, figure: str) -> str:
    counts = {
        name: {variant: rows[variant][figure] for variant in VARIANTS}
        for name, rows in measurements.items()
    }
    return comparison_table(counts, VARIANTS[1:-1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_pare_option(parser)
    parser.add_argument("--only", nargs="+", metavar="NAME", help="from numba_programs.py")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="leave the IR here")
    options = parser.parse_args()
    flags = ["--bin", options.bin]
    if options.only:
        flags += ["--only", *options.only]
    try:
        if options.keep:
            options.keep.mkdir(parents=True, exist_ok=True)
            flags += ["--keep", options.keep]
        measurements = measure(*flags)
        for name, rows in measurements.items():
            verify(name, rows)
    except (BenchmarkError, OSError) as error:
        sys.exit(f"error: {error}")
    print(f"### Calls left\n\n{table(measurements, 'left')}\n")
    print(f"### Updates executed\n\n{table(measurements, 'executed')}\n")
    print("All results agree.")


if __name__ == "__main__":
    main()
