"""Measures how the whole compiler scales with functions, blocks and loop nests."""

import argparse
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from harness import HERE
from report import cpu_model, format_header, format_row, update_page
from scaling import branches, watch

VECTOR = "memref<?xf64>"


def functions(count: int) -> Iterator[str]:
    """Each is a recursion over a list, with a checked division, and calls the one before."""
    yield "rc.type @List { Nil, Cons(i64, !rc.ref<@List>) }\n!List = !rc.ref<@List>"
    yield "func.func private @map0(i64, !List {rc.owned}) -> !List"
    for i in range(1, count + 1):
        yield f"""func.func @map{i}(%n: i64, %xs: !List {{rc.owned}}) -> !List
    attributes {{rc.implicit}} {{
  %r = rc.match %xs : !List -> !List
  case @Nil {{
    %other = func.call @map{i - 1}(%n, %xs) : (i64, !List) -> !List
    rc.yield %other : !List
  }}
  case @Cons(%x: i64, %rest: !List) {{
    %y = arith.divui %n, %x : i64
    %tail = func.call @map{i}(%y, %rest) : (i64, !List) -> !List
    %cell = rc.new @List::@Cons(%y, %tail : i64, !List)
    rc.yield %cell : !List
  }}
  return %r : !List
}}"""


def chain(count: int) -> Iterator[str]:
    """Private functions, each called once, which inlining would move again and again."""
    yield "func.func private @step0(i64) -> i64"
    for i in range(1, count + 1):
        yield f"""func.func {"private " * (i < count)}@step{i}(%x: i64) -> i64 {{
  %y = func.call @step{i - 1}(%x) : (i64) -> i64
  vector.print %y : i64
  return %y : i64
}}"""


def nests(count: int) -> Iterator[str]:
    """One function, in which each nest adds the outer product of two vectors to a matrix."""
    yield f"func.func @all(%n: index, %a: {VECTOR}, %b: {VECTOR}, %c: memref<?x?xf64>) {{"
    for shift in range(count):
        yield f"""  affine.for %i = 0 to %n {{
    affine.for %j = 0 to %n {{
      %x = affine.load %a[%i + {shift}] : {VECTOR}
      %y = affine.load %b[%j] : {VECTOR}
      %old = affine.load %c[%i, %j] : memref<?x?xf64>
      %product = arith.mulf %x, %y : f64
      %sum = arith.addf %old, %product : f64
      affine.store %sum, %c[%i, %j] : memref<?x?xf64>
    }}
  }}"""
    yield "  return\n}"


SHAPES: dict[str, tuple[Callable[[int], Iterator[str]], int]] = {
    "Functions": (functions, 200),
    "Functions in a chain of calls": (chain, 1000),
    "Diamonds of blocks in a function": (branches, 500),
    "Nests in a function": (nests, 10),
}


def measure(pare: str, lines: Iterator[str]) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "source.mlir")
        source.write_text("\n".join(lines))
        return watch(pare, "build", "--emit=obj", source, "-o", Path(folder, "code.o"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pare", default="build/bin/pare", metavar="PATH")
    parser.add_argument("--update", action="store_true", help="record the table in docs/limits.md")
    parser.add_argument("--shrink", type=int, default=1, metavar="N", help="divide the sizes by N")
    options = parser.parse_args()
    lines = [*format_header("More of", ["Count", "Seconds", "Times", "Peak MB", "Times"])]
    for name, (generate, full) in SHAPES.items():
        count = max(1, full // options.shrink)
        small, large = (measure(options.pare, generate(it)) for it in (count, 10 * count))
        cells = [f"{count:,} and {10 * count:,}"]
        for before, after, digits in zip(small, large, (2, 0), strict=True):
            cells += [f"{before:.{digits}f} and {after:.{digits}f}", f"{after / before:.1f}"]
        lines.append(format_row(name, cells, []))
    table = "\n".join(lines)
    print(table)
    if options.update:
        update_page(
            HERE.parent / "docs/limits.md", "growth", f"\n{table}\n\nCPU: {cpu_model()}.\n\n"
        )


if __name__ == "__main__":
    main()
