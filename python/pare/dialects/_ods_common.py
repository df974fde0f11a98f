"""The helpers that generated code imports."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias, TypeVar

from .. import ir
from ..ir._context import expect, resolve_context
from ..ir._operations import OperationBase, Place
from ..ir._values import Operand
from ..ir._values import as_value as get_op_result_or_value
from . import _ods_backend as _cext

__all__ = [
    "Operand",
    "Operands",
    "Place",
    "_cext",
    "equally_sized_accessor",
    "get_default_loc_context",
    "get_op_result_or_value",
    "get_op_results_or_values",
    "segmented_accessor",
]

T = TypeVar("T")
Operands: TypeAlias = "OperationBase | Iterable[Operand]"
"""Values, or an op that stands for all its results."""


def get_default_loc_context(loc: ir.Location | None = None) -> ir.Context:
    return resolve_context(None) if loc is None else expect(loc, ir.Location).context


def get_op_results_or_values(operands: Operands) -> list[ir.Value]:
    if isinstance(operands, OperationBase):
        return list(operands.operation.results)
    return [get_op_result_or_value(it) for it in operands]


def segmented_accessor(parts: Sequence[T], sizes: ir.Attribute, index: int) -> Sequence[T]:
    """The parts of one segment, where an attribute gives the size of each."""
    counts = list(ir.DenseI32ArrayAttr(sizes))
    start = sum(counts[:index])
    return parts[start : start + counts[index]]


def equally_sized_accessor(
    parts: Sequence[object], singles: int, lists: int, singles_before: int, lists_before: int
) -> tuple[int, int]:
    """Where a group starts, and the size of a list, if all the lists are of one size."""
    size = (len(parts) - singles) // lists
    return singles_before + lists_before * size, size
