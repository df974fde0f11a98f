"""Runs each function of a file before and after --optimize-loops, and compares the bits.

The functions take three square matrices of f64, and a size.
"""

import re
import sys
from pathlib import Path

from compare_nests import PIPELINES, run

# Empty, within one tile, and across several.
SIZES = (0, 1, 37, 229)
MATRIX = "memref<?x?xf64>"

SUPPORT = f"""
func.func private @make(%n: index, %seed: index) -> {MATRIX} {{
  %least = arith.constant 20 : index
  %side = arith.maxsi %n, %least : index
  %m = memref.alloc(%side, %side) : {MATRIX}
  %scale = arith.constant 1009.0 : f64
  affine.for %i = 0 to %side {{
    affine.for %j = 0 to %side {{
      %mixed = affine.apply affine_map<(i, j)[s] -> (i * 131 + j * 71 + s)>(%i, %j)[%seed]
      %rest = affine.apply affine_map<(x) -> (x mod 1009 + 1)>(%mixed)
      %bits = arith.index_cast %rest : index to i64
      %float = arith.sitofp %bits : i64 to f64
      %small = arith.divf %float, %scale : f64
      %isDiagonal = arith.cmpi eq, %i, %j : index
      %x = arith.select %isDiagonal, %scale, %small : f64
      affine.store %x, %m[%i, %j] : {MATRIX}
    }}
  }} {{pare.final}}
  return %m : {MATRIX}
}}
func.func private @report(%m: {MATRIX}) {{
  %c0 = arith.constant 0 : index
  %side = memref.dim %m, %c0 : {MATRIX}
  %zero = arith.constant 0 : i64
  %factor = arith.constant 1000003 : i64
  %hash = affine.for %i = 0 to %side iter_args(%rows = %zero) -> i64 {{
    %row = affine.for %j = 0 to %side iter_args(%before = %rows) -> i64 {{
      %x = affine.load %m[%i, %j] : {MATRIX}
      %bits = arith.bitcast %x : f64 to i64
      %shifted = arith.muli %before, %factor : i64
      %after = arith.addi %shifted, %bits : i64
      affine.yield %after : i64
    }}
    affine.yield %row : i64
  }} {{pare.final}}
  vector.print %hash : i64
  memref.dealloc %m : {MATRIX}
  return
}}
"""


def call(name, size):
    lines = [f"%n = arith.constant {size} : index"]
    for seed, matrix in enumerate("abc"):
        lines.append(f"%{matrix}.seed = arith.constant {seed * 400} : index")
        lines.append(
            f"%{matrix} = func.call @make(%n, %{matrix}.seed) : (index, index) -> {MATRIX}"
        )
    lines.append(f"func.call @{name}(%a, %b, %c, %n) : ({MATRIX}, {MATRIX}, {MATRIX}, index) -> ()")
    lines.append(f'vector.print str "{name} {size}\\n"')
    lines += [f"func.call @report(%{matrix}) : ({MATRIX}) -> ()" for matrix in "abc"]
    return "scf.execute_region {\n" + "\n".join(lines) + "\nscf.yield\n}\n"


def main():
    kernels = Path(sys.argv[1]).read_text()
    names = re.findall(r"^func\.func @(\w+)", kernels, re.MULTILINE)
    calls = "".join(call(name, size) for name in names for size in SIZES)
    program = f"{kernels}{SUPPORT}func.func @main() {{\n{calls}return\n}}\n"
    expected = run([["pare", "run", "-O0", "-"]], program, Path()).splitlines()
    assert len(expected) == 4 * len(SIZES) * len(names) > 0
    for label in ("wide", "narrow"):
        (tool, *_, optimize), execute = PIPELINES[label]
        actual = run([[tool, optimize], execute], program, Path()).splitlines()
        for line, (left, right) in enumerate(zip(expected, actual, strict=True)):
            assert left == right, f"{label}: {expected[line - line % 4]}"


main()
