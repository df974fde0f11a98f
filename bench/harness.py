"""Links a compiled kernel with harness.c, and runs it."""

import shlex
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

HERE = Path(__file__).resolve().parent
MEMORY_CAP = 4 * 10**9
# Polly packs the operands of a matrix product on the stack.
STACK_CAP = 64 * 10**6
TIME_LIMIT = 300


@dataclass(frozen=True)
class Scale:
    """Every size is raised to `exponent`, which keeps small sizes from vanishing."""

    name: str
    exponent: float

    def apply(self, sizes: dict[str, int]) -> dict[str, int]:
        return {name: round(size**self.exponent) for name, size in sizes.items()}


FULL = Scale("full", 1.0)
QUICK = Scale("quick", 0.88)
TINY = Scale("tiny", 0.6)


class BenchmarkError(Exception):
    """A step failed, or a result was wrong."""


def execute(
    *command: str | Path, capped: bool = True, seconds: float = TIME_LIMIT, quiet: bool = False
) -> str:
    """Runs `command` under a time limit, and returns what it printed.

    CUDA's driver maps more memory than the cap allows. A `quiet` command's standard error is
    part of the result, or of the exception.
    """
    words = [str(word) for word in command]
    cap = ["prlimit", f"--data={MEMORY_CAP}", f"--stack={STACK_CAP}"] if capped else []
    try:
        result = subprocess.run(
            [*cap, *words],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT if quiet else None,
            text=True,
            timeout=seconds,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise BenchmarkError(f"over {seconds} s: {shlex.join(words)}") from None
    if result.returncode != 0:
        output = f"\n{result.stdout.rstrip()}" if quiet else ""
        raise BenchmarkError(f"status {result.returncode}: {shlex.join(words)}{output}")
    return result.stdout


Element = Literal["I8", "I32", "I64", "F32", "F64"]


@dataclass(frozen=True)
class Array:
    """`struct Array` of harness.h."""

    name: str
    element: Element
    shape: list[int]
    dominant: bool = False
    limit: int = 10**6
    ascending: bool = False
    factor: float = 1

    def initializer(self) -> str:
        return (
            f'{{"{self.name}", {self.element}, {self.dominant:d}, {self.ascending:d}, '
            f"{self.limit}, {self.factor}, {len(self.shape)}, "
            f"{{{', '.join(map(str, self.shape))}}}}}"
        )


def generate_caller(
    function: str, parameters: list[tuple[str, str]], arrays: list[Array], calls: int
) -> str:
    """Defines what harness.h declares. The kernel is compiled apart and never sees the sizes.

    Each parameter is a type and an argument. An array named `result` gets the kernel's result.
    """
    types, arguments = (", ".join(column) for column in zip(*parameters, strict=True))
    returns = arrays[-1].name == "result"
    store = "*(int64_t *)buffers[arrayCount - 1].data = " if returns else ""
    return f"""#include "harness.h"
const struct Array arrays[] = {{{", ".join(array.initializer() for array in arrays)}}};
const int arrayCount = {len(arrays)};
{"int64_t" if returns else "void"} {function}({types});
void callKernel(struct MemRef *buffers) {{
  for (int call = 0; call < {calls}; call++)
    {store}{function}({arguments});
}}
"""


@dataclass(frozen=True)
class Harness:
    build: Path
    clang: str
    scale: Scale
    scratch: Path

    def __post_init__(self) -> None:
        execute(self.clang, "-O2", "-c", HERE / "harness.c", "-o", self.scratch / "harness.o")

    @property
    def runtime(self) -> Path:
        return self.build / "lib/libPareRuntime.a"

    def pare_build(self, source: Path, output: Path, *flags: str) -> None:
        execute(self.build / "bin/pare", "build", source, *flags, "-o", output)

    def compile(self, name: str, text: str) -> Path:
        """Makes an object file of `text`, in the language that the suffix of `name` says."""
        source = self.scratch / name
        source.write_text(text)
        flag = f"-I{HERE}" if source.suffix == ".c" else "-march=native"
        execute(self.clang, flag, "-c", source, "-o", f"{source}.o")
        return Path(f"{source}.o")

    def link(self, name: str, *inputs: str | Path) -> Path:
        program = self.scratch / name
        execute(self.clang, self.scratch / "harness.o", *inputs, "-lm", "-o", program)
        return program

    def run(self, program: Path, mode: str, runs: int) -> str:
        return execute(program, str(runs), mode, self.scratch / "expected")
