"""Builders for the `offload` dialect."""

from collections.abc import Iterable
from typing import NamedTuple

from .. import ir
from . import _offload_ops_gen as _gen
from ._ods_common import Operand, Operands, Place, get_op_results_or_values
from ._offload_enum_gen import *  # noqa: F403
from ._offload_ops_gen import *  # noqa: F403


class Part(NamedTuple):
    """A box in a buffer: an offset and a size for each dimension."""

    buffer: Operand
    offsets: Operands
    sizes: Operands


def _segments(parts: Iterable[tuple[Operand, Operands, Operands]]) -> list[list[ir.Value]]:
    segments: list[list[ir.Value]] = [[], [], []]
    for buffer, offsets, sizes in parts:
        for segment, operands in zip(segments, ([buffer], offsets, sizes), strict=True):
            segment += get_op_results_or_values(operands)
    return segments


@ir.register_operation(_gen._Dialect, replace=True)
class LaunchOp(_gen.LaunchOp):
    """It starts with an empty body, which the caller ends with a `YieldOp`."""

    def __init__(
        self,
        extents: Operands,
        reads: Iterable[tuple[Operand, Operands, Operands]] = (),
        writes: Iterable[tuple[Operand, Operands, Operands]] = (),
        *,
        loc: ir.Location | None = None,
        ip: Place = None,
    ) -> None:
        grid = get_op_results_or_values(extents)
        read, written = _segments(reads), _segments(writes)
        super().__init__(grid, read[0], read[1], read[2], *written, loc=loc, ip=ip)
        self.region.blocks.append(*[ir.IndexType.get(self.context)] * len(grid))

    @property
    def body(self) -> ir.Block:
        return self.region.blocks[0]

    @property
    def indices(self) -> ir.BlockArgumentList:
        return self.body.arguments


launch = LaunchOp
