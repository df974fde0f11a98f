"""Turns the measurements of the checked suite into Markdown tables."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple, dataclass
from statistics import geometric_mean

from check_sites import Site
from report import format_row


@dataclass(frozen=True)
class CheckedTimings:
    """The seconds that one program of the checked suite took."""

    llvm: float
    pare: float
    unchecked: float

    def speedups(self) -> list[float]:
        return [self.llvm / self.pare, self.unchecked / self.pare]


@dataclass(frozen=True)
class Counts:
    """How often each check of one program ran, if it did."""

    llvm: dict[Site, int]
    pare: dict[Site, int]


def format_means(label: str, timings: Sequence[CheckedTimings]) -> str:
    columns = zip(*(timing.speedups() for timing in timings), strict=True)
    means = [geometric_mean(column) for column in columns]
    return format_row(f"**Geometric mean, {label}**", [""] * len(astuple(timings[0])), means)


def format_checked_table(results: dict[str, CheckedTimings]) -> Iterator[str]:
    yield (
        "| Program | LLVM alone (s) | Pare (s) | Unchecked (s) "
        "| Pare against LLVM alone | Pare against unchecked |"
    )
    yield "| --- |" + " ---: |" * 5
    for name, timing in results.items():
        yield format_row(name, [f"{seconds:.3f}" for seconds in astuple(timing)], timing.speedups())
    yield format_means(f"all {len(results)}", list(results.values()))


def format_inner_checks(sites: Iterable[Site], *, on_data: bool) -> str:
    """Names the source lines. An unrolled loop has several copies of a check."""
    inner = (site for site in sites if site.in_inner_loop and site.on_loaded_data == on_data)
    lines = sorted({line for site in inner for line in site.lines})
    return ", ".join(str(line or "?") for line in lines) or "none"


def format_counts(results: dict[str, Counts]) -> Iterator[str]:
    yield (
        "| Program | Checks run, LLVM alone | Checks run, Pare "
        "| Lines checked in Pare's inner loops: on loaded data | Others |"
    )
    yield "| --- | ---: | ---: | --- | --- |"
    for name, counts in results.items():
        totals = [f"{sum(sites.values()):,}" for sites in (counts.llvm, counts.pare)]
        inner = [format_inner_checks(counts.pare, on_data=on_data) for on_data in (True, False)]
        yield format_row(name, [*totals, *inner], [])
