"""Takes one measurement of the Python package, and prints its figures as JSON."""

import contextlib
import json
import resource
import sys
import time
import timeit
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from harness import FULL, QUICK, TINY, Array, Scale
from numba_kernels import TWINS, jit
from suite import KERNELS

import pare

DTYPES = {"I32": np.int32, "F32": np.float32, "F64": np.float64}

COPY_FIRST = """
func.func @copy_first(%a: memref<?xf64>, %b: memref<?xf64>) {
  %c0 = arith.constant 0 : index
  %x = memref.load %a[%c0] : memref<?xf64>
  memref.store %x, %b[%c0] : memref<?xf64>
  return
}"""

# It holds an object and a buffer at its check, and returns both.
ALLOCATING = """
!Numbers = !rc.array<f64>
func.func @pick(%a: memref<?xf64>, %i: index) -> (!Numbers, memref<?xf64>)
    attributes {rc.implicit} {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1.0 : f64
  %n = memref.dim %a, %c0 : memref<?xf64>
  %ones = rc.array.new %n, %one : !Numbers
  %copy = memref.alloc(%n) : memref<?xf64>
  linalg.square ins(%a : memref<?xf64>) outs(%copy : memref<?xf64>)
  %x = memref.load %copy[%i] : memref<?xf64>
  %changed = rc.array.set %ones[%c0], %x : !Numbers
  return %changed, %copy : !Numbers, memref<?xf64>
}"""


def fill(array: Array, random: np.random.Generator) -> Any:
    if array.element == "I32":
        return random.integers(1, array.limit, array.shape, np.int32, endpoint=True)
    values = random.random(array.shape).astype(DTYPES[array.element])
    return values + len(values) * np.eye(len(values)) if array.dominant else values


def time_kernel(name: str, scale: Scale, rounds: int) -> list[float]:
    """The seconds of Pare and of Numba."""
    kernel = next(it for it in KERNELS if it.name == name)
    sizes = scale.apply(kernel.sizes)
    random = np.random.default_rng(0)
    inputs = [fill(array, random) for array in kernel.describe_arrays(sizes)]
    functions = [pare.compile(kernel.source, threads=1).kernel, TWINS[name]]
    TWINS[name](*[0] * len(sizes), *kernel.scalars, *(it.copy() for it in inputs))
    best = [float("inf")] * 2
    for _ in range(rounds):
        outputs = [[it.copy() for it in inputs] for _ in functions]
        for position, (function, arrays) in enumerate(zip(functions, outputs, strict=True)):
            start = time.perf_counter()
            for _ in range(kernel.calls):
                function(*sizes.values(), *kernel.scalars, *arrays)
            best[position] = min(best[position], time.perf_counter() - start)
        # Either side may fuse what the other does not.
        for ours, theirs in zip(*outputs, strict=True):
            if not np.abs(ours - theirs).max() <= 1e-10 * np.abs(theirs).max():
                sys.exit(f"MISMATCH: {name} differs from Numba's")
    return best


def copy_first(a: Any, b: Any) -> None:
    b[0] = a[0]


def time_call(scale: Scale) -> list[float]:
    """The seconds of a call of Pare and of Numba."""
    number = scale.apply({"calls": 200_000})["calls"]
    functions = [pare.compile(COPY_FIRST).copy_first, jit(copy_first)]
    best = [float("inf")] * 2
    for _ in range(15):
        for position, function in enumerate(functions):
            a, b = np.ones(8), np.zeros(8)
            function(a, a)
            seconds = timeit.timeit(
                "f(a, b)", globals={"f": function, "a": a, "b": b}, number=number
            )
            best[position] = min(best[position], seconds / number)
            if b[0] != 1:
                sys.exit("MISMATCH: the call did nothing")
    return best


def watch_memory(work: Callable[[int], object], count: int) -> list[float]:
    """The count, and the resident MiB after a tenth of that much work and after all."""
    marks = []
    for part in range(count // 10), range(count // 10, count):
        for step in part:
            work(step)
        pages = int(Path("/proc/self/statm").read_text().split()[1])
        marks.append(pages * resource.getpagesize() / 2**20)
    return [count, *marks]


def measure(name: str, scale: Scale, rounds: int) -> list[float]:
    if name in TWINS:
        return time_kernel(name, scale, rounds)
    if name == "call":
        return time_call(scale)
    counts = scale.apply({"calls": 100_000, "compilations": 200})
    values = np.ones(500)
    program = pare.compile(ALLOCATING)

    def work(step: int) -> None:
        pick = (program if name == "calls" else pare.compile(ALLOCATING)).pick
        with contextlib.suppress(pare.CheckError):
            pick(values, step % 2 * len(values))

    return watch_memory(work, counts[name])


if __name__ == "__main__":
    scales = {it.name: it for it in (FULL, QUICK, TINY)}
    print(json.dumps(measure(sys.argv[1], scales[sys.argv[2]], int(sys.argv[3]))))
