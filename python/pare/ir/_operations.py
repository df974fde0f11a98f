"""Ops: `Operation` is any of them, and a subclass of `OpView` one kind."""

from __future__ import annotations

import enum
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import IO, TYPE_CHECKING, Any, ClassVar, Literal, Self, TypeAlias, overload

from .. import _ir
from . import _blocks, _insertion, _values
from ._attributes import Attribute, NamedAttribute, attribute_handles
from ._context import Context, Location, expect, innermost, resolve_context, resolve_location
from ._dense import DenseI32ArrayAttr
from ._registry import find_class
from ._types import Type, type_handles

if TYPE_CHECKING:
    from ._blocks import Block, BlockSuccessors, RegionSequence
    from ._insertion import InsertionPoint
    from ._values import Operand, OpOperandList, OpResult, OpResultList

Place: TypeAlias = "InsertionPoint | Literal[False] | None"
"""None is the current insertion point, if there is one. False leaves the op detached."""


class WalkOrder(enum.Enum):
    PRE_ORDER = 0
    POST_ORDER = 1


class WalkResult(enum.Enum):
    ADVANCE = 0
    INTERRUPT = 1
    SKIP = 2


class OpAttributeMap:
    """The inherent and the discardable attributes of an op."""

    def __init__(self, op: OperationBase) -> None:
        self._context = op._context
        self._op = op._handle

    def get(self, name: str) -> Attribute | None:
        found = self._op.attribute(name)
        return None if found is None else Attribute._wrap(self._context, found)

    def keys(self) -> list[str]:
        return [name for name, _ in self._op.attributes()]

    def values(self) -> list[Attribute]:
        return [it.attr for it in self.items()]

    def items(self) -> list[NamedAttribute]:
        pairs = self._op.attributes()
        return [NamedAttribute(name, Attribute._wrap(self._context, it)) for name, it in pairs]

    @overload
    def __getitem__(self, key: str) -> Attribute: ...
    @overload
    def __getitem__(self, key: int) -> NamedAttribute: ...
    def __getitem__(self, key: str | int) -> Attribute | NamedAttribute:
        if isinstance(key, int):
            return self.items()[key]
        found = self.get(key)
        if found is None:
            raise KeyError(key)
        return found

    def __setitem__(self, name: str, value: Attribute) -> None:
        self._op.set_attribute(name, expect(value, Attribute)._handle)

    def __delitem__(self, name: str) -> None:
        if not self._op.remove_attribute(name):
            raise KeyError(name)

    def __contains__(self, name: str) -> bool:
        return self._op.attribute(name) is not None

    def __iter__(self) -> Iterator[str]:
        return iter(self.keys())

    def __len__(self) -> int:
        return len(self._op.attributes())


class OperationBase:
    _context: Context
    _handle: _ir.Operation

    @property
    def context(self) -> Context:
        return self._context

    @property
    def operation(self) -> Operation:
        return Operation(self._context, self._handle)

    @property
    def opview(self) -> OpView:
        return view(self._context, self._handle)

    @property
    def name(self) -> str:
        return self._handle.name()

    @property
    def location(self) -> Location:
        return Location(self._context, self._handle.location())

    @location.setter
    def location(self, loc: Location) -> None:
        self._handle.set_location(expect(loc, Location)._handle)

    @property
    def attributes(self) -> OpAttributeMap:
        return OpAttributeMap(self)

    @property
    def operands(self) -> OpOperandList:
        return _values.OpOperandList(
            self._handle.operand_count,
            lambda i: _values.wrap(self._context, self._handle.operand(i)),
            lambda i, value: self._handle.set_operand(i, _values.as_value(value)._handle),
        )

    @property
    def results(self) -> OpResultList:
        return _values.OpResultList(
            self._handle.result_count,
            lambda i: _values.wrap_result(self._context, self._handle.result(i)),
        )

    @property
    def result(self) -> OpResult:
        if (count := self._handle.result_count()) != 1:
            raise ValueError(f"'{self._handle.name()}' has {count} results, and not one")
        return _values.wrap_result(self._context, self._handle.result(0))

    @property
    def type(self) -> Type:
        """That of its only result, so that the op can stand for it."""
        return self.operation.result.type

    @property
    def regions(self) -> RegionSequence:
        return _blocks.RegionSequence(
            self._handle.region_count, lambda i: _blocks.Region(self._context, self._handle, i)
        )

    @property
    def successors(self) -> BlockSuccessors:
        return _blocks.BlockSuccessors(
            self._handle.successor_count,
            lambda i: _blocks.Block(self._context, self._handle.successor(i)),
            lambda i, block: self._handle.set_successor(i, expect(block, _blocks.Block)._handle),
        )

    @property
    def attached(self) -> bool:
        return self._handle.block() is not None

    @property
    def block(self) -> Block:
        block = self._handle.block()
        if block is None:
            raise ValueError("the operation is in no block")
        return _blocks.Block(self._context, block)

    @property
    def parent(self) -> Operation | None:
        block = self._handle.block()
        return None if block is None else Operation(self._context, block.owner()[0])

    def is_before_in_block(self, other: OperationBase) -> bool:
        return self._handle.is_before(expect(other, OperationBase)._handle)

    def move_before(self, other: OperationBase) -> None:
        self._handle.move(expect(other, OperationBase)._handle, False)

    def move_after(self, other: OperationBase) -> None:
        self._handle.move(expect(other, OperationBase)._handle, True)

    def detach_from_parent(self) -> OpView:
        self._handle.detach()
        return self.opview

    def clone(self, ip: Place = None) -> OpView:
        copy = view(self._context, self._handle.clone())
        _insert(copy, ip)
        return copy

    def erase(self) -> None:
        """Raises ValueError if IR outside the op uses one of its values or blocks."""
        self._handle.erase()

    def verify(self) -> bool:
        """Returns True, or raises MLIRError."""
        self._handle.verify()
        return True

    def walk(
        self,
        callback: Callable[[Operation], WalkResult | None],
        walk_order: WalkOrder = WalkOrder.POST_ORDER,
    ) -> None:
        """The callback may change the IR. An op that it erases is not visited."""
        self._handle.region_count()
        _walk(self.operation, callback, expect(walk_order, WalkOrder) is WalkOrder.PRE_ORDER)

    def get_asm(
        self,
        *,
        large_elements_limit: int | None = None,
        enable_debug_info: bool = False,
        pretty_debug_info: bool = False,
        print_generic_op_form: bool = False,
        use_local_scope: bool = False,
        use_name_loc_as_prefix: bool = False,
        assume_verified: bool = False,
        skip_regions: bool = False,
    ) -> str:
        """IR that does not verify has the generic form, whatever `assume_verified` says."""
        return self._handle.text(
            large_elements_limit,
            enable_debug_info,
            pretty_debug_info,
            print_generic_op_form,
            use_local_scope,
            use_name_loc_as_prefix,
            skip_regions,
        )

    def print(self, *, file: IO[Any] | None = None, binary: bool = False, **options: Any) -> None:
        """The options are those of `get_asm`."""
        text = self.get_asm(**options)
        stream: IO[Any] = sys.stdout if file is None else file
        stream.write(text.encode() if binary else text)

    def write_bytecode(self, file: IO[bytes], desired_version: int | None = None) -> None:
        """Raises MLIRError if the op does not verify."""
        file.write(self._handle.bytecode(desired_version))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, OperationBase) and self._handle is other._handle

    def __hash__(self) -> int:
        return id(self._handle)

    def __str__(self) -> str:
        return self.get_asm()


class Operation(OperationBase):
    def __init__(self, context: Context, handle: _ir.Operation) -> None:
        self._context = context
        self._handle = handle

    @staticmethod
    def create(
        name: str,
        results: Iterable[Type] | None = None,
        operands: Iterable[Operand] | None = None,
        attributes: Mapping[str, Attribute] | None = None,
        successors: Iterable[Block] | None = None,
        regions: int = 0,
        loc: Location | None = None,
        ip: Place = None,
        infer_type: bool = False,
    ) -> Operation:
        """With `infer_type` and no `results`, an op that can infers its result types."""
        loc = resolve_location(loc)
        handle = _ir.Operation.create(
            name,
            loc._handle,
            None if results is None and infer_type else type_handles(results or ()),
            [_values.as_value(it)._handle for it in operands or ()],
            attribute_handles(attributes or {}),
            [expect(it, _blocks.Block)._handle for it in successors or ()],
            regions,
        )
        op = Operation(loc.context, handle)
        _insert(op, ip)
        return op

    @staticmethod
    def parse(
        source: str | bytes, *, source_name: str = "", context: Context | None = None
    ) -> OpView:
        context = resolve_context(context)
        return view(context, _ir.Operation.parse(context._handle, as_bytes(source), source_name))


class OpView(OperationBase):
    """The base of the classes that ODS generates."""

    OPERATION_NAME: ClassVar[str]
    _ODS_REGIONS: ClassVar[tuple[int, bool]] = (0, True)
    _ODS_OPERAND_SEGMENTS: ClassVar[list[int] | None] = None
    _ODS_RESULT_SEGMENTS: ClassVar[list[int] | None] = None

    def __init__(self, operation: OperationBase | str, *specs: object, **parts: Any) -> None:
        """Wraps an op. Generated code passes a name, and the class's own `specs`, to make one."""
        if isinstance(operation, str):
            operation = self.build_generic(**parts)
        self._context = expect(operation, OperationBase)._context
        self._handle = operation._handle

    @classmethod
    def _wrap(cls, context: Context, handle: _ir.Operation) -> Self:
        self = object.__new__(cls)
        self._context = context
        self._handle = handle
        return self

    @classmethod
    def build_generic(
        cls,
        results: Sequence[Any] | None = None,
        operands: Sequence[Any] | None = None,
        attributes: Mapping[str, Attribute] | None = None,
        successors: Iterable[Block] | None = None,
        regions: int | None = None,
        loc: Location | None = None,
        ip: Place = None,
    ) -> Self:
        """If the op has segments, `operands` or `results` has one entry for each."""
        loc = resolve_location(loc)
        attributes = dict(attributes or {})
        if cls._ODS_OPERAND_SEGMENTS is not None:
            operands, sizes = _flatten(operands or (), cls._ODS_OPERAND_SEGMENTS)
            attributes["operandSegmentSizes"] = DenseI32ArrayAttr.get(sizes, loc.context)
        if cls._ODS_RESULT_SEGMENTS is not None and results is not None:
            results, sizes = _flatten(results, cls._ODS_RESULT_SEGMENTS)
            attributes["resultSegmentSizes"] = DenseI32ArrayAttr.get(sizes, loc.context)
        least, is_exact = cls._ODS_REGIONS
        regions = least if regions is None else regions
        if regions < least or (is_exact and regions != least):
            raise ValueError(f"'{cls.OPERATION_NAME}' cannot have {regions} regions")
        op = Operation.create(
            cls.OPERATION_NAME, results, operands, attributes, successors, regions, loc, ip, True
        )
        return cls._wrap(op._context, op._handle)


def view(context: Context, handle: _ir.Operation) -> OpView:
    return (find_class(handle.name()) or OpView)._wrap(context, handle)


def as_bytes(source: str | bytes) -> bytes:
    return source.encode() if isinstance(source, str) else bytes(memoryview(source))


def _flatten(groups: Sequence[Any], kinds: Sequence[int]) -> tuple[list[Any], list[int]]:
    """A kind is 1 for a single part, 0 for an optional one and -1 for a list."""
    if len(groups) != len(kinds):
        raise ValueError(f"expected {len(kinds)} segments, and not {len(groups)}")
    lists = [
        [] if group is None and kind != 1 else list(group) if kind == -1 else [group]
        for group, kind in zip(groups, kinds, strict=True)
    ]
    return [part for it in lists for part in it], [len(it) for it in lists]


def _insert(op: OperationBase, ip: Place) -> None:
    ip = innermost(_insertion.InsertionPoint, op._context) if ip is None else ip
    if ip is not None and ip is not False:
        expect(ip, _insertion.InsertionPoint).insert(op)


def _walk(op: Operation, callback: Callable[[Operation], WalkResult | None], is_pre: bool) -> bool:
    """Returns whether to go on."""
    handle = op._handle
    if is_pre and (answer := callback(op)) in (WalkResult.INTERRUPT, WalkResult.SKIP):
        return answer is WalkResult.SKIP
    if handle.is_erased():
        return True
    blocks = [block for i in range(handle.region_count()) for block in handle.blocks(i)]
    for child in [child for block in blocks for child in block.operations()]:
        if not child.is_erased() and not _walk(Operation(op._context, child), callback, is_pre):
            return False
    return is_pre or handle.is_erased() or callback(op) is not WalkResult.INTERRUPT
