"""What types and attributes have in common."""

from __future__ import annotations

import importlib
import sys
from typing import Any, ClassVar, Generic, Self, TypeVar, cast

from .. import _ir
from ._context import Context, resolve_context

H = TypeVar("H", _ir.Type, _ir.Attribute)


class Uniqued(Generic[H]):
    """An object has the most specific class there is. `Class(other)` checks that it has `Class`."""

    _classes: ClassVar[dict[str, type[Any]]] = {}
    _base: ClassVar[type[Any]]
    _native: ClassVar[type[Any]]
    _context: Context
    _handle: H

    def __init_subclass__(cls) -> None:
        if Uniqued in cls.__bases__:
            cls._base = cls
        if cls.__module__.startswith("pare.dialects."):
            dialect = cls.__module__.rpartition(".")[2]
            cls._classes[f"{dialect}.{cls.__name__}"] = cls
        elif cls.__module__.startswith("pare.ir."):
            cls._classes[cls.__name__] = cls

    def __init__(self, other: Uniqued[H]) -> None:
        if not isinstance(other, self._base):
            raise TypeError(f"expected {self._base.__name__}, and not {type(other).__name__}")
        if not self.isinstance(other):
            raise ValueError(f"cannot cast {other} to {type(self).__name__}")
        self._context = other._context
        self._handle = other._handle

    @classmethod
    def _wrap(cls, context: Context, handle: H) -> Self:
        kind = handle.kind()
        if kind and kind not in cls._classes:
            importlib.import_module(f"pare.dialects.{kind.partition('.')[0]}")
        self = object.__new__(cls._classes[kind] if kind else cls._base)
        self._context = context
        self._handle = handle
        if not isinstance(self, cls):
            raise ValueError(f"cannot cast {self} to {cls.__name__}")
        return self

    @classmethod
    def parse(cls, asm: str, context: Context | None = None) -> Self:
        context = resolve_context(context)
        return cls._wrap(context, cls._native.parse(context._handle, asm))

    @property
    def context(self) -> Context:
        return self._context

    def maybe_downcast(self) -> Self:
        return cast("Self", self._base._wrap(self._context, self._handle))

    def dump(self) -> None:
        print(self, file=sys.stderr)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Uniqued) and self._handle.address() == other._handle.address()

    def __hash__(self) -> int:
        return self._handle.address()

    def __str__(self) -> str:
        return self._handle.text()

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self})"

    @classmethod
    def isinstance(cls, other: object) -> bool:
        return isinstance(other, Uniqued) and isinstance(other.maybe_downcast(), cls)
