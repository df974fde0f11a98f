"""Turns measurements into a Markdown table."""

from collections.abc import Iterator
from dataclasses import astuple, dataclass
from pathlib import Path
from statistics import geometric_mean

from suite import CORE


@dataclass(frozen=True)
class Timings:
    """The seconds that one kernel took."""

    clang: float
    polly: float
    pare: float
    threaded: float
    compilation: float

    def speedups(self) -> list[float]:
        return [self.clang / self.pare, self.polly / self.pare, self.pare / self.threaded]


def cpu_model() -> str:
    fields = (line.partition(":") for line in Path("/proc/cpuinfo").read_text().splitlines())
    return next((value.strip() for key, _, value in fields if "model name" in key), "unknown")


def format_row(label: str, seconds: list[str], speedups: list[float]) -> str:
    ratios = [f"{ratio:.2f}" + (" (loss)" if ratio < 1 else "") for ratio in speedups]
    return "| " + " | ".join([label, *seconds, *ratios]) + " |"


def format_means(label: str, timings: list[Timings]) -> str:
    columns = zip(*(timing.speedups() for timing in timings), strict=True)
    means = [geometric_mean(column) for column in columns]
    return format_row(f"**Geometric mean, {label}**", [""] * 5, means)


def format_table(results: dict[str, Timings], threads: int) -> Iterator[str]:
    yield (
        f"| Kernel | clang (s) | Polly (s) | Pare (s) | Pare, {threads} threads (s) "
        f"| Pare compiles in (s) | Pare against clang | Pare against Polly "
        f"| {threads} threads against 1 |"
    )
    yield "| --- |" + " ---: |" * 8
    for name, timing in results.items():
        yield format_row(name, [f"{seconds:.3f}" for seconds in astuple(timing)], timing.speedups())
    if all(kernel.name in results for kernel in CORE):
        yield format_means(f"first {len(CORE)}", [results[kernel.name] for kernel in CORE])
    yield format_means(f"all {len(results)}", list(results.values()))
