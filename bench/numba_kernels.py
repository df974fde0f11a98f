"""Ten kernels of kernels/ for Numba, unchecked, with the same order of operations.

They are tuned as its users would: sums and invariant elements are in local variables, and no
subscript can be negative, so that no test for wrapping around keeps a loop from vectorizing.
"""

import math
from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Kernel = Callable[..., None]


def jit(function: Kernel) -> Kernel:
    compiled: Kernel = numba.njit(boundscheck=False, error_model="numpy", fastmath={"contract"})(
        function
    )
    return compiled


@jit
def gemm(
    ni: int, nj: int, nk: int, alpha: float, beta: float, c: Array, a: Array, b: Array
) -> None:
    for i in range(ni):
        for j in range(nj):
            c[i, j] *= beta
        for k in range(nk):
            factor = alpha * a[i, k]
            for j in range(nj):
                c[i, j] += factor * b[k, j]


@jit
def syrk(n: int, m: int, alpha: float, beta: float, c: Array, a: Array) -> None:
    for i in range(n):
        for j in range(i + 1):
            total = c[i, j] * beta
            for k in range(m):
                total += alpha * a[i, k] * a[j, k]
            c[i, j] = total


@jit
def atax(m: int, n: int, a: Array, x: Array, y: Array, t: Array) -> None:
    for j in range(n):
        y[j] = 0.0
    for i in range(m):
        total = 0.0
        for j in range(n):
            total += a[i, j] * x[j]
        t[i] = total
        for j in range(n):
            y[j] += a[i, j] * total


@jit
def lu(n: int, a: Array) -> None:
    for i in range(n):
        for j in range(n):
            total = a[i, j]
            for k in range(min(i, j)):
                total -= a[i, k] * a[k, j]
            a[i, j] = total / a[j, j] if j < i else total


@jit
def floyd_warshall(n: int, d: Array) -> None:
    for k in range(n):
        for i in range(n):
            first = d[i, k]
            for j in range(n):
                d[i, j] = min(d[i, j], np.int32(first + d[k, j]))


@jit
def smooth(n: int, a: Array, b: Array) -> None:
    for i in range(n - 2):
        above, row, below, out = a[i, 1:], a[i + 1], a[i + 2, 1:], b[i + 1, 1:]
        middle, right = row[1:], row[2:]
        for j in range(n - 2):
            out[j] = 0.2 * (middle[j] + row[j] + right[j] + below[j] + above[j])


@jit
def jacobi_2d(steps: int, n: int, a: Array, b: Array) -> None:
    for _ in range(steps):
        smooth(n, a, b)
        smooth(n, b, a)


@jit
def diffuse(n: int, a: Array, b: Array) -> None:
    for i in range(n - 2):
        for j in range(n - 2):
            for k in range(n - 2):
                centre = a[i + 1, j + 1, k + 1]
                b[i + 1, j + 1, k + 1] = (
                    0.125 * (a[i + 2, j + 1, k + 1] - 2.0 * centre + a[i, j + 1, k + 1])
                    + 0.125 * (a[i + 1, j + 2, k + 1] - 2.0 * centre + a[i + 1, j, k + 1])
                    + 0.125 * (a[i + 1, j + 1, k + 2] - 2.0 * centre + a[i + 1, j + 1, k])
                    + centre
                )


@jit
def heat_3d(steps: int, n: int, a: Array, b: Array) -> None:
    for _ in range(steps):
        diffuse(n, a, b)
        diffuse(n, b, a)


@jit
def polynomial(n: int, m: int, c: Array, a: Array, b: Array) -> None:
    c[:] = 0
    for i in range(n):
        factor, shifted = a[i], c[i:]
        for j in range(m):
            shifted[j] += factor * b[j]


@jit
def transpose(n: int, m: int, a: Array, b: Array) -> None:
    for i in range(n):
        for j in range(m):
            b[j, i] = a[i, j]


@jit
def n_body(n: int, m: int, dt: float, p: Array, v: Array, q: Array, mass: Array) -> None:
    for i in range(n):
        ax = ay = az = 0.0
        for j in range(m):
            dx, dy, dz = q[0, j] - p[0, i], q[1, j] - p[1, i], q[2, j] - p[2, i]
            square = dx * dx + dy * dy + dz * dz + 0.01
            pull = mass[j] / (square * math.sqrt(square))
            ax += pull * dx
            ay += pull * dy
            az += pull * dz
        v[0, i] += dt * ax
        v[1, i] += dt * ay
        v[2, i] += dt * az


TWINS = {
    "gemm": gemm,
    "syrk": syrk,
    "atax": atax,
    "lu": lu,
    "floyd-warshall": floyd_warshall,
    "jacobi-2d": jacobi_2d,
    "heat-3d": heat_3d,
    "polynomial": polynomial,
    "transpose": transpose,
    "n-body": n_body,
}
