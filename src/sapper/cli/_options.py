"""The options that several commands share."""

import re
from pathlib import PurePath
from typing import Annotated

from typer import Option

from sapper._base import Cell, brief, one_of
from sapper.cli._failures import Failure
from sapper.cli._output import is_folder, note, on_terminal
from sapper.formats import READABLE, REPLAY_SUFFIXES, SUFFIXES, WRITABLE, format_of
from sapper.solver import PLAYERS
from sapper.spec import LEVELS

_CELL = r"\s*[(\[]?\s*(-?[0-9]{1,30})\s*,\s*(-?[0-9]{1,30})\s*[)\]]?\s*"
# The ends of `pack.1`, `levels-v1.2` and a temporary file's `tmp.Xk3s9QpL0a` name no kind of file.
_KIND_OF_FILE = r"\.(?![0-9]+$)[a-z0-9]{1,7}"
_RANGE = r"\s*([0-9]{1,30})\s*(?:(?:-|\.\.|,|:)\s*([0-9]{1,30})\s*)?"

SPEC_HELP = f"WIDTHxHEIGHT/MINES, a density such as 30x16/20%, or one of {', '.join(LEVELS)}."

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
PlayerName = Annotated[
    str, Option("--player", "-p", metavar="NAME", help=f"One of {', '.join(PLAYERS)}.")
]
Mines = Annotated[
    int | None,
    Option("--mines", metavar="N", help="The total of mines on the board, flagged ones included."),
]
CutOff = Annotated[
    str | None,
    Option(
        "--cut-off",
        metavar="SIDES",
        help="Every side past which the board may go on, such as top,left, or all. "
        "With none, every side is an edge.",
    ),
]
Confirm = Annotated[
    bool,
    Option(
        "--confirm",
        help="Take a screenshot's likely total, edges and doubtful cells for facts.",
    ),
]
InputFormat = Annotated[
    str | None,
    Option(
        "--from",
        metavar="FORMAT",
        help=f"Read the input as one of {', '.join(READABLE)}. Without it, the format is detected.",
    ),
]
Symbols = Annotated[
    str | None,
    Option(
        "--symbols",
        metavar="KEY",
        help="What a grid's own symbols mean, such as --symbols='-2=? /=0 blank=0': "
        "? is covered, F a flag, 0 to 8 a number and * a mine.",
    ),
]
OutputFormat = Annotated[
    str | None,
    Option("--format", "-f", metavar="FORMAT", help=f"One of {', '.join(WRITABLE)}."),
]
Output = Annotated[
    str | None,
    Option(
        "--output",
        "-o",
        metavar="PATH",
        help="Write to a file, whole or not at all, or to FOLDER/ with a file for each board.",
    ),
]
Jobs = Annotated[
    int | None,
    Option("--jobs", "-j", metavar="N", help="How many workers. The default is one a core."),
]


def output_format(format: str | None, output: str | None) -> str | None:
    """The format that --format names, or else the suffix of -o."""
    if format is None:
        return None if is_folder(output) else _format_named_by(output or "")
    if format == "mbf" and output in (None, "-") and on_terminal():
        raise Failure("mbf is binary: write it to a file with -o, or use --format mbf-hex")
    return one_of(format, WRITABLE, "format")


def _format_named_by(output: str) -> str | None:
    format, suffix = format_of(output), PurePath(output).suffix.lower()
    if format or not re.fullmatch(_KIND_OF_FILE, suffix):
        return format
    if suffix in REPLAY_SUFFIXES:
        raise Failure(f"Sapper reads {suffix} but cannot write it: write .rawvf or .json")
    known = ", ".join(sorted(set(SUFFIXES.values())))
    raise Failure(f"Sapper cannot write {suffix}: end the name in one of {known}, or give --format")


def note_json_lines(format: str | None, output: str | None, count: int) -> None:
    """Says so if a pack went to a name that promises one JSON document."""
    if (
        format == "json"
        and count > 1
        and (output or "").lower().endswith(".json")
        and not is_folder(output)
    ):
        note("A pack is JSON Lines, one board a line, which json.load rejects: name it .jsonl.")


def parse_cell(text: str | None, option: str) -> Cell | None:
    """Reads R,C. A negative cell is read too, so that the error can say it is off the board."""
    if text is None:
        return None
    if match := re.fullmatch(_CELL, text):
        return int(match[1]), int(match[2])
    raise Failure(f"{option} takes a cell as ROW,COLUMN, such as 3,4, not {brief(text)}")


def parse_range(text: str | None, option: str) -> tuple[int, int] | None:
    if text is None:
        return None
    if match := re.fullmatch(_RANGE, text):
        return int(match[1]), int(match[2] or match[1])
    raise Failure(f"{option} takes a number or a range, such as 7 or 6-8, not {brief(text)}")
