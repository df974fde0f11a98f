"""Compiles and runs the Numba programs for numba_counts.py, and prints a line of JSON for each.

Numba keeps the library functions that it has compiled, so a process has its pruner on or off.
"""

import argparse
import faulthandler
import gc
import json
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numba_hooks
import numpy as np
from count_tools import add_pare_option, through_pare
from harness import BenchmarkError
from numba.core.runtime import rtsys
from numba_programs import PROGRAMS, Arguments

PARE_PASSES = ("--convert-calls-to-rc=runtime=numba", "--rc-pair", "--convert-rc-to-llvm")
Transform = Callable[[str], str]


def objects_alive() -> int:
    gc.collect()
    statistics = rtsys.get_allocation_stats()
    return int(statistics.mi_alloc - statistics.mi_free)


def call(jitted: Any, arguments: tuple[Any, ...]) -> dict[str, Any]:
    before = objects_alive()
    try:
        outcome, raised = repr(jitted(*arguments)), False
    except (ValueError, IndexError, ZeroDivisionError) as error:
        outcome, raised = repr(error), True
    return {"outcome": outcome, "raised": raised, "leaked": objects_alive() - before}


def measure(function: Any, arguments: Arguments, transform: Transform) -> dict[str, Any]:
    jitted, left = numba_hooks.compile_with(transform, function, arguments()[0])
    numba_hooks.executed.value = 0
    calls = [call(jitted, each) for each in arguments()]
    return {"left": left, "executed": numba_hooks.executed.value, "calls": calls}


def saving(transform: Transform, path: Path) -> Transform:
    def transform_and_save(ir: str) -> str:
        path.write_text(result := transform(ir))
        return result

    return transform_and_save


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_pare_option(parser)
    parser.add_argument("--shipped", action="store_true", help="leave Numba's pruner on")
    parser.add_argument("--only", nargs="+")
    parser.add_argument("--keep", type=Path)
    options = parser.parse_args()
    programs = {function.__name__: (function, arguments) for function, arguments in PROGRAMS}
    if unknown := set(options.only or ()) - programs.keys():
        sys.exit(f"no program is called {min(unknown)}; there are {', '.join(programs)}")
    faulthandler.enable()
    np.set_printoptions(threshold=sys.maxsize, floatmode="unique")

    variants: dict[str, Transform] = {"shipped": str}
    if not options.shipped:
        numba_hooks.switch_pruners_off()
        variants = {
            "neither": str,
            "pruner": partial(numba_hooks.prune, on_raise=False),
            "pruner+raise": partial(numba_hooks.prune, on_raise=True),
            "Pare": lambda ir: through_pare(options.bin, ir, *PARE_PASSES),
        }
    for name in options.only or programs:
        for variant, transform in variants.items():
            # Names the culprit of a crash.
            print(f"{name}, {variant}", file=sys.stderr, flush=True)
            if options.keep:
                transform = saving(transform, options.keep / f"{name}.{variant}.ll")
            try:
                measurement = measure(*programs[name], transform)
            except BenchmarkError as error:
                sys.exit(str(error))
            print(json.dumps({"program": name, "variant": variant, **measurement}))


if __name__ == "__main__":
    main()
