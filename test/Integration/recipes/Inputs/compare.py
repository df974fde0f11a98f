"""Compares builds of the kernels.

compare.py behaviour KERNELS REFERENCE CANDIDATE
    Both print the same and end the same way, on bounds that succeed and that fail.
compare.py checks KERNELS REFERENCE... CANDIDATE
    Prints the checks that each counting build executes. The candidate must need no
    more than a reference in any kernel, and fewer in all.
"""

import re
import subprocess
import sys

SIZE = 4096
BOUNDS = [0, 1, 2, 3, 100, SIZE - 1, SIZE, SIZE + 1, SIZE + 2, 5000, 2**31 - 1]


def run(program, kernel, bound):
    done = subprocess.run([program, kernel, str(bound)], capture_output=True, text=True)
    # A panic's message holds the thread's id.
    return done.returncode, done.stdout, re.sub(r"'main' \(\d+\)", "'main'", done.stderr)


def compare_behaviour(kernels, reference, candidate):
    for kernel in kernels:
        expected = {bound: run(reference, kernel, bound) for bound in BOUNDS}
        assert expected[SIZE][0] == 0 and expected[5000][0] != 0, f"{kernel} tests nothing"
        for bound in BOUNDS:
            actual = run(candidate, kernel, bound)
            assert actual == expected[bound], (kernel, bound, expected[bound], actual)


def compare_checks(kernels, *programs):
    rows = [[int(run(p, kernel, SIZE)[2].split()[-1]) for p in programs] for kernel in kernels]
    totals = [sum(column) for column in zip(*rows, strict=True)]
    for name, row in zip([*kernels, "total"], [*rows, totals], strict=True):
        print(name, *row, sep="\t")
    assert all(row[-1] <= min(row[:-1]) for row in rows), "a kernel executes more checks"
    assert totals[-1] < min(totals[:-1]), "no check was removed"


compare = {"behaviour": compare_behaviour, "checks": compare_checks}[sys.argv[1]]
compare(sys.argv[2].split(","), *sys.argv[3:])
