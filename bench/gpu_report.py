"""Turns the GPU suite's results into Markdown tables."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import prod
from statistics import geometric_mean

from report import format_header, format_row


@dataclass(frozen=True)
class Entry:
    """What the built suite says of one kernel."""

    name: str
    sizes: dict[str, int]
    programs: list[str]
    # The least bytes that a stream or a stencil moves, and 0 for any other kernel.
    traffic: int


@dataclass(frozen=True)
class Timing:
    """The seconds of one call, and those that the device spent in its kernels."""

    total: float
    kernels: float = 0


@dataclass(frozen=True)
class Measurement:
    entry: Entry
    # Only of the programs whose results were right.
    timings: dict[str, Timing]

    @property
    def failures(self) -> list[str]:
        return [label for label in self.entry.programs if label not in self.timings]

    @property
    def best_stock(self) -> str | None:
        labels = [label for label in self.timings if label.startswith("stock-")]
        return min(labels, key=lambda label: self.timings[label].kernels, default=None)

    def speedup(self, peer: str | None) -> float | None:
        """Of Pare's kernels over those of `peer`."""
        if peer is None or not {"pare", peer} <= self.timings.keys():
            return None
        return self.timings[peer].kernels / self.timings["pare"].kernels

    def bandwidth(self, label: str) -> float | None:
        if not self.entry.traffic or label not in self.timings:
            return None
        return self.entry.traffic / self.timings[label].kernels


def format_report(results: list[Measurement]) -> Iterator[str]:
    for table in format_targets, format_speedups, format_bandwidths, format_totals:
        yield from table(results)
        yield ""
    failures = [f"{each.entry.name} ({label})" for each in results for label in each.failures]
    yield f"FAILED, and left out: {', '.join(failures)}." if failures else "All results agree."


def find_copy_bandwidth(results: list[Measurement]) -> float | None:
    return next(filter(None, (each.bandwidth("memcpy") for each in results)), None)


def assess(results: list[Measurement]) -> Iterator[tuple[str, str, str, bool]]:
    """Yields each measure that was taken, its target, its figure, and whether that meets it."""
    for each in results:
        if share := each.speedup("cublas"):
            operations = 2 * prod(each.entry.sizes.values()) / 1e12
            ours, theirs = (operations / each.timings[it].kernels for it in ("pare", "cublas"))
            figure = f"{share:.0%}: {ours:.1f} of {theirs:.1f} TFLOP/s"
            yield f"{each.entry.name} against cuBLAS", "50%", figure, share >= 0.5
    rates = {each.entry.name: rate for each in results if (rate := each.bandwidth("pare"))}
    if rates and (copy := find_copy_bandwidth(results)):
        measure = f"Share of the copy bandwidth, worst of {len(rates)}"
        worst = min(rates, key=rates.__getitem__)
        mean = geometric_mean(rates.values()) / copy
        figure = f"{rates[worst] / copy:.0%}, {worst}; geometric mean {mean:.0%}"
        yield measure, "70%", figure, rates[worst] / copy >= 0.7
    if speedups := [ratio for each in results if (ratio := each.speedup(each.best_stock))]:
        mean = geometric_mean(speedups)
        measure = f"Against stock MLIR, geometric mean of {len(speedups)}"
        yield measure, "3", f"{mean:.2f}", mean >= 3


def format_targets(results: list[Measurement]) -> Iterator[str]:
    yield from format_header("Measure", ["Target", "Figure"])
    for measure, target, figure, is_met in assess(results):
        yield format_row(measure, [target, figure + ("" if is_met else " (missed)")], [])


def format_milliseconds(*seconds: float) -> list[str]:
    return [f"{1000 * each:.3f}" for each in seconds]


def format_speedups(results: list[Measurement]) -> Iterator[str]:
    titles = ["Sizes", "Stock's best block", "Stock (ms)", "Pare (ms)", "Pare against stock"]
    yield from format_header("Kernels alone", titles)
    for each in results:
        if (best := each.best_stock) and (speedup := each.speedup(best)):
            sizes = " ".join(f"{name}={size}" for name, size in each.entry.sizes.items())
            times = format_milliseconds(each.timings[best].kernels, each.timings["pare"].kernels)
            cells = [sizes, best.removeprefix("stock-"), *times]
            yield format_row(each.entry.name, cells, [speedup])


def format_bandwidths(results: list[Measurement]) -> Iterator[str]:
    copy = find_copy_bandwidth(results)
    yield from format_header("Bandwidth", ["GB/s", "Share of the copy's"])
    rates = {each.entry.name: each.bandwidth("pare") for each in results}
    for name, rate in {"cuMemcpyDtoD": copy, **rates}.items():
        if rate:
            yield format_row(name, [f"{rate / 1e9:.0f}", f"{rate / copy:.0%}" if copy else ""], [])


def format_totals(results: list[Measurement]) -> Iterator[str]:
    titles = ["CPU, threaded (ms)", "Device (ms)", "Device against CPU"]
    yield from format_header("Pare, with transfers", titles)
    for each in results:
        if {"cpu", "pare"} <= each.timings.keys():
            cpu, device = each.timings["cpu"].total, each.timings["pare"].total
            yield format_row(each.entry.name, format_milliseconds(cpu, device), [cpu / device])
