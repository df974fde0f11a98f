"""Has NVIDIA's assembler judge the PTX in a file."""

import os
import re
import shutil
import tempfile
from pathlib import Path

from harness import BenchmarkError, execute

CHIPS = ("sm_80", "sm_90")


def use_toolkit_of_assembler() -> None:
    """Lets the compilers find the libdevice beside `ptxas`, unless CUDA_HOME names another."""
    assembler = shutil.which("ptxas")
    if not assembler:
        raise BenchmarkError("no ptxas is on the PATH")
    os.environ.setdefault("CUDA_HOME", str(Path(assembler).resolve().parents[1]))


def find_modules(file: Path) -> list[str]:
    """The PTX in an executable, an object file or a text."""
    modules = re.findall(rb"^\.version \d[^\0]*", file.read_bytes(), re.MULTILINE)
    return [module.decode() for module in modules]


def assemble(module: str, chip: str) -> dict[str, int]:
    """Returns the bytes that each function spills, and has an entry for every kernel."""
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch, "module.ptx")
        source.write_text(module)
        log = execute("ptxas", "-v", f"-arch={chip}", source, "-o", f"{source}.cubin", quiet=True)
    reports = re.findall(r"Function properties for (\S+)\n.* (\d+) bytes spill stores", log)
    spills = {name: int(size) for name, size in reports}
    if missing := set(re.findall(r"\.entry ([^\s(]+)", module)) - spills.keys():
        raise BenchmarkError(f"ptxas says nothing of {', '.join(sorted(missing))}:\n{log}")
    return spills
