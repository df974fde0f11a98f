"""The classes of ops, and the makers of attributes, that dialect modules register."""

from __future__ import annotations

import importlib
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

if TYPE_CHECKING:
    from ._attributes import Attribute
    from ._operations import OpView

    Builder = Callable[..., Attribute]

C = TypeVar("C", bound=type[Any])
B = TypeVar("B", bound=Callable[..., Any])

DIALECTS = ("arith", "cf", "func", "math", "memref", "offload", "rc", "scf")
_classes: dict[str, type[OpView]] = {}


class Dialect:
    DIALECT_NAMESPACE: ClassVar[str]


def register_dialect(dialect: C) -> C:
    """A context knows every dialect, so there is nothing to record."""
    return dialect


def register_operation(dialect: type[Dialect], replace: bool = False) -> Callable[[C], C]:
    def register(view: C) -> C:
        if view.OPERATION_NAME in _classes and not replace:
            raise RuntimeError(f"'{view.OPERATION_NAME}' has a class already")
        _classes[view.OPERATION_NAME] = view
        return view

    return register


def find_class(name: str) -> type[OpView] | None:
    dialect = name.partition(".")[0]
    if dialect in DIALECTS:
        # This also waits for another thread that is in the middle of the import.
        importlib.import_module(f"pare.dialects.{dialect}")
    return _classes.get(name)


class AttrBuilder:
    """Makes attributes of Python values, by the name of the ODS constraint."""

    _builders: ClassVar[dict[str, Builder]] = {}

    @classmethod
    def contains(cls, attribute_kind: str) -> bool:
        return attribute_kind in cls._builders

    @classmethod
    def get(cls, attribute_kind: str) -> Builder:
        return cls._builders[attribute_kind]

    @classmethod
    def insert(cls, attribute_kind: str, attr_builder: Builder, replace: bool = False) -> None:
        if cls.contains(attribute_kind) and not replace:
            raise RuntimeError(f"'{attribute_kind}' has a builder already")
        cls._builders[attribute_kind] = attr_builder


def register_attribute_builder(kind: str, replace: bool = False) -> Callable[[B], B]:
    def register(builder: B) -> B:
        AttrBuilder.insert(kind, builder, replace)
        return builder

    return register
