"""The lexer and the parser of Sprig."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from pare import Position

KEYWORDS = {"else", "fn", "fun", "if", "in", "let", "match", "pub", "then", "type"}
LEVELS = [("<", "<=", ">", ">=", "==", "!="), ("+", "-"), ("*", "/", "%")]
TOKEN = re.compile(r"#.*|(?P<float>\d+\.\d+)|(?P<int>\d+)|(?P<name>\w+)|[-=]>|[<>=!:]=|\S", re.A)


class SourceError(Exception):
    def __init__(self, at: Position, message: str) -> None:
        super().__init__(f"{at}: error: {message}")


class Type(NamedTuple):
    """A name, `[]` of an element, or `->` of the parameters and the result."""

    name: str
    parts: tuple["Type", ...] = ()

    def __str__(self) -> str:
        if self.name == "->":
            return f"({', '.join(map(str, self.parts[:-1]))}) -> {self.parts[-1]}"
        return f"[{self.parts[0]}]" if self.parts else self.name


@dataclass
class Node:
    """A token, an expression or a declaration. The checker fills in `type`."""

    kind: str
    parts: list[Any]
    at: Position
    type: Type = Type("?")  # noqa: RUF009

    def flat(self) -> list[Any]:
        return [self.kind, *self.parts]


def lex(text: str, file: str) -> list[Node]:
    tokens = []
    for number, line in enumerate(text.split("\n"), 1):
        for word in TOKEN.finditer(line):
            kind = word[0] if word[0] in KEYWORDS else word.lastgroup or word[0]
            if not kind.startswith("#"):
                tokens.append(Node(kind, [word[0]], Position(file, number, word.start() + 1)))
    return [*tokens, Node("end", ["the end"], Position(file, number, len(line) + 1))]


class Parser:
    def __init__(self, text: str, file: str) -> None:
        self.tokens = lex(text, file)[::-1]

    def accept(self, *kinds: str) -> Node | None:
        return self.tokens.pop() if self.tokens[-1].kind in kinds else None

    def expect(self, kind: str) -> str:
        if not (token := self.accept(kind)):
            raise SourceError(self.tokens[-1].at, f"expected {kind} at {self.tokens[-1].parts[0]}")
        return str(token.parts[0])

    def after(self, kind: str, parse: Callable[[], Any]) -> Any:
        self.expect(kind)
        return parse()

    def then(self, kind: str) -> Node:
        self.expect(kind)
        return self.expression()

    def listed(self, parse: Callable[[], Any], end: str = ")") -> list[Any]:
        items: list[Any] = []
        while not self.accept(end):
            items.append(self.after(",", parse) if items else parse())
        return items

    def name(self) -> str:
        return self.expect("name")

    def type(self) -> Type:
        if self.accept("["):
            element, _ = self.type(), self.expect("]")
            return Type("[]", (element,))
        if self.accept("("):
            return Type("->", (*self.listed(self.type), self.after("->", self.type)))
        return Type(self.name())

    def parameters(self) -> list[tuple[str, Type]]:
        self.expect("(")
        return self.listed(lambda: (self.name(), self.after(":", self.type)))

    def variant(self, field: Callable[[], Any]) -> tuple[str, list[Any]]:
        return self.name(), self.listed(field) if self.accept("(") else []

    def program(self) -> list[Node]:
        nodes = []
        while not self.accept("end"):
            at, kind = self.tokens[-1].at, "pub" if self.accept("pub") else "fun"
            if kind == "fun" and self.accept("type"):
                name, variants = self.name(), [self.after("=", lambda: self.variant(self.type))]
                while self.accept("|"):
                    variants.append(self.variant(self.type))
                nodes.append(Node("type", [name, variants], at))
            else:
                head = [self.after("fun", self.name), self.parameters(), self.after(":", self.type)]
                nodes.append(Node(kind, [*head, self.then("=")], at))
        return nodes

    def expression(self, level: int = 0) -> Node:
        if level == len(LEVELS):
            return self.postfix(self.atom())
        left = self.expression(level + 1)
        while sign := self.accept(*LEVELS[level]):
            left = Node("binary", [sign.kind, left, self.expression(level + 1)], sign.at)
        return left

    def postfix(self, node: Node) -> Node:
        while token := self.accept("(", "["):
            if token.kind == "(":
                node = Node("call", [node, *self.listed(self.expression)], node.at)
            else:
                parts = [node, self.expression()] + (
                    [self.expression()] if self.accept(":=") else []
                )
                node = Node("set" if len(parts) == 3 else "get", parts, token.at)
                self.expect("]")
        return node

    def atom(self) -> Node:
        token, then = self.tokens.pop(), self.then
        match token.kind:
            case "(":
                token = self.expression()
                self.expect(")")
            case "if":
                token.parts = [self.expression(), then("then"), then("else")]
            case "let":
                token.parts = [self.name(), then("="), then("in")]
            case "fn":
                token.parts = [self.parameters(), then("=>")]
            case "match":
                token.parts = [self.expression()]
                self.expect("{")
                token.parts += self.listed(lambda: (*self.variant(self.name), then("=>")), "}")
            case kind if kind not in ("int", "float", "name"):
                raise SourceError(token.at, f"expected an expression at {token.parts[0]}")
        return token
