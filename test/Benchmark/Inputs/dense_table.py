"""Prints the dense suite's tables and chart for made-up timings."""

from chart import draw_chart
from dense_report import format_report
from results import Duel, Result

gemm = Result(
    {"clang": 8, "polly": 4, "pare": 1, "unchecked": 1, "openblas": 1}
    | {"polly-threads": 2, "pare-threads": 0.5},
    {"polly": 9, "pare": 0.5, "pare-threads": 0.75},
    {"unchecked": Duel(1, 0.03), "openblas": Duel.of_pairs([0.8, 0.8, 5])},
)
transpose = Result(
    {"clang": 1, "polly": 1, "pare": 2, "unchecked": 2, "polly-threads": 1, "pare-threads": 1},
    {"polly": 0.25, "pare": 2.5},
    {"unchecked": Duel(1 / 1.21, 0.04)},
)
results = {"transpose": transpose, "gemm": gemm}
print(*format_report(results, threads=2), draw_chart(results), sep="\n")
