"""Turns what `compile` is given into text or bytecode."""

import os
import re
from pathlib import Path
from typing import Protocol, runtime_checkable

from .ir import Operation
from .reports import CompileError, MLIRError


class _Printable(Protocol):
    def get_asm(self, *, enable_debug_info: bool) -> str | bytes: ...


@runtime_checkable
class _HasOperation(Protocol):
    @property
    def operation(self) -> _Printable: ...


Source = str | bytes | bytearray | memoryview | os.PathLike[str] | _HasOperation

_FILE_LOCATION = re.compile(r'loc\(.*":\d+')


def read_source(source: Source, name: str | None) -> tuple[str, bytes]:
    """Returns the name that locations are to have as their file, and the bytes."""
    if isinstance(source, os.PathLike):
        return name or os.fspath(source), Path(source).read_bytes()
    if isinstance(source, str):
        return name or "<string>", source.encode()
    if isinstance(source, bytes | bytearray | memoryview):
        return name or "<bytes>", bytes(source)
    if not isinstance(source, _HasOperation):
        raise TypeError(
            f"source must be MLIR text, bytecode, a path or a module, not {type(source).__name__}"
        )
    if isinstance(source.operation, Operation):
        try:
            source.operation.verify()
        except MLIRError as error:
            raise CompileError("cannot compile an invalid module", error.diagnostics) from None
    # Where the builder gave no places, the lines of the printed module are better than none.
    text = str(source.operation.get_asm(enable_debug_info=True))
    return name or "<module>", (text if _FILE_LOCATION.search(text) else str(source)).encode()
