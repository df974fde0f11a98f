"""The builtin attributes, other than dense ones and affine maps."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, Self

from .. import _ir
from ._context import Context, Location, expect, quote, resolve_context
from ._types import F32Type, F64Type, IndexType, IntegerType, Type, spell_extent
from ._uniqued import Uniqued


class Attribute(Uniqued[_ir.Attribute]):
    _native = _ir.Attribute

    def _part(self, handle: _ir.Attribute) -> Attribute:
        return Attribute._wrap(self._context, handle)

    @property
    def type(self) -> Type:
        return Type._wrap(self._context, self._handle.type())

    def get_named(self, name: str) -> NamedAttribute:
        return NamedAttribute(name, self)


class NamedAttribute(NamedTuple):
    name: str
    attr: Attribute


def attribute_handles(attributes: Mapping[str, Attribute]) -> dict[str, _ir.Attribute]:
    return {name: expect(it, Attribute)._handle for name, it in attributes.items()}


class UnitAttr(Attribute):
    @classmethod
    def get(cls, context: Context | None = None) -> Self:
        return cls.parse("unit", context)


class IntegerAttr(Attribute):
    @staticmethod
    def get(type: Type, value: int) -> IntegerAttr:
        if not isinstance(type, IntegerType | IndexType):
            raise TypeError(f"expected an integer type or index, and not {type!r}")
        return IntegerAttr.parse(f"{operator.index(value):d} : {type}", type.context)

    @property
    def value(self) -> int:
        return int(str(self).partition(" ")[0])

    def __int__(self) -> int:
        return int(self.value)


class BoolAttr(IntegerAttr):
    @staticmethod
    def get(value: bool, context: Context | None = None) -> BoolAttr:  # type: ignore[override]
        return BoolAttr.parse("true" if value else "false", context)

    @property
    def value(self) -> bool:
        return str(self) == "true"

    def __bool__(self) -> bool:
        return self.value


class FloatAttr(Attribute):
    @classmethod
    def get(cls, type: Type, value: float, loc: Location | None = None) -> Self:
        handle = _ir.Attribute.real(expect(type, Type)._handle, value)
        return cls._wrap(type.context, handle)

    @classmethod
    def get_f32(cls, value: float, context: Context | None = None) -> Self:
        return cls.get(F32Type.get(context), value)

    @classmethod
    def get_f64(cls, value: float, context: Context | None = None) -> Self:
        return cls.get(F64Type.get(context), value)

    @property
    def value(self) -> float:
        return self._handle.real_value()

    def __float__(self) -> float:
        return self.value


class StringAttr(Attribute):
    @classmethod
    def get(cls, value: str | bytes, context: Context | None = None) -> Self:
        context = resolve_context(context)
        data = value if isinstance(value, bytes) else expect(value, str).encode()
        return cls._wrap(context, _ir.Attribute.string(context._handle, data))

    @property
    def value_bytes(self) -> bytes:
        return self._handle.string_value()

    @property
    def value(self) -> str:
        return self.value_bytes.decode()


class TypeAttr(Attribute):
    @classmethod
    def get(cls, value: Type, context: Context | None = None) -> Self:
        handle = _ir.Attribute.of_type(expect(value, Type)._handle)
        return cls._wrap(value.context, handle)

    @property
    def value(self) -> Type:
        return Type._wrap(self._context, self._handle.type_value())


class SymbolRefAttr(Attribute):
    @staticmethod
    def get(symbols: Sequence[str], context: Context | None = None) -> SymbolRefAttr:
        context = resolve_context(context)
        return SymbolRefAttr.parse("::".join(f"@{quote(it, context)}" for it in symbols), context)

    @property
    def value(self) -> Sequence[str]:
        parts = [self._handle, *self._handle.nested_symbols()]
        return [it.root_symbol().decode() for it in parts]


class FlatSymbolRefAttr(SymbolRefAttr):
    @staticmethod
    def get(value: str, context: Context | None = None) -> FlatSymbolRefAttr:  # type: ignore[override]
        return FlatSymbolRefAttr(SymbolRefAttr.get([value], context))

    @property
    def value(self) -> str:
        return self._handle.root_symbol().decode()


class ArrayAttr(Attribute):
    @classmethod
    def get(cls, attributes: Iterable[Attribute], context: Context | None = None) -> Self:
        context = resolve_context(context)
        handles = [expect(it, Attribute)._handle for it in attributes]
        return cls._wrap(context, _ir.Attribute.array(context._handle, handles))

    def __len__(self) -> int:
        return len(self._handle.elements())

    def __getitem__(self, index: int) -> Attribute:
        return self._part(self._handle.elements()[operator.index(index)])

    def __iter__(self) -> Iterator[Attribute]:
        return map(self._part, self._handle.elements())

    def __add__(self, more: Iterable[Attribute]) -> Self:
        return self.get([*self, *more], self._context)


class DictAttr(Attribute):
    @classmethod
    def get(
        cls, value: Mapping[str, Attribute] | None = None, context: Context | None = None
    ) -> Self:
        context = resolve_context(context)
        handle = _ir.Attribute.dictionary(context._handle, attribute_handles(value or {}))
        return cls._wrap(context, handle)

    def __len__(self) -> int:
        return len(self._handle.entries())

    def __contains__(self, name: str) -> bool:
        return name in dict(self._handle.entries())

    def __getitem__(self, name: str) -> Attribute:
        return self._part(dict(self._handle.entries())[name])

    def __iter__(self) -> Iterator[NamedAttribute]:
        return (NamedAttribute(name, self._part(it)) for name, it in self._handle.entries())


class StridedLayoutAttr(Attribute):
    @classmethod
    def get(cls, offset: int, strides: Sequence[int], context: Context | None = None) -> Self:
        spelled = ", ".join(map(spell_extent, strides))
        return cls.parse(f"strided<[{spelled}], offset: {spell_extent(offset)}>", context)

    @classmethod
    def get_fully_dynamic(cls, rank: int, context: Context | None = None) -> Self:
        return cls.parse(f"strided<[{', '.join('?' * rank)}], offset: ?>", context)

    @property
    def offset(self) -> int:
        return self._handle.offset()

    @property
    def strides(self) -> list[int]:
        return self._handle.strides()
