"""What builders make of a Python value where ODS asks for an attribute."""

from collections.abc import Callable, Mapping
from typing import Any

from ._affine import AffineMapAttr
from ._attributes import (
    ArrayAttr,
    Attribute,
    BoolAttr,
    DictAttr,
    FlatSymbolRefAttr,
    FloatAttr,
    IntegerAttr,
    StringAttr,
    TypeAttr,
)
from ._context import Context
from ._dense import DenseBoolArrayAttr, DenseI32ArrayAttr, DenseI64ArrayAttr
from ._registry import AttrBuilder
from ._types import IndexType, IntegerType, Type

Builder = Callable[[Any, Context], Attribute]


def as_attribute(value: Any, context: Context) -> Attribute:
    """An integer becomes an `i64`, and a float an `f64`."""
    match value:
        case Attribute():
            return value
        case bool():
            return BoolAttr.get(value, context)
        case int():
            return IntegerAttr.get(IntegerType.get_signless(64, context), value)
        case float():
            return FloatAttr.get_f64(value, context)
        case str() | bytes():
            return StringAttr.get(value, context)
        case Type():
            return TypeAttr.get(value)
        case Mapping():
            return DictAttr.get({k: as_attribute(v, context) for k, v in value.items()}, context)
        case list() | tuple():
            return ArrayAttr.get([as_attribute(it, context) for it in value], context)
    raise TypeError(f"cannot make an attribute of {type(value).__name__}")


def _integer(width: int) -> Builder:
    return lambda value, context: IntegerAttr.get(IntegerType.get_signless(width, context), value)


def _array(element: Builder) -> Builder:
    def build(values: Any, context: Context) -> Attribute:
        if isinstance(values, str):
            raise TypeError("expected a list, and not str")
        made = [it if isinstance(it, Attribute) else element(it, context) for it in values]
        return ArrayAttr.get(made, context)

    return build


def register_builders() -> None:
    builders: dict[str, Builder] = {
        "AffineMapAttr": lambda value, context: AffineMapAttr.get(value),
        "AnyAttr": as_attribute,
        "ArrayAttr": _array(as_attribute),
        "BoolAttr": BoolAttr.get,
        "DenseBoolArrayAttr": DenseBoolArrayAttr.get,
        "DenseI32ArrayAttr": DenseI32ArrayAttr.get,
        "DenseI64ArrayAttr": DenseI64ArrayAttr.get,
        "DeviceMappingArrayAttr": _array(as_attribute),
        "DictArrayAttr": _array(as_attribute),
        "F32Attr": FloatAttr.get_f32,
        "F64Attr": FloatAttr.get_f64,
        "FlatSymbolRefAttr": FlatSymbolRefAttr.get,
        "I32Attr": _integer(32),
        "I64Attr": _integer(64),
        "I64ArrayAttr": _array(_integer(64)),
        "IndexAttr": lambda value, context: IntegerAttr.get(IndexType.get(context), value),
        "IndexListArrayAttr": _array(_array(_integer(64))),
        "MemRefTypeAttr": TypeAttr.get,
        "StrArrayAttr": _array(StringAttr.get),
        "StrAttr": StringAttr.get,
        "SymbolNameAttr": StringAttr.get,
        "TypeArrayAttr": _array(TypeAttr.get),
        "TypeAttr": TypeAttr.get,
    }
    for kind, builder in builders.items():
        AttrBuilder.insert(kind, builder)
