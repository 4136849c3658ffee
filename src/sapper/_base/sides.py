"""The sides of a grid, past which a board may go on."""

import re
from collections.abc import Container, Iterable

from sapper._base.wording import brief
from sapper.errors import InvalidSpec

SIDES = ("top", "right", "bottom", "left")
Sides = tuple[str, ...]


def checked_sides(sides: Iterable[str] | str) -> Sides:
    """In the order of `SIDES`, from names or from a text such as "top,left", "all" or "none"."""
    given = re.findall(r"[^,\s]+", sides.lower()) if isinstance(sides, str) else sides
    if not isinstance(given, Iterable):
        raise InvalidSpec(f"the sides that are cut off must be a list of names, not {brief(sides)}")
    names = list(given)
    if names == ["all"]:
        return SIDES
    if names == ["none"]:
        return ()
    for name in names:
        if name not in SIDES:
            raise InvalidSpec(
                f"{brief(name)} is not a side: choose from {', '.join(SIDES)}, or say all or none"
            )
    return tuple(side for side in SIDES if side in names)


def margins_of(sides: Container[str]) -> tuple[tuple[int, int], tuple[int, int]]:
    """One line beyond each of these sides, as `numpy.pad` takes it."""
    top, right, bottom, left = (int(side in sides) for side in SIDES)
    return (top, bottom), (left, right)


def sides_in_words(sides: Container[str]) -> str:
    """Such as "top, right and left"."""
    *first, last = (side for side in SIDES if side in sides)
    return f"{', '.join(first)} and {last}" if first else last
