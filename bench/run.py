#!/usr/bin/env python3
"""Times checked programs compiled by Pare beside its peers."""

import argparse
import sys
import tempfile
from pathlib import Path

from checked import CheckedSuite
from dense import DenseSuite
from functional import WORKLOADS, FunctionalSuite
from harness import FULL, QUICK, TINY, BenchmarkError, Harness
from language import EXAMPLES, LanguageSuite
from programs import PROGRAMS
from python_suite import PythonSuite
from recursive import TWINS, RecursiveSuite
from report import cpu_model
from suite import KERNELS
from variants import VARIANTS

SUITES = ("dense", "checked", "recursive", "functional", "language", "python")


def parse_arguments() -> argparse.Namespace:
    names = [entry.name for suite in (KERNELS, PROGRAMS, WORKLOADS, EXAMPLES) for entry in suite]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, required=True, help="Pare's build directory")
    parser.add_argument("--clang", default="clang-22", help="the C compiler, with Polly")
    parser.add_argument("--rustc", default="rustc", help="for the functional suite, if it exists")
    parser.add_argument("--lean", default="lean", help="for the functional suite, if it exists")
    parser.add_argument("--suite", choices=SUITES, help="run just this suite")
    parser.add_argument(
        "--only", nargs="+", choices=names, default=names, metavar="NAME", help="kernels to run"
    )
    parser.add_argument(
        "--variants", nargs="+", choices=VARIANTS, default=VARIANTS, help="to time beside clang"
    )
    parser.add_argument("--threads", type=int, default=2, help="for the threaded variants")
    parser.add_argument(
        "--rounds", type=int, help="runs of each variant; default 2, whole programs 5, quick 1"
    )
    parser.add_argument("--output", type=Path, help="for the tables and the chart")
    parser.add_argument("--update", action="store_true", help="record the tables in the manual")
    scales = parser.add_mutually_exclusive_group()
    scales.add_argument(
        "--quick", dest="scale", action="store_const", const=QUICK, help="use small sizes"
    )
    scales.add_argument(
        "--tiny", dest="scale", action="store_const", const=TINY, help="use sizes too small to time"
    )
    parser.set_defaults(scale=FULL)
    arguments = parser.parse_args()
    arguments.process_rounds = arguments.rounds or (5 if arguments.scale == FULL else 1)
    if arguments.rounds is None:
        arguments.rounds = 2 if arguments.scale == FULL else 1
    if min(arguments.threads, arguments.rounds) < 1:
        parser.error("--threads and --rounds must be at least 1")
    arguments.variants = [name for name in VARIANTS if name in ["clang", *arguments.variants]]
    dense, checked, recursive, functional, language, _ = (
        arguments.only if arguments.suite in (None, suite) else () for suite in SUITES
    )
    arguments.kernels = [kernel for kernel in KERNELS if kernel.name in dense]
    arguments.programs = [program for program in PROGRAMS if program.name in checked]
    arguments.twins = [kernel for kernel in TWINS if kernel.name in recursive]
    arguments.workloads = [workload for workload in WORKLOADS if workload.name in functional]
    arguments.examples = [example for example in EXAMPLES if example.name in language]
    arguments.python = arguments.suite in (None, "python") and arguments.only is names
    nests = arguments.kernels or arguments.programs or arguments.twins
    if not (nests or arguments.workloads or arguments.examples or arguments.python):
        parser.error(f"--only names nothing in the suite '{arguments.suite}'")
    is_whole = arguments.only is names and len(arguments.variants) == len(VARIANTS)
    if arguments.update and not (is_whole and arguments.scale == FULL):
        parser.error("--update needs whole suites at full sizes")
    return arguments


def main() -> None:
    options = parse_arguments()
    with tempfile.TemporaryDirectory(prefix="pare-bench-") as scratch:
        harness = Harness(options.build.resolve(), options.clang, options.scale, Path(scratch))
        if options.kernels:
            dense = DenseSuite(harness, options.variants, options.threads, options.rounds)
            output = options.output or options.build / "bench-results"
            dense.run_all(options.kernels, output, options.update)
        if options.programs:
            CheckedSuite(harness).run_all(options.programs, options.update)
        if options.twins:
            RecursiveSuite(harness).run_all(options.twins, options.update)
        if options.workloads:
            suite = FunctionalSuite(harness, options.rustc, options.lean, options.process_rounds)
            suite.run_all(options.workloads, options.update)
        if options.examples:
            LanguageSuite(harness, options.process_rounds).run_all(options.examples, options.update)
        if options.python:
            PythonSuite(harness, options.process_rounds).run_all(options.update)
    print(f"All results agree. Sizes: {options.scale.name}. CPU: {cpu_model()}.")


if __name__ == "__main__":
    try:
        main()
    except (BenchmarkError, OSError) as error:
        sys.exit(f"error: {error}")
