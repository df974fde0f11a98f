"""Turns the dense suite's results into Markdown tables. What did not run is left out."""

from collections.abc import Iterator

from report import format_header, format_row
from results import Duel, Result, mean_speedup
from suite import GEMM, POLYBENCH

Results = dict[str, Result]


def format_report(results: Results, threads: int) -> Iterator[str]:
    for table in format_targets, format_speedups, format_times:
        yield from table(results, threads)
        yield ""


def group(results: Results) -> dict[str, Results]:
    """The sets of kernels that get a mean."""
    polybench = {each.name: results[each.name] for each in POLYBENCH if each.name in results}
    everything = {f"All {len(results)}": results}
    if 0 < len(polybench) < len(results):
        return {f"PolyBench's {len(polybench)}": polybench, **everything}
    return everything


def assess(results: Results, threads: int) -> Iterator[tuple[str, str, str, bool]]:
    """Yields each measure, its target, its figure, and whether that meets the target."""
    every = list(results.values())
    ran = every[0].has
    for measure, variant, peer, target in (
        ("One thread against clang", "pare", "clang", 3),
        ("One thread against Polly", "pare", "polly", 1.5),
        (f"{threads} threads against Polly's {threads}", "pare-threads", "polly-threads", 1.5),
    ):
        if ran(variant, peer):
            mean = mean_speedup(every, variant, peer)
            yield f"{measure}, geometric mean", f"{target}", f"{mean:.2f}", mean >= target
    if ran("pare"):
        worst, name = min((each.speedup("pare", "clang"), name) for name, each in results.items())
        yield "The worst kernel against clang", "0.9", f"{worst:.2f}, {name}", worst >= 0.9
    if GEMM.name in results and results[GEMM.name].has("pare", "openblas"):
        share = results[GEMM.name].speedup("pare", "openblas")
        yield "gemm against OpenBLAS, one thread", "70%", f"{share:.0%}", share >= 0.7
    if ran("pare", "unchecked"):
        duel = Duel.mean([result.duels["unchecked"] for result in every])
        cost = 1 / duel.speedup - 1
        figure = f"{cost:+.1%} ± {duel.error:.1%}"
        yield "Time over `--unchecked`, geometric mean", "+2%", figure, cost <= 0.02
    if pare := longest_compilation(results, "pare"):
        figure = "{:.2f} s, {}".format(*pare)
        if polly := longest_compilation(results, "polly"):
            figure += "; Polly: {:.2f} s, {}".format(*polly)
        yield "The longest compilation", "2 s", figure, pare[0] < 2


def longest_compilation(results: Results, compiler: str) -> tuple[float, str] | None:
    times = ((result.slowest_compilation(compiler), name) for name, result in results.items())
    return max(((seconds, name) for seconds, name in times if seconds), default=None)


def format_targets(results: Results, threads: int) -> Iterator[str]:
    groups = group(results)
    yield from format_header("Measure", ["Target", *groups])
    rows: dict[str, list[str]] = {}
    for members in groups.values():
        for measure, target, figure, is_met in assess(members, threads):
            rows.setdefault(measure, [target]).append(figure + ("" if is_met else " (missed)"))
    for measure, cells in rows.items():
        yield format_row(measure, cells, [])


def format_speedups(results: Results, threads: int) -> Iterator[str]:
    ratios = {
        "Pare against clang": ("pare", "clang"),
        "Pare against Polly": ("pare", "polly"),
        "Pare against unchecked": ("pare", "unchecked"),
        f"Pare against Polly, {threads} threads": ("pare-threads", "polly-threads"),
        f"Pare, {threads} threads against 1": ("pare-threads", "pare"),
        "Polly against clang": ("polly", "clang"),
    }
    ran = next(iter(results.values())).has
    ratios = {title: pair for title, pair in ratios.items() if ran(*pair)}
    yield from format_header("Kernel", list(ratios))
    for name, result in results.items():
        yield format_row(name, [], [result.speedup(*pair) for pair in ratios.values()])
    for label, members in group(results).items():
        means = [mean_speedup(list(members.values()), *pair) for pair in ratios.values()]
        yield format_row(f"**{label}, geometric mean**", [], means)


def format_times(results: Results, threads: int) -> Iterator[str]:
    runs = {
        "clang": "clang",
        "polly": "Polly",
        "pare": "Pare",
        "polly-threads": f"Polly, {threads} threads",
        "pare-threads": f"Pare, {threads} threads",
    }
    first = next(iter(results.values()))
    variants = [variant for variant in runs if first.has(variant)]
    compilers = [name for name in ("polly", "pare") if first.slowest_compilation(name)]
    titles = [runs[name] for name in variants] + [f"{runs[name]} compiles" for name in compilers]
    yield from format_header("Seconds", titles)
    for name, result in results.items():
        cells = [f"{result.seconds[variant]:.3f}" for variant in variants]
        cells += [f"{result.slowest_compilation(compiler):.2f}" for compiler in compilers]
        yield format_row(name, cells, [])
