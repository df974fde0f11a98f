"""Runs functions before and after --rc-pair on the counting runtime, and compares the runs.

A function is `(ptr %x, ptr %y, i64 %n)`. It is run if a comment above it gives its inputs:

    ; inputs: 0 1 3; worlds: same apart; runtimes: user; unordered

`inputs` are values of %n, or `random`. `worlds` say how %x and %y are related and who else holds
them (see environment.c). `unordered` lets objects be destroyed at other times, and `precise`
exempts the function from --imprecise.
"""

import argparse
import random
import re
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

INPUTS = Path(__file__).parent
WORLDS = ["apart", "same", "field", "owner", "destructor", "survivor", "null"]
HEADING = re.compile(r"^(?:;|//) (inputs: .*)\n(?:define|func\.func) [^@]*@(\w+)", re.M)
NAIVE = re.compile(r"^.*; naive:(.*)$", re.M)
COUNT_CALL = re.compile(r"call \w+ @(?:llvm\.objc\.)?(?:retain|release)\(")
# The ways to end that are no fault, and whether the function's references are settled by then.
SETTLED = {"return": True, "unwound": True, "exit": False, "endless": False}
ROLES = {
    "retain": "retain",
    "release": "release",
    "test": "is_unique",
    "borrow": "use,note",
    "create": "create,createDropper",
    "cast": "cast",
}


@dataclass
class Case:
    function: str
    world: str
    number: int
    ordered: bool
    must_be_valid: bool

    def __str__(self):
        return f"{self.function} {self.world} {self.number}"


class Run:
    def __init__(self, line):
        self.line = line
        events, self.ending, updates, self.leaks = line.split("|")
        self.events, self.updates = events.split(), int(updates)
        self.output = [event for event in self.events if event[0] != "~"]


def difference(before, after, ordered):
    """What is wrong with the run `after`, if anything."""
    if after.ending != before.ending:
        return after.ending
    if after.output != before.output:
        return "other output"
    # Equal leaks imply that the same objects were destroyed.
    if SETTLED[before.ending] and after.leaks != before.leaks:
        return "leak"
    if ordered and after.events != before.events:
        return "other order of destruction"
    if after.updates > before.updates:
        return "more updates"
    return None


def find_cases(text, options):
    for heading, function in HEADING.findall(text):
        fields = {key: rest.split() for key, rest in re.findall(r"(\w+):?([^;]*)", heading)}
        if options.runtime not in fields.get("runtimes", [options.runtime]):
            continue
        if options.imprecise and "precise" in fields:
            continue
        ordered = options.ordered or not (options.imprecise or "unordered" in fields)
        worlds, drawn = fields.get("worlds", WORLDS), fields["inputs"] == ["random"]
        if drawn:
            rng = random.Random(function)
            inputs = [(worlds[i % len(worlds)], rng.getrandbits(48)) for i in range(options.runs)]
        else:
            inputs = [(world, int(number)) for world in worlds for number in fields["inputs"]]
        yield from (Case(function, *given, ordered, not drawn) for given in inputs)


def pipe(text, *commands):
    for command in commands:
        done = subprocess.run(command, input=text, capture_output=True, text=True)
        if done.returncode != 0:
            sys.exit(f"{command[0]} failed with status {done.returncode}:\n{done.stderr[:4000]}")
        text = done.stdout
    return text


def as_objc(text, imprecise):
    """Respells a program that calls @retain and @release."""
    if imprecise:
        text = re.sub(r"call void @release\(.*?\)", r"\g<0>, !clang.imprecise_release !{}", text)
    return re.sub(r"@(retain|release)\(", r"@llvm.objc.\1(", text)


def to_llvm(text, options, passes):
    export = ["pare-translate", "--mlir-to-llvmir"]
    if options.program.suffix == ".mlir":
        return pipe(text, ["pare-opt", *passes, "--pare-to-llvm"], export)
    if not passes:
        return text
    return pipe(text, ["pare-translate", "--import-llvm"], ["pare-opt", *passes], export)


def optimize(text, options):
    if options.optimizer == "none":
        return to_llvm(text, options, [])
    if options.optimizer == "naive":
        return NAIVE.sub(r"\1", text)
    if options.optimizer == "llvm":
        return pipe(text, ["opt", "-S", "-passes=objc-arc"])
    if options.runtime == "objc":
        return to_llvm(text, options, ["--rc-pair"])
    roles = ROLES | dict(role.split("=") for role in options.role)
    words = [f"{role}={names}" for role, names in roles.items() if names]
    words += ["precise=false"] if options.imprecise else []
    raising = f"--convert-calls-to-rc={' '.join(words)}"
    return to_llvm(text, options, [raising, "--rc-pair", "--convert-rc-to-llvm"])


def build_driver(options):
    driver, sources = options.scratch / "driver", sorted(INPUTS.glob("*.c"))
    newest = max(source.stat().st_mtime for source in INPUTS.glob("*.[ch]"))
    if not driver.exists() or driver.stat().st_mtime < newest:
        pipe("", [options.cc, "-rdynamic", "-pthread", *sources, "-ldl", "-o", driver])
    return driver


def execute(name, ir, cases, options):
    source = options.scratch / f"{name}.ll"
    source.write_text(ir)
    compiled, library = source.with_suffix(".o"), source.with_suffix(".so")
    pipe(
        "",
        ["llc", "-O0", "-relocation-model=pic", "-filetype=obj", source, "-o", compiled],
        [options.cc, "-shared", compiled, "-o", library],
    )
    plan = "".join(f"{case}\n" for case in cases)
    driver = ["timeout", "60", build_driver(options), library]
    return [Run(line) for line in pipe(plan, driver).splitlines()]


def parse_options():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("program", type=Path, help="LLVM IR or MLIR")
    add("--cc", default="cc")
    add("--scratch", type=Path, required=True, help="a directory for what is built")
    add("--runtime", choices=["objc", "user"], default="user")
    add("--imprecise", action="store_true", help="make the calls of @release imprecise")
    add("--ordered", action="store_true", help="compare the order of destruction regardless")
    add("--role", action="append", default=[], help="ROLE=NAMES, to tell the pass something else")
    add("--runs", type=int, default=42, help="of each function whose inputs are random")
    add("--saves", type=int, default=0, help="the percentage of updates that must go")
    add("--leaves", type=int, help="the most retains and releases that the text may keep")
    add(
        "--optimizer",
        choices=["pare", "llvm", "none", "naive"],
        default="pare",
        help="`naive` replaces each line that has a comment `; naive: TEXT` with TEXT",
    )
    return parser.parse_args()


def compare(cases, before, after):
    """Prints the first wrong run of each function. Returns those functions, and some totals."""
    wrong, totals = set(), Counter()
    for case, old, new in zip(cases, before, after, strict=True):
        if old.ending not in SETTLED or (SETTLED[old.ending] and old.leaks and case.must_be_valid):
            if case.must_be_valid:
                sys.exit(f"the original is invalid: {case}\n  {old.line}")
            continue
        totals.update(valid=1, before=old.updates, after=new.updates)
        if case.function not in wrong and (reason := difference(old, new, case.ordered)):
            wrong.add(case.function)
            print(f"wrong: {case}: {reason}\n  before: {old.line}\n  after:  {new.line}")
    return wrong, totals


def main():
    options = parse_options()
    options.scratch.mkdir(parents=True, exist_ok=True)
    text = options.program.read_text()
    if options.runtime == "objc":
        text = as_objc(text, options.imprecise)
    cases = list(find_cases(text, options))
    optimized = optimize(text, options)
    before = execute("before", to_llvm(text, options, []), cases, options)
    wrong, totals = compare(cases, before, execute("after", optimized, cases, options))

    saved = 100 * (totals["before"] - totals["after"]) // max(totals["before"], 1)
    left = len(COUNT_CALL.findall(optimized))
    print(f"{len(wrong)} of {len({case.function for case in cases})} functions are wrong")
    print(f"{totals['valid']} of {len(cases)} runs are valid")
    print(f"{saved}% of {totals['before']} updates are saved, and {left} calls are left")
    if 2 * totals["valid"] <= len(cases):
        sys.exit("too few runs are valid")
    if saved < options.saves:
        sys.exit("too few updates are saved")
    if options.leaves is not None and left > options.leaves:
        sys.exit("too many calls are left")
    sys.exit(bool(wrong))


if __name__ == "__main__":
    main()
