"""Times the word counter and the JSON parser of examples/ beside the same in C++."""

import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from functional_report import PARE
from harness import FULL, HERE, QUICK, TINY, Harness
from language_inputs import generate_json, generate_text, generate_wide_text
from processes import Cost, Stopwatch, build_cpp, describe_clang
from report import cpu_model, format_header, format_ratio, format_row, format_target, update_page

EXAMPLES_DIRECTORY = HERE.parent / "examples"
PAGE = HERE.parent / "docs/language-benchmark.md"
# The bytes of the large input. The small one has a tenth.
SIZES = {FULL: 50_000_000, QUICK: 10_000_000, TINY: 200_000}
CPP, UNORDERED = "C++", "`std::unordered_map`"
PEER_FLAGS = {CPP: [], UNORDERED: ["-DUNORDERED_MAP"]}
PEER_TARGET = 1.2
GROWTH_TARGET = 12


@dataclass(frozen=True)
class Example:
    name: str
    program: str
    generate: Callable[[int], Iterator[bytes]]
    libraries: list[str]
    peers: list[str]


EXAMPLES = [
    Example("word-count", "word-count", generate_text, ["hash-map"], [CPP, UNORDERED]),
    Example("word-count-wide", "word-count", generate_wide_text, ["hash-map"], [CPP, UNORDERED]),
    Example("json", "json", generate_json, [], [CPP]),
]

# By example, then by the size of the input in ascending order, and then by language.
Results = dict[str, dict[int, dict[str, Cost]]]


class LanguageSuite:
    def __init__(self, harness: Harness, rounds: int) -> None:
        self.harness = harness
        self.stopwatch = Stopwatch(harness, rounds)

    def run_all(self, examples: list[Example], update: bool) -> None:
        results = {example.name: self.compare(example) for example in examples}
        tables = "".join(f"{line}\n" for line in format_tables(results))
        print(tables)
        if update:
            setup = (
                f"The best of {self.stopwatch.rounds} runs. CPU: {cpu_model()}. "
                f"Peers: {describe_clang(self.harness)}."
            )
            update_page(PAGE, "results", f"\n{tables}\n{setup}\n\n")

    def build(self, example: Example) -> dict[str, Path]:
        harness = self.harness
        objects = [harness.scratch / f"{library}.o" for library in example.libraries]
        for code in objects:
            harness.pare_build(EXAMPLES_DIRECTORY / f"{code.stem}.mlir", code, "--emit=obj")
        programs = {PARE: harness.scratch / f"{example.name}-pare"}
        source = EXAMPLES_DIRECTORY / f"{example.program}.mlir"
        harness.pare_build(source, programs[PARE], *map(str, objects))
        source = HERE / f"language/{example.program}.cpp"
        for number, peer in enumerate(example.peers):
            programs[peer] = harness.scratch / f"{example.name}-cpp{number}"
            build_cpp(harness, source, programs[peer], *PEER_FLAGS[peer])
        return programs

    def compare(self, example: Example) -> dict[int, dict[str, Cost]]:
        print(example.name, file=sys.stderr)
        programs = self.build(example)
        large = SIZES[self.harness.scale]
        path = self.harness.scratch / "input"
        costs = {}
        for size in (large // 10, large):
            with path.open("wb") as file:
                file.writelines(example.generate(size))
            costs[size] = self.stopwatch.compare(example.name, programs, str(path))
        return costs


def find_fastest_peer(costs: dict[str, Cost]) -> Cost:
    peers = (cost for language, cost in costs.items() if language != PARE)
    return min(peers, key=lambda cost: cost.seconds)


def format_targets(results: Results) -> Iterator[str]:
    yield from format_header("Measure", ["Target", "Pare", "Verdict"])
    for name, by_size in results.items():
        small, large = by_size.values()
        pare, tenth = large[PARE], small[PARE]
        peers = {language: cost for language, cost in large.items() if language != PARE}
        for label, target, ratio in [
            *((f"time over {it}", PEER_TARGET, pare.seconds / peers[it].seconds) for it in peers),
            *(
                (f"memory over {it}", PEER_TARGET, pare.mebibytes / peers[it].mebibytes)
                for it in peers
            ),
            ("time for ten times the input", GROWTH_TARGET, pare.seconds / tenth.seconds),
            ("memory for ten times the input", GROWTH_TARGET, pare.mebibytes / tenth.mebibytes),
        ]:
            met = round(ratio, 2) <= target
            yield format_target(f"{name}: {label}", f"at most {target:g}", f"{ratio:.2f}", met)


def format_costs(results: Results, title: str, figure: Callable[[Cost], float]) -> Iterator[str]:
    languages = [PARE, *PEER_FLAGS]
    yield from format_header(title, [*languages, "Pare over the fastest peer"])
    for name, by_size in results.items():
        for size, costs in by_size.items():
            figures = [f"{figure(costs[it]):.1f}" if it in costs else "" for it in languages]
            ratio = figure(costs[PARE]) / figure(find_fastest_peer(costs))
            figures.append(format_ratio(ratio, higher_wins=False))
            yield format_row(f"{name}, {size / 10**6:g} MB", figures, [])


def format_tables(results: Results) -> Iterator[str]:
    yield from format_targets(results)
    yield ""
    yield from format_costs(results, "Milliseconds", lambda cost: 1000 * cost.seconds)
    yield ""
    yield from format_costs(results, "Peak MiB", lambda cost: cost.mebibytes)
