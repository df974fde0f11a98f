"""Prints the benchmark's table for made-up timings."""

from checked_report import CheckedTimings, format_checked_table

checked = {"merge": CheckedTimings(8, 2, 1), "sieve": CheckedTimings(1, 1, 2)}
print(*format_checked_table(checked), sep="\n")
