"""Builds Objective-C programs, with a choice of optimizer, against the counting runtime."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from count_tools import run, through_pare

SOURCES = Path(__file__).resolve().parent / "objc"
LIBRARY = SOURCES / "library/Library.m"
ARC_FLAGS = ("-x", "objective-c", "-fobjc-arc", "-fblocks", "-fobjc-runtime=gnustep-2.0")
# Markers for the optimizers, which only objc-arc-contract would erase.
USE_MARKER = re.compile(r"^ .* @llvm\.objc\.clang\.arc\.(noop\.)?use\(.*\n", re.M)

# Turns a source file into final LLVM IR.
Compiler = Callable[[Path], str]


@dataclass(frozen=True)
class Outcome:
    result: int
    objects: int
    updates: int


class Toolchain:
    def __init__(self, clang: str, pare: Path, folder: Path) -> None:
        self.clang, self.pare, self.folder = clang, pare, folder
        self.opt, self.llc = (
            run(clang, f"-print-prog-name={name}").strip() for name in ("opt", "llc")
        )
        self.runtime = folder / "runtime.o"
        run(clang, "-O1", "-fPIE", "-r", *sorted(SOURCES.glob("runtime/*.c")), "-o", self.runtime)
        self.prepare = cache(self._prepare)

    def emit(self, source: Path, *flags: str) -> str:
        include = f"-I{LIBRARY.parent}"
        return run(self.clang, *ARC_FLAGS, *flags, include, "-S", "-emit-llvm", source, "-o", "-")

    def _prepare(self, source: Path, passes: str) -> str:
        """Clang's unoptimized IR after `passes`, which is what both optimizers are given."""
        if passes:
            return self.run_llvm(self.prepare(source, ""), passes)
        return self.emit(source, "-O1", "-Xclang", "-disable-llvm-passes")

    def run_llvm(self, ir: str, passes: str) -> str:
        return run(self.opt, "-S", f"-passes={passes}", stdin=ir)

    def run_pare(self, ir: str) -> str:
        return through_pare(self.pare, ir, "--rc-pair")

    def compile(self, source: Path, compiler: Compiler, label: str) -> Path:
        ir = self.folder / f"{source.stem}.{label}.ll"
        ir.write_text(compiler(source))
        # Above -O0, the back end would run objc-arc-contract.
        flags = "-O0", "-relocation-model=pic", "-filetype=obj"
        run(self.llc, *flags, "-o", ir.with_suffix(".o"), stdin=USE_MARKER.sub("", ir.read_text()))
        return ir.with_suffix(".o")

    def execute(self, program: Path, library: Path, size: int) -> Outcome:
        executable = program.with_suffix("")
        run(self.clang, program, library, self.runtime, "-o", executable)
        return Outcome(*map(int, run(executable, str(size)).split()))
