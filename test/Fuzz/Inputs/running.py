"""Builds and runs modules under limits, and says how two runs differ."""

import itertools
import os
import re
import signal
import subprocess
from typing import NamedTuple

CHECK_FAILED, TIMED_OUT = 3, 124
SANITIZER = {
    "ASAN_OPTIONS": "hard_rss_limit_mb=4000:allocator_may_return_null=1:allow_user_poisoning=0"
    ":detect_leaks=0:malloc_context_size=0:quarantine_size_mb=32",
    "UBSAN_OPTIONS": "halt_on_error=1:print_stacktrace=1",
}


class Run(NamedTuple):
    status: int
    output: str
    errors: str

    def fails_check(self):
        return self.status == CHECK_FAILED and "check failed" in self.errors

    def is_exhausted(self):
        """Whether it ran out of time, memory or stack."""
        if self.status == CHECK_FAILED:
            return bool(re.search("out of memory|stack overflow", self.errors))
        return self.status in (TIMED_OUT, -signal.SIGXCPU)


class FaultError(Exception):
    """The `symptom` stays the same while a program shrinks."""

    def __init__(self, symptom, details):
        super().__init__(f"{symptom}\n{details[:1500]}".strip())
        self.symptom = symptom


def describe(run):
    """An abnormal end, without the names and numbers that depend on the program."""
    if run.status in (TIMED_OUT, -signal.SIGXCPU):
        return "hangs"
    message = re.search(r"(?:error|ERROR|Assertion):? (.*)", run.errors)
    gist = re.sub(r"[%@#][\w.]+|'[^']*[<!][^']*'|\d+", "_", message[1])[:80] if message else ""
    return f"ends with status {run.status} {gist}".strip()


def require_same(run, expected):
    if run == expected:
        return
    if run.status not in (0, expected.status) and not run.fails_check():
        raise FaultError(f"the program {describe(run)}", run.errors)
    lines = [
        [*it.output.splitlines(), *it.errors.splitlines(), f"status {it.status}"]
        for it in (run, expected)
    ]
    pairs = enumerate(itertools.zip_longest(*lines), 1)
    wrong = (f"line {at} is {got!r}, not {due!r}" for at, (got, due) in pairs if got != due)
    raise FaultError("the run differs", next(wrong, ""))


class Tools:
    """The compiler in the directory `bin`. What it builds goes to `scratch`."""

    def __init__(self, bin_, scratch):
        self.bin, self.scratch = bin_, scratch
        self.is_sanitized = b"__asan_init" in (bin_ / "pare").read_bytes()
        self.environment = SANITIZER | os.environ | {"POCL_CACHE_DIR": str(scratch / "pocl")}
        # By default, PoCL compiles a kernel again for each size of grid, and OpenMP's threads spin.
        self.environment |= {"POCL_WORK_GROUP_SPECIALIZATION": "0", "OMP_WAIT_POLICY": "passive"}

    def call(self, command, text="", seconds=120, memory=4_000_000_000):
        # A sanitizer reserves terabytes of address space, so it caps memory itself.
        caps = [f"--cpu={seconds * 5}:"] if self.is_sanitized else [f"--cpu={seconds}:"]
        caps += [f"--data={memory}"] * (not self.is_sanitized)
        limited = ["timeout", "600", "prlimit", "--core=0", *caps, *command]
        done = subprocess.run(
            limited, input=text, capture_output=True, errors="replace", env=self.environment
        )
        return Run(done.returncode, done.stdout, done.stderr)

    def compile(self, tool, *options, text):
        run = self.call([self.bin / tool, *options], text)
        if run.status != 0:
            raise FaultError(f"{tool} {describe(run)}", run.errors)
        return run.output

    def build(self, configuration, text, name):
        """All builds read standard input, so that their checks name the same file."""
        if configuration.passes:
            text = self.compile(*configuration.prepare(), text=text)
        executable = self.scratch / name
        self.compile("pare", "build", "-", *configuration.options, "-o", executable, text=text)
        return executable

    def expect(self, executable, words):
        """A run of the reference, or None if the program is too demanding to compare."""
        run = self.call([executable, *words], seconds=1, memory=500_000_000)
        if run.is_exhausted():
            return None
        if run.status < 0 or (run.errors and not run.fails_check()):
            raise FaultError(f"the program {describe(run)}", run.errors)
        return run

    def compare(self, executable, words, expected):
        require_same(self.call([executable, *words], seconds=60), expected)
