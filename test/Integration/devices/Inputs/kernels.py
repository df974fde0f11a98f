"""Judges how the benchmark's kernels are offloaded, and fails if any is found wanting."""

import argparse
import re
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import placement
import ptx
from assemble import count_kernels
from harness import FULL, BenchmarkError, Harness, execute
from suite import KERNELS, POLYBENCH
from variants import Builder

# These are recurrences in strict floats, whose order no device may change.
MAY_STAY_ON_HOST = {"durbin"}
PRODUCTS = {
    *("gemm", "symm", "syr2k", "syrk", "trmm", "2mm", "3mm", "correlation", "covariance"),
    *("min-plus", "distances", "matmul-f32", "matmul-i8", "matmul-flat"),
}
ROW_SUMS = {"gemver", "gesummv", "atax", "bicg", "mvt", "n-body", "polynomial", "transpose"}
# The largest tiles are only for grids of millions of points. These sizes span such a grid.
WIDE_GRIDS = {
    "gemm": "ni nj",
    "syrk": "n",
    "syr2k": "n",
    "2mm": "ni nj",
    "covariance": "m",
    "min-plus": "ni nj",
    "distances": "n m",
    "matmul-f32": "ni nj",
    "matmul-i8": "ni nj",
    "matmul-flat": "ni nj",
}
TRANSCENDENTAL = re.compile(r"math\.(?!sqrt|abs|fma)")
REPORT_STATS = """void pare_report_stats_at_exit(void);
__attribute__((constructor)) static void start(void) { pare_report_stats_at_exit(); }
"""


def shrink(kernel, exponent, least=3):
    """Gives it odd sizes, which fit no tile, and keeps unlike sizes apart and in order."""
    order = sorted(kernel.sizes.values())
    sizes = {
        name: (max(least, round(size**exponent)) | 1) + 2 * order.index(size)
        for name, size in kernel.sizes.items()
    }
    return replace(kernel, sizes=sizes, calls=1)


def shrink_to_small(kernel):
    return shrink(kernel, 0.45)


def shrink_to_tiles(kernel):
    """Both full tiles and partial ones, in each direction."""
    return shrink(kernel, 0, least=131)


def widen(kernel):
    narrow = shrink(kernel, 0, least=11)
    wide = {name: 1440 + narrow.sizes[name] for name in WIDE_GRIDS[kernel.name].split()}
    return replace(narrow, sizes=narrow.sizes | wide)


class Judge:
    def __init__(self, harness, options):
        self.harness, self.options = harness, options
        self.stats = harness.compile("stats.c", REPORT_STATS)

    def compile(self, name, text, *flags):
        source = self.harness.scratch / f"{name}.mlir"
        source.write_text(text)
        self.harness.pare_build(source, source.with_suffix(".o"), "--threads=1", *flags)
        return source.with_suffix(".o")

    def compile_for(self, target, text, stage="obj"):
        flags = f"--target={target}", "--offload-threshold=0", f"--emit={stage}"
        return self.compile("offloaded", text, *flags)

    def run(self, caller, code, mode, wrapper=(), capped=True):
        program = self.harness.link("program", caller, code, self.stats, self.harness.runtime)
        expected = self.harness.scratch / "expected"
        return execute(*wrapper, program, "1", mode, expected, capped=capped, quiet=True)

    def compare(self, kernel, target, variants, wrapper=()):
        """Runs each of the variants, which differ in their sizes, at -O0 and on the device."""
        text = kernel.source.read_text()
        if not self.options.contract:
            text = text.replace(" fastmath<contract>", "")
        is_exact = "fastmath" not in text and not TRANSCENDENTAL.search(text)
        mode = "identical" if is_exact else "compare"
        reference = self.compile("reference", text, "-O0", "--emit=obj")
        offloaded = self.compile_for(target, text)
        launches = []
        for variant in variants:
            caller = Builder(self.harness, variant, threads=1).mlir_caller
            self.run(caller, reference, "write")
            output = self.run(caller, offloaded, mode, wrapper, capped=target != "cuda")
            if not re.fullmatch(r"[\d.]+\n([a-z ,]+: \d+\n)+", output):
                raise BenchmarkError(f"at {variant.sizes}:\n{output[:2000]}")
            launches.append(int(re.search(r"^kernel launches: (\d+)", output, re.MULTILINE)[1]))
        if 0 in launches and kernel.name not in MAY_STAY_ON_HOST:
            raise BenchmarkError("nothing was launched")
        verdict = "bitwise equal" if is_exact else "within the tolerance"
        return f"{verdict} after {' and '.join(map(str, launches))} launches"

    def on_device(self, kernel, target):
        variants = [shrink_to_small(kernel)]
        if kernel.name in PRODUCTS:
            variants.append(shrink_to_tiles(kernel))
        if kernel.name in (WIDE_GRIDS if self.options.long else ("gemm", "syrk", "matmul-f32")):
            variants.append(widen(kernel))
        return self.compare(kernel, target, variants)

    def opencl(self, kernel):
        return self.on_device(kernel, "opencl")

    def cuda(self, kernel):
        return self.on_device(kernel, "cuda")

    def oclgrind(self, kernel):
        # Tiles are used only if a sum is long enough, and race only if it has several chunks.
        least = 17 if kernel.name in PRODUCTS else 67 if kernel.name in ROW_SUMS else 3
        variants = [shrink(kernel, 0.25, least)]
        if self.options.long:
            variants += [(shrink_to_tiles if kernel.name in PRODUCTS else shrink_to_small)(kernel)]
        return self.compare(kernel, "opencl", variants, ("oclgrind", "--data-races"))

    def ptx(self, kernel):
        ptx.use_toolkit_of_assembler()
        count = count_kernels(self.compile_for("cuda", kernel.source.read_text(), "ptx"))
        if count == 0 and kernel.name not in MAY_STAY_ON_HOST:
            raise BenchmarkError("there is no kernel")
        return f"{count} kernels assemble without spills"

    def placement(self, kernel):
        main = placement.find_main_lines(kernel.source.read_text())
        optimized = execute(
            self.harness.build / "bin/pare-opt",
            kernel.source,
            "--insert-checks",
            "--pare-optimize=target=opencl offload-threshold=0 threads=1",
            "--mlir-print-debuginfo",
            "--mlir-print-local-scope",
        )
        probed = placement.add_probes(optimized, main)
        code = self.compile("probed", probed, "-O0", "--unchecked", "--emit=obj")
        caller = Builder(self.harness, shrink_to_small(kernel), threads=1).mlir_caller
        return placement.describe(self.run(caller, code, "write"), main)


def main():
    names = [kernel.name for kernel in KERNELS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("check", choices=["opencl", "cuda", "oclgrind", "ptx", "placement"])
    parser.add_argument("--build", type=Path, required=True, help="Pare's build directory")
    parser.add_argument("--clang", default="clang-22")
    parser.add_argument("--only", nargs="+", choices=names, default=names, metavar="NAME")
    parser.add_argument("--contract", action="store_true", help="keep the fastmath flags")
    parser.add_argument("--long", action="store_true", help="run at more sizes")
    options = parser.parse_args()
    verdicts = {}
    chosen = [kernel for kernel in KERNELS if kernel.name in options.only]
    with tempfile.TemporaryDirectory() as scratch:
        judge = Judge(Harness(options.build.resolve(), options.clang, FULL, Path(scratch)), options)
        for kernel in chosen:
            try:
                verdicts[kernel.name] = getattr(judge, options.check)(kernel)
                print(f"{kernel.name}: {verdicts[kernel.name]}", flush=True)
            except BenchmarkError as error:
                print(f"{kernel.name}: FAILED: {error}", flush=True)
    if options.check == "placement":
        count = sum(verdicts.get(kernel.name) == placement.OFFLOADED for kernel in POLYBENCH)
        print(f"{count} of PolyBench's {len(POLYBENCH)} offload their main computation")
    print(f"{len(verdicts)} of {len(chosen)} were judged without a failure")
    sys.exit(len(verdicts) < len(chosen))


main()
