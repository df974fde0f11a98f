"""Measures what checks cost in programs that are no dense loop nests."""

import sys
from dataclasses import dataclass
from math import inf
from pathlib import Path

from check_sites import Site, instrument_sites
from checked_report import CheckedTimings, Counts, format_checked_table, format_counts
from harness import HERE, TINY, Array, Harness, execute, generate_caller
from programs import Program
from report import MAIN_PAGE, update_page
from suite import evaluate

LLVM_FLAGS = ["-O3", "-march=native", "-fPIC"]
# Where a loop falls in a cache line can cost more than its checks. Each variant
# is linked at all of these offsets from a line's start, and keeps its best time.
OFFSETS = (0, 16, 32, 48)


@dataclass(frozen=True)
class CheckedSuite:
    harness: Harness

    def run_all(self, programs: list[Program], update: bool) -> None:
        counts, timings = {}, {}
        for number, program in enumerate(programs, 1):
            print(f"[{number}/{len(programs)}] {program.name}", file=sys.stderr)
            llvm, pare, unchecked = self.compile_variants(program, ".ll")
            once = self.compile_caller(program, calls=1)
            counts[program.name] = Counts(
                self.count(llvm, once, "write"), self.count(pare, once, "compare")
            )
            self.count(unchecked, once, "compare")
            if self.harness.scale != TINY:
                timings[program.name] = self.measure(program)
        lines = [*format_counts(counts), ""]
        if timings:
            lines += [*format_checked_table(timings), ""]
        print(*lines, sep="\n")
        if update:
            update_page(MAIN_PAGE, "checked", "\n".join(["", *lines, ""]))

    def compile_variants(self, program: Program, suffix: str) -> list[Path]:
        """Returns the final code of LLVM alone, of Pare, and of Pare without checks."""
        source = HERE / "checked" / f"{program.name}.mlir"
        outputs = [self.harness.scratch / (name + suffix) for name in ("llvm", "pare", "unchecked")]
        lowered = self.harness.scratch / "lowered.ll"
        self.harness.pare_build(source, lowered, "-O0", "--emit=llvm")
        stage = ["-S", "-emit-llvm"] if suffix == ".ll" else ["-c"]
        execute(self.harness.clang, *LLVM_FLAGS, *stage, lowered, "-o", outputs[0])
        flags = ["--threads=1", "--emit=llvm" if suffix == ".ll" else "--emit=obj"]
        self.harness.pare_build(source, outputs[1], *flags)
        self.harness.pare_build(source, outputs[2], *flags, "--unchecked")
        return outputs

    def compile_caller(self, program: Program, calls: int) -> Path:
        sizes = self.harness.scale.apply(program.sizes)
        parameters = [("int64_t", str(sizes[name])) for name in program.arguments]
        arrays: list[Array] = []
        for name, array in program.arrays.items():
            # No C interface, so that the kernel loads nothing but its data.
            length, data = evaluate(array.length, sizes), f"buffers[{len(arrays)}].data"
            parameters += [("void *", data)] * 2 + [("int64_t", str(n)) for n in (0, length, 1)]
            limit = evaluate(array.limit, sizes)
            arrays.append(
                Array(name, array.element, [length], limit=limit, ascending=array.ascending)
            )
        if program.returns_index:
            arrays.append(Array("result", "I64", [1]))
        caller = generate_caller("kernel", parameters, arrays, calls)
        return self.harness.compile("caller.c", caller)

    def count(self, final_ir: Path, caller: Path, mode: str) -> dict[Site, int]:
        text, sites = instrument_sites(final_ir.read_text())
        code = self.harness.compile("counted.ll", text)
        program = self.harness.link(
            "counted", caller, code, HERE / "counters.c", self.harness.runtime
        )
        _seconds, *lines = self.harness.run(program, mode, runs=1).splitlines()
        return {sites[int(site)]: int(count) for site, count in map(str.split, lines)}

    def measure(self, program: Program) -> CheckedTimings:
        variants = self.compile_variants(program, ".o")
        caller = self.compile_caller(program, program.calls)
        best = [inf] * len(variants)
        mode = "write"
        for offset in OFFSETS:
            padding = self.harness.compile(
                "padding.c", f'asm(".text; .balign 64; .skip {offset}");'
            )
            for index, code in enumerate(variants):
                timed = self.harness.link("timed", caller, padding, code, self.harness.runtime)
                best[index] = min(best[index], float(self.harness.run(timed, mode, runs=2)))
                mode = "compare"
        return CheckedTimings(*best)
