"""The options of the commands that deal boards. To import them loads the dealers."""

from typing import Annotated

from typer import Option

from sapper.boards import DEALING_METHODS, DIFFICULTIES

Method = Annotated[
    str,
    Option(
        "--method",
        metavar="NAME",
        help=f"How a no-guess board is found: {', '.join(DEALING_METHODS)}.",
    ),
]
Difficulty = Annotated[
    str | None,
    Option(
        "--difficulty",
        metavar="GRADE",
        help=f"Deal a no-guess board of this grade: {', '.join(DIFFICULTIES)}.",
    ),
]
Rating = Annotated[
    str | None,
    Option(
        "--rating",
        metavar="N|N-M",
        help="Deal a no-guess board rated so, from 1 (the easiest) to 10.",
    ),
]
Bbbv = Annotated[
    str | None,
    Option("--bbbv", metavar="N|N-M", help="Deal a board whose 3BV is in this range."),
]
