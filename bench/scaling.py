"""Measures how --eliminate-constraints scales on a chain of guarded diamonds.

Each guard says that a new index is below the last, which implies the checks after it.
Only the check of the first index has to stay.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from harness import MEMORY_CAP

TIMEOUT_S = 600


def branches(count: int) -> Iterator[str]:
    yield """func.func private @next() -> index
func.func @chain(%n: index, %x0: index, %flag: memref<i1>) {
  %first = arith.cmpi ult, %x0, %n : index
  cf.assert %first, "first"
  cf.br ^guard1(%x0 : index)"""
    for i in range(1, count + 1):
        yield f"""^guard{i}(%joined{i}: index):
  %x{i} = func.call @next() : () -> index
  %falls{i} = arith.cmpi ult, %x{i}, %x{i - 1} : index
  cf.cond_br %falls{i}, ^fork{i}, ^done
^fork{i}:
  %inside{i} = arith.cmpi ult, %x{i}, %n : index
  cf.assert %inside{i}, "new"
  %flag{i} = memref.load %flag[] : memref<i1>
  cf.cond_br %flag{i}, ^left{i}, ^right{i}
^left{i}:
  %still{i} = arith.cmpi ult, %joined{i}, %n : index
  cf.assert %still{i}, "joined"
  cf.br ^guard{i + 1}(%x{i - 1} : index)
^right{i}:
  cf.br ^guard{i + 1}(%x{i} : index)"""
    yield f"^guard{count + 1}(%last: index):\n  cf.br ^done\n^done:\n  return\n}}"


def regions(count: int) -> Iterator[str]:
    yield """func.func private @next() -> index
func.func @chain(%n: index, %x0: index, %flag: memref<i1>) {
  %first = arith.cmpi ult, %x0, %n : index
  cf.assert %first, "first"
"""
    for i in range(1, count + 1):
        yield f"""  %new{i} = func.call @next() : () -> index
  %falls{i} = arith.cmpi ult, %new{i}, %x{i - 1} : index
  %x{i} = scf.if %falls{i} -> index {{
    %inside = arith.cmpi ult, %new{i}, %n : index
    cf.assert %inside, "new"
    scf.yield %new{i} : index
  }} else {{
    scf.yield %x{i - 1} : index
  }}
  %still{i} = arith.cmpi ult, %x{i}, %n : index
  cf.assert %still{i}, "joined"
"""
    yield "  return\n}"


def llvm(count: int) -> Iterator[str]:
    yield """llvm.func @next() -> i64
llvm.func @chain(%n: i64, %x0: i64, %flag: !llvm.ptr) {
  %first = llvm.icmp "ult" %x0, %n : i64
  llvm.cond_br %first, ^guard1(%x0 : i64), ^trap"""
    for i in range(1, count + 1):
        yield f"""^guard{i}(%joined{i}: i64):
  %x{i} = llvm.call @next() : () -> i64
  %falls{i} = llvm.icmp "ult" %x{i}, %x{i - 1} : i64
  llvm.cond_br %falls{i}, ^check{i}, ^done
^check{i}:
  %inside{i} = llvm.icmp "ult" %x{i}, %n : i64
  llvm.cond_br %inside{i}, ^fork{i}, ^trap
^fork{i}:
  %flag{i} = llvm.load %flag : !llvm.ptr -> i1
  llvm.cond_br %flag{i}, ^left{i}, ^right{i}
^left{i}:
  %still{i} = llvm.icmp "ult" %joined{i}, %n : i64
  llvm.cond_br %still{i}, ^guard{i + 1}(%x{i - 1} : i64), ^trap
^right{i}:
  llvm.br ^guard{i + 1}(%x{i} : i64)"""
    yield f"""^guard{count + 1}(%last: i64):
  llvm.br ^done
^done:
  llvm.return
^trap:
  llvm.intr.trap
  llvm.unreachable
}}"""


FORMS: dict[str, Callable[[int], Iterator[str]]] = {"cf": branches, "scf": regions, "llvm": llvm}


@dataclass
class Measurement:
    seconds: float
    megabytes: float
    checks_left: int


def watch(*command: str | Path) -> tuple[float, float]:
    """Runs `command`, and returns its CPU seconds and its peak megabytes."""
    process = subprocess.Popen(
        ["timeout", str(TIMEOUT_S), "prlimit", f"--data={MEMORY_CAP}", *command]
    )
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        sys.exit(f"{command[0]} ended with status {process.returncode}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def measure(tool: str, form: str, count: int) -> Measurement:
    with tempfile.TemporaryDirectory() as folder:
        before, after = Path(folder, "before.mlir"), Path(folder, "after.mlir")
        before.write_text("\n".join(FORMS[form](count)))
        cost = watch(
            tool, "--mlir-disable-threading", "--eliminate-constraints", before, "-o", after
        )
        # Each check compares with the first argument.
        left = sum("cmp" in line and ", %arg0 :" in line for line in after.read_text().splitlines())
    return Measurement(*cost, left)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pare-opt", default="build/bin/pare-opt", metavar="PATH")
    parser.add_argument("--forms", nargs="+", choices=FORMS, default=list(FORMS))
    parser.add_argument("--diamonds", nargs="+", type=int, default=[1000, 10000], metavar="N")
    options = parser.parse_args()
    print("| Form | Diamonds | Checks left | CPU seconds | Times the first | Peak MB |")
    print("| --- | --- | --- | --- | --- | --- |")
    for form in options.forms:
        results = [measure(options.pare_opt, form, count) for count in options.diamonds]
        for count, result in zip(options.diamonds, results, strict=True):
            print(
                f"| {form} | {count} | {result.checks_left} | {result.seconds:.2f} "
                f"| {result.seconds / results[0].seconds:.1f} | {result.megabytes:.0f} |"
            )


if __name__ == "__main__":
    main()
