"""The options of the commands that run outside bots."""

from typing import Annotated

from typer import Option

from sapper.arena import DEFAULT_TIMEOUT
from sapper.solver import DEFAULT_PLAYER, PLAYERS

PLAYER_HELP = (
    f"One of {', '.join(PLAYERS)} (the default is {DEFAULT_PLAYER}), FILE.py:FUNCTION, "
    "a course agent's MyAI.py, or exec:COMMAND for a program in any language. "
    "A bot is code that runs with your rights."
)

Player = Annotated[
    str, Option("--player", "-p", metavar="NAME", help=PLAYER_HELP, show_default=False)
]
Timeout = Annotated[
    float | None,
    Option(
        "--timeout",
        metavar="SECONDS",
        help=f"A bot's time for a move: {DEFAULT_TIMEOUT:g}, unless the game has a limit.",
    ),
]
GameTimeout = Annotated[
    float | None,
    Option("--game-timeout", metavar="SECONDS", help="A bot's time for a whole game."),
]
