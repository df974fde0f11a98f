"""Builders for the `math` dialect."""

from ._arith_enum_gen import FastMathFlags as FastMathFlags
from ._math_ops_gen import *  # noqa: F403
