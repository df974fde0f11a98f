"""Times the Python package beside Numba, and watches its memory."""

import json
import sys
from collections.abc import Iterator
from importlib.metadata import version
from statistics import geometric_mean, median

from harness import HERE, Harness, execute
from report import cpu_model, format_header, format_row, format_target, update_page

PAGE = HERE.parent / "docs/python-benchmark.md"
KERNEL_NAMES = [
    *("gemm", "syrk", "atax", "lu", "floyd-warshall"),
    *("jacobi-2d", "heat-3d", "polynomial", "transpose", "n-body"),
]
TIME_IMPORT = (
    "import time; start = time.perf_counter(); import pare; print(time.perf_counter() - start)"
)
# Allocators keep about this many MiB to themselves.
MOST_GROWTH = 2


class PythonSuite:
    def __init__(self, harness: Harness, rounds: int) -> None:
        self.harness = harness
        self.rounds = rounds

    def run_all(self, update: bool) -> None:
        kernels = {name: self.measure(name) for name in KERNEL_NAMES}
        lines = [*self.format_targets(kernels), "", *format_kernels(kernels)]
        tables = "".join(f"{line}\n" for line in lines)
        print(tables)
        if update:
            setup = (
                f"The best of {self.rounds} runs. CPU: {cpu_model()}. Python "
                f"{sys.version.split()[0]}, NumPy {version('numpy')}, Numba {version('numba')}."
            )
            update_page(PAGE, "results", f"\n{tables}\n{setup}\n\n")

    def run_python(self, *arguments: str) -> str:
        path = f"PYTHONPATH={self.harness.build / 'python'}"
        return execute("env", path, "OPENBLAS_NUM_THREADS=1", sys.executable, *arguments)

    def measure(self, name: str) -> list[float]:
        print(name, file=sys.stderr)
        worker = str(HERE / "python_worker.py")
        figures: list[float] = json.loads(
            self.run_python("-B", worker, name, self.harness.scale.name, str(self.rounds))
        )
        return figures

    def format_targets(self, kernels: dict[str, list[float]]) -> Iterator[str]:
        yield from format_header("Measure", ["Target", "Pare", "Verdict"])
        seconds = median(float(self.run_python("-c", TIME_IMPORT)) for _ in range(5))
        yield format_target("`import pare`", "under 0.3 s", f"{seconds:.2f} s", seconds < 0.3)
        ours, theirs = (1e9 * it for it in self.measure("call"))
        yield format_target(
            "A call with two arrays", f"Numba's {theirs:.0f} ns", f"{ours:.0f} ns", ours <= theirs
        )
        mean = geometric_mean(theirs / ours for ours, theirs in kernels.values())
        yield format_target("Ten kernels against Numba", "2 times", f"{mean:.2f} times", mean >= 2)
        for name in "calls", "compilations":
            count, early, late = self.measure(name)
            yield format_target(
                f"Memory over {count:,} {name}",
                f"within {MOST_GROWTH} MiB",
                f"{late - early:+.1f} MiB",
                late - early <= MOST_GROWTH,
            )


def format_kernels(kernels: dict[str, list[float]]) -> Iterator[str]:
    yield from format_header("Kernel", ["Pare (s)", "Numba (s)", "Pare against Numba"])
    for name, (ours, theirs) in kernels.items():
        yield format_row(name, [f"{ours:.3f}", f"{theirs:.3f}"], [theirs / ours])
