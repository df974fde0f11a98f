"""The ways to compile a module, each of which must agree with -O0."""

import random
import shlex
from pathlib import Path
from typing import NamedTuple

PASSES = [
    "--rc-infer-borrows",
    "--rc-insert",
    "--rc-reuse",
    "--rc-pair",
    "--rc-use-stack",
    "--eliminate-tail-recursion",
    "--eliminate-constraints",
    "--hoist-checks",
    "--convert-loops-to-offload=threshold=0",
    "--place-transfers",
    "--convert-offload-to-scf",
    "--optimize-loops",
    # With the thresholds off, even small nests take the new code.
    "--optimize-loops=cpu=x86-64-v4 min-work=0 min-thread-work=1",
    "--optimize-loops=cpu=x86-64 threads=1 min-work=0",
]


class Configuration(NamedTuple):
    """Options of `pare`, and the passes that `pare-opt` runs first."""

    name: str
    options: tuple
    passes: tuple = ()

    def prepare(self):
        # Checks come before any folding, and keep their locations.
        return ["pare-opt", "--insert-checks", *self.passes, "--mlir-print-debuginfo"]

    def spell(self, file, words):
        """The command that runs a file."""
        run = ["pare", "run", *self.options, "-" if self.passes else file, *["--"] * bool(words)]
        commands = [[*self.prepare(), file]] * bool(self.passes) + [[*run, *words]]
        return " | ".join(map(shlex.join, commands))


REFERENCE = Configuration("reference", ("-O0",))
FIXED = [
    Configuration("optimized", ("--threads=1",)),
    Configuration("threaded", ("--threads=2",)),
    Configuration("opencl", ("--target=opencl", "--offload-threshold=0")),
    Configuration("check-rc", ("--check-rc", "--threads=1")),
]
NAMES = [*(it.name for it in FIXED), "shuffled"]


def has_opencl():
    return any(Path("/etc/OpenCL/vendors").glob("*.icd"))


def choose(names, seed):
    """The seed decides which passes are shuffled, and how."""
    rng = random.Random(seed)
    passes = rng.sample(PASSES, rng.randint(3, len(PASSES))) + rng.sample(PASSES, rng.randint(0, 3))
    if rng.random() < 0.25:
        passes.append("--pare-optimize")
    rng.shuffle(passes)
    shuffled = Configuration("shuffled", ("-O0", "--unchecked", "--threads=2"), tuple(passes))
    return [it for it in [*FIXED, shuffled] if it.name in names]
