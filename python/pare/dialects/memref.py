"""Builders for the `memref` dialect."""

from ._arith_enum_gen import AtomicRMWKind as AtomicRMWKind
from ._memref_ops_gen import *  # noqa: F403
