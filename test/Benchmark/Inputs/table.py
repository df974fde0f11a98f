"""Prints the benchmark's table for made-up timings."""

from report import Timings, format_table
from suite import CORE

results = {kernel.name: Timings(8, 1, 2, 1, 0.5) for kernel in CORE}
results["lu"] = Timings(1, 64, 32, 16, 0.5)
print(*format_table(results, threads=2), sep="\n")
