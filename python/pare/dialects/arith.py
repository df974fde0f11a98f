"""Builders for the `arith` dialect."""

from typing import Any, Self

from .. import ir
from . import _arith_ops_gen as _gen
from ._arith_enum_gen import *  # noqa: F403
from ._arith_ops_gen import *  # noqa: F403
from ._ods_common import Place, get_default_loc_context


def _as_constant(type: ir.Type | None, value: Any) -> ir.Attribute:
    if isinstance(value, ir.Attribute):
        if type is not None and value.type != type:
            raise ValueError(f"{value} is not of type {type}")
        return value
    if isinstance(type, ir.ShapedType):
        if isinstance(value, int | float):
            return ir.DenseElementsAttr.get_splat(type, _as_constant(type.element_type, value))
        return ir.DenseElementsAttr.get(value, type=type)
    if isinstance(type, ir.FloatType):
        return ir.FloatAttr.get(type, value)
    if type is None:
        raise TypeError("a number needs a type")
    return ir.IntegerAttr.get(type, value)


@ir.register_operation(_gen._Dialect, replace=True)
class ConstantOp(_gen.ConstantOp):
    """`value` is a number, a buffer or an attribute. A number fills a vector or a tensor."""

    def __init__(
        self,
        result: ir.Type | None,
        value: Any,
        *,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        attribute = _as_constant(result, value)
        super().__init__(attribute, results=[attribute.type], loc=loc, ip=ip)

    @classmethod
    def create_index(cls, value: int, *, loc: ir.Location | None = None, ip: Place = None) -> Self:
        return cls(ir.IndexType.get(get_default_loc_context(loc)), value, loc=loc, ip=ip)

    @property
    def literal_value(self) -> int | float:
        value = self.value
        if not isinstance(value, ir.IntegerAttr | ir.FloatAttr):
            raise ValueError(f"{value} is no number")
        return value.value


def constant(
    result: ir.Type | None, value: Any, *, loc: ir.Location | None = None, ip: Place = None
) -> ir.OpResult:
    return ConstantOp(result, value, loc=loc, ip=ip).result
