"""Has Z3 judge every decision that --eliminate-constraints makes on the given files.

An input is MLIR, LLVM IR (.ll), or a directory that `proofs=` has filled. The exit status is 0
only if Z3 agrees with each query. See docs/proofs.md.
"""

import argparse
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from subprocess import PIPE

from integer_blasting import to_integers

NARROW_WIDTH = 8
LOGIC = "\n(set-logic QF_BV)\n"
UNRELATED = "; The rest of the path"
AGREED, AGREED_NARROW, REFUTED, UNDECIDED = "unsat", "unsat at 8 bits", "sat", "timed out"
# Z3's own count of work stops it at the same place on every machine and under any load.
DEFAULT_EFFORT = 20_000_000
QUICK_EFFORT = 400_000
# If the limit interrupts an assertion, the answer that follows is to some other query.
GAVE_UP = re.compile(r'(\(error "[^"]*(resource limit exceeded|canceled)"\)\n)+\w+')


class ToolError(Exception):
    """A tool failed, or gave an answer that cannot be read."""


@dataclass
class Query:
    path: Path
    source: Path
    verdict: str = UNDECIDED

    @property
    def narrow(self) -> Path:
        return self.path.with_suffix(".narrow.smt2")

    def heading(self) -> list[str]:
        """What is claimed, and where."""
        return [line.removeprefix("; ") for line in self.path.read_text().splitlines()[:2]]


def run(command: Sequence[str | Path], text: bytes = b"") -> bytes:
    result = subprocess.run(command, input=text, capture_output=True)
    if result.returncode != 0:
        output = (result.stderr or result.stdout).decode(errors="replace")
        raise ToolError(f"{command[0]} failed:\n{output}")
    return result.stdout


def write_proofs(source: Path, directory: Path, options: argparse.Namespace) -> None:
    command = ["pare-opt", "--allow-unregistered-dialect", "--split-input-file"]
    if options.insert_checks:
        command.append("--insert-checks")
    command.append(f"--eliminate-constraints=proofs={{{directory}}} reproducers={options.slices}")
    if source.suffix == ".ll":
        run(command, run(["pare-translate", "--import-llvm", "--mlir-print-debuginfo", source]))
    else:
        run([*command, source.absolute()])


def find_queries(directory: Path, source: Path) -> list[Query]:
    paths = sorted(directory.glob("*.smt2"))
    return [Query(path, source) for path in paths if not path.name.endswith(".narrow.smt2")]


def solve(scripts: list[str], effort: int) -> list[str]:
    """Z3's answer to each script, from one process."""
    limit = f"(set-option :rlimit {effort})\n"
    if effort <= QUICK_EFFORT:
        # A reset takes longer than an easy query, though it lets Z3 simplify a hard one first.
        logic = LOGIC if all(LOGIC in script for script in scripts) else ""
        scripts = [script.replace(LOGIC, "\n") for script in scripts]
        bodies = (f"(push)\n{script}(pop)\n" for script in scripts)
        batch = limit + logic + "".join(bodies)
    else:
        batch = "".join(f"{limit}{script}(reset)\n" for script in scripts)
    result = subprocess.run(["z3", "-in", "-memory:4000"], input=batch, stdout=PIPE, text=True)
    answers = GAVE_UP.sub("unknown", result.stdout).split()
    if len(answers) != len(scripts) or not set(answers) <= {"sat", "unsat", "unknown"}:
        raise ToolError("z3 answered: " + " ".join(answers))
    return answers


def related_part(path: Path) -> str:
    script, cut, _ = path.read_text().partition("\n" + UNRELATED)
    return script + "\n(check-sat)\n" if cut else script


def judge(queries: list[Query], effort: int) -> None:
    def ask(read: Callable[[Query], str | None], limit: int, verdicts: dict[str, str]) -> None:
        scripts = [(query, read(query)) for query in queries if query.verdict == UNDECIDED]
        asked = [query for query, script in scripts if script]
        answers = solve([script for _, script in scripts if script], limit)
        for query, answer in zip(asked, answers, strict=True):
            query.verdict = verdicts.get(answer, UNDECIDED)

    def read_wide_as_integers(query: Query) -> str | None:
        script = related_part(query.path)
        widths = (int(width) for width in re.findall(r"\(_ BitVec (\d+)\)\)", script))
        return to_integers(script) if max(widths, default=0) > NARROW_WIDTH else None

    def read_if_shorter(query: Query) -> str | None:
        script = related_part(query.path)
        return script if script != query.path.read_text() else None

    def read_narrow(query: Query) -> str | None:
        return query.narrow.read_text() if query.narrow.exists() else None

    # Weaker premises are easier, but only the query as it was written can show a decision wrong.
    glance = min(effort, QUICK_EFFORT)
    ask(read_wide_as_integers, glance, {"unsat": AGREED})
    ask(read_if_shorter, glance, {"unsat": AGREED})
    ask(lambda query: query.path.read_text(), glance, {"unsat": AGREED, "sat": REFUTED})
    ask(read_narrow, effort, {"unsat": AGREED_NARROW})
    ask(lambda query: query.path.read_text(), effort, {"unsat": AGREED, "sat": REFUTED})
    ask(lambda query: to_integers(query.path.read_text()), effort // 10 + 1, {"unsat": AGREED})


def find_unreproduced(queries: list[Query], directory: Path) -> list[Query]:
    """The claims that the pass does not make again on their reproducers."""
    claims = [query for query in queries if query.heading()[0].startswith("claim")]
    batch = b"\n// -----\n".join(query.path.with_suffix(".mlir").read_bytes() for query in claims)
    option = f"--eliminate-constraints=proofs={{{directory}}} reproducers=false"
    run(["pare-opt", "--allow-unregistered-dialect", "--split-input-file", option], batch)
    # A reproducer names the location of its point after the query.
    headings = (query.heading() for query in find_queries(directory, directory))
    made = {(claim, point.split('"')[1]) for claim, point in headings if '"' in point}
    return [query for query in claims if (query.heading()[0], query.path.stem) not in made]


def report(problem: str, query: Query) -> None:
    print(f"{problem}: {query.source.name}: {query.path.name}", *query.heading(), sep="\n    ")


def judge_inputs(options: argparse.Namespace, scratch: Path) -> bool:
    queries: list[Query] = []
    for number, source in enumerate(options.inputs):
        directory = source if source.is_dir() else scratch / str(number)
        if not source.is_dir():
            write_proofs(source, directory, options)
        queries += find_queries(directory, source)
    if not queries:
        raise ToolError("there is no decision to judge")

    judge(queries, options.effort)
    problems = [(q.verdict, q) for q in queries if q.verdict in (REFUTED, UNDECIDED)]
    if options.slices == "true":
        problems += [("not reproduced", q) for q in find_unreproduced(queries, scratch / "again")]
    for problem, query in problems:
        report(problem, query)
        if options.keep:
            options.keep.mkdir(parents=True, exist_ok=True)
            for path in query.path.parent.glob(query.path.stem + ".*"):
                shutil.copy(path, options.keep)

    kinds = Counter(query.heading()[0].partition(":")[0] for query in queries)
    verdicts = Counter(query.verdict for query in queries)
    print(f"{len(queries)} queries:", ", ".join(f"{kinds[k]} {k}" for k in sorted(kinds)))
    print(", ".join(f"{verdicts[v]} {v}" for v in (AGREED, AGREED_NARROW, REFUTED, UNDECIDED)))
    return not problems


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("inputs", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--insert-checks", action="store_true", help="run that pass first")
    parser.add_argument(
        "--reproducers",
        dest="slices",
        action="store_const",
        const="true",
        default="false",
        help="also check that each reproducer leads to its decision",
    )
    parser.add_argument("--effort", type=int, default=DEFAULT_EFFORT, help="Z3's rlimit per query")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="copy what is reported here")
    options = parser.parse_args()
    if options.effort < 1:
        parser.error("--effort must be positive")
    try:
        with tempfile.TemporaryDirectory() as scratch:
            return 0 if judge_inputs(options, Path(scratch)) else 1
    except (ToolError, OSError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    sys.exit(main())
