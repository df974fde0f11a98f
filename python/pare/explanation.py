"""What the optimizer made of a program."""

import html
from dataclasses import dataclass
from typing import Literal

from .reports import Position

NoteKind = Literal["proved", "hoisted", "kept", "kept in a loop", "done", "missed"]

_COLOURS = {
    "proved": "#2e8b57",
    "hoisted": "#2e8b57",
    "done": "#2e8b57",
    "kept": "#b8860b",
    "kept in a loop": "#cd5c5c",
    "missed": "#b8860b",
}


@dataclass(frozen=True)
class Note:
    """The fate of one check, or one thing that a pass did or did not do."""

    kind: NoteKind
    location: Position
    pass_name: str
    message: str
    reasons: tuple[str, ...]


@dataclass(frozen=True, repr=False)
class Explanation:
    """Prints as `pare explain` does, and renders in a notebook."""

    text: str
    notes: tuple[Note, ...]

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return self.text.rstrip("\n")

    def _repr_html_(self) -> str:
        return "<pre>" + "\n".join(map(_highlight, self.text.split("\n"))) + "</pre>"


def _highlight(line: str) -> str:
    if not line.startswith(" "):
        return f"<b>{html.escape(line)}</b>" if line else ""
    label, colon, rest = line.partition(":")
    colour = _COLOURS.get(label.removeprefix("    ").partition(" by ")[0])
    if colour is None:
        return html.escape(line)
    return f'<span style="color: {colour}">{html.escape(label)}</span>{colon}{html.escape(rest)}'
