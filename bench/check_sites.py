"""Finds the checks in the final LLVM IR of a Pare program, and says what kind each is."""

import re
from dataclasses import dataclass

from count_checks import FUNCTION, NAME, Block, find_checks, split_blocks

VALUE = re.compile(rf"%({NAME})")
DEFINITION = re.compile(rf"  %({NAME}) = (?:tail )?(\w+) (.*)")
FAILURE = re.compile(r"@pare_fail_check\(ptr [^,]*, i32 (?:\w+ )*(\d+|%[^,]+),")
LOADING_INTRINSIC = re.compile(r"@llvm\.masked\.(gather|load)")


@dataclass(frozen=True, eq=False)
class Site:
    """One branch to a failure."""

    # The source lines that it may blame. 0 stands for one that is not known.
    lines: frozenset[int]
    in_inner_loop: bool
    on_loaded_data: bool


def reach(start: str, edges: dict[str, set[str]]) -> set[str]:
    """The nodes that one or more edges lead to."""
    seen: set[str] = set()
    pending = [start]
    while pending:
        found = (edges[pending.pop()] & edges.keys()) - seen
        seen |= found
        pending += found
    return seen


def find_inner_loops(edges: dict[str, set[str]]) -> set[str]:
    """The nodes of the loops that hold no other loop."""
    reached = {node: reach(node, edges) for node in edges}
    loops = {
        frozenset(other for other in reached[node] if node in reached[other]) for node in edges
    }
    inner: set[str] = set()
    for loop in filter(None, loops):
        headers = loop & set().union(*(edges[node] for node in edges.keys() - loop))
        inner |= find_inner_loops({node: edges[node] - (headers or loop) for node in loop}) or loop
    return inner


class Function:
    def __init__(self, blocks: dict[str, Block]) -> None:
        self.blocks = blocks
        lines = (line for block in blocks.values() for line in block.lines)
        matches = filter(None, map(DEFINITION.match, lines))
        self.definitions = {match[1]: (match[2], match[3]) for match in matches}
        self.inner = find_inner_loops({name: block.successors for name, block in blocks.items()})

    def describe(self, name: str) -> Site:
        block = self.blocks[name]
        condition = VALUE.findall(block.lines[block.terminator_line])[0]
        lines = frozenset().union(*map(self.find_blamed_lines, block.successors))
        return Site(lines or frozenset([0]), name in self.inner, self.tests_loaded_data(condition))

    def find_blamed_lines(self, name: str) -> set[int]:
        call = FAILURE.search("".join(self.blocks[name].lines))
        return {int(call[1])} if call and call[1].isdigit() else set()

    def tests_loaded_data(self, condition: str) -> bool:
        """Whether all that `condition` compares is computed from something loaded.

        Data that only steers, as it does the bounds of a binary search, does not count.
        """
        opcode, operands = self.definitions.get(condition, ("", ""))
        if opcode in ("and", "or", "xor", "select", "freeze"):
            return all(map(self.tests_loaded_data, VALUE.findall(operands)))
        seen, pending = set(), VALUE.findall(operands)
        while pending:
            value = pending.pop()
            opcode, operands = self.definitions.get(value, ("", ""))
            if opcode == "load" or LOADING_INTRINSIC.search(operands):
                return True
            if value not in seen and opcode not in ("icmp", "fcmp"):
                pending += VALUE.findall(operands)
            seen.add(value)
        return False


def instrument_sites(ir: str) -> tuple[str, list[Site]]:
    """Returns `ir` with a call of counters.c at each check, and the checks by their numbers."""
    sites: list[Site] = []

    def instrument(match: re.Match[str]) -> str:
        blocks = split_blocks(match[2])
        function = Function(blocks)
        for name in find_checks(blocks):
            call = f"  call void @countCheck(i32 {len(sites)})\n"
            sites.append(function.describe(name))
            blocks[name].lines.insert(blocks[name].terminator_line, call)
        return match[1] + "".join(line for block in blocks.values() for line in block.lines) + "}"

    return FUNCTION.sub(instrument, ir) + "declare void @countCheck(i32)\n", sites
