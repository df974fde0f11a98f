"""Turns the measurements of the functional suite into Markdown tables."""

from collections.abc import Iterator
from statistics import geometric_mean

from processes import Cost
from report import format_header, format_ratio, format_row, format_target

PARE, RUST, LEAN, CPP = "Pare", "Rust `Rc`", "Lean 4", "`std::map`"
SPEED_TARGETS = [
    (f"Tree insertion against {CPP}", CPP, 1.0),
    (f"Geometric mean against {RUST}", RUST, 2.0),
    (f"Geometric mean against {LEAN}", LEAN, 1.3),
]
MEMORY_TARGET = 1.1

# By program, and then by language.
Results = dict[str, dict[str, Cost]]


def find_speedups(results: Results, peer: str) -> dict[str, float]:
    return {
        name: costs[peer].seconds / costs[PARE].seconds
        for name, costs in results.items()
        if peer in costs
    }


def find_memory_ratios(results: Results) -> dict[str, float]:
    """Pare's peak over that of the leanest peer, for each program that has a peer."""
    ratios = {}
    for name, costs in results.items():
        if peaks := [cost.mebibytes for language, cost in costs.items() if language != PARE]:
            ratios[name] = costs[PARE].mebibytes / min(peaks)
    return ratios


def format_targets(results: Results) -> Iterator[str]:
    yield from format_header("Measure", ["Target", "Pare", "Verdict"])
    for label, peer, target in SPEED_TARGETS:
        speedups = find_speedups(results, peer).values()
        mean = geometric_mean(speedups) if speedups else 0
        figure = f"{mean:.2f}" if speedups else ""
        yield format_target(label, f"at least {target:g}", figure, round(mean, 2) >= target)
    ratios = find_memory_ratios(results)
    worst, name = max(((ratio, name) for name, ratio in ratios.items()), default=(0, ""))
    yield format_target(
        "Peak memory over the leanest peer's, at worst",
        f"at most {MEMORY_TARGET:g}",
        f"{worst:.2f}, {name}" if ratios else "",
        round(worst, 2) <= MEMORY_TARGET,
    )


def format_times(results: Results, languages: list[str]) -> Iterator[str]:
    peers = languages[1:]
    speedups = [find_speedups(results, peer) for peer in peers]
    yield from format_header("Seconds", [*languages, *(f"Pare against {peer}" for peer in peers)])
    for name, costs in results.items():
        times = [f"{costs[it].seconds:.3f}" if it in costs else "" for it in languages]
        yield format_row(name, [*times, *(format_ratio(it.get(name)) for it in speedups)], [])
    means = [geometric_mean(column.values()) for column in speedups]
    yield format_row("**Geometric mean**", [""] * len(languages), means)


def format_memory(results: Results, languages: list[str]) -> Iterator[str]:
    ratios = find_memory_ratios(results)
    yield from format_header("Peak MiB", [*languages, "Pare over the leanest peer"])
    for name, costs in results.items():
        peaks = [f"{costs[it].mebibytes:.0f}" if it in costs else "" for it in languages]
        yield format_row(name, [*peaks, format_ratio(ratios.get(name), higher_wins=False)], [])
    mean = format_ratio(geometric_mean(ratios.values()) if ratios else None, higher_wins=False)
    yield format_row("**Geometric mean**", [*[""] * len(languages), mean], [])


def format_tables(results: Results) -> Iterator[str]:
    languages = [
        language
        for language in (PARE, RUST, LEAN, CPP)
        if any(language in costs for costs in results.values())
    ]
    yield from format_targets(results)
    yield ""
    yield from format_times(results, languages)
    yield ""
    yield from format_memory(results, languages)
