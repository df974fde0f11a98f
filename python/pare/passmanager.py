"""Run textual pipelines, with the names of upstream's `mlir.passmanager`."""

import re
from typing import Self

from .ir import Context, Module
from .ir._context import expect, resolve_context
from .ir._operations import OperationBase
from .reports import Diagnostic, MLIRError, Remark

__all__ = ["PassManager"]

_NESTING = re.compile(r"\s*([^\s,(){}]+)\s*\((.*)\)\s*", re.DOTALL)
_PASS = re.compile(r"[^,(){}]+(\{.*\}\s*)?", re.DOTALL)
_TOKEN = re.compile(r""""[^"]*"|'[^']*'|[(){},]""")


def _split(passes: str) -> list[str]:
    """Splits at the commas that are outside all brackets."""
    depth, start, parts = 0, 0, []
    for token in _TOKEN.finditer(passes):
        depth += (token[0] in "({") - (token[0] in ")}")
        if depth < 0:
            break
        if token[0] == "," and depth == 0:
            parts.append(passes[start : token.start()])
            start = token.end()
    if depth != 0:
        raise ValueError(f"the brackets of '{passes}' do not match")
    return [*parts, passes[start:]] if passes.strip() else []


class PassManager:
    """After `run`, `remarks`, `statistics` and `diagnostics` say what that run did."""

    def __init__(self, anchor_op: str = "any", context: Context | None = None) -> None:
        self._context = resolve_context(context)
        self._anchor = anchor_op
        self._passes: list[str] = []
        self._verifies = True
        self._printing: list[bool] | None = None
        self.remarks: list[Remark] = []
        self.statistics: dict[str, dict[str, int]] = {}
        """The counts that are not zero, by pass and then by name."""
        self.diagnostics: list[Diagnostic] = []

    @classmethod
    def parse(cls, pipeline: str, context: Context | None = None) -> Self:
        nesting = _NESTING.fullmatch(pipeline)
        if nesting is None:
            raise ValueError("expected the passes inside their op, as in 'builtin.module(cse)'")
        manager = cls(nesting[1], context)
        manager.add(nesting[2])
        return manager

    def add(self, pipeline: str) -> None:
        """Appends passes, such as `cse,func.func(canonicalize)`. Raises ValueError for bad ones."""
        self._check(self._anchor, pipeline)
        self._passes += _split(pipeline)

    def _expand(self, anchor: str, passes: str) -> str:
        return self._context._handle.expand_passes(anchor, passes)[len(anchor) + 1 : -1]

    def _check(self, anchor: str, passes: str) -> None:
        """MLIR aborts if a named pipeline holds a pass for another op, but not for a pass alone."""
        for element in _split(passes):
            if nesting := _NESTING.fullmatch(element):
                self._check(nesting[1], nesting[2])
                continue
            if not _PASS.fullmatch(element):
                raise ValueError(f"expected a pass, and not '{element}'")
            name = element.partition("{")[0].strip()
            members = _split(self._expand("any", element))
            if [it.partition("{")[0].strip() for it in members] == [name]:
                self._expand(anchor, element)
            elif anchor not in ("any", "builtin.module"):
                try:
                    self._expand(anchor, ",".join(members))
                except ValueError as error:
                    raise ValueError(f"the pipeline '{name}' cannot run on '{anchor}'") from error

    def enable_verifier(self, enable: bool) -> None:
        """Whether to verify after each pass. The input is always verified."""
        self._verifies = enable

    def enable_ir_printing(
        self,
        print_before_all: bool = False,
        print_after_all: bool = True,
        print_module_scope: bool = False,
        print_after_change: bool = False,
        print_after_failure: bool = False,
    ) -> None:
        """Prints to the standard error of the process."""
        self._printing = [
            print_before_all,
            print_after_all,
            print_module_scope,
            print_after_change,
            print_after_failure,
        ]

    def run(self, operation: OperationBase | Module) -> None:
        """Raises MLIRError if a pass fails. Either way, handles to IR in the op become stale."""
        op = operation.operation if isinstance(operation, Module) else operation
        if expect(op, OperationBase).context is not self._context:
            raise ValueError("cannot mix IR of different contexts")
        self.remarks, self.statistics, self.diagnostics = [], {}, []
        passes = ",".join(self._passes)
        succeeded, diagnostics, self.remarks, self.statistics = op._handle.run_passes(
            self._anchor, passes, self._verifies, self._printing
        )
        self.diagnostics = diagnostics
        if not succeeded:
            raise MLIRError("the passes failed", diagnostics)

    def __str__(self) -> str:
        return f"{self._anchor}({self._expand(self._anchor, ','.join(self._passes))})"
