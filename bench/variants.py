"""Builds a kernel of the dense suite with Pare and with each of its peers."""

import ctypes
import os
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from harness import FULL, HERE, Harness, execute, generate_caller
from suite import GEMM, Kernel

VARIANTS = ["clang", "polly", "pare", "unchecked", "polly-threads", "pare-threads", "openblas"]
# With errno to set, neither clang nor Polly could reorder a loop that takes a square root.
CLANG_FLAGS = ["-O3", "-march=native", "-ffp-contract=fast", "-fno-math-errno"]
# Late in the pipeline, its default, Polly is put off by the scalars and memsets that LLVM has
# made by then. Early, it misses what LLVM would have simplified for it. Each wins somewhere.
POLLY_POSITIONS = ["before-vectorizer", "early"]
# Polly's special code for matrix products takes it minutes to compile, too long for a quick run.
SKIP_PRODUCT_RECIPE = "-polly-pattern-matching-based-opts=false"


@dataclass(frozen=True)
class Executable:
    label: str
    path: Path
    compilation: float


def select_openblas_kernels() -> str:
    """Returns their name. OpenBLAS takes a processor that is newer than itself for a Pentium 4."""
    features = Path("/proc/cpuinfo").read_text().split()
    for feature, core in ("avx512vl", "SkylakeX"), ("avx2", "Haswell"):
        if feature in features:
            os.environ.setdefault("OPENBLAS_CORETYPE", core)
    core_name = ctypes.CDLL("libopenblas.so.0").openblas_get_corename
    core_name.restype = ctypes.c_char_p
    return str(core_name().decode())


@dataclass(frozen=True)
class Builder:
    harness: Harness
    kernel: Kernel
    threads: int

    def build(self, variant: str) -> list[Executable]:
        """Returns one executable for each setting that may be the variant's best."""
        source = HERE / "kernels" / f"{self.kernel.name}.c"
        match variant:
            case "clang":
                return [self.build_c(variant, source, [])]
            case "polly":
                return self.build_polly(variant, source)
            case "polly-threads":
                threads = f"-polly-num-threads={self.threads}"
                return self.build_polly(variant, source, "-polly-parallel", threads)
            case "pare":
                return [self.build_mlir(variant, "--threads=1")]
            case "unchecked":
                return [self.build_mlir(variant, "--threads=1", "--unchecked")]
            case "pare-threads":
                return [self.build_mlir(variant, f"--threads={self.threads}")]
            case "openblas" if self.kernel == GEMM:
                return [self.build_c(variant, HERE / "openblas.c", [], "-lopenblas")]
        return []

    def build_polly(self, variant: str, source: Path, *options: str) -> list[Executable]:
        if self.harness.scale != FULL:
            options += (SKIP_PRODUCT_RECIPE,)

        def build_at(position: str) -> Executable:
            settings = ["-polly", f"-polly-position={position}", *options]
            flags = [word for setting in settings for word in ("-mllvm", setting)]
            return self.build_c(f"{variant} {position}", source, flags, "-fopenmp")

        with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
            return list(pool.map(build_at, POLLY_POSITIONS))

    def build_c(self, label: str, source: Path, flags: list[str], *libraries: str) -> Executable:
        code = self.harness.scratch / f"{label}.o"
        start = time.perf_counter()
        execute(self.harness.clang, *CLANG_FLAGS, *flags, "-c", source, "-o", code)
        compilation = time.perf_counter() - start
        program = self.harness.link(label, self.c_caller, code, *libraries)
        return Executable(label, program, compilation)

    def build_mlir(self, label: str, *flags: str) -> Executable:
        code = self.harness.scratch / f"{label}.o"
        start = time.perf_counter()
        self.harness.pare_build(self.kernel.source, code, "--emit=obj", *flags)
        compilation = time.perf_counter() - start
        program = self.harness.link(label, self.mlir_caller, code, self.harness.runtime, "-fopenmp")
        return Executable(label, program, compilation)

    @cached_property
    def c_caller(self) -> Path:
        return self.compile_caller("kernel", "int", "buffers[{}].data")

    @cached_property
    def mlir_caller(self) -> Path:
        return self.compile_caller("_mlir_ciface_kernel", "int64_t", "&buffers[{}]")

    @property
    def sizes(self) -> dict[str, int]:
        return self.harness.scale.apply(self.kernel.sizes)

    def compile_caller(self, function: str, size_type: str, buffer: str) -> Path:
        arrays = self.kernel.describe_arrays(self.sizes)
        scalar_type = "float" if self.kernel.element == "F32" else "double"
        parameters = [
            *((size_type, str(size)) for size in self.sizes.values()),
            *((scalar_type, repr(scalar)) for scalar in self.kernel.scalars),
            *(("void *", buffer.format(position)) for position in range(len(arrays))),
        ]
        caller = generate_caller(function, parameters, arrays, self.kernel.calls)
        return self.harness.compile(f"call-{function}.c", caller)
