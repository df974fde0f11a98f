"""Builders for the `func` dialect."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from .. import ir
from ..ir._attribute_builders import as_attribute as _as_attribute
from . import _func_ops_gen as _gen
from ._func_ops_gen import *  # noqa: F403
from ._ods_common import Operands, Place, get_default_loc_context, get_op_results_or_values


@ir.register_operation(_gen._Dialect, replace=True)
class FuncOp(_gen.FuncOp):
    """`type` is a function type, or the inputs and the results. It starts as a declaration."""

    def __init__(
        self,
        name: str,
        type: ir.FunctionType | tuple[Iterable[ir.Type], Iterable[ir.Type]],
        *,
        visibility: str | None = None,
        body_builder: Callable[[FuncOp], object] | None = None,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        if isinstance(type, tuple):
            type = ir.FunctionType.get(*type, get_default_loc_context(loc))
        signature = ir.TypeAttr.get(ir.FunctionType(type))
        super().__init__(name, signature, sym_visibility=visibility, loc=loc, ip=ip)
        if body_builder is not None:
            with ir.InsertionPoint(self.add_entry_block()):
                body_builder(self)

    @property
    def name(self) -> ir.StringAttr:  # type: ignore[override]
        return self.sym_name

    @property
    def type(self) -> ir.FunctionType:
        return ir.FunctionType(self.function_type.value)

    @property
    def visibility(self) -> ir.StringAttr:
        return ir.SymbolTable.get_visibility(self)

    @property
    def is_external(self) -> bool:
        return not self.body.blocks

    @property
    def entry_block(self) -> ir.Block:
        if self.is_external:
            raise IndexError("the function has no body")
        return self.body.blocks[0]

    @property
    def arguments(self) -> ir.BlockArgumentList:
        return self.entry_block.arguments

    def add_entry_block(self, arg_locs: Sequence[ir.Location] | None = None) -> ir.Block:
        if not self.is_external:
            raise IndexError("the function has an entry block already")
        return self.body.blocks.append(*self.type.inputs, arg_locs=arg_locs)

    def _dictionaries(self, key: str, count: int) -> ir.ArrayAttr:
        found = self.attributes.get(key)
        return ir.ArrayAttr(_as_attribute([{}] * count if found is None else found, self.context))

    @property
    def arg_attrs(self) -> ir.ArrayAttr:
        """One dictionary for each input. It may be set to a list of Python's."""
        return self._dictionaries("arg_attrs", len(self.type.inputs))

    @arg_attrs.setter
    def arg_attrs(self, value: Any) -> None:
        self.attributes["arg_attrs"] = _as_attribute(value, self.context)

    @property
    def result_attrs(self) -> ir.ArrayAttr:
        return self._dictionaries("res_attrs", len(self.type.results))

    @result_attrs.setter
    def result_attrs(self, value: Any) -> None:
        self.attributes["res_attrs"] = _as_attribute(value, self.context)

    @classmethod
    def from_py_func(
        cls, *inputs: ir.Type, results: Sequence[ir.Type] | None = None, name: str | None = None
    ) -> Callable[[Callable[..., Any]], Emitter]:
        """A decorator that runs a Python function once, to build the body.

        It returns what the function is to return. Given `results`, it writes its own returns.
        """

        def build(body: Callable[..., Any]) -> Emitter:
            op = cls(name or body.__name__, (inputs, results or ()))
            with ir.InsertionPoint(op.add_entry_block()):
                returned = body(*op.arguments)
                if results is None:
                    listed = [returned] if isinstance(returned, ir.Value) else returned
                    values = get_op_results_or_values(() if listed is None else listed)
                    _gen.ReturnOp(values)
                    type = ir.FunctionType.get(inputs, [it.type for it in values])
                    op.function_type = ir.TypeAttr.get(type)
            return Emitter(op)

        return build


func = FuncOp.from_py_func


class Emitter:
    """What `from_py_func` makes. Calling it builds a call."""

    def __init__(self, func_op: FuncOp) -> None:
        self.func_op = func_op

    def __call__(self, *arguments: ir.Value) -> Any:
        results = CallOp(self.func_op, arguments).results
        return results if len(results) > 1 else results[0] if results else None


@ir.register_operation(_gen._Dialect, replace=True)
class CallOp(_gen.CallOp):
    """`CallOp(function, arguments)`, or `CallOp(result_types, name, arguments)`."""

    def __init__(
        self,
        callee_or_results: FuncOp | Iterable[ir.Type],
        arguments_or_callee: Operands | str | ir.FlatSymbolRefAttr,
        arguments: Operands = (),
        *,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        first, second = callee_or_results, arguments_or_callee
        if isinstance(first, FuncOp):
            super().__init__(first.type.results, first.name.value, second, loc=loc, ip=ip)
        else:
            super().__init__(first, second, arguments, loc=loc, ip=ip)
