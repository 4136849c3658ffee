"""The options that several commands share."""

import re
from typing import Annotated

from typer import Option

from sapper import _checks
from sapper._checks import Cell
from sapper._players import PLAYERS
from sapper.cli._failures import Failure
from sapper.formats import READABLE

_CELL = re.compile(r"\s*[(\[]?\s*(-?[0-9]{1,30})\s*,\s*(-?[0-9]{1,30})\s*[)\]]?\s*")

Json = Annotated[bool, Option("--json", help="Print the result as JSON.")]
Seed = Annotated[
    int | None,
    Option("--seed", metavar="N", help="Repeats a run. Without it, a seed is drawn and printed."),
]
Generator = Annotated[
    str | None,
    Option(
        "--generator",
        "-g",
        metavar="NAME",
        help="classic (the default: the first click is safe), opening (it shows 0) "
        "or no-guess (logic alone clears the board).",
    ),
]
Player = Annotated[
    str, Option("--player", "-p", metavar="NAME", help=f"One of {', '.join(PLAYERS)}.")
]
Mines = Annotated[
    int | None,
    Option("--mines", metavar="N", help="The total of mines on the board, flagged ones included."),
]
InputFormat = Annotated[
    str | None,
    Option(
        "--from",
        metavar="FORMAT",
        help=f"Read the input as one of {', '.join(READABLE)}. Without it, the format is detected.",
    ),
]
Output = Annotated[
    str | None,
    Option("--output", "-o", metavar="PATH", help="Write to a file, whole or not at all."),
]
Jobs = Annotated[
    int | None,
    Option("--jobs", "-j", metavar="N", help="How many workers. The default is one a core."),
]


def parse_cell(text: str | None, option: str) -> Cell | None:
    """Reads R,C. A negative cell is read too, so that the error can say it is off the board."""
    if text is None:
        return None
    if match := _CELL.fullmatch(text):
        return int(match[1]), int(match[2])
    raise Failure(f"{option} takes a cell as ROW,COLUMN, such as 3,4, not {_checks.brief(text)}")
