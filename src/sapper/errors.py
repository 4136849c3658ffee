"""The errors that Sapper raises, which all derive from `SapperError`, and a warning."""

from typing import Any

Cells = tuple[tuple[int, int], ...]  # Spelled out, since this module stands below all others.


class SapperError(Exception):
    """The base of every error that Sapper raises on purpose."""


class FormatError(SapperError, ValueError):
    """The input cannot be read. If that is since it is ambiguous, `readings` are the choices.

    Each is a `sapper.formats.Reading`, whose `format` and `symbols` pick it. The error's own
    `symbols` are those of a grid, as they are written, whose meaning `symbols=` must give.
    """

    def __init__(
        self, *args: object, readings: tuple[Any, ...] = (), symbols: tuple[str, ...] = ()
    ) -> None:
        super().__init__(*args)
        self.readings = readings
        self.symbols = symbols


class InvalidSpec(SapperError, ValueError):
    """No such board, cell or option can exist, or it is past a stated limit."""


class IllegalMove(SapperError, ValueError):
    """A move was made, or asked for, in a game that has no move left."""


class ImpossiblePosition(SapperError, ValueError):
    """No layout fits: `clues` clash with each other or, if `uses_total`, with the total.

    If the position would fit as part of a larger board, `fits_cut_off` has sides that are enough.
    """

    fits_cut_off: tuple[str, ...] = ()

    def __init__(self, message: str, clues: Cells = (), uses_total: bool = False) -> None:
        super().__init__(message)
        self.clues = clues
        self.uses_total = uses_total


class BudgetExceeded(SapperError):
    """The work allowed ran out. `safe` and `mines` hold the cells proven until then."""

    def __init__(self, message: str, safe: Cells = (), mines: Cells = ()) -> None:
        super().__init__(message)
        self.safe = safe
        self.mines = mines


class UncertainCell(SapperError, ValueError):
    """`cell` may be safe or a mine. `mine_probability` is None if the total of mines is unknown."""

    def __init__(
        self,
        message: str,
        cell: tuple[int, int] | None = None,
        mine_probability: float | None = None,
    ) -> None:
        super().__init__(message)
        self.cell = cell
        self.mine_probability = mine_probability


class LossWarning(UserWarning):
    """The format that was asked for leaves something out, such as the start cell."""
