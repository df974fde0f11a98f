"""An MLIR middle-end for safe, reference-counted languages."""

from ._compiler import Array, Object
from .explanation import Explanation, Note
from .ir import Context, InsertionPoint, Location, Module, Operation
from .passmanager import PassManager
from .program import Program, compile
from .reports import CheckError, CompileError, Diagnostic, Error, MLIRError, Position, Remark

__all__ = [
    "Array",
    "CheckError",
    "CompileError",
    "Context",
    "Diagnostic",
    "Error",
    "Explanation",
    "InsertionPoint",
    "Location",
    "MLIRError",
    "Module",
    "Note",
    "Object",
    "Operation",
    "PassManager",
    "Position",
    "Program",
    "Remark",
    "compile",
]
