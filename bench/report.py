"""Turns measurements into Markdown tables."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple, dataclass
from pathlib import Path
from statistics import geometric_mean

from check_sites import Site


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


def cpu_model() -> str:
    fields = (line.partition(":") for line in Path("/proc/cpuinfo").read_text().splitlines())
    return next((value.strip() for key, _, value in fields if "model name" in key), "unknown")


def format_row(label: str, figures: list[str], speedups: list[float]) -> str:
    ratios = [f"{ratio:.2f}" + (" (loss)" if round(ratio, 2) < 1 else "") for ratio in speedups]
    return "| " + " | ".join([label, *figures, *ratios]) + " |"


def format_header(label: str, titles: list[str]) -> Iterator[str]:
    yield format_row(label, titles, [])
    yield "| --- |" + " ---: |" * len(titles)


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


def update_page(page: Path, part: str, text: str) -> None:
    between_markers = rf"(?<=<!-- {part} -->\n).*?(?=<!-- end -->)"
    updated, count = re.subn(between_markers, lambda _: text, page.read_text(), count=1, flags=re.S)
    if count != 1:
        sys.exit(f"{page.name} has no place for the tables of {part}")
    page.write_text(updated)
