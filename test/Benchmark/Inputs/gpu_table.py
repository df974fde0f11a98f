"""Prints the GPU suite's tables for made-up timings."""

from gpu_report import Entry, Measurement, Timing, format_report


def measurement(name, sizes, traffic, seconds, failed=()):
    timings = {label: Timing(10 * time, time) for label, time in seconds.items()}
    return Measurement(Entry(name, sizes, [*seconds, *failed], traffic), timings)


product = {"cpu": 8, "pare": 2, "stock-8x32": 40, "stock-2x128": 16, "cublas": 1.5}
results = [
    measurement("product", {"ni": 10**4, "nj": 10**4, "nk": 10**4}, 0, product),
    measurement("copy", {"n": 1}, 10**9, {"cpu": 1, "pare": 2, "stock-256": 1, "memcpy": 0.5}),
    measurement("stencil", {"n": 1}, 2 * 10**9, {"cpu": 1, "pare": 1}, ["stock-256"]),
]
print(*format_report(results), sep="\n")
