"""Times kernels that are written with recursion alone beside their loop versions."""

import resource
import sys
from dataclasses import dataclass
from math import inf
from pathlib import Path

import state_machine
from harness import HERE, TINY, BenchmarkError, Harness, execute
from report import MAIN_PAGE, format_header, format_row, update_page
from suite import KERNELS, Kernel
from variants import Builder

TWINS = [kernel for kernel in KERNELS if (HERE / "recursive" / kernel.source.name).exists()]
# The versions take turns, so that a change in the machine's load meets both.
TURNS = 7


def measure_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


@dataclass(frozen=True)
class RecursiveSuite:
    harness: Harness

    def run_all(self, kernels: list[Kernel], update: bool) -> None:
        lines = [*format_header("Kernel", ["Loops (s)", "Recursion (s)", "Time over loops"])]
        for kernel in kernels:
            loops, recursion = self.measure(kernel)
            figures = [f"{loops:.4f}", f"{recursion:.4f}", f"{recursion / loops - 1:+.1%}"]
            lines.append(format_row(kernel.name, figures, []))
        lines += ["", *format_header("Functions", ["`pare build` (s)", "Times the first"])]
        sizes = (10, 100) if self.harness.scale == TINY else (100, 1000)
        seconds = [self.compile_machine(states) for states in sizes]
        for states, own in zip(sizes, seconds, strict=True):
            lines.append(format_row(f"{states:,}", [f"{own:.2f}", f"{own / seconds[0]:.1f}"], []))
        print(*lines, "", sep="\n")
        if update:
            update_page(MAIN_PAGE, "recursive", "\n".join(["", *lines, "", ""]))

    def build(self, kernel: Kernel, source: Path) -> Path:
        code = self.harness.scratch / f"{source.parent.name}.o"
        self.harness.pare_build(source, code, "--emit=obj", "--threads=1")
        caller = Builder(self.harness, kernel, threads=1).mlir_caller
        return self.harness.link(code.stem, caller, code, self.harness.runtime)

    def measure(self, kernel: Kernel) -> list[float]:
        print(kernel.name, file=sys.stderr)
        sources = kernel.source, HERE / "recursive" / kernel.source.name
        programs = [self.build(kernel, source) for source in sources]
        best, mode = [inf, inf], "write"
        for _ in range(1 if self.harness.scale == TINY else TURNS):
            for index, program in enumerate(programs):
                best[index] = min(best[index], float(self.harness.run(program, mode, runs=3)))
                mode = "compare"
        return best

    def compile_machine(self, states: int) -> float:
        """The least processor time of three builds, whose program must not need a deep stack."""
        source, program = self.harness.scratch / "machine.mlir", self.harness.scratch / "machine"
        source.write_text(state_machine.write(states))
        best = inf
        for _ in range(3):
            start = measure_children()
            self.harness.pare_build(source, program)
            best = min(best, measure_children() - start)
        if int(execute("prlimit", "--stack=1048576", program)) != state_machine.simulate(states):
            raise BenchmarkError(f"MISMATCH: the machine of {states} states")
        return best
