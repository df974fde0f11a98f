"""Modules and their symbols."""

from __future__ import annotations

import itertools
import os
import sys
from codecs import BOM_UTF8
from pathlib import Path
from typing import Self

from .. import _ir
from ._attributes import StringAttr
from ._blocks import Block
from ._context import Context, Location, expect, resolve_context
from ._insertion import InsertionPoint
from ._operations import Operation, OperationBase, OpView, as_bytes, view


class Module:
    def __init__(self, operation: Operation) -> None:
        self._operation = expect(operation, Operation)

    @classmethod
    def create(cls, loc: Location | None = None) -> Self:
        op = Operation.create("builtin.module", regions=1, loc=loc, ip=False)
        op.regions[0].blocks.append()
        return cls(op)

    @classmethod
    def parse(cls, asm: str | bytes, context: Context | None = None) -> Self:
        """Reads text or bytecode, and raises MLIRError unless it verifies."""
        context = resolve_context(context)
        source = as_bytes(asm).removeprefix(BOM_UTF8)
        return cls(Operation(context, _ir.Operation.parse_module(context._handle, source)))

    @classmethod
    def parseFile(cls, path: str | os.PathLike[str], context: Context | None = None) -> Self:  # noqa: N802
        context = resolve_context(context)
        source = Path(path).read_bytes().removeprefix(BOM_UTF8)
        handle = _ir.Operation.parse_file(context._handle, source, os.fspath(path))
        return cls(Operation(context, handle))

    @property
    def context(self) -> Context:
        return self._operation.context

    @property
    def operation(self) -> Operation:
        return self._operation

    @property
    def body(self) -> Block:
        return self._operation.regions[0].blocks[0]

    def dump(self) -> None:
        print(self, file=sys.stderr)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Module) and self._operation == other._operation

    def __hash__(self) -> int:
        return hash(self._operation)

    def __str__(self) -> str:
        return str(self._operation)


class SymbolTable:
    """Keeps no cache, so it follows every change to its op."""

    def __init__(self, operation: OperationBase) -> None:
        self._op = expect(operation, OperationBase).operation
        self._op._handle.look_up("")

    def __contains__(self, name: str) -> bool:
        return self._op._handle.look_up(name) is not None

    def __getitem__(self, name: str) -> OpView:
        found = self._op._handle.look_up(name)
        if found is None:
            raise KeyError(name)
        return view(self._op.context, found)

    def __delitem__(self, name: str) -> None:
        self[name].erase()

    def erase(self, operation: OperationBase) -> None:
        if expect(operation, OperationBase).operation.parent != self._op:
            raise ValueError("the operation is not in this symbol table")
        operation.erase()

    def insert(self, operation: OperationBase) -> StringAttr:
        """Attaches a detached symbol, renames it if its name is taken, and returns the name."""
        name = wanted = self.get_symbol_name(operation).value
        block = self._op.regions[0].blocks[0]
        taken = {it.attributes.get("sym_name") for it in block if it != operation}
        if operation.parent != self._op:
            has_end = block._handle.terminator() is not None
            place = InsertionPoint.at_block_terminator(block) if has_end else InsertionPoint(block)
            place.insert(operation)
        numbers = itertools.count()
        while StringAttr.get(name, self._op.context) in taken:
            name = f"{wanted}_{next(numbers)}"
        self.set_symbol_name(operation, name)
        return self.get_symbol_name(operation)

    @staticmethod
    def get_symbol_name(symbol: OperationBase) -> StringAttr:
        name = expect(symbol, OperationBase).attributes.get("sym_name")
        if not isinstance(name, StringAttr):
            raise ValueError("the operation is no symbol")
        return name

    @staticmethod
    def set_symbol_name(symbol: OperationBase, name: str) -> None:
        SymbolTable.get_symbol_name(symbol)
        symbol.attributes["sym_name"] = StringAttr.get(name, symbol.context)

    @staticmethod
    def get_visibility(symbol: OperationBase) -> StringAttr:
        SymbolTable.get_symbol_name(symbol)
        found = symbol.attributes.get("sym_visibility")
        return StringAttr.get("public", symbol.context) if found is None else StringAttr(found)

    @staticmethod
    def set_visibility(symbol: OperationBase, visibility: str) -> None:
        SymbolTable.get_symbol_name(symbol)
        if visibility not in ("public", "private", "nested"):
            raise ValueError("expected 'public', 'private' or 'nested'")
        symbol.attributes["sym_visibility"] = StringAttr.get(visibility, symbol.context)

    @staticmethod
    def replace_all_symbol_uses(old_symbol: str, new_symbol: str, from_op: OperationBase) -> None:
        if not expect(from_op, OperationBase)._handle.rename_uses(old_symbol, new_symbol):
            raise ValueError("an unknown op may hide uses of the symbol")
