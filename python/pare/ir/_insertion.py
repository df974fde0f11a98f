"""Where new ops go."""

from __future__ import annotations

from typing import TYPE_CHECKING, Self

from . import _blocks, _operations
from ._context import Context, Current, Scoped, expect

if TYPE_CHECKING:
    from ._blocks import Block
    from ._operations import Operation, OperationBase


class InsertionPoint(Scoped):
    """The end of a block, or the place before an op, wherever that op moves."""

    current: Current[InsertionPoint] = Current()

    def __init__(self, place: Block | OperationBase) -> None:
        self._place: Block | Operation
        if isinstance(place, _blocks.Block):
            self._place = place
        else:
            self._place = expect(place, _operations.OperationBase).operation
        # This raises for a place that is stale, or an op in no block.
        self.block._handle.argument_count()

    @classmethod
    def at_block_begin(cls, block: Block) -> Self:
        first = expect(block, _blocks.Block)._handle.operation(0)
        return cls(block if first is None else _operations.Operation(block._context, first))

    @classmethod
    def at_block_terminator(cls, block: Block) -> Self:
        terminator = expect(block, _blocks.Block)._handle.terminator()
        if terminator is None:
            raise ValueError("the block has no terminator")
        return cls(_operations.Operation(block._context, terminator))

    @classmethod
    def after(cls, operation: OperationBase) -> Self:
        following = expect(operation, _operations.OperationBase)._handle.next()
        if following is None:
            return cls(operation.operation.block)
        return cls(_operations.Operation(operation._context, following))

    @property
    def context(self) -> Context:
        return self._place._context

    @property
    def block(self) -> Block:
        return self._place if isinstance(self._place, _blocks.Block) else self._place.block

    @property
    def ref_operation(self) -> Operation | None:
        return None if isinstance(self._place, _blocks.Block) else self._place

    def insert(self, operation: OperationBase) -> None:
        handle = expect(operation, _operations.OperationBase)._handle
        if isinstance(self._place, _blocks.Block):
            handle.insert_at_end(self._place._handle)
        else:
            handle.insert_before(self._place._handle)
