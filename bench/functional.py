"""Times pure functional programs beside the same in Rust and Lean, and beside `std::map`."""

import os
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from functional_report import CPP, LEAN, PARE, RUST, format_tables
from harness import FULL, HERE, QUICK, TINY, Harness, execute
from processes import C_FLAGS, Cost, Stopwatch, build_cpp, describe_clang
from report import cpu_model, update_page

SOURCES = HERE / "functional"
PAGE = HERE.parent / "docs/objects-benchmark.md"
RUST_FLAGS = "--edition=2021", "-O", "-Ctarget-cpu=native", "-Ccodegen-units=1", "-Cpanic=abort"


@dataclass(frozen=True)
class Workload:
    """A program, and its argument at each scale."""

    name: str
    full: int
    quick: int
    tiny: int


WORKLOADS = [
    Workload("rbtree", 4_200_000, 600_000, 5000),
    Workload("rbtree-ck", 2_000_000, 300_000, 5000),
    Workload("deriv", 10, 9, 6),
    Workload("nqueens", 13, 12, 8),
    Workload("cfold", 22, 19, 10),
    Workload("pipeline", 1_500_000, 300_000, 1000),
    Workload("sort", 6_000_000, 1_000_000, 5000),
]


def find_peer(language: str, compiler: str) -> Path | None:
    found = shutil.which(compiler)
    if not found:
        print(f"note: {language} is left out, since there is no '{compiler}'", file=sys.stderr)
    return Path(found).absolute() if found else None


class FunctionalSuite:
    def __init__(self, harness: Harness, rustc: str, lean: str, rounds: int) -> None:
        self.harness = harness
        self.rustc = find_peer(RUST, rustc)
        self.lean = find_peer(LEAN, lean)
        self.stopwatch = Stopwatch(harness, rounds)

    def run_all(self, workloads: list[Workload], update: bool) -> None:
        results = {workload.name: self.compare(workload) for workload in workloads}
        tables = "".join(f"{line}\n" for line in format_tables(results))
        print(tables)
        if update:
            update_page(PAGE, "results", f"\n{tables}\n{self.describe_setup()}\n\n")

    def describe_setup(self) -> str:
        tools = [describe_clang(self.harness)]
        if self.rustc:
            tools.append(f"rustc {execute(self.rustc, '--version').split()[1]}")
        if self.lean:
            tools.append(f"Lean {execute(self.lean, '--short-version').strip()}")
        rounds = self.stopwatch.rounds
        return f"The best of {rounds} runs. CPU: {cpu_model()}. Peers: {', '.join(tools)}."

    def build(self, name: str) -> dict[str, Path]:
        """Makes an executable in each language that has the program and a compiler."""
        stem, scratch = SOURCES / name, self.harness.scratch
        programs = {PARE: scratch / f"{name}-pare"}
        self.harness.pare_build(stem.with_suffix(".mlir"), programs[PARE])
        if self.rustc:
            programs[RUST] = scratch / f"{name}-rust"
            execute(self.rustc, *RUST_FLAGS, stem.with_suffix(".rs"), "-o", programs[RUST])
        if self.lean:
            programs[LEAN] = scratch / f"{name}-lean"
            self.build_lean(self.lean, stem.with_suffix(".lean"), programs[LEAN])
        if (source := stem.with_suffix(".cpp")).exists():
            programs[CPP] = scratch / f"{name}-cpp"
            build_cpp(self.harness, source, programs[CPP])
        return programs

    def build_lean(self, lean: Path, source: Path, program: Path) -> None:
        clang = self.harness.clang
        text, code = program.with_suffix(".c"), program.with_suffix(".o")
        # Each of its threads reserves a large stack.
        execute(lean, f"--root={SOURCES}", source, f"--c={text}", capped=False, quiet=True)
        headers = Path(execute(lean, "--print-prefix").strip(), "include")
        execute(clang, *C_FLAGS, "-isystem", headers, "-c", text, "-o", code)
        # Lean's releases come with mimalloc, but conda-forge's build calls malloc.
        allocator = []
        if "#define LEAN_MIMALLOC" not in (headers / "lean/config.h").read_text():
            library = execute(clang, "-print-file-name=libmimalloc.so").strip()
            allocator = ["-Wl,--no-as-needed", library]
        # That build also looks for its own C compiler on the PATH.
        path = f"PATH={lean.parent}{os.pathsep}{os.environ['PATH']}"
        execute("env", path, "leanc", code, *allocator, "-o", program)

    def compare(self, workload: Workload) -> dict[str, Cost]:
        print(workload.name, file=sys.stderr)
        size = {FULL: workload.full, QUICK: workload.quick, TINY: workload.tiny}[self.harness.scale]
        return self.stopwatch.compare(workload.name, self.build(workload.name), str(size))
