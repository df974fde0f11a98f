"""What the compiler and its programs report."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, order=True)
class Position:
    """A place in a source file. `file` is empty if the place is unknown."""

    file: str
    line: int
    column: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}" if self.file else "<unknown>"


@dataclass(frozen=True)
class Diagnostic:
    severity: Literal["error", "warning", "note", "remark"]
    location: Position
    message: str
    notes: tuple["Diagnostic", ...] = ()

    def __str__(self) -> str:
        place = f"{self.location}: " if self.location.file else ""
        return "\n".join([f"{place}{self.severity}: {self.message}", *map(str, self.notes)])


@dataclass(frozen=True)
class Remark:
    """What a pass did, or why it left something alone. `name` is the kind of event."""

    kind: Literal["passed", "missed"]
    pass_name: str
    name: str
    function: str
    location: Position
    message: str


class Error(Exception):
    """The base of Pare's own exceptions."""


class MLIRError(Error):
    """IR that does not parse or verify, or a pass that failed."""

    def __init__(self, message: str, diagnostics: Iterable[Diagnostic] = ()) -> None:
        self.message = message
        self.diagnostics = list(diagnostics)
        super().__init__(message, self.diagnostics)

    @property
    def error_diagnostics(self) -> list[Diagnostic]:
        return [it for it in self.diagnostics if it.severity == "error"]

    def __str__(self) -> str:
        return "\n".join([self.message, *map(str, self.diagnostics)])


class CompileError(MLIRError):
    """A module that cannot be compiled."""


class CheckError(Error):
    """A check that failed in a compiled function."""

    def __init__(self, message: str, location: Position) -> None:
        self.message = message
        self.location = location
        super().__init__(message, location)

    def __str__(self) -> str:
        place = f"{self.location}: " if self.location.file else ""
        return f"{place}check failed: {self.message}"
