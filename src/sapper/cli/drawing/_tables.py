"""Tables of figures, in plain columns."""

import os
from collections.abc import Callable, Sequence

from sapper._base import escaped
from sapper.cli._output import console, on_terminal

_GAP = "  "
_LEAST_NAME_WIDTH = 21


MISSING = "-"


def figure(value: float | None, style: str) -> str:
    return MISSING if value is None else format(value, style)


def print_table(header: list[str], rows: list[list[str]], labels: int) -> None:
    """The first `labels` columns are set to the left, and the figures to the right."""
    width_of = _ruler()
    columns = []
    for index, column in enumerate(zip(header, *rows, strict=True)):
        cells = list(map(escaped, column))
        width = max(map(width_of, cells))
        pad = str.ljust if index < labels else str.rjust
        columns.append([pad(cell, width + len(cell) - width_of(cell)) for cell in cells])
    top, *body = (_GAP.join(row).rstrip() for row in zip(*columns, strict=True))
    if on_terminal():
        console().print(top, style="bold", soft_wrap=True)
    else:
        print(top)
    print(*body, sep="\n", end="\n\n")


def print_file_table(
    header: list[str],
    rows: list[list[str]],
    labels: int,
    spare: Sequence[str],
    least: int = _LEAST_NAME_WIDTH,
) -> list[str]:
    """A table with paths in its first column, made to fit a terminal.

    The paths are shortened, down to `least`, and if that is not enough the `spare` columns go, in
    their order. Returns the titles of those that went.
    """
    if not on_terminal():
        print_table(header, rows, labels)
        return []
    width_of = _ruler()
    paths, *others = ([escaped(cell) for cell in column] for column in zip(*rows, strict=True))
    columns = dict(zip(header[1:], others, strict=True))
    widths = {title: len(_GAP) + max(map(width_of, [title, *columns[title]])) for title in columns}
    room = console().width - sum(widths.values())
    if max(map(width_of, paths)) > room:
        folder = os.path.commonprefix(paths).rfind(os.sep) + 1  # noqa: RUF071
        paths = [path[folder:] for path in paths]
    least = min(least, max(map(width_of, [header[0], *paths])))
    for title in spare:
        if room < least:
            room += widths[title]
            del columns[title]
    paths = [_shortened(path, max(room, least), width_of) for path in paths]
    kept = [list(row) for row in zip(paths, *columns.values(), strict=True)]
    print_table([header[0], *columns], kept, 1 + len(columns.keys() & header[:labels]))
    return [title for title in header[1:] if title not in columns]


def _ruler() -> Callable[[str], int]:
    """On a terminal, some letters take two columns."""
    if not on_terminal():
        return len
    from rich.cells import cell_len  # Late: a pipe needs no Rich.

    return cell_len


def _shortened(text: str, room: int, width_of: Callable[[str], int]) -> str:
    """Without its middle, since names differ at either end."""
    short, kept = text, room
    while width_of(short) > room:
        kept = min(kept, len(text)) - 1
        short = f"{text[: kept // 2]}…{text[len(text) - (kept + 1) // 2 :]}"
    return short
