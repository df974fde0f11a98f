"""Prints the benchmark's table for made-up timings."""

from report import CheckedTimings, Timings, format_checked_table, format_table
from suite import POLYBENCH

results = {kernel.name: Timings(8, 1, 2, 1, 0.5) for kernel in POLYBENCH}
results["transpose"] = Timings(1, 64, 32, 16, 0.5)
print(*format_table(results, threads=2), sep="\n")

checked = {"merge": CheckedTimings(8, 2, 1), "sieve": CheckedTimings(1, 1, 2)}
print(*format_checked_table(checked), sep="\n")
