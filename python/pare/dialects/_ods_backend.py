"""What generated code expects of upstream's native module."""

from types import SimpleNamespace

from .. import ir
from ..ir import register_dialect, register_operation

__all__ = ["globals", "ir", "register_dialect", "register_operation"]

# Locations never come from Python's tracebacks, so there is nothing to exclude.
globals = SimpleNamespace(register_traceback_file_exclusion=lambda file: None)
