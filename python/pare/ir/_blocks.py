"""Regions and blocks."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from .. import _ir
from . import _operations, _values
from ._context import Context, Location, expect, resolve_location
from ._lists import MutableParts, Parts
from ._types import Type, type_handles

if TYPE_CHECKING:
    from ._operations import OperationBase, OpView
    from ._values import BlockArgument, BlockArgumentList

_END = -1


class Region:
    def __init__(self, context: Context, op: _ir.Operation, index: int) -> None:
        self._context = context
        self._op = op
        self._index = index

    def _blocks(self) -> list[Block]:
        return [Block(self._context, it) for it in self._op.blocks(self._index)]

    def _create(
        self, position: int, types: Iterable[Type], locs: Sequence[Location] | None
    ) -> Block:
        handles = type_handles(types)
        if locs is None:
            locs = [resolve_location(None, self._context)] * len(handles)
        places = [expect(it, Location)._handle for it in locs]
        return Block(self._context, self._op.create_block(self._index, position, handles, places))

    @property
    def owner(self) -> OpView:
        return _operations.view(self._context, self._op)

    @property
    def blocks(self) -> BlockList:
        return BlockList(self)

    def __iter__(self) -> Iterator[Block]:
        return iter(self._blocks())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Region) and (self._op, self._index) == (other._op, other._index)

    def __hash__(self) -> int:
        return hash((self._op, self._index))


class RegionSequence(Parts[Region]):
    pass


class BlockList(Parts["Block"]):
    def __init__(self, region: Region) -> None:
        super().__init__(lambda: len(region._blocks()), lambda i: region._blocks()[i])
        self._region = region

    def __iter__(self) -> Iterator[Block]:
        blocks = self._region._blocks()
        return iter([blocks[i] for i in self._indices()])

    def append(self, *arg_types: Type, arg_locs: Sequence[Location] | None = None) -> Block:
        return self._region._create(_END, arg_types, arg_locs)


class BlockSuccessors(MutableParts["Block"]):
    pass


class OperationList(Parts["OpView"]):
    def __init__(self, block: Block) -> None:
        def get(index: int) -> OpView:
            op = block._handle.operation(index)
            if op is None:
                raise IndexError("the block has shrunk")
            return _operations.view(block._context, op)

        super().__init__(block._handle.operation_count, get)
        self._block = block

    def _snapshot(self, indices: Iterable[int]) -> Iterator[OpView]:
        ops, context = self._block._handle.operations(), self._block._context
        chosen = [ops[i] for i in indices]
        return (_operations.view(context, it) for it in chosen if not it.is_erased())

    def __iter__(self) -> Iterator[OpView]:
        """The ops that the block has now. One that is erased on the way is skipped."""
        return self._snapshot(self._indices())

    def __reversed__(self) -> Iterator[OpView]:
        return self._snapshot(reversed(self._indices()))


class Block:
    def __init__(self, context: Context, handle: _ir.Block) -> None:
        self._context = context
        self._handle = handle

    @staticmethod
    def create_at_start(
        parent: Region, arg_types: Iterable[Type] = (), arg_locs: Sequence[Location] | None = None
    ) -> Block:
        return expect(parent, Region)._create(0, arg_types, arg_locs)

    def create_before(self, *arg_types: Type, arg_locs: Sequence[Location] | None = None) -> Block:
        return self.region._create(self.region._blocks().index(self), arg_types, arg_locs)

    def create_after(self, *arg_types: Type, arg_locs: Sequence[Location] | None = None) -> Block:
        return self.region._create(self.region._blocks().index(self) + 1, arg_types, arg_locs)

    def append_to(self, region: Region) -> None:
        self._handle.move_to_end(expect(region, Region)._op, region._index)

    def append(self, operation: OperationBase) -> None:
        """Moves the op here, from wherever it is."""
        expect(operation, _operations.OperationBase)._handle.move_to_end(self._handle)

    @property
    def region(self) -> Region:
        return Region(self._context, *self._handle.owner())

    @property
    def owner(self) -> OpView:
        return self.region.owner

    @property
    def arguments(self) -> BlockArgumentList:
        return _values.BlockArgumentList(
            self._handle.argument_count,
            lambda i: _values.wrap_argument(self._context, self._handle.argument(i)),
        )

    def add_argument(self, type: Type, loc: Location | None = None) -> BlockArgument:
        place = resolve_location(loc, self._context)._handle
        handle = self._handle.add_argument(expect(type, Type)._handle, place)
        return _values.wrap_argument(self._context, handle)

    def erase_argument(self, index: int) -> None:
        self._handle.erase_argument(index)

    @property
    def operations(self) -> OperationList:
        return OperationList(self)

    @property
    def successors(self) -> list[Block]:
        count = len(self.operations)
        return list(self.operations[count - 1].successors) if count else []

    @property
    def predecessors(self) -> list[Block]:
        return [Block(self._context, it) for it in self._handle.predecessors()]

    def __iter__(self) -> Iterator[OpView]:
        return iter(self.operations)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Block) and self._handle is other._handle

    def __hash__(self) -> int:
        return id(self._handle)

    def __str__(self) -> str:
        return self._handle.text()
