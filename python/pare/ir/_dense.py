"""Attributes that hold arrays of numbers."""

from __future__ import annotations

import math
import operator
import struct
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, ClassVar, Generic, Self, TypeVar

from ._attributes import Attribute, FloatAttr, IntegerAttr
from ._context import Context, expect, resolve_context, spell
from ._types import RankedTensorType, ShapedType, Type

N = TypeVar("N", bound=float)


class _DenseArray(Attribute, Generic[N]):
    _element: ClassVar[str]

    @classmethod
    def _spell(cls, value: Any) -> str:
        return f"{operator.index(value):d}"

    def _read(self, text: str) -> Any:
        return int(text)

    def _values(self) -> list[Any]:
        listed = str(self).partition(": ")[2][:-1]
        return [self._read(it) for it in listed.split(", ") if it]

    @classmethod
    def get(cls, values: Iterable[N], context: Context | None = None) -> Self:
        listed = ", ".join(map(cls._spell, values))
        return cls.parse(f"array<{cls._element}{': ' if listed else ''}{listed}>", context)

    def __len__(self) -> int:
        return len(self._values())

    def __getitem__(self, index: int) -> N:
        return list(self)[index]

    def __iter__(self) -> Iterator[N]:
        return iter(self._values())

    def __add__(self, more: Iterable[N]) -> Self:
        return self.get([*self, *more], self._context)


class DenseBoolArrayAttr(_DenseArray[bool]):
    _element = "i1"

    @classmethod
    def _spell(cls, value: Any) -> str:
        return "true" if value else "false"

    def _read(self, text: str) -> bool:
        return text == "true"


class DenseI8ArrayAttr(_DenseArray[int]):
    _element = "i8"


class DenseI16ArrayAttr(_DenseArray[int]):
    _element = "i16"


class DenseI32ArrayAttr(_DenseArray[int]):
    _element = "i32"


class DenseI64ArrayAttr(_DenseArray[int]):
    _element = "i64"


class DenseF32ArrayAttr(_DenseArray[float]):
    _element = "f32"

    @classmethod
    def _spell(cls, value: Any) -> str:
        return "0x" + struct.pack(">f", float(value)).hex()

    def _values(self) -> list[float]:
        return self._handle.f32_elements()


class DenseF64ArrayAttr(_DenseArray[float]):
    _element = "f64"

    @classmethod
    def _spell(cls, value: Any) -> str:
        return "0x" + struct.pack(">d", float(value)).hex()

    def _values(self) -> list[float]:
        return self._handle.f64_elements()


def _element_type(view: memoryview, signless: bool) -> str:
    code, bits = view.format.lstrip("@=<"), 8 * view.itemsize
    if code in ("b", "h", "i", "l", "q"):
        return f"i{bits}" if signless else f"si{bits}"
    if code in ("B", "H", "I", "L", "Q"):
        return f"i{bits}" if signless else f"ui{bits}"
    if code in ("e", "f", "d"):
        return f"f{bits}"
    if code in ("Zf", "Zd"):
        return f"complex<f{bits // 2}>"
    if code == "?":
        return "i1"
    raise ValueError(f"no type stands for elements of the format '{view.format}'")


def _dtype(element: Type) -> str:
    spelling = str(element)
    special = {"i1": "?", "index": "i8", "complex<f32>": "c8", "complex<f64>": "c16"}
    kind = spelling.rstrip("0123456789")
    bits = spelling[len(kind) :]
    if spelling in special:
        return special[spelling]
    if kind in ("i", "si", "ui", "f") and bits in ("8", "16", "32", "64"):
        return f"{'i' if kind == 'si' else kind[0]}{int(bits) // 8}"
    raise TypeError(f"NumPy has no elements of type {element}")


class DenseElementsAttr(Attribute):
    """A tensor or a vector of constants. `numpy.asarray` reads it."""

    @staticmethod
    def get(
        array: Any,
        signless: bool = True,
        type: Type | None = None,
        shape: Sequence[int] | None = None,
        context: Context | None = None,
    ) -> DenseElementsAttr:
        """Copies a buffer, or a list of attributes. `type` is the whole's or an element's."""
        context = resolve_context(context) if type is None else expect(type, Type).context
        if isinstance(array, list):
            if not array:
                raise ValueError("expected at least one attribute")
            element, extents = expect(array[0], Attribute).type, [len(array)]
            literal = "[" + ", ".join(_literal(it, element) for it in array) + "]"
            type = type or RankedTensorType.get(shape or extents, element)
            return DenseElementsAttr.parse(f"dense<{literal}> : {type}", context)

        view = memoryview(array)
        type = type or Type.parse(_element_type(view, signless), context)
        if not isinstance(type, ShapedType):
            type = RankedTensorType.get((view.shape or ()) if shape is None else shape, type)
        data = view.tobytes()
        if view.format == "?" and str(type.element_type) == "i1":
            if len(data) != math.prod(type.shape):
                raise ValueError(f"{len(data)} elements do not make a {type}")
            bits = "0" + "".join("1" if it else "0" for it in reversed(data))
            data = int(bits, 2).to_bytes((len(data) + 7) // 8, "little")
            # MLIR reads a lone byte of a splat as all ones.
            data = b"\xff" if data == b"\x01" and view.nbytes == 1 else data
        literal = f'"0x{data.hex()}"' if data else ""
        return DenseElementsAttr.parse(f"dense<{literal}> : {type}", context)

    @staticmethod
    def get_splat(shaped_type: Type, element_attr: Attribute) -> DenseElementsAttr:
        literal = _literal(element_attr, ShapedType(shaped_type).element_type)
        return DenseElementsAttr.parse(f"dense<{literal}> : {shaped_type}", shaped_type.context)

    @property
    def type(self) -> ShapedType:
        return ShapedType._wrap(self._context, self._handle.type())

    @property
    def is_splat(self) -> bool:
        return self._handle.is_splat()

    def get_splat_value(self) -> Attribute:
        return self._part(self._handle.splat_value())

    def __len__(self) -> int:
        return math.prod(self.type.shape)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        import numpy

        own = _dtype(self.type.element_type)
        flat = numpy.frombuffer(self._handle.dense_bytes(), own)
        return numpy.array(numpy.broadcast_to(flat, len(self)).reshape(self.type.shape), dtype)

    def __iter__(self) -> Iterator[Any]:
        yield from self.__array__().ravel().tolist()

    def __getitem__(self, index: int) -> Any:
        return self.__array__().item(index)


class DenseIntElementsAttr(DenseElementsAttr):
    pass


class DenseFPElementsAttr(DenseElementsAttr):
    pass


def _literal(number: Attribute, element: Type) -> str:
    text = spell(number, Attribute, element.context)
    if not isinstance(number, IntegerAttr | FloatAttr) or number.type != element:
        raise ValueError(f"{number} is no number of type {element}")
    return text.partition(" ")[0]
