"""Compiling a module, and calling its functions."""

import operator
import os
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from types import MappingProxyType
from typing import Any, Literal, get_args

from . import _compiler
from .explanation import Explanation, Note, NoteKind
from .reports import Remark
from .sources import Source, read_source

Target = Literal["cpu", "cuda", "opencl", "auto"]
Stage = Literal["llvm", "asm", "mlir"]


class Program:
    """Has an attribute for each public function, which goes before any other of its name."""

    def __init__(self, unit: _compiler.Unit) -> None:
        functions, diagnostics = unit.load()
        vars(self).update(it for it in functions.items() if not it[0].startswith("__"))
        self.__unit = unit
        self.__functions: Mapping[str, Callable[..., Any]] = MappingProxyType(functions)
        for diagnostic in diagnostics:
            if diagnostic.severity == "warning":
                warnings.warn(str(diagnostic), RuntimeWarning, stacklevel=3)

    def __getitem__(self, name: str) -> Callable[..., Any]:
        """Finds a function by any name, also one that is no identifier."""
        return self.__functions[name]

    def __getattr__(self, name: str) -> Callable[..., Any]:
        raise AttributeError(f"the program has no public function {name!r}", name=name, obj=self)

    def __iter__(self) -> Iterator[str]:
        return iter(self.__functions)

    def __repr__(self) -> str:
        return f"<pare.Program with {', '.join(self) or 'no functions'}>"

    @cached_property
    def remarks(self) -> list[Remark]:
        """What each pass did and missed, in order."""
        return self.__optimized[1]

    @cached_property
    def statistics(self) -> dict[str, dict[str, int]]:
        """The counts that are not zero, by pass and then by name."""
        return self.__optimized[2]

    def explain(self) -> Explanation:
        """Tells what was done to each line, what was not, and why."""
        text, notes = self.__unit.explain()
        kinds = get_args(NoteKind)
        return Explanation(text, tuple(Note(kinds[kind], *rest) for kind, *rest in notes))

    def emit(self, stage: Stage = "mlir") -> str:
        """Returns the optimized module, its LLVM IR or its assembly."""
        code = _choose("stage", stage, get_args(Stage))
        if stage == "mlir":
            return self.__optimized[0]
        return self.__unit.emit(code).decode(errors="replace")

    @cached_property
    def __optimized(self) -> tuple[str, list[Remark], dict[str, dict[str, int]]]:
        # To explain themselves costs the passes time, so they run again when asked.
        return self.__unit.optimize()


def compile(
    source: Source,
    target: Target = "cpu",
    *,
    name: str | None = None,
    optimize: bool = True,
    insert_checks: bool = True,
    threads: int = 0,
    cpu: str = "",
    offload_threshold: int | None = None,
    atomic_rc: bool = False,
    line_tables: bool = False,
    files: Iterable[str | os.PathLike[str]] = (),
    libraries: Iterable[str] = (),
) -> Program:
    """Compiles MLIR text, bytecode, a file or a module, which it leaves as it is.

    `name` is the file of the locations in text. The other options are the flags of `pare run`.
    """
    for option, value in ("files", files), ("libraries", libraries):
        if isinstance(value, str | bytes):
            raise TypeError(f"{option} must be a list, not one string")
    name, data = read_source(source, name)
    unit = _compiler.Unit(
        os.fsencode(name),
        data,
        _choose("target", target, get_args(Target)),
        bool(optimize),
        bool(insert_checks),
        _check_count("threads", threads, most=1024),
        cpu,
        offload_threshold and _check_count("offload_threshold", offload_threshold, most=2**63),
        bool(atomic_rc),
        bool(line_tables),
        [os.fsencode(Path(path).absolute()) for path in files],
        list(libraries),
    )
    return Program(unit)


def _choose(option: str, value: str, choices: tuple[str, ...]) -> int:
    if value not in choices:
        raise ValueError(f"{option} must be one of {', '.join(choices)}, not {value!r}")
    return choices.index(value)


def _check_count(option: str, value: int, most: int) -> int:
    if not 0 <= operator.index(value) <= most:
        raise ValueError(f"{option} must be from 0 to {most}, not {value}")
    return operator.index(value)
