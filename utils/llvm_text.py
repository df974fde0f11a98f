"""Reads as much of LLVM assembly, as `opt -S` prints it, as an interpreter needs."""

import re
from dataclasses import dataclass, field
from itertools import accumulate

NAME = r'(?:"[^"]*"|[-\w$.]+)'
TOKEN = re.compile(r'[%@!#]?"[^"]*"|;.*|<\{|\}>|[-+\w$.%@!#:]+|\S')
CLOSERS = {"(": ")", "[": "]", "{": "}", "<": ">", "<{": "}>"}
DEFINITION = re.compile(r"^(define [^\n]*) \{\n(.*?)^\}$", re.M | re.S)
FLOAT_SIZES = {"half": 2, "bfloat": 2, "float": 4, "double": 8, "x86_fp80": 16, "fp128": 16}


@dataclass(frozen=True)
class Group:
    """What brackets enclose, split at its commas."""

    bracket: str
    parts: "tuple[Phrase, ...]"


Token = str | Group
Phrase = tuple[Token, ...]


@dataclass(frozen=True)
class Instruction:
    result: str
    opcode: str
    parts: tuple[Phrase, ...]
    metadata: frozenset[Token]


@dataclass
class Function:
    name: str
    parameters: tuple[Phrase, ...]
    attributes: str
    blocks: dict[str, list[Instruction]] = field(default_factory=dict)


def split(text: str) -> tuple[Phrase, ...]:
    tokens = (token for token in TOKEN.findall(text) if token[0] != ";")

    def read(closer: str | None) -> tuple[Phrase, ...]:
        parts: list[list[Token]] = [[]]
        while (token := next(tokens, closer)) != closer:
            if token == ",":
                parts.append([])
            elif token in CLOSERS:
                parts[-1].append(Group(token, read(CLOSERS[token])))
            elif token:
                parts[-1].append(token)
        return tuple(tuple(part) for part in parts if part)

    return read(None)


def starts_with(token: Token, *prefixes: str) -> bool:
    return isinstance(token, str) and token.startswith(prefixes)


def find_call(phrase: Phrase) -> tuple[int, tuple[Phrase, ...]]:
    """The position of the function's name in a call or a heading, and what it is given."""
    for position, following in enumerate(phrase[1:]):
        name = phrase[position]
        is_name = starts_with(name, "@", "%") or name in ("null", "undef", "poison")
        if is_name and isinstance(following, Group) and following.bracket == "(":
            return position, following.parts
    raise ValueError("cannot find the callee")


def read_instruction(line: str) -> Instruction:
    first, *rest = split(line)
    result = ""
    if first[1:2] == ("=",):
        result, first = str(first[0]), first[2:]
    if first[0] in ("tail", "notail", "musttail"):
        first = first[1:]
    metadata = frozenset(part[0] for part in rest if starts_with(part[0], "!"))
    operands = (part for part in rest if part[0] not in metadata and part[0] != "align")
    return Instruction(result, str(first[0]), (first[1:], *operands), metadata)


class Module:
    def __init__(self, text: str) -> None:
        self.groups = dict(re.findall(r"^attributes (#\d+) = \{(.*)\}$", text, re.M))
        self.types = {
            name: split(body)[0][0]
            for name, body in re.findall(rf"^(%{NAME}) = type (.*)$", text, re.M)
        }
        self.constants = set(re.findall(rf"^(@{NAME}) = [\w ]*\bconstant ", text, re.M))
        self.functions: dict[str, Function] = {}
        for heading in re.findall(r"^declare .*", text, re.M):
            self.add_function(heading)
        for heading, body in DEFINITION.findall(text):
            self.add_blocks(self.add_function(heading), body)

    def attributes(self, phrase: Phrase) -> str:
        return "".join(self.groups.get(token, "") for token in phrase if isinstance(token, str))

    def add_function(self, heading: str) -> Function:
        phrase = split(heading)[0]
        position, parameters = find_call(phrase)
        function = Function(str(phrase[position]), parameters, self.attributes(phrase))
        self.functions[function.name] = function
        return function

    def add_blocks(self, function: Function, body: str) -> None:
        # An entry block without a name takes the number after the parameters'.
        numbered = sum(str(parameter[-1])[1:].isdigit() for parameter in function.parameters)
        label = f"%{numbered}"
        # The cases of a switch, the edges of an invoke and clauses continue a line.
        for line in re.sub(r"\n(?= {4}(?! *#)|  \])", " ", body).splitlines():
            if named := re.match(rf"({NAME}):", line):
                label = f"%{named[1]}"
            elif line.strip() and not line.lstrip().startswith((";", "#")):
                function.blocks.setdefault(label, []).append(read_instruction(line))

    def members(self, kind: Token) -> tuple[list[Token], list[int], int, int]:
        """A struct's member types and offsets, then its size and alignment, on a 64-bit target."""
        assert isinstance(kind, Group)
        kinds = [part[0] for part in kind.parts]
        layouts = [self.layout(member) for member in kinds]
        if kind.bracket == "<{":
            *offsets, end = accumulate((size for size, _ in layouts), initial=0)
            return kinds, offsets, end, 1
        offsets, end = [], 0
        for size, alignment in layouts:
            offsets.append(end + -end % alignment)
            end = offsets[-1] + size
        alignment = max((alignment for _, alignment in layouts), default=1)
        return kinds, offsets, end + -end % alignment, alignment

    def resolve(self, kind: Token) -> Token:
        return self.types.get(kind, kind) if isinstance(kind, str) else kind

    def layout(self, kind: Token) -> tuple[int, int]:
        """The size and the alignment of a type."""
        kind = self.resolve(kind)
        if isinstance(kind, str):
            size = FLOAT_SIZES.get(kind) or 1 << ((width(kind) - 1) // 8).bit_length()
            return size, size
        if "{" in kind.bracket:
            return self.members(kind)[2:]
        length, _, element, *_ = kind.parts[0]
        size, alignment = self.layout(element)
        size *= int(str(length))
        return size, alignment if kind.bracket == "[" else size

    def offset(self, kind: Token, indices: list[int]) -> int:
        """What a `getelementptr` adds."""
        total = indices[0] * self.layout(kind)[0] if indices else 0
        for index in indices[1:]:
            kind = self.resolve(kind)
            assert isinstance(kind, Group)
            if "{" in kind.bracket:
                kinds, offsets, _, _ = self.members(kind)
                kind, total = kinds[index], total + offsets[index]
            else:
                kind = kind.parts[0][2]
                total += index * self.layout(kind)[0]
        return total


def width(kind: Token) -> int:
    return int(kind[1:]) if isinstance(kind, str) and re.fullmatch(r"i\d+", kind) else 64
