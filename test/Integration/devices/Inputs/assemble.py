"""usage: assemble.py FILE...

Fails unless ptxas takes the PTX in each file, for each chip, and spills nothing.
"""

import sys
from pathlib import Path

import ptx
from harness import BenchmarkError


def count_kernels(file):
    (module,) = ptx.find_modules(file)
    for chip in ptx.CHIPS:
        if spills := {name: size for name, size in ptx.assemble(module, chip).items() if size}:
            raise BenchmarkError(f"bytes spilled on {chip}: {spills}")
    return module.count(".entry ")


if __name__ == "__main__":
    total = sum(count_kernels(Path(file)) for file in sys.argv[1:])
    print(f"{total} kernels assemble without spills")
