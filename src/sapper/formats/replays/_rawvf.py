"""Reading RAWVF: `Key: value` lines, `Board:` with rows of `0` and `*`, then an event a line."""

import re

from sapper._base import brief
from sapper.board import Board
from sapper.errors import FormatError
from sapper.formats._lines import Line
from sapper.formats.codecs import _fields
from sapper.formats.replays._dates import date_in
from sapper.formats.replays._readers import reader
from sapper.formats.replays._recording import Event, Events, Recording, other_rules
from sapper.formats.replays._to_rawvf import losses, write
from sapper.replay import MOST_CELL_SIZE, STANDARD, USUAL_CELL_SIZE, Result, name_in

__all__ = ["losses", "read", "recognises", "write"]

_EVENTS = {
    "mv": Event.MOVE,
    "lc": Event.LEFT_DOWN,
    "lr": Event.LEFT_UP,
    "rc": Event.RIGHT_DOWN,
    "rr": Event.RIGHT_UP,
    "mc": Event.MIDDLE_DOWN,
    "mr": Event.MIDDLE_UP,
    "sc": Event.SHIFT_LEFT_DOWN,
    "mt": Event.QUESTION_MARKS_TOGGLED,
}
_RESULTS: dict[str, Result] = {"won": "won", "boom": "lost"}
_SECONDS = r"-?[0-9]{1,9}(?:[.,][0-9]*)?"
_PIXEL = r"(-?[0-9]{1,9})"
# The column and row are optional, and say no more than the pixels do.
_MOUSE = re.compile(
    rf"({_SECONDS})\s+([a-z]{{2}})\s*(?:-?[0-9]+\s+-?[0-9]+\s*)?"
    rf"\(\s*{_PIXEL}\s+{_PIXEL}\s*\)\s*(?:\([a-z]*\))?"
)
_TIMED_WORD = re.compile(rf"{_SECONDS}\s+([a-z]{{2,}})[^(]*")
_SCROLL = re.compile(rf"{_SECONDS}\s+s[xy]\b.*")
_LIKE_AN_EVENT = re.compile(rf"[-0-9]|.*\(\s*{_PIXEL}\s+{_PIXEL}")
_TOKEN = re.compile("(?i)token:.*")  # A secret, which a lost line break would join to a name.
_MILLISECONDS_ROUNDED_AWAY = 20


def recognises(lines: list[Line]) -> bool:
    keys = {line.text.partition(":")[0].strip().lower() for line in lines if ":" in line.text}
    return "rawvf_version" in keys or ("width" in keys and not keys.isdisjoint({"board", "events"}))


@reader("rawvf")
def read(lines: list[Line]) -> Recording:
    body = [Line(number, text.strip().lower()) for number, text in lines]
    starts = [index for index, line in enumerate(body) if line.text == "board:"]
    header = lines[: starts[0]] if starts else lines
    pairs = (line.text.partition(":") for line in reversed(header))
    fields = {key.strip().lower(): _TOKEN.sub("", value).strip() for key, _, value in pairs}
    if fields.get("level", "").lower() == "marathon" or len(starts) > 1:
        raise FormatError("it holds several boards, where one is expected")
    mode = fields.get("mode", "").lower()
    if mode == "cheat":
        raise other_rules("cheat mode")
    if not starts:
        raise FormatError("it has no line that says Board:")

    body = [line for line in body[starts[0] + 1 :] if line.text]
    rows = next((i for i, line in enumerate(body) if re.search("[a-z]{2}", line.text)), len(body))
    events, result = _events(body[rows:])
    cell_size = _fields.number(header, "squaresize")
    if cell_size is not None and cell_size > MOST_CELL_SIZE:
        raise FormatError(f"its SquareSize is past the limit of {MOST_CELL_SIZE:,}")
    return Recording(
        _board(body[:rows], header),
        events,
        USUAL_CELL_SIZE if cell_size is None else cell_size,
        question_marks=fields.get("marks", fields.get("questionmarks", "")).lower() == "on",
        player=_name(fields.get("player", "")),
        program=_name(" ".join(filter(None, map(fields.get, ("program", "version"))))),
        mode=STANDARD if mode in ("", "classic") else mode,
        date=date_in(fields.get("timestamp") or fields.get("date", "")),
        result=result,
        must_end=_stops_short(events, fields.get("time", "")),
    )


def _name(text: str) -> str | None:
    return name_in(text.encode(errors="surrogateescape"))


def _board(rows: list[Line], header: list[Line]) -> Board:
    width, height = _fields.size(header, "width", "height")
    if len(rows) != height:
        raise FormatError(f"it says {height} rows, but {len(rows)} follow Board:")
    cells = ["".join(row.text.split()) for row in rows]
    for row, text in zip(rows, cells, strict=True):
        if other := re.search("[^0*]", text):
            raise FormatError(f"line {row.number} has {other[0]!r}, where a cell is 0 or *")
        if len(text) != width:
            raise FormatError(f"line {row.number} has {len(text)} cells, but the width is {width}")
    board = Board.parse("\n".join(cells).replace("0", "."))
    if (count := _fields.number(header, "mines")) not in (None, board.spec.mines):
        raise FormatError(f"it says {count} mines, but the rows hold {board.spec.mines}")
    return board


def _events(lines: list[Line]) -> tuple[Events, Result | None]:
    """Other lines, such as what each cell came to show, repeat what follows from the mouse."""
    rows, result = [], None
    for number, text in lines:
        if (mouse := _MOUSE.fullmatch(text)) and mouse[2] in _EVENTS:
            time, name, x, y = mouse.groups()
            rows.append((_EVENTS[name].value, _milliseconds(time), int(x), int(y)))
        elif (word := _TIMED_WORD.fullmatch(text)) and word[1] not in _EVENTS:
            result = result or _RESULTS.get(word[1])
        elif word and word[1] == "mt":  # With no place of its own.
            rows.append((Event.QUESTION_MARKS_TOGGLED, _milliseconds(text.split()[0]), -1, -1))
        elif _LIKE_AN_EVENT.match(text) and not _SCROLL.fullmatch(text):
            raise FormatError(
                f"line {number} is cut off or damaged: {brief(text)} is not SECONDS EVENT (X Y)"
            )
    return Events.of_rows(rows), result


def _milliseconds(seconds: str) -> int:
    return round(1000 * float(seconds.replace(",", ".")))


def _stops_short(events: Events, time: str) -> bool:
    """Whether the events end before the header's time, or at that time with a button going down."""
    if not len(events.codes) or not re.fullmatch(_SECONDS, time):
        return False
    is_early = events.milliseconds[-1] < _milliseconds(time) - _MILLISECONDS_ROUNDED_AWAY
    return bool(is_early or int(events.codes[-1]) in (Event.LEFT_DOWN, Event.MIDDLE_DOWN))
