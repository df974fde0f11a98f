"""The functions that numba_counts.py compiles, each with the arguments of its calls."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numba import njit, types
from numba.typed import Dict, List

Arguments = Callable[[], list[tuple[Any, ...]]]
PROGRAMS: list[tuple[Callable[..., Any], Arguments]] = []


def program(arguments: Arguments) -> Callable[[Callable[..., Any]], None]:
    return lambda function: PROGRAMS.append((function, arguments))


def helper(function: Callable[..., Any]) -> Any:
    return njit(function)


def data(*shape: int) -> Any:
    return np.random.default_rng(list(shape)).random(shape)


@program(lambda: [(2.0, data(100), data(100))])
def axpy(a: float, x: Any, y: Any) -> Any:
    for i in range(len(x)):
        y[i] += a * x[i]
    return y


@program(lambda: [(data(20, 30),)])
def row_norms(matrix: Any) -> Any:
    norms = np.empty(len(matrix))
    for i, row in enumerate(matrix):
        norms[i] = np.sqrt((row * row).sum())
    return norms


@program(lambda: [(data(100), 5)])
def moving_average(x: Any, width: int) -> Any:
    means = np.zeros(len(x) - width + 1)
    for i in range(len(means)):
        window = x[i : i + width]
        means[i] = window.mean()
    return means


@helper
def distance(p: Any, q: Any) -> Any:
    total = 0.0
    for k in range(len(p)):
        total += (p[k] - q[k]) ** 2
    return total


@program(lambda: [(data(40, 3), data(5, 3))])
def nearest(points: Any, centers: Any) -> Any:
    labels = np.zeros(len(points), np.int64)
    for i in range(len(points)):
        best = np.inf
        for j in range(len(centers)):
            d = distance(points[i], centers[j])
            if d < best:
                best, labels[i] = d, j
    return labels


@program(lambda: [(data(50), 11)])
def double_buffer(u: Any, steps: int) -> Any:
    v = u.copy()
    for _ in range(steps):
        for i in range(1, len(u) - 1):
            v[i] = 0.5 * (u[i - 1] + u[i + 1])
        u, v = v, u
    return u


@helper
def halves(x: Any) -> Any:
    middle = len(x) // 2
    return x[:middle], x[middle:]


@program(lambda: [(data(128),)])
def tuples(x: Any) -> Any:
    while len(x) > 1:
        left, right = halves(x)
        x = left if left[0] > right[0] else right
    return x, len(x)


@program(lambda: [(data(30), data(31), flag) for flag in (False, True)])
def branches(a: Any, b: Any, prefer_first: bool) -> Any:
    total = 0.0
    for i in range(min(len(a), len(b))):
        if prefer_first and a[i] > 0.3:
            source = a
        elif b[i] > 0.5:
            source = b
        else:
            continue
        total += source[i]
    return total


@helper
def merge_sort(x: Any) -> Any:
    if len(x) < 2:
        return x.copy()
    left, right = merge_sort(x[: len(x) // 2]), merge_sort(x[len(x) // 2 :])
    merged = np.empty_like(x)
    i = j = 0
    for k in range(len(x)):
        if j == len(right) or (i < len(left) and left[i] <= right[j]):
            merged[k] = left[i]
            i += 1
        else:
            merged[k] = right[j]
            j += 1
    return merged


@program(lambda: [(data(41),)])
def recursion(x: Any) -> Any:
    return merge_sort(x)[len(x) // 2]


@program(lambda: [(data(12, 9),)])
def expressions(x: Any) -> Any:
    centered = x - x.sum(axis=0) / len(x)
    return np.where(centered > 0, centered, 0.1 * centered).T.copy()


@program(lambda: [(data(60),)])
def plain_list(x: Any) -> Any:
    stack = [0]
    spans = []
    for i in range(1, len(x)):
        while stack and x[stack[-1]] <= x[i]:
            stack.pop()
        spans.append(i - stack[-1] if stack else i + 1)
        stack.append(i)
    return spans


@program(lambda: [(data(64), 8)])
def typed_list(x: Any, size: int) -> Any:
    chunks = List()
    for start in range(0, len(x), size):
        chunks.append(x[start : start + size])
    best = chunks[0]
    for chunk in chunks:
        if chunk.max() > best.max():
            best = chunk
    return best


@program(lambda: [((data(80) * 10).astype(np.int64),)])
def typed_dict(keys: Any) -> Any:
    counts = Dict.empty(types.int64, types.int64)
    for key in keys:
        counts[key] = counts.get(key, 0) + 1
    total = 0
    for key, count in counts.items():
        total += key * count * count
    return total


@program(lambda: [("the quick brown fox jumps over the lazy dog", "o")])
def strings(text: str, letter: str) -> Any:
    longest = ""
    for word in text.split(" "):
        if letter in word and len(word) > len(longest):
            longest = word
    return longest + "!"


@program(lambda: [(data(20), data(20) + 1), (data(20), data(21)), (data(20), np.zeros(20))])
def raises(x: Any, weights: Any) -> Any:
    if len(x) != len(weights):
        raise ValueError("the lengths differ")
    total = 0.0
    for i in range(len(x)):
        total += x[i] / weights[i]
    return total


@helper
def checked_row(matrix: Any, i: int) -> Any:
    if i >= len(matrix):
        raise IndexError("no such row")
    return matrix[i]


@program(lambda: [(data(10, 4), np.array([3, 1, 4, 1, last])) for last in (5, 50)])
def raising_helper(matrix: Any, rows: Any) -> Any:
    total = 0.0
    for i in rows:
        total += checked_row(matrix, i)[0]
    return total
