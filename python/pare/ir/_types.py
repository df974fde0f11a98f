"""The builtin types. A constructor takes its context from its parts, if it has any."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, ClassVar, Self

from .. import _ir
from ._context import Context, Location, expect, resolve_context, spell
from ._uniqued import Uniqued

if TYPE_CHECKING:
    from ._affine import AffineMap
    from ._attributes import Attribute

DYNAMIC = -(2**63)


def spell_extent(size: int) -> str:
    return "?" if size == DYNAMIC else str(operator.index(size))


def type_handles(types: Iterable[Type]) -> list[_ir.Type]:
    return [expect(it, Type)._handle for it in types]


class Type(Uniqued[_ir.Type]):
    _native = _ir.Type

    @classmethod
    def _scalar(cls, text: str, context: Context | None) -> Self:
        context = resolve_context(context)
        if text not in context._types:
            context._types[text] = _ir.Type.parse(context._handle, text)
        return cls._wrap(context, context._types[text])

    def _part(self, handle: _ir.Type) -> Type:
        return Type._wrap(self._context, handle)

    def _attribute(self, handle: _ir.Attribute | None) -> Attribute | None:
        from ._attributes import Attribute

        return None if handle is None else Attribute._wrap(self._context, handle)


class Singleton(Type):
    _spelling: ClassVar[str]

    @classmethod
    def get(cls, context: Context | None = None) -> Self:
        return cls._scalar(cls._spelling, context)


class IntegerType(Type):
    @classmethod
    def get_signless(cls, width: int, context: Context | None = None) -> Self:
        return cls._scalar(f"i{operator.index(width)}", context)

    @classmethod
    def get_signed(cls, width: int, context: Context | None = None) -> Self:
        return cls._scalar(f"si{operator.index(width)}", context)

    @classmethod
    def get_unsigned(cls, width: int, context: Context | None = None) -> Self:
        return cls._scalar(f"ui{operator.index(width)}", context)

    @property
    def width(self) -> int:
        return self._handle.integer_width()

    @property
    def is_signed(self) -> bool:
        return self._handle.is_signed()

    @property
    def is_unsigned(self) -> bool:
        return self._handle.is_unsigned()

    @property
    def is_signless(self) -> bool:
        return not self.is_signed and not self.is_unsigned


class IndexType(Singleton):
    _spelling = "index"


class NoneType(Singleton):
    _spelling = "none"


class FloatType(Type):
    @property
    def width(self) -> int:
        return self._handle.float_width()


class BF16Type(FloatType, Singleton):
    _spelling = "bf16"


class F16Type(FloatType, Singleton):
    _spelling = "f16"


class F32Type(FloatType, Singleton):
    _spelling = "f32"


class F64Type(FloatType, Singleton):
    _spelling = "f64"


class ComplexType(Type):
    @classmethod
    def get(cls, element_type: Type) -> Self:
        return cls.parse(f"complex<{element_type}>", expect(element_type, Type).context)

    @property
    def element_type(self) -> Type:
        return self._part(self._handle.complex_element())


class TupleType(Type):
    @classmethod
    def get_tuple(cls, elements: Sequence[Type], context: Context | None = None) -> Self:
        context = resolve_context(context)
        return cls.parse(
            f"tuple<{', '.join(spell(it, Type, context) for it in elements)}>", context
        )

    @property
    def num_types(self) -> int:
        return len(self._handle.members())

    def get_type(self, pos: int) -> Type:
        return self._part(self._handle.members()[pos])


class FunctionType(Type):
    @classmethod
    def get(
        cls, inputs: Iterable[Type], results: Iterable[Type], context: Context | None = None
    ) -> Self:
        context = resolve_context(context)
        handle = _ir.Type.function(context._handle, type_handles(inputs), type_handles(results))
        return cls._wrap(context, handle)

    @property
    def inputs(self) -> list[Type]:
        return [self._part(it) for it in self._handle.inputs()]

    @property
    def results(self) -> list[Type]:
        return [self._part(it) for it in self._handle.results()]


class ShapedType(Type):
    @classmethod
    def _make(
        cls, keyword: str, extents: Iterable[str], element: Type, *extras: Attribute | None
    ) -> Self:
        from ._attributes import Attribute

        context = expect(element, Type).context
        parts = [spell(it, Attribute, context) for it in extras if it is not None]
        inside = ", ".join(["x".join([*extents, str(element)]), *parts])
        return cls.parse(f"{keyword}<{inside}>", context)

    @staticmethod
    def get_dynamic_size() -> int:
        return DYNAMIC

    @staticmethod
    def get_dynamic_stride_or_offset() -> int:
        return DYNAMIC

    @staticmethod
    def is_dynamic_size(dim_size: int) -> bool:
        return dim_size == DYNAMIC

    @staticmethod
    def is_dynamic_stride_or_offset(dim_size: int) -> bool:
        return dim_size == DYNAMIC

    @property
    def element_type(self) -> Type:
        return self._part(self._handle.shaped_element())

    @property
    def has_rank(self) -> bool:
        return self._handle.has_rank()

    @property
    def shape(self) -> list[int]:
        if not self.has_rank:
            raise ValueError(f"{self} has no rank")
        return self._handle.shape()

    @property
    def rank(self) -> int:
        return len(self.shape)

    @property
    def has_static_shape(self) -> bool:
        return self.has_rank and DYNAMIC not in self.shape

    def get_dim_size(self, dim: int) -> int:
        return self.shape[dim]

    def is_dynamic_dim(self, dim: int) -> bool:
        return self.shape[dim] == DYNAMIC


class VectorType(ShapedType):
    @classmethod
    def get(
        cls,
        shape: Sequence[int],
        element_type: Type,
        *,
        scalable: Sequence[bool] | None = None,
        scalable_dims: Sequence[int] = (),
        loc: Location | None = None,
    ) -> Self:
        flags = [False] * len(shape) if scalable is None else list(scalable)
        for dim in scalable_dims:
            flags[dim] = True
        sizes = zip(map(spell_extent, shape), flags, strict=True)
        return cls._make("vector", (f"[{it}]" if flag else it for it, flag in sizes), element_type)

    @property
    def scalable_dims(self) -> list[bool]:
        return self._handle.scalable_dims()

    @property
    def scalable(self) -> bool:
        return any(self.scalable_dims)


class RankedTensorType(ShapedType):
    @classmethod
    def get(
        cls,
        shape: Sequence[int],
        element_type: Type,
        encoding: Attribute | None = None,
        loc: Location | None = None,
    ) -> Self:
        return cls._make("tensor", map(spell_extent, shape), element_type, encoding)

    @property
    def encoding(self) -> Attribute | None:
        return self._attribute(self._handle.encoding())


class UnrankedTensorType(ShapedType):
    @classmethod
    def get(cls, element_type: Type, loc: Location | None = None) -> Self:
        return cls._make("tensor", ["*"], element_type)


class MemRefType(ShapedType):
    @classmethod
    def get(
        cls,
        shape: Sequence[int],
        element_type: Type,
        layout: Attribute | None = None,
        memory_space: Attribute | None = None,
        loc: Location | None = None,
    ) -> Self:
        made = cls._make("memref", map(spell_extent, shape), element_type, layout, memory_space)
        # The parser takes whatever is no layout for the memory space.
        if layout is not None and made.layout != layout:
            raise ValueError(f"{layout} is no layout")
        return made

    @property
    def layout(self) -> Attribute:
        from ._attributes import Attribute

        return Attribute._wrap(self._context, self._handle.layout())

    @property
    def affine_map(self) -> AffineMap:
        from ._affine import AffineMapAttr

        return AffineMapAttr(self.layout).value

    @property
    def memory_space(self) -> Attribute | None:
        return self._attribute(self._handle.memory_space())

    def get_strides_and_offset(self) -> tuple[list[int], int]:
        return self._handle.strides_and_offset()


class UnrankedMemRefType(ShapedType):
    @classmethod
    def get(
        cls, element_type: Type, memory_space: Attribute | None = None, loc: Location | None = None
    ) -> Self:
        return cls._make("memref", ["*"], element_type, memory_space)

    @property
    def memory_space(self) -> Attribute | None:
        return self._attribute(self._handle.unranked_memory_space())
