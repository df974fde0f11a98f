#!/usr/bin/env python3
"""Builds the GPU suite as a directory that runs on a machine without compilers."""

import argparse
import json
import os
import re
import shutil
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from pathlib import Path

import ptx
import stock
from gpu_report import Entry
from gpu_suite import GPU_KERNELS, GpuKernel
from harness import FULL, HERE, TINY, BenchmarkError, Harness, execute
from suite import evaluate
from variants import Builder

# What run.py imports.
MODULES = ("gpu_report.py", "harness.py", "report.py")
MANIFEST = "suite.json"


@dataclass(frozen=True)
class GpuBuilder:
    """Builds the programs of one kernel."""

    gpu: GpuKernel
    harness: Harness
    options: argparse.Namespace

    def build_all(self) -> Entry:
        kernel, target = self.gpu.kernel, self.options.target
        builder = Builder(self.harness, kernel, threads=0)
        clock = self.compile_c(HERE / "device_clock.c")
        on_device = f"--target={target}", "--offload-threshold=0"
        objects = {
            "cpu": [self.compile_mlir("cpu", kernel.source)],
            "pare": [self.compile_mlir("pare", kernel.source, *on_device), clock],
        }
        source = self.harness.scratch / "stock.mlir"
        source.write_text(stock.generate_input(self.gpu, builder.sizes))
        for shape in self.gpu.block_shapes:
            label = "stock-" + "x".join(map(str, shape))
            objects[label] = [self.compile_stock(label, source, shape), clock]
        for label, files in objects.items():
            openmp = [] if label.startswith("stock") else ["-fopenmp"]
            program = self.link(label, builder.mlir_caller, *files, self.harness.runtime, *openmp)
            if target == "cuda" and label != "cpu":
                assemble(program)
        labels = list(objects)
        if target == "cuda" and (library := self.gpu.library):
            sources = HERE / f"cuda/{library}.c", HERE / "cuda/driver.c"
            self.link(library, builder.c_caller, *map(self.compile_c, sources))
            labels.append(library)
        print(f"Built {kernel.name}\n", end="", file=sys.stderr)
        return Entry(kernel.name, builder.sizes, labels, evaluate(self.gpu.traffic, builder.sizes))

    def compile_c(self, source: Path) -> Path:
        code = self.harness.scratch / f"{source.name}.o"
        execute(self.harness.clang, "-O2", "-c", source, "-o", code)
        return code

    def compile_mlir(self, label: str, source: Path, *flags: str) -> Path:
        code = self.harness.scratch / f"{label}.o"
        self.harness.pare_build(source, code, "--emit=obj", f"--cpu={self.options.cpu}", *flags)
        return code

    def compile_stock(self, label: str, source: Path, shape: tuple[int, ...]) -> Path:
        tools, mapped = self.options.mlir_tools, self.harness.scratch / f"{label}.mlir"
        passes = stock.list_mapping_passes(shape)
        if self.options.target == "opencl":
            # Stock MLIR has no way to OpenCL C.
            execute(tools / "mlir-opt", source, *passes, "-o", mapped)
            return self.compile_mlir(label, mapped, "-O0", "--unchecked", "--target=opencl")
        execute(tools / "mlir-opt", source, *passes, stock.TO_NVVM, "-o", mapped)
        translated, code = mapped.with_suffix(".ll"), mapped.with_suffix(".o")
        execute(tools / "mlir-translate", "--mlir-to-llvmir", mapped, "-o", translated)
        execute(self.harness.clang, "-O2", "-Wno-override-module", "-c", translated, "-o", code)
        return code

    def link(self, label: str, *inputs: str | Path) -> Path:
        program = self.harness.link(label, "-Wl,-rpath,$ORIGIN/..", "-s", *inputs)
        directory = self.options.output / self.gpu.kernel.name
        directory.mkdir(exist_ok=True)
        return Path(shutil.copy(program, directory))


def assemble(program: Path) -> None:
    modules = ptx.find_modules(program)
    if not any(".entry" in module for module in modules):
        raise BenchmarkError(f"{program} has no kernel")
    for module in modules:
        for chip in ptx.CHIPS:
            for name, size in ptx.assemble(module, chip).items():
                if size:
                    print(f"warning: {program}: {name} spills on {chip}", file=sys.stderr)


def copy_openmp(programs: list[Path], output: Path) -> None:
    for library in set(re.findall(r"libomp\S* => (/.*) \(", execute("ldd", *programs))):
        shutil.copy(library, output)


def parse_arguments() -> argparse.Namespace:
    names = [gpu.kernel.name for gpu in GPU_KERNELS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, required=True, help="Pare's build directory")
    parser.add_argument("--output", type=Path, required=True, help="the directory to make")
    parser.add_argument("--clang", default="clang-22", help="the C compiler")
    parser.add_argument(
        "--mlir-tools", type=Path, default="/usr/lib/llvm-22/bin", help="where mlir-opt is"
    )
    parser.add_argument("--target", choices=["cuda", "opencl"], default="cuda")
    parser.add_argument("--cpu", default="x86-64-v3", help="the processor of the GPU's machine")
    parser.add_argument(
        "--only", nargs="+", choices=names, default=names, metavar="NAME", help="kernels to build"
    )
    parser.add_argument(
        "--tiny",
        dest="scale",
        action="store_const",
        const=TINY,
        default=FULL,
        help="use sizes too small to time",
    )
    return parser.parse_args()


def main() -> None:
    options = parse_arguments()
    output: Path = options.output
    if options.target == "cuda":
        ptx.use_toolkit_of_assembler()
    # Only a directory that this script made is replaced.
    if (output / MANIFEST).exists():
        shutil.rmtree(output)
    output.mkdir(parents=True)
    (output / MANIFEST).touch()

    def build(gpu: GpuKernel) -> Entry:
        with tempfile.TemporaryDirectory(prefix="pare-bench-") as scratch:
            harness = Harness(options.build.resolve(), options.clang, options.scale, Path(scratch))
            return GpuBuilder(gpu, harness, options).build_all()

    chosen = [gpu for gpu in GPU_KERNELS if gpu.kernel.name in options.only]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        entries = list(pool.map(build, chosen))
    copy_openmp([output / entry.name / "cpu" for entry in entries], output)
    if options.target == "cuda":
        sources = HERE / "cuda/device_name.c", HERE / "cuda/driver.c"
        execute(options.clang, "-O2", "-s", *sources, "-o", output / "device-name")
    for module in MODULES:
        shutil.copy(HERE / module, output)
    shutil.copy(HERE / "gpu_run.py", output / "run.py")
    suite = {"target": options.target, "scale": options.scale.name}
    (output / MANIFEST).write_text(json.dumps(suite | {"kernels": list(map(asdict, entries))}))
    print(f"Built {output}. Copy it to a machine with a GPU, and there: python3 run.py")


if __name__ == "__main__":
    try:
        main()
    except (BenchmarkError, OSError) as error:
        sys.exit(f"error: {error}")
