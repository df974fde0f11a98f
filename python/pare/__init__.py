"""An MLIR middle-end for safe, reference-counted languages."""

from ._compiler import Array, Object
from .explanation import Explanation, Note
from .program import Program, compile
from .reports import CheckError, CompileError, Diagnostic, Error, MLIRError, Position, Remark

__all__ = [
    "Array",
    "CheckError",
    "CompileError",
    "Diagnostic",
    "Error",
    "Explanation",
    "MLIRError",
    "Note",
    "Object",
    "Position",
    "Program",
    "Remark",
    "compile",
]
