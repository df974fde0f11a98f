"""Makes optimized LLVM IR count the checks that it executes.

    python bench/count_checks.py final.ll -o counted.ll
    llc -relocation-model=pic -filetype=obj counted.ll && cc counted.o
    ./a.out        # ends by printing "checks: N" on stderr

A check is a conditional branch or a switch that chooses between going on and a
failure: code that makes a call and can then only trap or unwind. Conditions that
LLVM merged into one branch count once. The guard of a versioned loop is no check,
since both of its sides go on.

Give it the final IR, as LLVM prints it, and do not optimize the result: the
counter contradicts what the IR says about memory effects. A program that dies of
a signal prints no count.
"""

import argparse
import re
import sys
from dataclasses import dataclass, field
from pathlib import Path

NAME = r'"[^"]*"|[-\w$.]+'
FUNCTION = re.compile(r"^(define .*?\{\n)(.*?)^\}$", re.M | re.S)
LABEL = re.compile(rf"({NAME}):")
SUCCESSOR = re.compile(rf"\blabel %({NAME})")
OPCODE = re.compile(rf"  (?:%(?:{NAME}) = )?(?:(?:must|no)?tail )?(\w+)")

RUNTIME = r"""
@pare.checks = internal global i64 0
@pare.format = private constant [14 x i8] c"checks: %llu\0A\00"
@pare.at_exit = weak constant ptr @pare.report, section ".fini_array"

define internal void @pare.report() {
  %count = load atomic i64, ptr @pare.checks monotonic, align 8
  call i32 (i32, ptr, ...) @dprintf(i32 2, ptr @pare.format, i64 %count)
  ret void
}
"""


@dataclass
class Block:
    lines: list[str] = field(default_factory=list)
    successors: set[str] = field(default_factory=set)
    makes_call: bool = False
    terminator: str = ""
    terminator_line: int = 0

    def append(self, line: str) -> None:
        self.successors.update(SUCCESSOR.findall(line))
        if opcode := OPCODE.match(line):
            self.terminator, self.terminator_line = opcode[1], len(self.lines)
            self.makes_call |= opcode[1] in ("call", "invoke")
        self.lines.append(line)


def split_blocks(body: str) -> dict[str, Block]:
    block = Block()
    blocks = {"": block}
    for line in body.splitlines(keepends=True):
        if label := LABEL.match(line):
            block = blocks[label[1]] = Block()
        block.append(line)
    return blocks


def find_dead_ends(blocks: dict[str, Block]) -> dict[str, bool]:
    """The blocks that neither return nor loop, and whether a call lies ahead."""
    dead_ends: dict[str, bool] = {}
    size = -1
    while size != len(dead_ends):
        size = len(dead_ends)
        for name, block in reversed(blocks.items()):
            ends = block.successors or block.terminator in ("unreachable", "resume")
            if ends and block.successors <= dead_ends.keys():
                ahead = (dead_ends[successor] for successor in block.successors)
                dead_ends[name] = block.makes_call or any(ahead)
    return dead_ends


def find_checks(blocks: dict[str, Block]) -> list[str]:
    """The blocks that end in a check."""
    dead_ends = find_dead_ends(blocks)
    return [
        name
        for name, block in blocks.items()
        if block.terminator in ("br", "switch")
        and name not in dead_ends
        and any(dead_ends.get(successor) for successor in block.successors)
    ]


def instrument_function(function: re.Match[str]) -> str:
    blocks = split_blocks(function[2])
    for index, name in enumerate(find_checks(blocks)):
        blocks[name].lines.insert(
            blocks[name].terminator_line,
            f"  %pare.count{index} = atomicrmw add ptr @pare.checks, i64 1 monotonic\n",
        )
    body = "".join(line for block in blocks.values() for line in block.lines)
    return f"{function[1]}{body}}}"


def instrument(ir: str) -> str:
    """Returns the module `ir` with a counter at each check."""
    declared = re.search(r"^(declare|define) .*@dprintf\(", ir, re.M)
    declaration = "" if declared else "declare i32 @dprintf(i32, ptr, ...)\n"
    return FUNCTION.sub(instrument_function, ir) + RUNTIME + declaration


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("input", type=Path, help="LLVM assembly")
    parser.add_argument("-o", dest="output", type=Path, required=True)
    args = parser.parse_args()
    try:
        args.output.write_text(instrument(args.input.read_text()))
    except (OSError, UnicodeDecodeError) as error:
        sys.exit(f"{args.input}: {error}")


if __name__ == "__main__":
    main()
