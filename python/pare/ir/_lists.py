"""Live views of the parts of an op, a region or a block."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Sequence
from typing import Self, TypeVar, overload

T = TypeVar("T")


class Parts(Sequence[T]):
    """Each access asks the IR, so that a view of what is gone raises."""

    def __init__(self, count: Callable[[], int], get: Callable[[int], T]) -> None:
        self._count = count
        self._get = get
        self._slice: range | None = None

    def _indices(self) -> range:
        whole = range(self._count())
        return whole if self._slice is None else self._slice

    def _index(self, index: int) -> int:
        indices = self._indices()
        if not -len(indices) <= operator.index(index) < len(indices):
            raise IndexError(f"index {index} is out of range for {len(indices)} elements")
        return indices[index]

    def __len__(self) -> int:
        return len(self._indices())

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> Self: ...
    def __getitem__(self, index: int | slice) -> T | Self:
        if not isinstance(index, slice):
            return self._get(self._index(index))
        part = object.__new__(type(self))
        vars(part).update(vars(self), _slice=self._indices()[index])
        return part

    def __add__(self, other: Iterable[T]) -> list[T]:
        return [*self, *other]

    def __radd__(self, other: Iterable[T]) -> list[T]:
        return [*other, *self]


class MutableParts(Parts[T]):
    def __init__(
        self, count: Callable[[], int], get: Callable[[int], T], put: Callable[[int, T], None]
    ) -> None:
        super().__init__(count, get)
        self._put = put

    def __setitem__(self, index: int, part: T) -> None:
        self._put(self._index(index), part)
