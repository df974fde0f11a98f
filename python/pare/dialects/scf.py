"""Builders for the `scf` dialect. The caller ends each block with its terminator."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from .. import ir
from . import _scf_ops_gen as _gen
from ._ods_common import (
    Operand,
    Operands,
    Place,
    get_default_loc_context,
    get_op_result_or_value,
    get_op_results_or_values,
)
from ._scf_ops_gen import *  # noqa: F403
from .arith import constant as _constant


@ir.register_operation(_gen._Dialect, replace=True)
class ForOp(_gen.ForOp):
    """It starts with an empty body, and has a result for each of `iter_args`."""

    def __init__(
        self,
        lower_bound: Operand,
        upper_bound: Operand,
        step: Operand,
        iter_args: Operands | None = None,
        *,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        inits = get_op_results_or_values(() if iter_args is None else iter_args)
        types = [it.type for it in inits]
        super().__init__(types, lower_bound, upper_bound, step, inits, loc=loc, ip=ip)
        self.regions[0].blocks.append(self.operands[0].type, *types)

    @property
    def body(self) -> ir.Block:
        return self.regions[0].blocks[0]

    @property
    def induction_variable(self) -> ir.BlockArgument:
        return self.body.arguments[0]

    @property
    def inner_iter_args(self) -> ir.BlockArgumentList:
        return self.body.arguments[1:]


@ir.register_operation(_gen._Dialect, replace=True)
class IfOp(_gen.IfOp):
    """It starts with empty blocks. One with results always has an `else`."""

    def __init__(
        self,
        cond: Operand,
        results_: Iterable[ir.Type] | None = None,
        *,
        has_else: bool = False,
        hasElse: bool = False,  # noqa: N803
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        super().__init__(results_ or (), cond, loc=loc, ip=ip)
        self.regions[0].blocks.append()
        if has_else or hasElse or self.results:
            self.regions[1].blocks.append()

    @property
    def then_block(self) -> ir.Block:
        return self.regions[0].blocks[0]

    @property
    def else_block(self) -> ir.Block:
        return self.regions[1].blocks[0]


@ir.register_operation(_gen._Dialect, replace=True)
class IndexSwitchOp(_gen.IndexSwitchOp):
    """It starts with an empty block for each case, and one for the default."""

    def __init__(
        self,
        results: Iterable[ir.Type],
        arg: Operand,
        cases: Sequence[int] | ir.DenseI64ArrayAttr,
        *,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        super().__init__(results, arg, cases, len(cases), loc=loc, ip=ip)
        for region in self.regions:
            region.blocks.append()

    @property
    def default_block(self) -> ir.Block:
        return self.defaultRegion.blocks[0]

    def case_block(self, index: int) -> ir.Block:
        return self.caseRegions[index].blocks[0]


def for_(
    start: Operand | int,
    stop: Operand | int | None = None,
    step: Operand | int = 1,
    iter_args: Operands | None = None,
    *,
    loc: ir.Location | None = None,
    ip: Place = None,
) -> Iterator[Any]:
    """`for i in for_(n):` builds the body of a loop, with the bounds of `range`.

    With `iter_args` it gives `i, carried, results`, which are single values if there is one.
    """
    bounds = [0, start, step] if stop is None else [start, stop, step]
    types = [get_op_result_or_value(it).type for it in bounds if not isinstance(it, int)]
    type = types[0] if types else ir.IndexType.get(get_default_loc_context(loc))
    lower, upper, stride = (
        _constant(type, it, loc=loc, ip=ip) if isinstance(it, int) else it for it in bounds
    )
    loop = ForOp(lower, upper, stride, iter_args, loc=loc, ip=ip)
    carried = loop.inner_iter_args
    with ir.InsertionPoint(loop.body):
        if len(carried) > 1:
            yield loop.induction_variable, tuple(carried), loop.results
        elif carried:
            yield loop.induction_variable, carried[0], loop.results[0]
        else:
            yield loop.induction_variable
