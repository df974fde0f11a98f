"""Times checked loop nests compiled by Pare beside the same loops in unchecked C."""

import sys
import time
from dataclasses import dataclass
from pathlib import Path

from chart import draw_chart
from dense_report import format_report
from harness import FULL, QUICK, TINY, Harness
from report import MAIN_PAGE, cpu_model, update_page
from results import Duel, Result
from suite import GEMM, Kernel
from variants import SKIP_PRODUCT_RECIPE, Builder, Executable, select_openblas_kernels

# These are too close to Pare for a ratio of best times to tell them apart.
RIVALS = ("unchecked", "openblas")
# The least pairs of runs in a duel, and the seconds for which it goes on while it is imprecise.
DUEL_LENGTHS = {FULL: (6, 8), QUICK: (2, 0.4), TINY: (2, 0)}
# Over 40 kernels, this makes the mean precise to 0.3%.
DUEL_PRECISION = 0.02


@dataclass(frozen=True)
class DenseSuite:
    harness: Harness
    variants: list[str]
    threads: int
    rounds: int

    def run_all(self, kernels: list[Kernel], output: Path, update: bool) -> None:
        output.mkdir(parents=True, exist_ok=True)
        setup = f"Sizes: {self.harness.scale.name}. CPU: {cpu_model()}."
        if self.harness.scale != FULL and {"polly", "polly-threads"} & {*self.variants}:
            setup += f" Polly is not at its best: `{SKIP_PRODUCT_RECIPE}`."
        if "openblas" in self.variants and GEMM in kernels:
            setup += f" OpenBLAS kernels: {select_openblas_kernels()}."
        results = {}
        for number, kernel in enumerate(kernels, 1):
            print(f"[{number}/{len(kernels)}] {kernel.name}", file=sys.stderr)
            results[kernel.name] = self.measure(kernel)
        report = "\n".join([*format_report(results, self.threads), setup, ""])
        print(report)
        (output / "dense.md").write_text(report)
        chart = draw_chart(results)
        (output / "dense.svg").write_text(chart)
        print(f"Wrote dense.md and dense.svg in {output}", file=sys.stderr)
        if update:
            update_page(MAIN_PAGE, "dense", f"\n{report}\n")
            MAIN_PAGE.with_name("dense.svg").write_text(chart)

    def measure(self, kernel: Kernel) -> Result:
        builder = Builder(self.harness, kernel, self.threads)
        result = Result()
        best: dict[str, Executable] = {}
        for variant in self.variants:
            mode = "write" if variant == "clang" else "compare"
            trials = {each: self.run_aloud(each, mode) for each in builder.build(variant)}
            if trials:
                best[variant] = min(trials, key=trials.__getitem__)
                result.seconds[variant] = trials[best[variant]]
                result.compilation[variant] = best[variant].compilation
        # The variants take turns, so that a slow spell of the machine hits them all.
        for _ in range(self.rounds - 1):
            for variant, executable in best.items():
                result.seconds[variant] = min(result.seconds[variant], self.run(executable))
        for rival in RIVALS:
            if {"pare", rival} <= best.keys():
                result.duels[rival] = self.duel(best["pare"], best[rival])
        return result

    def duel(self, pare: Executable, rival: Executable) -> Duel:
        least_pairs, seconds = DUEL_LENGTHS[self.harness.scale]
        end = time.perf_counter() + seconds
        ratios: list[float] = []
        while len(ratios) < least_pairs or (
            time.perf_counter() < end and Duel.of_pairs(ratios).error > DUEL_PRECISION
        ):
            # Each goes first once, which cancels a drift.
            first, second, third, fourth = map(self.run, (pare, rival, rival, pare))
            ratios += [second / first, third / fourth]
        return Duel.of_pairs(ratios)

    def run(self, executable: Executable, mode: str = "compare") -> float:
        return float(self.harness.run(executable.path, mode, runs=1))

    def run_aloud(self, executable: Executable, mode: str) -> float:
        print(f"  {executable.label}: ", end="", file=sys.stderr, flush=True)
        seconds = self.run(executable, mode)
        print(f"{seconds:.3f} s, compiled in {executable.compilation:.2f} s", file=sys.stderr)
        return seconds
