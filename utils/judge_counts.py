"""Compares --rc-pair with LLVM's objc-arc on a directory of .ll files, and checks it by execution.

It lists the functions in which the two leave different numbers of retains, releases and
autoreleases. It then interprets every function before and after, under many seeds, while unknown
callees and destructors drop the references that the function does not own. The exit status is 0
only if each valid run of an original is matched. `opt`, `pare-opt` and `pare-translate` must be
on the PATH.
"""

import argparse
import re
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from count_machine import Machine
from count_world import Scenario, World
from llvm_text import Function, Module, find_call

COUNTED = re.compile(r"@llvm\.objc\.(?:retain\w*|release|autorelease\w*)")
PARE = (
    ["pare-translate", "--import-llvm"],
    ["pare-opt", "--rc-pair"],
    ["pare-translate", "--mlir-to-llvmir"],
)
LLVM = (["opt", "-S", "-passes=objc-arc"],)
CLEAN_UP = ["opt", "-S", "-passes=dce"]
# Blocks that the original may enter. The other version may have split its edges.
STEPS, STEPS_AFTER = 200, 1000
NO_FAULT = ("return", "exit", "limit")


class ToolError(Exception):
    """A tool failed."""


@dataclass
class Run:
    ending: str
    world: World

    def __str__(self) -> str:
        events = self.world.events
        return f"{'; '.join(events[:30])}{' ...' * (len(events) > 30)} | {self.ending}"


def transform(text: str, *commands: list[str]) -> Module:
    for command in (*commands, CLEAN_UP):
        done = subprocess.run(
            ["timeout", "60", *command], input=text, capture_output=True, text=True
        )
        if done.returncode != 0:
            raise ToolError(f"{command[0]} failed: {done.stderr.strip()[:300]}")
        text = done.stdout
    return Module(text)


def count_calls(function: Function) -> int:
    calls = (
        instruction.parts[0]
        for block in function.blocks.values()
        for instruction in block
        if instruction.opcode in ("call", "invoke")
    )
    return sum(bool(COUNTED.fullmatch(str(call[find_call(call)[0]]))) for call in calls)


def difference(before: Run, after: Run) -> str | None:
    old, new = before.world, after.world
    if after.ending not in NO_FAULT:
        return after.ending
    if new.output != old.output:
        return "other output"
    if before.ending == "limit":
        # The runs stopped at different places, so only what precedes the last output is known.
        while old.events and old.events[-1][0] == "~":
            old.events.pop()
    elif after.ending != before.ending:
        return "other ending"
    elif new.updates > old.updates:
        return "more updates"
    if before.ending == "return" and new.balance != old.balance:
        return "other final counts"
    if any(moment < old.promised.get(name, 0) for name, moment in new.died.items()):
        return "other order: destroyed before a precise release"
    if not old.loose and new.events != old.events:
        return "other order of destruction"
    return None


@dataclass
class Trial:
    name: str
    original: Module
    optimized: Module
    vary: bool

    def run_original(self, scenario: Scenario) -> Run:
        machine = Machine(self.original, scenario, STEPS, self.vary)
        return Run(machine.run(self.name), machine.world)

    def run_optimized(self, scenario: Scenario, before: Run) -> Run:
        machine = Machine(self.optimized, scenario, STEPS_AFTER, self.vary)
        if before.ending == "limit":
            machine.world.output_limit = len(before.world.output)
        return Run(machine.run(self.name), machine.world)

    def plan(self, seed: int) -> Scenario:
        """Learns from a run in which nothing dies what the function expects to own."""
        scenario = Scenario(seed, aliases=seed % 3 == 0)
        trial = self.run_original(scenario).world
        # An imprecise release does not protect an alias, so such a run would be invalid.
        if scenario.aliases and trial.loose:
            scenario.aliases = False
            trial = self.run_original(scenario).world
        draw = scenario.draw
        # Objects that are never counted would mostly make the original invalid.
        scenario.mortal = {name for name in trial.balance if draw(6, "mortal", name)}
        scenario.mortal |= {name for name in trial.counts if draw(6, "uncounted", name) == 0}
        scenario.owned = -(trial.lowest if draw(3, "owned") else trial.balance)
        scenario.surplus = +trial.balance if draw(2, "surplus") else Counter()
        return scenario

    def judge(self, seeds: int) -> tuple[int, str | None]:
        """The number of valid runs, and what is wrong with the worst of them."""
        valid, complaint = 0, None
        for seed in range(seeds):
            scenario = self.plan(seed)
            before = self.run_original(scenario)
            if before.ending not in NO_FAULT:
                continue
            if before.ending == "limit" and not before.world.output:
                continue
            valid += 1
            after = self.run_optimized(scenario, before)
            if reason := difference(before, after):
                complaint = f"{reason} (seed {seed})\n  before: {before}\n  after:  {after}"
                if "order" not in reason:
                    break
        return valid, complaint


def judge_file(path: Path, options: argparse.Namespace, totals: Counter[str]) -> None:
    text = path.read_text()
    original, llvm = transform(text), transform(text, *LLVM)
    optimized = llvm if options.llvm else transform(text, *PARE)
    for name, function in original.functions.items():
        if not function.blocks:
            continue
        label = f"{path.name} {name}"
        given, theirs, ours = (
            count_calls(it.functions[name]) for it in (original, llvm, optimized)
        )
        totals.update(functions=1, given=given, theirs=theirs, ours=ours)
        if ours != theirs:
            side = "more" if ours > theirs else "fewer"
            totals[side] += 1
            print(f"{side}: {label}: {given} calls, LLVM leaves {theirs}, Pare {ours}")
        valid, complaint = Trial(name, original, optimized, options.vary).judge(options.seeds)
        totals.update(runs=valid, wrong=bool(complaint), unjudged=not valid)
        if complaint:
            print(f"wrong: {label}: {complaint}")
        elif not valid:
            print(f"unjudged: {label}: no run of the original is valid")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directory", type=Path)
    parser.add_argument("--seeds", type=int, default=100, help="runs of each function")
    parser.add_argument("--llvm", action="store_true", help="judge LLVM's output instead")
    parser.add_argument(
        "--vary",
        action="store_true",
        help="decide each branch on a parameter anew, for tests that mean it as any condition",
    )
    options = parser.parse_args()
    paths = sorted(options.directory.glob("*.ll"))
    if not paths:
        parser.error(f"no .ll files in {options.directory}")

    totals: Counter[str] = Counter()
    for path in paths:
        try:
            judge_file(path, options, totals)
        except ToolError as error:
            totals["failed"] += 1
            print(f"failed: {path.name}: {error}")
    summary = "{given} calls, of which LLVM leaves {theirs}"
    if not options.llvm:
        summary += " and Pare {ours}: more in {more} functions, fewer in {fewer}"
    print(summary.format_map(totals))
    summary = "{functions} functions, {runs} valid runs: {wrong} wrong, {unjudged} unjudged"
    print(summary.format_map(totals))
    return int(totals["wrong"] + totals["failed"] > 0)


if __name__ == "__main__":
    sys.exit(main())
