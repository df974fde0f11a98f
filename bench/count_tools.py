"""What the benchmarks of reference counting share: running tools, and printing tables."""

import argparse
import subprocess
from collections.abc import Iterable, Sequence
from pathlib import Path

from harness import BenchmarkError

LIMITS = ("timeout", "600", "prlimit", "--data=4000000000")


def run(*command: str | Path, stdin: str = "") -> str:
    """Runs `command` under a time limit and a memory cap, and returns its output."""
    result = subprocess.run([*LIMITS, *command], input=stdin, capture_output=True, text=True)
    if result.returncode != 0:
        name = Path(command[0]).name
        raise BenchmarkError(f"{name} exits with {result.returncode}: {result.stderr.strip()}")
    return result.stdout


def add_pare_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--bin",
        type=Path,
        default=Path(__file__).resolve().parent.parent / "build/bin",
        metavar="DIR",
        help="where pare-opt and pare-translate are",
    )


def through_pare(tools: Path, ir: str, *passes: str) -> str:
    imported = run(tools / "pare-translate", "--import-llvm", stdin=ir)
    optimized = run(tools / "pare-opt", *passes, stdin=imported)
    return run(tools / "pare-translate", "--mlir-to-llvmir", stdin=optimized)


def markdown_table(titles: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    rule = ["---", *["---:"] * (len(titles) - 1)]
    return "\n".join(f"| {' | '.join(row)} |" for row in (titles, rule, *rows))


def format_ratio(ours: int, theirs: int) -> str:
    ratio = f"{ours / theirs:.2f}" if theirs else "-"
    return ratio + (" (loss)" if ours > theirs else "")


def total_counts(counts: dict[str, dict[str, int]]) -> dict[str, int]:
    rows = list(counts.values())
    return {variant: sum(row[variant] for row in rows) for variant in rows[0]}


def comparison_table(counts: dict[str, dict[str, int]], peers: Sequence[str]) -> str:
    """A row of each program's counts by variant, with Pare's as a share of each peer's."""
    total = total_counts(counts)
    rows = [
        [
            name,
            *(f"{count:,}" for count in row.values()),
            *(format_ratio(row["Pare"], row[peer]) for peer in peers),
        ]
        for name, row in [*counts.items(), ("total", total)]
    ]
    return markdown_table(["Program", *total, *(f"Pare / {peer}" for peer in peers)], rows)
