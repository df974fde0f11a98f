"""Builds and measures whole programs, for the functional and the language suite."""

from dataclasses import dataclass
from pathlib import Path

from harness import HERE, BenchmarkError, Harness, execute

# The caps count what is reserved, as mimalloc's arenas and the stack of Lean's thread are.
MEMORY_CAP = 8 * 10**9
STACK_CAP = 2**30
C_FLAGS = "-O3", "-march=native", "-DNDEBUG"


@dataclass(frozen=True)
class Cost:
    seconds: float
    mebibytes: float

    def least(self, other: "Cost") -> "Cost":
        return Cost(min(self.seconds, other.seconds), min(self.mebibytes, other.mebibytes))


def build_cpp(harness: Harness, source: Path, program: Path, *flags: str) -> None:
    compiler = harness.clang, "--driver-mode=g++"
    execute(*compiler, *C_FLAGS, *flags, source, "-lmimalloc", "-o", program)


def describe_clang(harness: Harness) -> str:
    return f"clang {execute(harness.clang, '-dumpversion').strip()}"


def describe_output(output: bytes) -> str:
    lines = output.decode(errors="replace").splitlines()
    return lines[0] if len(lines) == 1 and len(output) < 80 else f"{len(output):,} bytes"


class Stopwatch:
    def __init__(self, harness: Harness, rounds: int) -> None:
        self.rounds = rounds
        self.tool = harness.scratch / "stopwatch"
        self.output = harness.scratch / "output"
        execute(harness.clang, "-O2", HERE / "stopwatch.c", "-o", self.tool)

    def measure(self, program: Path, argument: str) -> tuple[bytes, Cost]:
        """Runs a whole process, and returns what it printed and what it took."""
        caps = "prlimit", f"--data={MEMORY_CAP}", f"--stack={STACK_CAP}"
        figures = execute(*caps, self.tool, self.output, program, argument, capped=False)
        seconds, kibibytes = map(float, figures.split())
        return self.output.read_bytes(), Cost(seconds, kibibytes / 1024)

    def compare(self, name: str, programs: dict[str, Path], argument: str) -> dict[str, Cost]:
        """The least that each language took. All must print what the first does."""
        best: dict[str, Cost] = {}
        expected = None
        # The languages take turns, so that a change in the machine's load meets them all.
        for _ in range(self.rounds):
            for language, program in programs.items():
                output, cost = self.measure(program, argument)
                expected = output if expected is None else expected
                if output != expected:
                    raise BenchmarkError(
                        f"MISMATCH: {name} gives {describe_output(output)} in {language}, "
                        f"which differs from {describe_output(expected)} in {next(iter(programs))}"
                    )
                best[language] = cost.least(best.get(language, cost))
        return best
