"""Affine maps. An expression is only text until it is part of a map."""

from __future__ import annotations

import operator
import re
from collections.abc import Sequence
from typing import Self

from ._attributes import Attribute
from ._context import Context, expect, resolve_context


class AffineExpr:
    def __init__(self, text: str) -> None:
        self._text = text

    @staticmethod
    def get_dim(position: int, context: Context | None = None) -> AffineExpr:
        return AffineExpr(f"d{operator.index(position)}")

    @staticmethod
    def get_symbol(position: int, context: Context | None = None) -> AffineExpr:
        return AffineExpr(f"s{operator.index(position)}")

    @staticmethod
    def get_constant(value: int, context: Context | None = None) -> AffineExpr:
        return AffineExpr(f"{operator.index(value):d}")

    @staticmethod
    def _combine(lhs: AffineExpr | int, word: str, rhs: AffineExpr | int) -> AffineExpr:
        sides = [it if isinstance(it, AffineExpr) else operator.index(it) for it in (lhs, rhs)]
        return AffineExpr(
            f" {word} ".join(f"({it})" if " " in str(it) else str(it) for it in sides)
        )

    @staticmethod
    def get_add(lhs: AffineExpr | int, rhs: AffineExpr | int) -> AffineExpr:
        return AffineExpr._combine(lhs, "+", rhs)

    @staticmethod
    def get_mul(lhs: AffineExpr | int, rhs: AffineExpr | int) -> AffineExpr:
        return AffineExpr._combine(lhs, "*", rhs)

    @staticmethod
    def get_mod(lhs: AffineExpr | int, rhs: AffineExpr | int) -> AffineExpr:
        return AffineExpr._combine(lhs, "mod", rhs)

    @staticmethod
    def get_floor_div(lhs: AffineExpr | int, rhs: AffineExpr | int) -> AffineExpr:
        return AffineExpr._combine(lhs, "floordiv", rhs)

    @staticmethod
    def get_ceil_div(lhs: AffineExpr | int, rhs: AffineExpr | int) -> AffineExpr:
        return AffineExpr._combine(lhs, "ceildiv", rhs)

    def __add__(self, other: AffineExpr | int) -> AffineExpr:
        return self.get_add(self, other)

    def __mul__(self, other: AffineExpr | int) -> AffineExpr:
        return self.get_mul(self, other)

    def __mod__(self, other: AffineExpr | int) -> AffineExpr:
        return self.get_mod(self, other)

    def __sub__(self, other: AffineExpr | int) -> AffineExpr:
        return self._combine(self, "-", other)

    def __rsub__(self, other: int) -> AffineExpr:
        return self._combine(other, "-", self)

    __radd__ = __add__
    __rmul__ = __mul__

    def __eq__(self, other: object) -> bool:
        return isinstance(other, AffineExpr) and self._text == other._text

    def __hash__(self) -> int:
        return hash(self._text)

    def __repr__(self) -> str:
        return self._text


class AffineDimExpr(AffineExpr):
    get = staticmethod(AffineExpr.get_dim)


class AffineSymbolExpr(AffineExpr):
    get = staticmethod(AffineExpr.get_symbol)


class AffineConstantExpr(AffineExpr):
    get = staticmethod(AffineExpr.get_constant)


class AffineMap:
    def __init__(self, attribute: AffineMapAttr) -> None:
        self._attribute = attribute

    @classmethod
    def get(
        cls,
        dim_count: int,
        symbol_count: int,
        exprs: Sequence[AffineExpr],
        context: Context | None = None,
    ) -> Self:
        dims = ", ".join(f"d{i}" for i in range(dim_count))
        symbols = ", ".join(f"s{i}" for i in range(symbol_count))
        results = ", ".join(str(expect(it, AffineExpr)) for it in exprs)
        text = f"affine_map<({dims})[{symbols}] -> ({results})>"
        return cls(AffineMapAttr.parse(text, resolve_context(context)))

    @classmethod
    def get_constant(cls, value: int, context: Context | None = None) -> Self:
        return cls.get(0, 0, [AffineExpr.get_constant(value)], context)

    @classmethod
    def get_empty(cls, context: Context | None = None) -> Self:
        return cls.get(0, 0, [], context)

    @classmethod
    def get_identity(cls, n_dims: int, context: Context | None = None) -> Self:
        return cls.get_permutation(range(n_dims), context)

    @classmethod
    def get_permutation(cls, permutation: Sequence[int], context: Context | None = None) -> Self:
        if sorted(permutation) != list(range(len(permutation))):
            raise ValueError(f"{permutation} is no permutation")
        return cls.get(len(permutation), 0, [AffineExpr.get_dim(it) for it in permutation], context)

    @property
    def context(self) -> Context:
        return self._attribute.context

    @property
    def n_dims(self) -> int:
        return str(self).partition(" -> ")[0].count("d")

    @property
    def n_symbols(self) -> int:
        return str(self).partition(" -> ")[0].count("s")

    @property
    def n_inputs(self) -> int:
        return self.n_dims + self.n_symbols

    @property
    def results(self) -> list[AffineExpr]:
        listed = str(self).partition(" -> ")[2][1:-1]
        return [AffineExpr(it) for it in re.findall(r"[^, ][^,]*", listed)]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, AffineMap) and self._attribute == other._attribute

    def __hash__(self) -> int:
        return hash(self._attribute)

    def __repr__(self) -> str:
        return str(self._attribute)[len("affine_map<") : -1]


class AffineMapAttr(Attribute):
    @staticmethod
    def get(affine_map: AffineMap) -> AffineMapAttr:
        return expect(affine_map, AffineMap)._attribute

    @property
    def value(self) -> AffineMap:
        return AffineMap(self)
