"""Contexts, locations, and the defaults that `with` gives each thread."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Generic, Literal, Self, TypeVar, cast

from .. import _ir
from ..reports import Position

if TYPE_CHECKING:
    from ._attributes import Attribute

T = TypeVar("T")


def expect(value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise TypeError(f"expected {kind.__name__}, and not {type(value).__name__}")
    return value


class _Stack(threading.local):
    def __init__(self) -> None:
        self.entered: list[Scoped] = []


_stack = _Stack()


def innermost(kind: type[T], context: Context | None = None) -> T | None:
    """Entering another context hides what was entered before it."""
    for scope in reversed(_stack.entered):
        context = context or scope.context
        if scope.context is not context:
            break
        if isinstance(scope, kind):
            return scope
    return None


class Scoped:
    """What `with` makes the default of its kind, along with its context."""

    @property
    def context(self) -> Context:
        raise NotImplementedError

    def __enter__(self) -> Self:
        _stack.entered.append(self)
        return self

    def __exit__(self, *exception: object) -> Literal[False]:
        if not _stack.entered or _stack.entered[-1] is not self:
            raise RuntimeError(f"this {type(self).__name__} is not the last one entered")
        _stack.entered.pop()
        return False


class Current(Generic[T]):
    """`Class.current`."""

    def __get__(self, instance: object, owner: type[Any]) -> T:
        found = innermost(owner)
        if found is None:
            raise ValueError(f"there is no current {owner.__name__}")
        return cast("T", found)


class _CurrentContext:
    def __get__(self, instance: object, owner: type[Context]) -> Context | None:
        return _stack.entered[-1].context if _stack.entered else None


class Context(Scoped):
    """Owns types and attributes. It loads upstream's dialects and Pare's as they are used."""

    current = _CurrentContext()

    def __init__(self) -> None:
        self._handle = _ir.Context.create()
        self._types: dict[str, _ir.Type] = {}

    @property
    def context(self) -> Context:
        return self

    @property
    def allow_unregistered_dialects(self) -> bool:
        return self._handle.allows_unregistered()

    @allow_unregistered_dialects.setter
    def allow_unregistered_dialects(self, allow: bool) -> None:
        self._handle.allow_unregistered(allow)

    def is_registered_operation(self, operation_name: str) -> bool:
        return self._handle.is_registered(operation_name)

    def load_all_available_dialects(self) -> None:
        self._handle.load_all_dialects()

    def enable_multithreading(self, enable: bool) -> None:
        """Does nothing: passes run on the calling thread."""


def resolve_context(context: Context | None) -> Context:
    if context is not None:
        return expect(context, Context)
    if not _stack.entered:
        raise RuntimeError("this needs a context: use `with Context():`, or pass `context=`")
    return _stack.entered[-1].context


def resolve_location(loc: Location | None, context: Context | None = None) -> Location:
    if loc is not None:
        return expect(loc, Location)
    return innermost(Location, context) or Location.unknown(context)


def spell(part: object, kind: type[Any], context: Context) -> str:
    """The text of a part of what is about to be parsed in `context`."""
    if expect(part, kind).context is not context:
        raise ValueError("cannot mix IR of different contexts")
    return str(part)


def quote(text: str | bytes, context: Context) -> str:
    data = text if isinstance(text, bytes) else expect(text, str).encode()
    return _ir.Attribute.string(context._handle, data).text()


class Location(Scoped):
    """Where an op came from."""

    current: Current[Location] = Current()

    def __init__(self, context: Context, handle: _ir.Attribute) -> None:
        self._context = context
        self._handle = handle

    @staticmethod
    def _parse(text: str, context: Context) -> Location:
        return Location(context, _ir.Attribute.parse(context._handle, f"loc({text})"))

    @staticmethod
    def _spell(loc: Location, context: Context) -> str:
        return spell(loc, Location, context)[len("loc(") : -1]

    @staticmethod
    def unknown(context: Context | None = None) -> Location:
        return Location._parse("unknown", resolve_context(context))

    @staticmethod
    def file(
        filename: str,
        line: int,
        col: int,
        end_line: int | None = None,
        end_col: int | None = None,
        context: Context | None = None,
    ) -> Location:
        context = resolve_context(context)
        if end_col is None:
            handle = _ir.Attribute.file_location(context._handle, filename, [line, col])
        else:
            extent = [line, col, line if end_line is None else end_line, end_col]
            handle = _ir.Attribute.range_location(context._handle, filename, extent)
        return Location(context, handle)

    @staticmethod
    def name(
        name: str,
        childLoc: Location | None = None,  # noqa: N803
        context: Context | None = None,
    ) -> Location:
        context = resolve_context(context)
        child = "" if childLoc is None else f"({Location._spell(childLoc, context)})"
        return Location._parse(quote(name, context) + child, context)

    @staticmethod
    def callsite(
        callee: Location, frames: Sequence[Location], context: Context | None = None
    ) -> Location:
        context = resolve_context(context)
        if not frames:
            raise ValueError("a call site needs a caller")
        text = Location._spell(frames[-1], context)
        for frame in reversed([callee, *frames[:-1]]):
            text = f"callsite({Location._spell(frame, context)} at {text})"
        return Location._parse(text, context)

    @staticmethod
    def fused(
        locations: Sequence[Location],
        metadata: Attribute | None = None,
        context: Context | None = None,
    ) -> Location:
        from ._attributes import Attribute

        context = resolve_context(context)
        extra = "" if metadata is None else f"<{spell(metadata, Attribute, context)}>"
        parts = ", ".join(Location._spell(it, context) for it in locations)
        return Location._parse(f"fused{extra}[{parts}]", context)

    @property
    def context(self) -> Context:
        return self._context

    @property
    def position(self) -> Position:
        """The first place in a file that it names, as diagnostics and remarks give it."""
        return cast("Position", self._handle.position())

    def is_a_file(self) -> bool:
        return bool(self._handle.range())

    def _range(self) -> list[int]:
        if not self.is_a_file():
            raise ValueError(f"{self} is no place in a file")
        return self._handle.range()

    @property
    def filename(self) -> str:
        self._range()
        return self.position.file

    @property
    def start_line(self) -> int:
        return self._range()[0]

    @property
    def start_col(self) -> int:
        return self._range()[1]

    @property
    def end_line(self) -> int:
        return self._range()[2]

    @property
    def end_col(self) -> int:
        return self._range()[3]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Location) and self._handle.address() == other._handle.address()

    def __hash__(self) -> int:
        return self._handle.address()

    def __repr__(self) -> str:
        return self._handle.text()
