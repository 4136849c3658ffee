"""The core's arrays: NumPy owns the memory, and the core reads it through typed memoryviews."""

from typing import Any, Protocol, TypeVar, cast

import numpy as np

_Item = TypeVar("_Item")


class Buffer(Protocol[_Item]):
    """What the type checker needs to know of a memoryview."""

    @property
    def shape(self) -> tuple[int, ...]: ...
    def __getitem__(self, index: Any, /) -> _Item: ...
    def __setitem__(self, index: Any, item: _Item, /) -> None: ...


def ints(*shape: int, kind: str = "intc") -> Buffer[int]:
    return cast(Buffer[int], np.zeros(shape, kind))


def octets(*shape: int) -> Buffer[int]:
    return ints(*shape, kind="uint8")


def words(*shape: int) -> Buffer[int]:
    return ints(*shape, kind="ulonglong")


def floats(*shape: int, kind: str = "double") -> Buffer[float]:
    return cast(Buffer[float], np.zeros(shape, kind))


def structs(count: int, /, **kinds: str) -> Buffer[Any]:
    """With the fields that a `.pxd` declares. Cython checks that the two agree."""
    return cast(Buffer[Any], np.zeros(count, np.dtype(list(kinds.items()), align=True)))


def grown(buffer: Buffer[_Item], rows: int) -> Buffer[_Item]:
    """A copy with room for `rows` and half as many again, so that growing is rare."""
    old: Any = np.asarray(buffer)
    new = np.zeros((max(len(old), rows + rows // 2), *old.shape[1:]), old.dtype)
    new[: len(old)] = old
    return cast(Buffer[_Item], new)


def aligned(numbers: Any) -> Any:
    """A flat copy that begins on a line of the cache, so that no vector lies across two."""
    room = np.zeros(numbers.size + 64, numbers.dtype)
    start = -room.__array_interface__["data"][0] % 64 // room.itemsize
    room[start : start + numbers.size] = numbers.flatten()
    return room[start : start + numbers.size]
