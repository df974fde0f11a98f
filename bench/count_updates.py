"""Counts the updates that Objective-C programs execute after objc-arc and after --rc-pair.

Fails if a program uses a dead object, leaks, or changes its result.
"""

import argparse
import re
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from count_tools import add_pare_option, comparison_table
from harness import BenchmarkError
from objc_build import LIBRARY, SOURCES, Compiler, Outcome, Toolchain

PROGRAMS = {path.stem: path for path in sorted(SOURCES.glob("programs/*.m"))}
# What LLVM does before either optimizer. Only clang adds objc-arc to the default pipelines.
STAGES = {
    "raw": "",
    "cleaned": "sroa,early-cse,simplifycfg",
    "inlined": "function(objc-arc-expand),default<O2>",
}


def variants(tools: Toolchain, stage: str) -> Iterator[tuple[str, Compiler]]:
    def prepare(source: Path) -> str:
        return tools.prepare(source, STAGES[stage])

    yield "neither", prepare
    if stage == "inlined":
        yield "clang -O2", lambda source: tools.emit(source, "-O2")
    else:
        yield "objc-arc alone", lambda source: tools.run_llvm(prepare(source), "objc-arc")
    # Without the expansion, objc-arc breaks the return-value handshake of most getters.
    yield "objc-arc", lambda source: tools.run_llvm(prepare(source), "objc-arc-expand,objc-arc")
    yield "Pare", lambda source: tools.run_pare(prepare(source))


def measure(tools: Toolchain, stage: str, names: list[str], size: int) -> dict[str, dict[str, int]]:
    updates: dict[str, dict[str, int]] = defaultdict(dict)
    expected: dict[str, Outcome] = {}
    for variant, compiler in variants(tools, stage):
        label = re.sub(r"\W+", "-", f"{stage} {variant}")
        library = tools.compile(LIBRARY, compiler, label)
        for name in names:
            try:
                program = tools.compile(PROGRAMS[name], compiler, label)
                outcome = tools.execute(program, library, size)
            except BenchmarkError as error:
                raise BenchmarkError(f"{name}, {stage}, {variant}: {error}") from None
            first = expected.setdefault(name, outcome)
            if (outcome.result, outcome.objects) != (first.result, first.objects):
                raise BenchmarkError(f"{name}, {stage}, {variant}: {outcome}, but {first} before")
            updates[name][variant] = outcome.updates
    return updates


def report(options: argparse.Namespace, folder: Path) -> None:
    tools = Toolchain(options.clang, options.bin, folder)
    for stage in options.stages:
        updates = measure(tools, stage, options.only, options.size)
        peers = ["clang -O2" if stage == "inlined" else "objc-arc alone", "objc-arc"]
        print(f"### {stage.capitalize()}\n\n{comparison_table(updates, peers)}\n", flush=True)
    print("All results agree.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_pare_option(parser)
    parser.add_argument("--clang", default="clang-22", help="with opt and llc beside it")
    parser.add_argument("--size", type=int, default=1000, help="scales the work; at least 50")
    parser.add_argument("--only", nargs="+", choices=PROGRAMS, default=list(PROGRAMS))
    parser.add_argument("--stages", nargs="+", choices=STAGES, default=list(STAGES))
    parser.add_argument("--keep", type=Path, metavar="DIR", help="leave IR and executables here")
    options = parser.parse_args()
    if options.size < 50:
        parser.error("--size must be at least 50")
    try:
        with tempfile.TemporaryDirectory() as scratch:
            folder = (options.keep or Path(scratch)).resolve()
            folder.mkdir(parents=True, exist_ok=True)
            report(options, folder)
    except (BenchmarkError, OSError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
