"""Times checked loop nests compiled by Pare beside the same loops in unchecked C."""

import sys
import time
from dataclasses import dataclass
from pathlib import Path

from harness import HERE, TINY, Harness, execute, generate_caller
from report import Timings, format_table
from suite import Kernel

CLANG_FLAGS = ["-O3", "-march=native", "-ffp-contract=fast", "-fno-math-errno"]


@dataclass(frozen=True)
class DenseSuite:
    harness: Harness
    threads: int

    def run_all(self, kernels: list[Kernel]) -> None:
        results = {}
        for number, kernel in enumerate(kernels, 1):
            print(f"[{number}/{len(kernels)}] {kernel.name}", file=sys.stderr)
            if self.harness.scale == TINY:
                self.verify(kernel)
            else:
                results[kernel.name] = self.measure(kernel)
        if results:
            print(*format_table(results, self.threads), "", sep="\n")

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
        code = self.harness.scratch / "kernel.o"
        execute(self.harness.clang, *CLANG_FLAGS, *flags, "-c", source, "-o", code)
        return self.run(label, mode, self.compile_caller(kernel, for_mlir=False), code)

    def run_mlir(self, kernel: Kernel, threads: int) -> tuple[float, float]:
        """Returns the times to run and to compile."""
        source = HERE / "kernels" / f"{kernel.name}.mlir"
        code = self.harness.scratch / "kernel.o"
        start = time.perf_counter()
        self.harness.pare_build(source, code, "--emit=obj", f"--threads={threads}")
        compilation = time.perf_counter() - start
        inputs = self.compile_caller(kernel, for_mlir=True), code, self.harness.runtime
        return self.run(f"Pare --threads={threads}", "compare", *inputs, "-fopenmp"), compilation

    def compile_caller(self, kernel: Kernel, *, for_mlir: bool) -> Path:
        sizes = self.harness.scale.apply(kernel.sizes)
        arrays = kernel.describe_arrays(sizes)
        scalar_type = "float" if kernel.element == "F32" else "double"
        buffer = "&buffers[{}]" if for_mlir else "buffers[{}].data"
        parameters = [
            *(("int64_t" if for_mlir else "int", str(size)) for size in sizes.values()),
            *((scalar_type, repr(scalar)) for scalar in kernel.scalars),
            *(("void *", buffer.format(position)) for position in range(len(arrays))),
        ]
        function = "_mlir_ciface_kernel" if for_mlir else "kernel"
        caller = generate_caller(function, parameters, arrays, kernel.calls)
        return self.harness.compile("caller.c", caller)

    def run(self, label: str, mode: str, *inputs: str | Path) -> float:
        program = self.harness.link("kernel", *inputs)
        print(f"  {label}: ", end="", file=sys.stderr, flush=True)
        seconds = float(self.harness.run(program, mode, self.harness.scale.runs))
        print(f"{seconds:.3f} s", file=sys.stderr)
        return seconds
