#!/usr/bin/env python3
"""Times checked loops compiled by Pare beside the same loops in unchecked C."""

import argparse
import shlex
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from report import Timings, cpu_model, format_table
from suite import KERNELS, Kernel

HERE = Path(__file__).resolve().parent
CLANG_FLAGS = ["-O3", "-march=native", "-ffp-contract=fast"]
MEMORY_CAP = 4 * 10**9
# Polly packs the operands of a matrix product on the stack.
STACK_CAP = 64 * 10**6
TIME_LIMIT = 300


@dataclass(frozen=True)
class Scale:
    """Every size is raised to `exponent`, which keeps small sizes from vanishing."""

    name: str
    exponent: float
    runs: int


FULL = Scale("full", 1.0, runs=3)
QUICK = Scale("quick", 0.88, runs=3)
TINY = Scale("tiny", 0.6, runs=1)


class BenchmarkError(Exception):
    """A step failed, or a result was wrong."""


def execute(*command: str | Path) -> str:
    """Runs `command` under the time limit and the memory cap, and returns what it printed."""
    words = [str(word) for word in command]
    limited = ["prlimit", f"--data={MEMORY_CAP}", f"--stack={STACK_CAP}", *words]
    try:
        result = subprocess.run(
            limited, stdout=subprocess.PIPE, text=True, timeout=TIME_LIMIT, check=False
        )
    except subprocess.TimeoutExpired:
        raise BenchmarkError(f"over {TIME_LIMIT} s: {shlex.join(words)}") from None
    if result.returncode != 0:
        raise BenchmarkError(f"status {result.returncode}: {shlex.join(words)}")
    return result.stdout


def generate_caller(kernel: Kernel, scale: Scale, *, for_mlir: bool) -> str:
    """Defines what harness.h declares. The kernel is compiled apart and never sees these sizes."""
    sizes = {name: str(round(size**scale.exponent)) for name, size in kernel.sizes.items()}
    arrays = []
    for name, dimensions in kernel.arrays.items():
        shape = [sizes[dimension] for dimension in dimensions.split()]
        fields = f'"{name}", {kernel.element}, {int(name in kernel.dominant)}, {len(shape)}'
        arrays.append(f"{{{fields}, {{{', '.join(shape)}}}}}")

    function = "_mlir_ciface_kernel" if for_mlir else "kernel"
    size_type = "int64_t" if for_mlir else "int"
    buffer = "&buffers[{}]" if for_mlir else "buffers[{}].data"
    parameters = [
        *((size_type, size) for size in sizes.values()),
        *(("double", repr(scalar)) for scalar in kernel.scalars),
        *(("void *", buffer.format(position)) for position in range(len(arrays))),
    ]
    types, arguments = (", ".join(column) for column in zip(*parameters, strict=True))
    return f"""#include "harness.h"
const struct Array arrays[] = {{{", ".join(arrays)}}};
const int arrayCount = {len(arrays)};
void {function}({types});
void callKernel(struct MemRef *buffers) {{
  for (int call = 0; call < {kernel.calls}; call++)
    {function}({arguments});
}}
"""


@dataclass(frozen=True)
class Benchmark:
    build: Path
    clang: str
    scale: Scale
    threads: int
    scratch: Path

    def measure(self, kernel: Kernel) -> Timings:
        clang = self.run_c(kernel, "clang", "write")
        polly = self.run_c(kernel, "Polly", "compare", "-mllvm", "-polly")
        pare, compilation = self.run_mlir(kernel, 1)
        threaded, _ = self.run_mlir(kernel, self.threads)
        return Timings(clang, polly, pare, threaded, compilation)

    def verify(self, kernel: Kernel) -> None:
        """Compares just Pare's results with clang's. Polly takes seconds to compile a kernel."""
        self.run_c(kernel, "clang", "write")
        self.run_mlir(kernel, 1)
        self.run_mlir(kernel, self.threads)

    def run_c(self, kernel: Kernel, label: str, mode: str, *flags: str) -> float:
        source = HERE / "kernels" / f"{kernel.name}.c"
        execute(self.clang, *CLANG_FLAGS, *flags, "-c", source, "-o", self.scratch / "kernel.o")
        self.link(generate_caller(kernel, self.scale, for_mlir=False))
        return self.run(label, mode)

    def run_mlir(self, kernel: Kernel, threads: int) -> tuple[float, float]:
        """Returns the times to run and to compile."""
        source = HERE / "kernels" / f"{kernel.name}.mlir"
        flags = ["--emit=obj", f"--threads={threads}"]
        start = time.perf_counter()
        execute(self.build / "bin/pare", "build", source, *flags, "-o", self.scratch / "kernel.o")
        compilation = time.perf_counter() - start
        caller = generate_caller(kernel, self.scale, for_mlir=True)
        self.link(caller, self.build / "lib/libPareRuntime.a", "-fopenmp")
        return self.run(f"Pare --threads={threads}", "compare"), compilation

    def link(self, caller: str, *libraries: str | Path) -> None:
        (self.scratch / "caller.c").write_text(caller)
        inputs = [self.scratch / name for name in ("harness.o", "caller.c", "kernel.o")]
        execute(self.clang, "-I", HERE, *inputs, *libraries, "-lm", "-o", self.scratch / "kernel")

    def run(self, label: str, mode: str) -> float:
        print(f"  {label}: ", end="", file=sys.stderr, flush=True)
        program = self.scratch / "kernel"
        seconds = float(execute(program, str(self.scale.runs), mode, self.scratch / "expected"))
        print(f"{seconds:.3f} s", file=sys.stderr)
        return seconds


def parse_arguments() -> argparse.Namespace:
    names = [kernel.name for kernel in KERNELS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, required=True, help="Pare's build directory")
    parser.add_argument("--clang", default="clang-22", help="the C compiler, with Polly")
    parser.add_argument(
        "--only", nargs="+", choices=names, default=names, metavar="NAME", help="kernels to run"
    )
    parser.add_argument("--threads", type=int, default=2, help="for Pare's threaded run")
    scales = parser.add_mutually_exclusive_group()
    scales.add_argument(
        "--quick", dest="scale", action="store_const", const=QUICK, help="use small sizes"
    )
    scales.add_argument(
        "--tiny", dest="scale", action="store_const", const=TINY, help="just compare results"
    )
    parser.set_defaults(scale=FULL)
    arguments = parser.parse_args()
    if arguments.threads < 1:
        parser.error("--threads must be at least 1")
    return arguments


def main() -> None:
    options = parse_arguments()
    kernels = [kernel for kernel in KERNELS if kernel.name in options.only]
    results = {}
    with tempfile.TemporaryDirectory(prefix="pare-bench-") as directory:
        scratch = Path(directory)
        execute(options.clang, "-O2", "-c", HERE / "harness.c", "-o", scratch / "harness.o")
        build = options.build.resolve()
        benchmark = Benchmark(build, options.clang, options.scale, options.threads, scratch)
        for number, kernel in enumerate(kernels, 1):
            print(f"[{number}/{len(kernels)}] {kernel.name}", file=sys.stderr)
            if options.scale == TINY:
                benchmark.verify(kernel)
            else:
                results[kernel.name] = benchmark.measure(kernel)

    if results:
        print(*format_table(results, options.threads), "", sep="\n")
    print(f"All results agree. Sizes: {options.scale.name}. CPU: {cpu_model()}.")


if __name__ == "__main__":
    try:
        main()
    except (BenchmarkError, OSError) as error:
        sys.exit(f"error: {error}")
