"""Compares what a program printed with the evaluator's outcomes, and with other runs.

A transcript is the lines of one case. Each call starts with the name of the case, a finalizer
prints `closed NUMBER`, and a failed check is `failed LINE:COLUMN: MESSAGE`.
"""

import itertools
import re


class FaultError(Exception):
    pass


def split(output):
    """The transcript of each seed."""
    transcripts, lines = {}, []
    for line in output.splitlines():
        if start := re.fullmatch(r"case(\d+)", line):
            lines = transcripts.setdefault(int(start[1]), [])
        lines.append(line)
    return transcripts


def is_finalizer(line):
    return line.startswith("closed")


def first_call(lines):
    return [*lines[:1], *itertools.takewhile(lambda line: line != lines[0], lines[1:])]


def require_same(title, actual, expected):
    for at, (lhs, rhs) in enumerate(itertools.zip_longest(actual, expected)):
        if lhs != rhs:
            raise FaultError(f"{title}: line {at + 1} is {lhs!r}, not {rhs!r}")


def require_lines(transcript, expected, source):
    """The evaluator names a check by the comment on its line of the source."""

    def name_check(line):
        failure = re.match(r"failed (\d+):", line)
        return f"failed {source[int(failure[1]) - 1].split('// ')[-1]}" if failure else line

    lines = [name_check(it) for it in transcript if not is_finalizer(it)]
    require_same(f"{expected[0]}, against the evaluator", lines, expected)


def require_outcome(transcript, outcome, source):
    """Also, each resource that no global holds is finalized once, and not while it is needed."""
    require_lines(transcript, outcome.lines, source)
    finalized = [(line, at) for at, line in enumerate(transcript) if is_finalizer(line)]
    actual = sorted((line, at - earlier) for earlier, (line, at) in enumerate(finalized))
    expected = sorted(outcome.finalized)
    title = f"{outcome.lines[0]}, among the sorted finalizers"
    require_same(title, [line for line, _ in actual], [line for line, _ in expected])
    for (line, time), (_, earliest) in zip(actual, expected, strict=True):
        if time < earliest:
            raise FaultError(f"{title}: {line!r} follows {time} other lines, not {earliest}")


def require_same_call(title, library, executable):
    """On its way out from a failed check, a library runs finalizers and an executable does not."""
    if executable[-1].startswith("failed"):
        common, unwinding = library[: len(executable) - 1], library[len(executable) - 1 :]
        library = [*common, *itertools.dropwhile(is_finalizer, unwinding)]
    require_same(f"{title}, against the executable", library, executable)
