"""Results and block arguments."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeAlias

from .. import _ir
from . import _blocks, _operations
from ._context import Context, Location, expect
from ._lists import MutableParts, Parts
from ._types import Type

if TYPE_CHECKING:
    from typing_extensions import TypeVar

    from ._blocks import Block
    from ._operations import OperationBase, OpView

    T = TypeVar("T", bound=Type, default=Type, covariant=True)
else:
    from typing import TypeVar

    T = TypeVar("T")

Operand: TypeAlias = "Value | OperationBase | OpResultList"
"""A value, or an op or a list of results that stands for its only value."""


class OpOperand(NamedTuple):
    owner: OpView
    operand_number: int


class Value(Generic[T]):
    _context: Context
    _handle: _ir.Value

    def __init__(self, value: Value) -> None:
        if not isinstance(expect(value, Value).maybe_downcast(), type(self)):
            raise ValueError(f"cannot cast the value to {type(self).__name__}")
        self._context = value._context
        self._handle = value._handle

    @property
    def context(self) -> Context:
        return self._context

    @property
    def type(self) -> T:
        return Type._wrap(self._context, self._handle.type())  # type: ignore[return-value]

    def set_type(self, type: Type) -> None:
        self._handle.set_type(expect(type, Type)._handle)

    @property
    def location(self) -> Location:
        return Location(self._context, self._handle.location())

    @property
    def owner(self) -> OpView | Block:
        return self.maybe_downcast().owner

    @property
    def uses(self) -> Iterator[OpOperand]:
        """The uses that it has now. One whose op is erased on the way is skipped."""
        return (
            OpOperand(_operations.view(self._context, op), number)
            for op, number in self._handle.uses()
            if not op.is_erased()
        )

    def replace_all_uses_with(self, other: Operand) -> None:
        self.replace_all_uses_except(other, [])

    def replace_all_uses_except(
        self, other: Operand, exceptions: OperationBase | Sequence[OperationBase]
    ) -> None:
        spared = exceptions if isinstance(exceptions, Sequence) else [exceptions]
        handles = [expect(it, _operations.OperationBase)._handle for it in spared]
        self._handle.replace_uses(as_value(other)._handle, handles)

    def get_name(self) -> str:
        return self._handle.name()

    def maybe_downcast(self) -> OpResult | BlockArgument:
        return wrap(self._context, self._handle)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Value) and self._handle is other._handle

    def __hash__(self) -> int:
        return id(self._handle)

    def __str__(self) -> str:
        owner = self.owner
        if isinstance(owner, _blocks.Block):
            return (
                f"Value(<block argument> of type '{self.type}' at index: {self._handle.number()})"
            )
        return f"Value({owner})"


class OpResult(Value[T]):
    @property
    def owner(self) -> OpView:
        return _operations.view(self._context, self._handle.operation())

    @property
    def result_number(self) -> int:
        return self._handle.number()


class BlockArgument(Value[T]):
    @property
    def owner(self) -> Block:
        return _blocks.Block(self._context, self._handle.block())

    @property
    def arg_number(self) -> int:
        return self._handle.number()


def _make(kind: type[Value], context: Context, handle: _ir.Value) -> Value:
    value = object.__new__(kind)
    value._context = context
    value._handle = handle
    return value


def wrap_result(context: Context, handle: _ir.Value) -> OpResult:
    return expect(_make(OpResult, context, handle), OpResult)


def wrap_argument(context: Context, handle: _ir.Value) -> BlockArgument:
    return expect(_make(BlockArgument, context, handle), BlockArgument)


def wrap(context: Context, handle: _ir.Value) -> OpResult | BlockArgument:
    return (wrap_result if handle.is_result() else wrap_argument)(context, handle)


def as_value(operand: Operand) -> Value:
    if isinstance(operand, _operations.OperationBase):
        operand = operand.operation.results
    if isinstance(operand, OpResultList):
        if len(operand) != 1:
            raise ValueError(f"expected one value, and not {len(operand)} results")
        return operand[0]
    return expect(operand, Value)


class OpResultList(Parts[OpResult]):
    @property
    def types(self) -> list[Type]:
        return [it.type for it in self]


class BlockArgumentList(Parts[BlockArgument]):
    @property
    def types(self) -> list[Type]:
        return [it.type for it in self]


class OpOperandList(MutableParts[Value]):
    pass
