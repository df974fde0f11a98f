"""Turns measurements into Markdown tables."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

MAIN_PAGE = Path(__file__).resolve().parent.parent / "docs/benchmarks.md"


def cpu_model() -> str:
    fields = (line.partition(":") for line in Path("/proc/cpuinfo").read_text().splitlines())
    return next((value.strip() for key, _, value in fields if "model name" in key), "unknown")


def format_row(label: str, figures: list[str], speedups: list[float]) -> str:
    ratios = map(format_ratio, speedups)
    return "| " + " | ".join([label, *figures, *ratios]) + " |"


def format_header(label: str, titles: list[str]) -> Iterator[str]:
    yield format_row(label, titles, [])
    yield "| --- |" + " ---: |" * len(titles)


def format_ratio(ratio: float | None, *, higher_wins: bool = True) -> str:
    if ratio is None:
        return ""
    lost = round(ratio, 2) < 1 if higher_wins else round(ratio, 2) > 1
    return f"{ratio:.2f}" + (" (loss)" if lost else "")


def format_target(label: str, target: str, figure: str, met: bool) -> str:
    verdict = "not measured" if not figure else "met" if met else "not met"
    return format_row(label, [target, figure, verdict], [])


def update_page(page: Path, part: str, text: str) -> None:
    between_markers = rf"(?<=<!-- {part} -->\n).*?(?=<!-- end -->)"
    updated, count = re.subn(between_markers, lambda _: text, page.read_text(), count=1, flags=re.S)
    if count != 1:
        sys.exit(f"{page.name} has no place for the tables of {part}")
    page.write_text(updated)
