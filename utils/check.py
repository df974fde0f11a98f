"""Runs the tests and the format, lint and type checks, and counts the outcomes."""

import argparse
import json
import os
import shlex
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from enum import Enum
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parent.parent
TOOLS = Path(sys.executable).parent
SOURCE_DIRECTORIES = (
    "bench",
    "cmake",
    "examples",
    "include",
    "lib",
    "python",
    "runtime",
    "test",
    "tools",
    "utils",
)


class Outcome(Enum):
    PASSED = "passed"
    FAILED = "failed"
    SKIPPED = "skipped"


def find_sources(*suffixes: str) -> list[Path]:
    paths = (path for name in SOURCE_DIRECTORIES for path in (ROOT / name).rglob("*"))
    return sorted(path for path in paths if path.suffix in suffixes)


def run(name: str, *command: str | Path) -> Outcome:
    """Runs one check, and shows its output if it fails."""
    result = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if result.returncode == 0:
        print(f"PASS: {name}\n", end="", flush=True)
        return Outcome.PASSED
    print(f"FAIL: {name}\n{result.stdout.decode(errors='replace')}\n", end="", flush=True)
    return Outcome.FAILED


def conclude(outcomes: list[Outcome], status: int) -> list[Outcome]:
    """A runner that fails without a failed test counts as one."""
    return outcomes + [Outcome.FAILED] * (status != 0 and Outcome.FAILED not in outcomes)


class Checks:
    def __init__(self, build: Path, clang_suffix: str) -> None:
        self.build = build
        self.clang_format = "clang-format" + clang_suffix
        self.clang_tidy = "clang-tidy" + clang_suffix

    def lit(self) -> Iterator[Outcome]:
        report = self.build / "lit-results.json"
        report.unlink(missing_ok=True)
        command: list[str | Path] = [TOOLS / "lit", "-sv", "--show-unsupported", "-o", report]
        status = subprocess.call([*command, self.build / "test"])
        tests = json.loads(report.read_text())["tests"] if report.exists() else []
        known = {"PASS": Outcome.PASSED, "UNSUPPORTED": Outcome.SKIPPED}
        outcomes = [known.get(test["code"], Outcome.FAILED) for test in tests]
        yield from conclude(outcomes, status)

    def pytest(self) -> Iterator[Outcome]:
        report = self.build / "pytest-results.xml"
        report.unlink(missing_ok=True)
        environment = os.environ | {
            "PATH": f"{self.build / 'bin'}{os.pathsep}{os.environ['PATH']}",
            "PYTHONPATH": str(self.build / "python"),
        }
        command = ["timeout", "1800", str(TOOLS / "pytest"), "-q", "-rs", f"--junitxml={report}"]
        status = subprocess.call([*command, "test/Python"], cwd=ROOT, env=environment)
        cases = ElementTree.parse(report).iter("testcase") if report.exists() else []
        known = {"failure": Outcome.FAILED, "error": Outcome.FAILED, "skipped": Outcome.SKIPPED}
        outcomes = [
            next((known[it.tag] for it in case if it.tag in known), Outcome.PASSED)
            for case in cases
        ]
        yield from conclude(outcomes, status)

    def format(self) -> Iterator[Outcome]:
        sources = find_sources(".c", ".cpp", ".h")
        yield run("clang-format", self.clang_format, "--dry-run", "--Werror", *sources)
        yield run("ruff format", TOOLS / "ruff", "format", "--diff")

    def reformat(self) -> Iterator[Outcome]:
        yield run("clang-format", self.clang_format, "-i", *find_sources(".c", ".cpp", ".h"))
        yield run("ruff format", TOOLS / "ruff", "format")

    def python(self) -> Iterator[Outcome]:
        yield run("ruff check", TOOLS / "ruff", "check")
        # Only the build has the package whole, with its stubs and generated modules.
        others = ROOT / "test", ROOT / "python/pare"
        sources = [
            path for path in find_sources(".py") if not any(map(path.is_relative_to, others))
        ]
        yield run("mypy", TOOLS / "mypy", self.build / "python/pare", *sources)

    def tidy(self) -> Iterator[Outcome]:
        objects = {}
        for entry in json.loads((self.build / "compile_commands.json").read_text()):
            words = shlex.split(entry["command"])
            objects[Path(entry["file"]).resolve()] = self.build / words[words.index("-o") + 1]
        with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
            yield from pool.map(
                lambda source: self.tidy_file(source, objects.get(source)),
                find_sources(".c", ".cpp"),
            )

    def tidy_file(self, source: Path, object_file: Path | None) -> Outcome:
        """Lints `source`, unless it has passed since it or its headers last changed."""
        name = source.relative_to(ROOT)
        # The build renews an object file whenever one of its headers changes.
        inputs = [object_file] if object_file else find_sources(".h")
        inputs += [source, *(ROOT / directory / ".clang-tidy" for directory in name.parents)]
        state = str([path.stat().st_mtime_ns for path in inputs if path.exists()])
        stamp = self.build / "tidy" / f"{name}.passed"
        if stamp.exists() and stamp.read_text() == state:
            return Outcome.PASSED

        includes = "-Ibench", "-Iruntime", "-Iruntime/include"
        flags = ["-p", str(self.build)] if object_file else ["--", *includes]
        outcome = run(f"clang-tidy {name}", self.clang_tidy, "--quiet", source, *flags)
        if outcome == Outcome.PASSED:
            stamp.parent.mkdir(parents=True, exist_ok=True)
            stamp.write_text(state)
        return outcome


def main() -> int:
    groups = {
        "lit": Checks.lit,
        "pytest": Checks.pytest,
        "format": Checks.format,
        "python": Checks.python,
        "tidy": Checks.tidy,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="a finished build")
    parser.add_argument("--clang-suffix", default="-22", help="what follows the Clang tools' names")
    parser.add_argument("--only", choices=groups, help="run one group of checks")
    parser.add_argument("--reformat", action="store_true", help="format the sources instead")
    options = parser.parse_args()

    checks = Checks(options.build.resolve(), options.clang_suffix)
    chosen = [group for name, group in groups.items() if options.only in (None, name)]
    try:
        if options.reformat:
            return int(Outcome.FAILED in list(checks.reformat()))
        counts = Counter(outcome for group in chosen for outcome in group(checks))
    except FileNotFoundError as error:
        sys.exit(f"error: cannot find {error.filename}")
    print(", ".join(f"{counts[outcome]} {outcome.value}" for outcome in Outcome))
    return int(counts[Outcome.FAILED] > 0)


if __name__ == "__main__":
    sys.exit(main())
