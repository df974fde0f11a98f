"""Each round allocates so much that a leak would dwarf the allocators' own slack."""

import contextlib
import resource
from pathlib import Path

import numpy as np
import pytest

import pare

SOURCE = Path(__file__).parent / "Inputs/objects.mlir"
LENGTH = 50_000


def measure_growth(work, rounds):
    """In megabytes, after a first few rounds."""

    def measure():
        pages = int(Path("/proc/self/statm").read_text().split()[1])
        return pages * resource.getpagesize() / 2**20

    for _ in range(3):
        work()
    before = measure()
    for _ in range(rounds):
        work()
    return measure() - before


@pytest.fixture(scope="module")
def program():
    return pare.compile(SOURCE)


def test_kept_results_show(program):
    kept = []
    assert measure_growth(lambda: kept.append(program.scratch(LENGTH, 0)), 400) > 40


@pytest.mark.parametrize(
    "work",
    [
        lambda it: it.scratch(LENGTH, 0),
        lambda it: it.scratch(LENGTH, LENGTH),
        lambda it: it.divide(it.count_down(LENGTH), 5),
        lambda it: it.divide(it.count_down(LENGTH), "wrong"),
        lambda it: it.open(it.some(1, it.count_down(LENGTH))),
        lambda it: it.set(np.ones(LENGTH), 0, 1),
        lambda it: it.set(np.ones(LENGTH), -1, 1),
        lambda it: it.set(np.ones(LENGTH), 0, "wrong"),
    ],
)
def test_call_leaks_nothing(program, work):
    def attempt():
        with contextlib.suppress(pare.CheckError, TypeError):
            work(program)

    assert measure_growth(attempt, 200) < 20


def test_program_releases_its_globals():
    def work():
        program = pare.compile(SOURCE)
        program.exchange(program.count_down(20 * LENGTH))

    assert measure_growth(work, 10) < 100
